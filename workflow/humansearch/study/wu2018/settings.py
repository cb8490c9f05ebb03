"""The reanalysis of Wu et al. (thesis chapter 5)."""

from typing import Annotated

from humansearch.settings.section import Distinct, Section
from humansearch.study.among import Among


class Sensitivity(Section):
    variants: Annotated[Distinct[str], Among("variants")]
    """The variants that repeat the whole analysis of `wu2018`. The readings among them are counted
    in `claims.csv`."""
    probes: Annotated[Distinct[str], Among("variants")]
    """The variants that refit only `general`, for Figure S4"""
