"""NumPyro's NUTS on the exact density, started and preconditioned by the approximation."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float, Int
from numpyro.infer.hmc import HMCState, hmc
from numpyro.infer.util import ParamInfo
from tqdm import tqdm

from humansearch.inference.hierarchical.approximation import Approximation, Draws
from humansearch.inference.hierarchical.diagnostics import Diagnostics, diagnose
from humansearch.inference.hierarchical.labels import relabelled
from humansearch.inference.hierarchical.population import Hierarchy, Likelihood
from humansearch.inference.hierarchical.transport import Summaries
from humansearch.solvers.batching import WIDE_VECTORS, progress

DRAWS_AT_ONCE = 25
FURTHER_DRAWS = 250
# The first draws after a start or a change of step say little about that step.
SETTLING = 5
# On a standard normal, a trajectory turns back after a time of π, and NUTS doubles its steps until
# it has. So for each depth of tree, the best step is the smallest that gets safely past π.
TURNING_TIME = 3.6
# The sharp edge of a bound at zero needs shorter steps from the start.
FIRST_DEPTH, FIRST_BOUNDED_DEPTH, LAST_DEPTH = 3, 4, 8
# Above any real energy, so a chain leaves its start at once and needs no gradient there.
START_ENERGY = 1e30
# The population's whitened parameters, and the people's standard coordinates.
Position = tuple[Float[Array, "parameters"], Float[Array, "people latents"]]
Statistics = dict[str, np.ndarray]


class Sample(NamedTuple):
    """By chain and draw."""

    draws: Draws
    statistics: Statistics
    diagnostics: Diagnostics
    capped: float  # the share of people whose gradient was, in every DRAWS_AT_ONCE-th draw
    restarts: int


class Target(NamedTuple):
    """The posterior, in coordinates where it is near a standard normal."""

    hierarchy: Hierarchy
    likelihood: Likelihood
    summaries: Summaries
    mean: Float[Array, "parameters"]
    factor: Float[Array, "parameters parameters"]

    def energy(self, position: Position) -> Float[Array, ""]:
        place, arguments = self.mean + self.factor @ position[0], (self.likelihood, self.summaries)
        return self.hierarchy.energy(
            self.hierarchy.steered_model, arguments, place, standard=position[1]
        )

    def draw_at(self, position: Position) -> Draws:
        population = self.hierarchy.population_at(self.mean + self.factor @ position[0])
        return Draws(population, self.hierarchy.place(population, self.summaries, position[1])[0])  # type: ignore[arg-type]

    def capped(self, position: Position) -> Float[Array, ""]:
        """The share of people whose gradient is not the density's own here."""
        population = self.hierarchy.population_at(self.mean + self.factor @ position[0])
        moved = self.hierarchy.place(population, self.summaries, position[1])
        values = self.hierarchy.values(moved.latents)
        eased = self.hierarchy.forces(self.likelihood, population, self.summaries, values)[2]
        return (moved.steep | eased).mean()


class Chains:
    """NUTS chains that advance together, each from its own draw of the approximation."""

    def __init__(self, target: Target, count: int, depth: int, rng: np.random.Generator) -> None:
        self.target, self.depth, self.rng = target, depth, rng
        self.capped: list[Float[np.ndarray, "chains"]] = []
        shapes = (target.mean.shape, target.summaries.shift.shape)
        start = tuple(rng.standard_normal((count, *shape)) for shape in shapes)
        gradients = tuple(map(np.zeros_like, start))
        self.state = ParamInfo(start, np.full(count, START_ENERGY), gradients)

    def advance(self) -> tuple[Draws, Statistics]:
        seeds = self.rng.integers(2**31, size=len(self.state.potential_energy))
        angle = TURNING_TIME / (2**self.depth - 1)
        self.state, drawn, capped = jax.device_get(_advance(self.target, angle, self.state, seeds))
        self.capped.append(capped)
        return drawn

    def shorten_steps(self) -> None:
        self.depth = min(self.depth + 1, LAST_DEPTH)


