"""Pictures of the workflow, drawn from its graph of jobs."""
