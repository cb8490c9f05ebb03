"""One file of the study's results, for a journal or a repository."""