@dataclass(frozen=True)
class Nuts:
    """The counts are for each chain. The warm-up halves the step while acceptance is below its
    target. Chains that have not mixed go on, up to `most_draws`. After a divergence they all start
    again with half the step, up to `retries` times."""

    chains: int
    warm_up: int
    draws: int
    most_draws: int
    target_acceptance: float
    retries: int = 0

    def sample(
        self, guide: Approximation, likelihood: Likelihood, rng: np.random.Generator
    ) -> Sample:
        """Draws from the exact posterior, in the coordinates that the `guide` gives."""
        arrays = (guide.hierarchy, likelihood, guide.summaries, guide.mean, guide.factor)
        target, restarts = Target(*jax.device_put(arrays)), 0
        depth = FIRST_BOUNDED_DEPTH if any(guide.hierarchy.nonnegative) else FIRST_DEPTH
        while True:
            chains = Chains(target, self.chains, depth, rng)
            with progress(self.warm_up + self.draws, "NUTS") as bar:
                self._warm_up(chains, bar)
                found = self._draw(chains, guide.centres, restarts < self.retries, bar)
            if found is not None:
                return Sample(*found, float(np.mean(chains.capped)), restarts)
            print("NUTS diverged, so it starts again with half the step.")
            depth, restarts = min(chains.depth + 1, LAST_DEPTH), restarts + 1

    def _warm_up(self, chains: Chains, bar: tqdm) -> None:
        """It learns no mass matrix, which would be worse than the identity that we arranged."""
        for _ in range(0, self.warm_up, DRAWS_AT_ONCE):
            statistics = {
                name: values[:, SETTLING:] for name, values in chains.advance()[1].items()
            }
            accepted = statistics["acceptance_rate"].mean()
            if statistics["diverging"].any() or not accepted >= self.target_acceptance:
                chains.shorten_steps()
            bar.update(DRAWS_AT_ONCE)
        chains.capped.clear()

    def _draw(
        self, chains: Chains, centres: Float[np.ndarray, "types latents"], strict: bool, bar: tqdm
    ) -> tuple[Draws, Statistics, Diagnostics] | None:
        """If `strict`, it gives up at the first divergence."""
        parts: list[tuple[Draws, Statistics]] = []
        wanted = self.draws
        while True:
            while len(parts) * DRAWS_AT_ONCE < wanted:
                parts.append(chains.advance())
                if strict and parts[-1][1]["diverging"].any():
                    return None
                bar.update(DRAWS_AT_ONCE)
            draws, statistics = _joined(parts, wanted)
            draws = relabelled(draws, centres)
            diagnostics = diagnose(draws, int(statistics["diverging"].sum()))
            if diagnostics.mixed or wanted >= self.most_draws:
                return draws, statistics, diagnostics
            wanted = min(wanted + FURTHER_DRAWS, self.most_draws)
            bar.total = self.warm_up + wanted


def _joined(parts: list[tuple[Draws, Statistics]], count: int) -> tuple[Draws, Statistics]:
    return jax.tree.map(lambda *some: np.concatenate(some, axis=1)[:, :count], *parts)


@partial(jax.jit, compiler_options=WIDE_VECTORS)
def _advance(
    target: Target, angle: float, states: ParamInfo, seeds: Int[Array, "chains"]
) -> tuple[ParamInfo, tuple[Draws, Statistics], Float[Array, "chains"]]:
    """With this step and this much more force, leapfrog turns a standard normal by `angle` and
    keeps its energy exactly. So only the posterior's departure from one limits the step."""
    step_size, boost = jnp.sin(angle), 2 / (1 + jnp.cos(angle))

    def energy(position: Position) -> Float[Array, ""]:
        held = jax.lax.stop_gradient(exact := target.energy(position))
        return held + boost * (exact - held)

    initialise, step = hmc(energy)

    def record(state: HMCState, _: None) -> tuple[HMCState, tuple[Draws, Statistics]]:
        state = step(state)
        statistics = {
            "diverging": state.diverging,
            "energy": state.energy,
            "n_steps": state.num_steps,
            "step_size": state.adapt_state.step_size,
            "acceptance_rate": state.accept_prob,
        }
        return state, (target.draw_at(state.z), statistics)

    def one(start: ParamInfo, seed: Int[Array, ""]) -> tuple:
        fixed = {"adapt_step_size": False, "adapt_mass_matrix": False}
        state = initialise(start, 0, step_size, rng_key=jax.random.key(seed), **fixed)
        state, drawn = jax.lax.scan(record, state, length=DRAWS_AT_ONCE)
        end = ParamInfo(state.z, state.potential_energy, state.z_grad)
        return end, drawn, target.capped(state.z)

    # The chains' trees are mostly of one size, so side by side they seldom wait for each other.
    return jax.vmap(one)(states, seeds)
