"""Chapter 5 of the thesis: its reanalysis of Wu et al. (2018)."""
