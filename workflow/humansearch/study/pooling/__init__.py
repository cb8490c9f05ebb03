"""Models pooled over people."""
