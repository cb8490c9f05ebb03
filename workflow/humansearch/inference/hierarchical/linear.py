"""The pooled likelihood's fast path, for a model whose logits are linear in its weights:
everybody's choices are scored once, as the conditional logit that the separate fits solve."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from humansearch.errors import StudyError
from humansearch.inference.fit import NAN_REMEDY, Estimator
from humansearch.inference.hierarchical.link import Link
from humansearch.inference.hierarchical.memory import check_scores
from humansearch.models.interface import BOUND, Parameters
from humansearch.models.likelihood import advantages, score_ranges
from humansearch.solvers import logit
from humansearch.solvers.batching import map_rows, progress
from humansearch.tasks.rounds import Block, Rounds
from humansearch.tasks.task import Task

# Catmull-Rom weights of four neighbouring nodes, as polynomials in the offset. Unlike linear
# interpolation, they give the sampler a continuous gradient.
SPLINE = np.array([[0, -1, 2, -1], [2, 0, -5, 3], [0, 1, 4, -3], [0, 0, -1, 1]]) / 2
# In stretches: wider than anybody's weights, so it only stops a summary that would run away.
REACH = 8


@partial(
    jax.tree_util.register_dataclass,
    data_fields=["advantages", "counted", "places", "ranges"],
    meta_fields=["link", "varying"],
)
@dataclass(frozen=True)
class Choices:
    """The layers of `advantages` are the components that no length-scale changes, and then the
    `varying` ones at each node. They are float32: the GP is behind them, and it halves the time."""

    advantages: Float[Array, "people layers choices tiles"]
    counted: Bool[Array, "people choices"]
    places: Int[Array, "people choices"]  # of each one's round
    ranges: Float[Array, "components"]
    link: Link
    varying: tuple[int, ...] = ()

    @property
    def reach(self) -> float:
        """See `Expansion.summaries`. The likelihood is log-concave in the weights alone."""
        return REACH * self.link.stretch if self.varying else np.inf

    def evaluate(
        self, latents: Float[Array, "people points latents"]
    ) -> tuple[Float[Array, "people points"], Float[Array, "people points latents"]]:
        """Each person's log likelihood at each of their points, and its gradient."""

        def at(person: Int[Array, ""], point: Float[Array, "latents"]) -> tuple[Array, Array]:
            slopes, pull_back, layers = jax.vjp(self._slopes, point, has_aux=True)
            found, _ = logit.evaluate(self._problem(person, layers), slopes)
            return -found.objective.astype(float), -pull_back(found.gradient)[0]

        people = jnp.arange(len(latents))
        return map_rows(lambda who, points: map_rows(partial(at, who), points), people, latents)

    def curvature(
        self, latents: Float[Array, "people latents"]
    ) -> Float[Array, "people latents latents"]:
        """The logit's Hessian, carried through the link."""

        def at(person: Int[Array, ""], point: Float[Array, "latents"]) -> Array:
            slopes, layers = self._slopes(point)
            problem = self._problem(person, layers)
            jacobian = jax.jacfwd(lambda each: self._slopes(each)[0])(point).astype(float)
            hessian = logit.hessian_at(problem, logit.evaluate(problem, slopes)[1])
            return jacobian.T @ hessian @ jacobian

        return map_rows(at, jnp.arange(len(latents)), latents)

    def without_round(self, place: int) -> "Choices":
        return replace(self, counted=self.counted & (self.places != place))

    def _slopes(
        self, latents: Float[Array, "latents"]
    ) -> tuple[Float[Array, "features"], Int[Array, "features"] | None]:
        """Interpolated scores are a sum of layers, so each layer is a feature of its own."""
        slopes = latents[: len(self.ranges)] / self.ranges
        if not self.varying:
            return slopes.astype(jnp.float32), None
        varying = np.array(self.varying)
        fixed = np.setdiff1d(np.arange(len(slopes)), varying)
        gaps = (self.advantages.shape[1] - len(fixed)) // len(varying) - 3
        place = gaps * (1 + self.link.place(latents[-1])) / 2
        node = jnp.clip(place.astype(int), 0, gaps - 1)
        offset = place - node
        weights = SPLINE @ jnp.array([1, offset, offset**2, offset**3])
        features = jnp.concatenate([slopes[fixed], jnp.outer(weights, slopes[varying]).ravel()])
        layers = jnp.arange(len(features))
        return features.astype(jnp.float32), layers + (layers >= len(fixed)) * node * len(varying)

    def _problem(
        self, person: Int[Array, ""], layers: Int[Array, "features"] | None
    ) -> logit.Problem:
        scores = self.advantages[person] if layers is None else self.advantages[person, layers]
        return logit.Problem(scores, self.counted[person], jnp.zeros(len(scores), jnp.float32))


