"""Describing search, clustering it, and the simulated cohort (thesis chapters 2 to 5)."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from humansearch.settings.models import Component
from humansearch.settings.section import (
    Count,
    Distinct,
    Name,
    NotNegative,
    OpenShare,
    Positive,
    Replicates,
    Section,
    Several,
    Share,
    Some,
)


class NewTiles(Section):
    choices: Count
    """In rounds of so many choices…"""
    new_tiles: Count
    """…so many new tiles make a round Full-Explore"""


class FullExplore(Section):
    new_tiles_needed: list[NewTiles]
    most_reselected: Share
    """For other lengths, the largest share of choices that may return to a known tile"""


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


class Sensitivity(Section):
    variants: Distinct[str]
    """The variants that repeat the whole analysis of `wu2018`. The readings among them are counted
    in `claims.csv`."""
    probes: Distinct[str]
    """The variants that refit only `general`, for Figure S4"""


class Strategies(Section):
    datasets: Distinct[str]
    """Where chapters 2 to 4 are run"""
    ablations: Some[str]
    """The parts of `general` that are set against it"""
    rivals: Distinct[str]
    """Any other models that are"""
    exploiting_goal: str
    """Where goals differ, the one whose people are judged on exploiting"""
    fewest_tiles: Count
    """Someone who chooses fewer different tiles in most rounds is excluded"""
    recovery_people: Replicates
    """Agents of each model, for model recovery"""
    evolution_people: Replicates
    """Agents refitted by differential evolution"""
    null_populations: Replicates
    """Populations without types, for the null test"""
    clusters: Types


class Peak(Section):
    mean: Positive
    """Of a grid's best reward"""
    sd: NotNegative
    """Of that reward"""
    decay: Positive
    """For each tile of distance from it"""


class Rounds(Section):
    rounds: Annotated[int, Field(ge=2, le=100)]
    """That each agent plays"""
    choices: Annotated[int, Field(ge=3, le=200)]
    """In each round"""
    peak: Peak


Weights = dict[
    Literal["reward", "uncertainty", "greedy", "local", "novelty", "temperature"], NotNegative
]


class Cohort(Rounds):
    types: dict[str, Weights]
    """Each type's weights and `temperature`"""
    spread: Annotated[float, Field(ge=0, le=5)]
    """The SD of log θ within a type"""
    experiments: dict[str, dict[str, Annotated[int, Field(ge=0, le=10_000)]]]
    """Each condition's number of agents of each type"""

    @model_validator(mode="after")
    def _types_have_temperatures(self) -> Self:
        for name, weights in self.types.items():
            if not weights.get("temperature"):
                raise ValueError(f"the type {name} needs a temperature above 0")
        return self


class SpecialCase(Section):
    epsilon: OpenShare | None = None
    """For an ε-greedy agent"""
    slopes: dict[Component, float] = {}
    """For any other: its weights on the components' raw scores"""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if bool(self.epsilon) == bool(self.slopes):
            raise ValueError("give either epsilon or slopes")
        return self


class SpecialCases(Section):
    count: Replicates
    """Agents of each special case of section 3.4"""
    kinds: dict[Name, SpecialCase]


class Development(Section):
    adults: str
    """The `agegroup` that the others are compared with"""
    models: Some[str]
    """The models for that comparison"""
    variants: Distinct[str]
    """The variants under which the last of them is fitted again"""
