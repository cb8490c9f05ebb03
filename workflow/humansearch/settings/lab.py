"""A user's own study, and the next one."""

from typing import Annotated

from pydantic import Field

from humansearch.settings.data import Board
from humansearch.settings.section import Distinct, Positive, Replicates, Section, Some


class Lab(Section):
    rivals: Some[str]
    """The models that your grid data compares with `general`, unless the dataset names its
    `models`"""
    recovery_people: Replicates
    """The most people whose fits are recovered"""
    fewest_for_clusters: Annotated[int, Field(ge=12)]
    """The fewest people who are clustered"""
    pooled_bandits: Distinct[str]
    """Your bandit datasets that are pooled. For a grid, use `hierarchical.datasets`."""


class Plan(Section):
    participants: Annotated[Some[Annotated[int, Field(ge=4, le=2000)]], Field(max_length=20)]
    """In each group ([planning](../docs/planning.md))"""
    rounds: Annotated[Some[Annotated[int, Field(ge=1, le=100)]], Field(max_length=10)]
    """For each person"""
    choices: Annotated[Some[Annotated[int, Field(ge=2, le=500)]], Field(max_length=10)]
    """In each round"""
    difference: Annotated[float, Field(ge=-10, le=10)]
    """Between the groups, in SDs of log θ"""
    parameter: str
    """The component in which they differ"""
    task: Board
    length_scale: Positive
    """Of the grids"""
    replicates: Replicates
    """Experiments at each size"""
    theta: dict[str, Positive]
    """The population's median θ for each component. One that is left out takes the median of the
    rest."""
    spread: Annotated[float, Field(gt=0, le=3)]
    """The SD of log θ"""
    rivals: Some[str]
    """The parts of `general` that may be confused with it"""
    confusion_agents: Replicates
    """Agents of each"""
