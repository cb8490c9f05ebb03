"""How search on a grid is described, and the rounds of the thesis's experiments."""

from typing import Annotated

from pydantic import Field

from humansearch.settings.section import Count, NotNegative, Positive, Section, Share


class NewTiles(Section):
    choices: Count
    """In rounds of so many choices…"""
    new_tiles: Count
    """…so many new tiles make a round Full-Explore"""


class FullExplore(Section):
    new_tiles_needed: list[NewTiles]
    most_reselected: Share
    """For other lengths, the largest share of choices that may return to a known tile"""


class Peak(Section):
    mean: Positive
    """Of a grid's best reward"""
    sd: NotNegative
    """Of that reward"""
    decay: Positive
    """For each tile of distance from it"""


class RoundDesign(Section):
    rounds: Annotated[int, Field(ge=2, le=100)]
    """That each agent plays"""
    choices: Annotated[int, Field(ge=3, le=200)]
    """In each round"""
    peak: Peak
