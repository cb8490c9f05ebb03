"""A lab's commands: fit, simulate, plan and experiment."""
