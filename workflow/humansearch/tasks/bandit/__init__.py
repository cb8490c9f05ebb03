"""A bandit with any number of arms."""
