"""A report on a user's own data."""
