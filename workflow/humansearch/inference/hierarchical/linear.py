"""Everybody's choices, scored once, as the conditional logit that the separate fits solve."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from humansearch.errors import StudyError
from humansearch.inference.hierarchical.link import Link
from humansearch.models.general.model import GeneralModel, score_ranges
from humansearch.solvers import logit
from humansearch.solvers.batching import map_in_chunks, map_rows, progress
from humansearch.tasks.grid import GridTask, at_chosen_tiles
from humansearch.tasks.rounds import Block, Rounds

# Catmull-Rom weights of four neighbouring nodes, as polynomials in the offset. Unlike linear
# interpolation, they give the sampler a continuous gradient.
SPLINE = np.array([[0, -1, 2, -1], [2, 0, -5, 3], [0, 1, 4, -3], [0, 0, -1, 1]]) / 2


@partial(
    jax.tree_util.register_dataclass,
    data_fields=["advantages", "counted", "ranges"],
    meta_fields=["link", "varying"],
)
@dataclass(frozen=True)
class Choices:
    """The layers of `advantages` are the components that no length-scale changes, and then the
    `varying` ones at each node. They are float32: the GP is behind them, and it halves the time."""

    advantages: Float[Array, "people layers choices tiles"]
    counted: Bool[Array, "people choices"]
    ranges: Float[Array, "components"]
    link: Link
    varying: tuple[int, ...] = ()

    def evaluate(
        self, latents: Float[Array, "people points latents"]
    ) -> tuple[Float[Array, "people points"], Float[Array, "people points latents"]]:
        """Each person's log likelihood at each of their points, and its gradient."""

        def at(person: Int[Array, ""], point: Float[Array, "latents"]) -> tuple[Array, Array]:
            slopes, pull_back, layers = jax.vjp(self._slopes, point, has_aux=True)
            found, _ = logit.evaluate(self._problem(person, layers), slopes)
            return -found.objective.astype(float), -pull_back(found.gradient)[0]

        return map_rows(
            lambda person, points: map_rows(partial(at, person), points), *_numbered(latents)
        )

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

        return map_rows(at, *_numbered(latents))

    def counting(self, wanted: Bool[np.ndarray, "people choices"]) -> "Choices":
        return replace(self, counted=self.counted & wanted)

    def _slopes(
        self, latents: Float[Array, "latents"]
    ) -> tuple[Float[Array, "features"], Int[Array, "features"] | None]:
        """Interpolated scores are a sum of layers, so each layer is a feature of its own."""
        slopes = self.link.theta(latents) / self.ranges
        if not self.varying:
            return slopes.astype(jnp.float32), None
        varying = np.array(self.varying)
        fixed = np.setdiff1d(np.arange(len(slopes)), varying)
        gaps = (self.advantages.shape[1] - len(fixed)) // len(varying) - 3
        place = gaps * self.link.scale_place(latents)
        node = jnp.clip(place.astype(int), 0, gaps - 1)
        offset = place - node
        weights = SPLINE @ jnp.array([1, offset, offset**2, offset**3])
        features = jnp.concatenate([slopes[fixed], jnp.outer(weights, slopes[varying]).ravel()])
        layers = jnp.arange(len(features))
        return features.astype(jnp.float32), layers + (layers >= len(fixed)) * node * len(varying)

    def _problem(
        self, person: Int[Array, ""], layers: Int[Array, "features"] | None
    ) -> logit.Problem:
        own = self.advantages[person] if layers is None else self.advantages[person, layers]
        return logit.Problem(own, self.counted[person], jnp.zeros(len(own), jnp.float32))


def _numbered(values: Array) -> tuple[Array, Array]:
    return jnp.arange(len(values)), values


