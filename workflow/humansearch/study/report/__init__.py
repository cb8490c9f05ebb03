"""Verdicts, figures, the report and the docs' results."""
