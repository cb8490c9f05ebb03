"""Agents whose hypotheses are a GP's hyperparameters (thesis 6.3 and 6.4)."""
