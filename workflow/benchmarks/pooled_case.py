"""The case `hierarchical`: effective draws a second, for the worst parameter."""

from functools import partial
from typing import Any

import arviz_stats
import jax.numpy as jnp
import numpy as np
import pandas as pd
from tqdm import tqdm

from benchmarks import textbook
from benchmarks.timing import timed
from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator
from humansearch.inference.hierarchical import nuts
from humansearch.inference.hierarchical.approximation import Draws
from humansearch.inference.hierarchical.design import design_of
from humansearch.inference.hierarchical.diagnostics import diagnose, parameters_of
from humansearch.inference.hierarchical.linear import Choices
from humansearch.inference.hierarchical.pool import Pool
from humansearch.seeds import generator
from humansearch.settings.pooling import Nuts, PoolSetup

EFFECTIVE_DRAWS = 100
# Of a few hundred means, none should differ by more Monte Carlo errors than this.
LARGEST_DISAGREEMENT = 6
FORMS = {"centred": True, "non-centred": False}
# With a bound at zero, the non-centred form would take hours.
BOUNDED_FORMS = {"centred": True}


def hierarchical(
    trials: pd.DataFrame,
    estimator: Estimator,
    settings: PoolSetup,
    sampler: Nuts,
    count: int,
) -> dict[str, Any]:
    """Each side runs one chain from the same scores. Its time includes compiling and warming up,
    and ours includes the separate fits and the approximation. The better textbook form counts."""
    design = design_of(trials, settings.regressors, settings.references)
    pool = Pool.of(estimator, settings, estimator.task.blocks(trials), design.matrix)
    assert isinstance(pool.choices, Choices)
    rng = generator(settings.seed, "benchmark")
    sampler = sampler.model_copy(update={"chains": 1, "draws": count, "most_draws": count})
    seconds, ours = timed(lambda: nuts.sample(pool.approximate(rng), pool.choices, sampler, rng))

    scores = pool.choices.advantages / pool.choices.ranges[:, None, None].astype(jnp.float32)
    shared = (
        scores,
        pool.choices.counted,
        design.matrix,
        pool.hierarchy.priors,
        not any(pool.link.nonnegative),
    )
    runs, notes = {}, [f"ours: ESS {ours.diagnostics.bulk_ess:.0f} in {seconds:.0f} s"]
    forms = BOUNDED_FORMS if any(pool.link.nonnegative) else FORMS
    for form, centred in tqdm(forms.items(), "baseline", delay=10):
        seed = int(rng.integers(2**31))
        taken, (draws, divergences) = timed(
            partial(textbook.sample, (*shared, centred), count, count, seed)
        )
        ess = diagnose(draws, divergences).bulk_ess
        runs[form] = (EFFECTIVE_DRAWS * taken / ess, draws)
        notes.append(f"{form}: ESS {ess:.0f} in {taken:.0f} s, {divergences} divergences")
    best = min(runs, key=lambda form: runs[form][0])

    apart = errors_apart(ours.draws, runs[best][1])
    if not apart <= LARGEST_DISAGREEMENT:
        raise StudyError(f"hierarchical: a mean is {apart:.1f} errors from the baseline's.")
    cost = EFFECTIVE_DRAWS * seconds / ours.diagnostics.bulk_ess
    return {
        "seconds": cost,
        "baseline": f"the textbook model with NumPyro's defaults, {best}",
        "baseline_seconds": runs[best][0],
        "ratio": runs[best][0] / cost,
        "work": f"{EFFECTIVE_DRAWS} effective draws of the worst parameter; {'; '.join(notes)}",
        "agreement": f"every mean is within {apart:.1f} Monte Carlo errors",
    }


def errors_apart(first: Draws, second: Draws) -> float:
    one, other = parameters_of(first), parameters_of(second)
    error = np.hypot(arviz_stats.mcse(one), arviz_stats.mcse(other))
    return float((np.abs(one.mean(axis=(0, 1)) - other.mean(axis=(0, 1))) / error).max())
