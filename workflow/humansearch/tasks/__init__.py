"""The tasks, each in a package of its own, and trial tables as arrays."""
