"""A bandit, as a config describes it."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from humansearch.settings.section import Positive, Section
from humansearch.tasks.settings import TaskSettings

MOST_ARMS = 100


class Bandit(TaskSettings):
    kind: ClassVar[str] = "bandit"

    arms: Annotated[int, Field(ge=2, le=MOST_ARMS)]
    """In place of the width, height and features, for a bandit"""
    points: bool = False
    """A bandit pays amounts, and not a loss or a win"""
    reward_centre: float | None = None
    """Models see (reward − centre) / scale. Unless it is set, it is [taken from your
    data](../docs/own-data.md#what-is-taken-from-your-data), or for the study's from
    `study_grids`."""
    reward_scale: Positive | None = None
    """The span of the rewards, likewise"""

    @model_validator(mode="after")
    def _units_need_points(self) -> Self:
        if not self.points and (self.reward_centre, self.reward_scale) != (None, None):
            raise ValueError("a centre and a scale are for rewards in points. Add --points")
        return self

    @property
    def is_two_coins(self) -> bool:
        """Acuña & Schrater's models and analyses serve no other design."""
        return self.arms == 2 and not self.points


class BanditDesign(Section):
    tasks: Annotated[int, Field(ge=1, le=1000)]
    """In each environment"""
    stopping: Annotated[float, Field(ge=0.005, le=1)]
    """The probability that a task ends after a trial"""
