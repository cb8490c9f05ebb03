"""Fast paths against plain baselines."""