@dataclass(frozen=True)
class Scorer:
    """Scores may depend on one parameter beside the weights, such as a length-scale. They are then
    kept at so many `nodes` between its bounds."""

    estimator: Estimator
    link: Link
    nodes: int
    most_gibibytes: float

    def ranges(self, blocks: Sequence[Block]) -> Float[np.ndarray, "components"]:
        """One set of units for everybody: the median of each person's own ranges."""
        return np.median(self.estimator.each(_ranges, blocks), axis=0)

    def choices(self, blocks: Sequence[Block], ranges: Float[np.ndarray, "components"]) -> Choices:
        """Everybody's choices, scored, with weights in units of these `ranges`."""
        places = round_places(blocks)
        varying = self._varying(blocks[0])
        fixed = [each for each in range(len(ranges)) if each not in varying]
        scales = self._nodes() if varying else []
        shape = (len(blocks), len(fixed) + len(varying) * len(scales), places.shape[1])
        check_scores(
            shape[0], shape[1] * shape[2] * self.estimator.task.n_options, self.most_gibibytes
        )

        stored = np.zeros((*shape, self.estimator.task.n_options), np.float32)
        with progress(len(blocks), "scoring") as bar:
            for row, block in zip(stored, blocks, strict=True):
                at_truth, *at_nodes = self._advantages(block, [{}, *scales])
                layers = np.concatenate([at_truth[fixed], *(a[list(varying)] for a in at_nodes)])
                if not np.isfinite(layers).all():
                    raise StudyError(
                        f"The scores are not a number for participant {block.participant}. "
                        f"{NAN_REMEDY}"
                    )
                row[:, : layers.shape[1]] = layers
                bar.update()
        return Choices(
            jnp.asarray(stored),
            jnp.asarray(places >= 0),
            jnp.asarray(places),
            jnp.asarray(ranges),
            self.link,
            varying,
        )

    def _advantages(
        self, block: Block, each: Sequence[Parameters]
    ) -> list[Float[np.ndarray, "components choices tiles"]]:
        model, task = self.estimator.model, self.estimator.task.under(block.condition)
        return [
            np.asarray(_advantages(model, task, params, block.rounds))[:, block.rounds.chosen]
            for params in each
        ]

    def _varying(self, block: Block) -> tuple[int, ...]:
        """The components that read that parameter, found by making it NaN."""
        if len(self.link.names) == len(self.link.components):
            return ()
        (scores,) = self._advantages(block, [{self.link.columns[-1]: np.nan}])
        return tuple(np.flatnonzero(np.isnan(scores).any(axis=(1, 2))).tolist())

    def _nodes(self) -> list[Parameters]:
        """The spline needs one node beyond each bound."""
        name, parameter = self.link.declared[-1]
        places = np.arange(-1, self.nodes + 1) / (self.nodes - 1)
        return [{name: each} for each in parameter.at(BOUND * (2 * places - 1)).tolist()]


def round_places(blocks: Sequence[Block]) -> Int[np.ndarray, "people choices"]:
    """Which of its person's rounds each choice is in, from 0; padding is -1."""
    rows = [np.nonzero(block.rounds.chosen)[0] for block in blocks]
    longest = max(map(len, rows))
    return np.stack([np.pad(each, (0, longest - len(each)), constant_values=-1) for each in rows])


@jax.jit
def _advantages(
    model: Any, task: Task, params: Parameters, rounds: Rounds
) -> Float[Array, "components rounds entries tiles"]:
    return advantages(model.scores(task, params, rounds), rounds).astype(jnp.float32)


def _ranges(model: Any, task: Task, rounds: Rounds) -> Array:
    return score_ranges(model.scores(task, {}, rounds), rounds)
