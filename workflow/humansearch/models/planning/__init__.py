"""Bayesian beliefs and plans for two arms that may be coupled (Acuña & Schrater 2010)."""
