"""What the next study could find."""
