"""Chapters 2 to 4 of the thesis: how people search, and their types."""
