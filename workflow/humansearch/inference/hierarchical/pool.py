"""One hierarchical model of the config, set up for a sample of people."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import jax
import numpy as np
import pandas as pd
from jaxtyping import Array, Float

from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator
from humansearch.inference.hierarchical.anchors import Anchors
from humansearch.inference.hierarchical.approximation import Approximation, approximate
from humansearch.inference.hierarchical.linear import Choices, Scorer, round_places
from humansearch.inference.hierarchical.link import Link
from humansearch.inference.hierarchical.population import Hierarchy, Priors
from humansearch.inference.hierarchical.summaries import Expansion
from humansearch.models.catalogue import build_estimator, playable
from humansearch.models.likelihood import Parameters
from humansearch.tasks.rounds import Block

Settings = Mapping[str, Any]


@dataclass(frozen=True)
class Pool:
    """`blocks` holds one for each person, and `design` a row."""

    settings: Settings
    estimator: Estimator
    blocks: Sequence[Block]
    design: Float[np.ndarray, "people regressors"]
    choices: Choices

    @classmethod
    def of(
        cls,
        settings: Settings,
        blocks: Sequence[Block],
        design: Float[np.ndarray, "people regressors"] | None = None,
        ranges: Float[np.ndarray, "components"] | None = None,
    ) -> "Pool":
        if len(blocks) < 2 * settings["types"]:
            raise StudyError(
                f"Pooling needs at least two people for each of its {settings['types']} types, "
                f"and there are {len(blocks)}."
            )
        estimator = build_estimator(settings)
        scorer = Scorer(
            playable(estimator),
            estimator.task,
            estimator.length_scales,
            Link.of(settings["model"]),
            settings["scale_nodes"],
            settings["most_gibibytes"],
        )
        choices = scorer.choices(blocks, scorer.ranges(blocks) if ranges is None else ranges)
        design = np.zeros((len(blocks), 0)) if design is None else design
        return cls(settings, estimator, blocks, design, choices)

    @property
    def link(self) -> Link:
        return self.choices.link

    @property
    def participants(self) -> list[str]:
        return [block.participant for block in self.blocks]

    def without_round(self, place: int) -> "Pool":
        """Everybody's round at this place, from 0, is left out."""
        blocks = [
            block.masked([each for each in range(len(block.round_numbers)) if each != place])
            for block in self.blocks
        ]
        choices = self.choices.counting(round_places(self.blocks) != place)
        return replace(self, blocks=blocks, choices=choices)

    @cached_property
    def separate(self) -> Float[np.ndarray, "people latents"]:
        """Each person's own maximum-likelihood parameters, in the pool's units."""
        fits = self.estimator.fit_table(self.blocks)
        own = pd.DataFrame(
            {
                name: fits[f"theta_{name}"] / fits[f"range_{name}"] * float(common)
                for name, common in zip(self.link.components, self.choices.ranges, strict=True)
            }
        )
        return own.assign(length_scale=fits["length_scale"])[list(self.link.names)].to_numpy()

    @property
    def hierarchy(self) -> Hierarchy:
        order = np.argsort(-(self.separate == 0).mean(axis=0), kind="stable")
        priors = Priors(**{name: float(value) for name, value in self.settings["priors"].items()})
        anchors, types = Anchors.of(self.design), self.settings["types"]
        return Hierarchy(self.design, priors, self.link.floored, order, anchors, types)  # type: ignore[arg-type]

    def approximate(self, rng: np.random.Generator) -> Approximation:
        peaks = self.link.latents(self.separate)
        own_fits = Expansion(peaks, *jax.device_get(_derivatives(self.choices, peaks)))
        starts = self.settings["starts"]
        return approximate(self.hierarchy, self.choices, own_fits, self.participants, starts, rng)

    def records(self, parameters: Float[np.ndarray, "people latents"]) -> list[Parameters]:
        ranges = np.asarray(self.choices.ranges)
        return self.link.records(parameters, ranges, self.blocks, self.estimator.length_scales)

    def likelihood_error(self, latents: Float[np.ndarray, "people latents"]) -> float:
        """The most nats that anybody's likelihood is off by, against the exact GP in float64."""
        parameters = np.asarray(self.link.parameters(latents))
        exact = self.estimator.losses(self.blocks, self.records(parameters))
        values = self.hierarchy.values(jax.device_put(latents))
        stored = jax.jit(Choices.evaluate)(self.choices, values[:, None])[0][:, 0]
        return float(np.abs(stored + exact).max())


@jax.jit
def _derivatives(choices: Choices, peaks: Float[Array, "people latents"]) -> tuple[Array, Array]:
    return choices.evaluate(peaks[:, None])[1][:, 0], choices.curvature(peaks)
