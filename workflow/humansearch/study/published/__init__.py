"""The thesis's statistics, recomputed from its own printed numbers."""
