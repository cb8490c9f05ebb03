"""From a public file to the tables that every other part reads."""
