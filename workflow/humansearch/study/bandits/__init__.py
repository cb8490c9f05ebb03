"""Acuña & Schrater's study of structure learning."""
