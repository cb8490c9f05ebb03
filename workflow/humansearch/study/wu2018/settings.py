"""The reanalysis of Wu et al. (thesis chapter 5)."""

from humansearch.settings.section import Distinct, Section


class Sensitivity(Section):
    variants: Distinct[str]
    """The variants that repeat the whole analysis of `wu2018`. The readings among them are counted
    in `claims.csv`."""
    probes: Distinct[str]
    """The variants that refit only `general`, for Figure S4"""
