"""Simulation-based calibration (Talts et al. 2018) of a small pooled model.

If draws come from the true posterior, the rank among them of the value that made the data is
uniform.
"""

from collections.abc import Sequence
from typing import Any

import jax
import numpy as np
import pandas as pd
from jaxtyping import Float
from scipy import stats
from tqdm import trange

from humansearch.inference.fit import Estimator
from humansearch.inference.hierarchical import APPROXIMATION, NUTS, nuts
from humansearch.inference.hierarchical.approximation import Draws
from humansearch.inference.hierarchical.pool import Pool
from humansearch.inference.hierarchical.posterior import prior_draw
from humansearch.inference.simulate import Simulator
from humansearch.seeds import generator
from humansearch.settings.pooling import Nuts, PoolSetup
from humansearch.tasks.rounds import Block

# Ranks run from 0 to 99, in five bins.
RANKED_AMONG, BINS = 99, 5
THINNING = 3


def ranks(
    estimator: Estimator,
    simulator: Simulator,
    blocks: Sequence[Block],
    settings: PoolSetup,
    sampler: Nuts,
    replicates: int,
) -> pd.DataFrame:
    template = Pool.of(estimator, settings, blocks)
    ranges, model, parts = np.asarray(template.choices.ranges), estimator.model, []
    count = RANKED_AMONG * THINNING
    sampler = sampler.changed({"chains": 1, "draws": count, "most_draws": count, "retries": 0})
    for replicate in trange(replicates, desc="calibration", delay=10, mininterval=10):
        stage = f"calibration {replicate}"
        rng = generator(settings.seed, stage)
        truth = jax.jit(prior_draw)(template.hierarchy, jax.random.key(rng.integers(2**31)))
        records = template.records(np.asarray(template.link.parameters(truth.latents)))
        pool = Pool.of(
            estimator, settings, simulator.play(model, blocks, records, stage), ranges=ranges
        )
        guide = pool.approximate(rng)
        sample = nuts.sample(guide, pool.choices, sampler, rng)
        methods = {
            NUTS: jax.tree.map(lambda values: values[0, ::THINNING], sample.draws),
            APPROXIMATION: guide.draw(RANKED_AMONG, rng),
        }
        true = _tracked(truth, pool.link.names)
        for method, draws in methods.items():
            found = _tracked(draws, pool.link.names)
            ranked = {name: int((found[name] < true[name]).sum()) for name in true}
            table = pd.Series(ranked, name="rank").rename_axis("parameter").reset_index()
            diverged = method == NUTS and sample.diagnostics.divergences > 0
            parts.append(table.assign(replicate=replicate, method=method, diverged=diverged))
    return pd.concat(parts)


def _tracked(draws: Draws, names: Sequence[str]) -> dict[str, Float[np.ndarray, "*draws"]]:
    population = draws.population
    found: dict[str, Any] = {"correlation": population.correlation[..., 0, 1]}
    for index, name in enumerate(names):
        found[f"centre of {name}"] = population.centres[..., 0, index]
        found[f"spread of {name}"] = population.spreads[..., index]
        found[f"first person's {name}"] = draws.latents[..., 0, index]
    return {name: np.asarray(values) for name, values in found.items()}


def uniformity(ranked: pd.DataFrame) -> pd.DataFrame:
    def test(group: pd.DataFrame) -> pd.Series:
        counts = np.bincount(group["rank"] * BINS // (RANKED_AMONG + 1), minlength=BINS)
        tail = (RANKED_AMONG + 1) // 20
        return pd.Series(
            {
                "replicates": len(group),
                "with_divergences": group["diverged"].sum(),
                "counts": " ".join(map(str, counts)),
                "p_uniform": stats.chisquare(counts).pvalue,
                "coverage_90": group["rank"].between(tail, RANKED_AMONG - tail).mean(),
            }
        )

    return ranked.groupby(["method", "parameter"], sort=False).apply(test).reset_index()
