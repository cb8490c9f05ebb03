"""Profile-likelihood intervals for a Bayesian bandit model's parameters."""

from collections.abc import Sequence

import jax
import jax.numpy as jnp
import pandas as pd
from jaxtyping import Array, Float

from humansearch.inference.criteria import RISE
from humansearch.models.likelihood import Parameters
from humansearch.models.planners import BanditModel
from humansearch.models.search import BOUND, Loss
from humansearch.solvers.batching import map_in_chunks
from humansearch.solvers.descent import Expansion, descend
from humansearch.tasks.rounds import Block, Rounds

HALVINGS = 12


def intervals(
    model: BanditModel, blocks: Sequence[Block], fits: Sequence[Parameters]
) -> pd.DataFrame:
    """An interval that reaches a parameter's bound ends there."""
    cases = [(block.rounds, fit) for block, fit in zip(blocks, fits, strict=True)]
    found = map_in_chunks(_ends, (model,), cases, "intervals")
    rows = [
        (block.participant, name, fit[name], *own[name])
        for block, fit, own in zip(blocks, fits, found, strict=True)
        for name in model.names
    ]
    return pd.DataFrame(rows, columns=["participant", "parameter", "estimate", "low", "high"])


def _ends(model: BanditModel, rounds: Rounds, fit: Parameters) -> dict[str, Float[Array, "2"]]:
    loss, best = Loss(model, rounds), model.point_of(fit)

    def is_inside(free: Array, value: Array) -> Array:
        def expand(point: Array) -> Expansion:
            here = loss.expand(jnp.where(free, point, value))
            curvature = jnp.where(free[:, None] & free, here.curvature, jnp.eye(len(free)))
            return Expansion(here.loss, here.gradient * free, curvature)

        # The likelihood is flat near the bounds, where a descent from the fit alone can stall.
        starts = jnp.stack([best, best / 2, 0 * best])
        lowest = jax.lax.map(lambda start: descend(expand, start, BOUND).here.loss, starts).min()
        return lowest < loss.at(best) + RISE

    def end(which: Array, bound: Array) -> Array:
        """The first try is the bound itself, and each later one halves what is left."""

        def halve(state: tuple, _: None) -> tuple[tuple, None]:
            inner, outer, tried = state
            inside = is_inside(jnp.arange(len(best)) != which, tried)
            inner, outer = jnp.where(inside, tried, inner), jnp.where(inside, outer, tried)
            return (inner, outer, (inner + outer) / 2), None

        return jax.lax.scan(halve, (best[which], bound, bound), length=HALVINGS)[0][2]

    wanted = (jnp.arange(len(best)).repeat(2), jnp.tile(jnp.array([-BOUND, BOUND]), len(best)))
    return model.parameters_at(jax.lax.map(lambda pair: end(*pair), wanted).reshape(-1, 2))
