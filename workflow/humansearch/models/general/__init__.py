"""The general model of search (thesis 3.3)."""
