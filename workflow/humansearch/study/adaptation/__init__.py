"""Chapter 6 of the thesis: particle filters, and changing rules."""
