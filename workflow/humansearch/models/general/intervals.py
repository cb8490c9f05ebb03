"""Profile-likelihood intervals for each θ. Unlike a standard error, they hold at a bound, and for
someone whose choices set no upper limit."""

from collections.abc import Sequence

import jax
import jax.numpy as jnp
import numpy as np
import pandas as pd
from jaxtyping import Array, Float

from humansearch.inference.criteria import RISE
from humansearch.models.general.fit import GeneralFitter
from humansearch.models.likelihood import Parameters
from humansearch.solvers import logit
from humansearch.solvers.batching import map_in_chunks
from humansearch.tasks.grid import GridTask
from humansearch.tasks.rounds import Block, Rounds

TOLERANCE, MOST_STEPS = 1e-3, 40


def theta_intervals(
    fitter: GeneralFitter, task: GridTask, blocks: Sequence[Block], fits: Sequence[Parameters]
) -> pd.DataFrame:
    """Where the penalised objective rises by 1.92 nats, with the length-scale held at its fit."""
    cases = [(block.rounds, fit) for block, fit in zip(blocks, fits, strict=True)]
    found = map_in_chunks(_ends, (fitter, task), cases, "intervals")
    rows = [
        (block.participant, f"theta_{name}", fit[f"theta_{name}"], *ends)
        for block, fit, own in zip(blocks, fits, found, strict=True)
        for name, ends in zip(fitter.model.components, np.asarray(own), strict=True)
    ]
    return pd.DataFrame(rows, columns=["participant", "parameter", "estimate", "low", "high"])


def _ends(
    fitter: GeneralFitter, task: GridTask, rounds: Rounds, fit: Parameters
) -> Float[Array, "components 2"]:
    problem, ranges = fitter.problem(task, rounds, fit["length_scale"])
    best = fitter.model.slopes(fit)
    optimum, probabilities = logit.evaluate(problem, best)
    curvature = jnp.diag(logit.hessian_at(problem, probabilities))
    lowest = jnp.where(fitter.signed, -jnp.inf, 0)

    def end(which: Array, side: Array) -> Array:
        """The profile is convex, so Newton's method cannot lose its way."""
        own, held = problem.advantages[which], jnp.arange(len(best)) == which
        others = problem._replace(advantages=jnp.where(held[:, None, None], 0, problem.advantages))

        def step(state: tuple) -> tuple:
            value, slopes, _, steps = state
            slopes = logit.minimise(
                others._replace(offset=value * own), slopes, fitter.signed
            ).slopes
            point, _ = logit.evaluate(problem, jnp.where(held, value, slopes))
            excess = point.objective - optimum.objective - RISE
            slope = point.gradient[which] + problem.penalty[which] * jnp.where(value < 0, -1, 1)
            done = (jnp.abs(excess) < TOLERANCE) | ((value == lowest) & (side < 0) & (excess < 0))
            moved = value - side * excess / jnp.maximum(side * slope, 1e-3 * problem.penalty[which])
            return jnp.where(done, value, jnp.maximum(moved, lowest)), slopes, done, steps + 1

        reach = jnp.minimum(3 / jnp.sqrt(jnp.abs(curvature[which])), 20 / ranges[which])
        first = (jnp.maximum(best[which] + side * reach, lowest), best * ~held, False, 0)
        value, _, done, _ = jax.lax.while_loop(lambda s: ~s[2] & (s[3] < MOST_STEPS), step, first)
        return jnp.where(done, value * ranges[which], jnp.nan)

    wanted = (jnp.arange(len(best)).repeat(2), jnp.tile(jnp.array([-1, 1]), len(best)))
    return jax.lax.map(lambda pair: end(*pair), wanted).reshape(-1, 2)
