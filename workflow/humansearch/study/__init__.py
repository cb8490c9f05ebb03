"""A folder for each part of the study. Parts share files, and never import each other."""