@dataclass(frozen=True)
class Scorer:
    """`nodes` counts the length-scales between the link's bounds at which scores are kept."""

    model: GeneralModel
    task: GridTask
    length_scales: Mapping[str, float]
    link: Link
    nodes: int
    most_gibibytes: float

    def ranges(self, blocks: Sequence[Block]) -> Float[np.ndarray, "components"]:
        """One set of units for everybody: the median of each person's own ranges."""
        cases = [(float(self.length_scales[b.condition]), b.rounds) for b in blocks]
        return np.median(map_in_chunks(_ranges, (self.model, self.task), cases, "ranges"), axis=0)

    def choices(self, blocks: Sequence[Block], ranges: Float[np.ndarray, "components"]) -> Choices:
        counted = round_places(blocks) >= 0
        varying = self._varying(blocks[0])
        fixed = [each for each in range(len(ranges)) if each not in varying]
        scales = self._node_scales() if varying else []
        shape = (len(blocks), len(fixed) + len(varying) * len(scales), counted.shape[1])
        self._check_size(shape)

        advantages = np.zeros((*shape, self.task.n_tiles), np.float32)
        with progress(len(blocks), "scoring") as bar:
            for own, block in zip(advantages, blocks, strict=True):
                at_truth, *at_nodes = self._advantages(
                    block, [self.length_scales[block.condition], *scales]
                )
                layers = np.concatenate([at_truth[fixed], *(a[list(varying)] for a in at_nodes)])
                if not np.isfinite(layers).all():
                    raise StudyError(
                        f"The scores are not a number for participant {block.participant}. "
                        "Check their rewards, or raise gp.noise_variance."
                    )
                own[:, : layers.shape[1]] = layers
                bar.update()
        return Choices(
            jnp.asarray(advantages), jnp.asarray(counted), jnp.asarray(ranges), self.link, varying
        )

    def _advantages(
        self, block: Block, scales: Sequence[float]
    ) -> list[Float[np.ndarray, "components choices tiles"]]:
        return [
            np.asarray(_advantages(self.model, self.task, float(scale), block.rounds))[
                :, block.rounds.chosen
            ]
            for scale in scales
        ]

    def _varying(self, block: Block) -> tuple[int, ...]:
        """The components that read the GP's belief, found by giving it no length-scale."""
        if self.link.scale_bounds is None:
            return ()
        (scores,) = self._advantages(block, [np.nan])
        return tuple(np.flatnonzero(np.isnan(scores).any(axis=(1, 2))).tolist())

    def _node_scales(self) -> list[float]:
        """The spline needs one node beyond each bound."""
        lowest, highest = self.link.scale_bounds or (1, 1)
        places = np.arange(-1, self.nodes + 1) / (self.nodes - 1)
        return list(lowest * (highest / lowest) ** places)

    def _check_size(self, shape: tuple[int, int, int]) -> None:
        gibibytes = 4 * np.prod(shape, dtype=float) * self.task.n_tiles / 2**30
        if gibibytes > self.most_gibibytes:
            raise StudyError(
                f"Pooling {shape[0]} people needs {gibibytes:.1f} GiB of scores, and the limit is "
                f"{self.most_gibibytes:g}. Raise hierarchical.most_gibibytes if the machine has "
                "twice that, or pool fewer people."
            )


def round_places(blocks: Sequence[Block]) -> Int[np.ndarray, "people choices"]:
    """Which of its person's rounds each choice is in, from 0; padding is -1."""
    own = [np.nonzero(block.rounds.chosen)[0] for block in blocks]
    longest = max(map(len, own))
    return np.stack([np.pad(each, (0, longest - len(each)), constant_values=-1) for each in own])


@jax.jit
def _advantages(
    model: GeneralModel, task: GridTask, length_scale: float, rounds: Rounds
) -> Float[Array, "components rounds entries tiles"]:
    scores = model.scores(task, length_scale, rounds)
    return (scores - at_chosen_tiles(scores, rounds)[..., None]).astype(jnp.float32)


def _ranges(model: GeneralModel, task: GridTask, length_scale: float, rounds: Rounds) -> Array:
    return score_ranges(model.scores(task, length_scale, rounds), rounds)
