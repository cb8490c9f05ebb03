"""Clustering people by their separate fits."""

from typing import Self

from pydantic import model_validator

from humansearch.settings.section import Count, Positive, Replicates, Section, Several


class Mixtures(Section):
    covariance_floor: Positive
    """The variance added to each cluster in every direction"""
    other_floors: list[Positive]
    """Further floors at which K is chosen, as other readings"""
    largest_k: Several
    """K runs from 1 to this"""
    compare_k: Several
    """The K at which claims about membership are judged: the thesis's"""
    folds: Several
    """Of the cross-validation of K"""
    repeats: Several
    """Of that cross-validation"""
    fold_starts: Count
    """Random starts for each mixture in the folds"""
    final_starts: Count
    """Random starts in the final fit"""

    @model_validator(mode="after")
    def _compared_is_tried(self) -> Self:
        if self.compare_k > self.largest_k:
            raise ValueError("compare_k must not exceed largest_k")
        return self


class Clusters(Mixtures):
    model: str
    """Whose weights are clustered"""


class Types(Mixtures):
    bic_starts: Count
    """Random starts where K is chosen by BIC"""
    resamples: Replicates
    """For the clusters' stability"""
