"""Candidate reasons for the claims that did not replicate. No verdict rests on these."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import optimize, special, stats

from humansearch.analysis.comparison import Tables, by_person, held_out_r2
from humansearch.analysis.parameters import REWARD_ONLY_ABOVE, components_of
from humansearch.inference.fit import Estimator
from humansearch.inference.predict import cross_validate
from humansearch.inference.selection import winners
from humansearch.tasks.rounds import Block

PUBLISHED = "Published"
FREE, FIXED, RIVAL = "general_free_scale", "general", "gp_ucb_local"


def reward_weights(refits: Tables, published: Mapping[str, float]) -> pd.DataFrame:
    """The mean reward weight by condition, for each refit or rescaling."""
    rows = [{"setting": PUBLISHED} | {f"mean_{name}": value for name, value in published.items()}]
    for setting, fits in refits.items():
        means = fits.groupby("condition")["weight_reward"].mean().add_prefix("mean_")
        row = {"setting": setting, **means.to_dict(), "summed_nll": fits["nll"].sum()}
        row["people_above_0.9"] = (fits["weight_reward"] > REWARD_ONLY_ABOVE).sum()
        row["people_at_random"] = fits["random"].sum()
        if "tau" in fits:
            row["people_with_tau_at_bound"] = fits["bounds_hit"].str.contains("tau").sum()
        rows.append(row)
    return pd.DataFrame(rows)


def try_mean_weights(
    estimator: Estimator,
    trials: pd.DataFrame,
    fits: pd.DataFrame,
    condition: str,
    weights: Mapping[str, float],
) -> pd.DataFrame:
    """How well one set of weights describes a condition, at each person's best temperature."""
    blocks = estimator.task.blocks(trials[trials["condition"] == condition])
    ours = fits[fits["condition"] == condition].filter(regex="^weight_").mean()
    candidates = {
        "Published mean weights": weights,
        "Our mean weights": ours.rename(lambda name: name.removeprefix("weight_")).to_dict(),
    }
    stored = estimator.stored(fits, blocks)
    rows = []
    for name, candidate in candidates.items():
        theta = {f"theta_{c}": candidate.get(c, 0.0) for c in components_of(fits)}
        people = [
            _at_best_temperature(block, estimator.log_probabilities(block, {**fit, **theta}))
            for block, fit in zip(blocks, stored, strict=True)
        ]
        nll, predicted, observed = np.array(people).T
        rows.append(
            {
                "weights": name,
                "condition": condition,
                "summed_nll": nll.sum(),
                "predicted_reselection": predicted.mean(),
                "observed_reselection": observed.mean(),
            }
        )
    return pd.DataFrame(rows)


def _at_best_temperature(block: Block, logits: np.ndarray) -> tuple[float, float, float]:
    """The loss, and the predicted and observed shares of choices that return to a known tile."""
    tiles, chosen = np.asarray(block.rounds.options), np.asarray(block.rounds.chosen)
    picked = tiles[..., None] == np.arange(logits.shape[-1])
    known = (picked.cumsum(axis=1) - picked > 0)[chosen]
    picked, logits = picked[chosen], logits[chosen]

    def log_probabilities(log_gain: float) -> np.ndarray:
        return special.log_softmax(logits * np.exp(log_gain), axis=-1)

    best = optimize.minimize_scalar(lambda x: -log_probabilities(x)[picked].sum(), bounds=(-5, 7))
    predicted = (np.exp(log_probabilities(best.x)) * known).sum(axis=-1)
    return best.fun, predicted.mean(), known[picked].mean()


def with_leaks(
    fixed_scale: Estimator, trials: pd.DataFrame, fits: Tables, crossval: Tables
) -> dict[str, Tables]:
    """The models' scores, as more and more of the test rounds leak into their fits."""
    # Giving each person a condition of their own fixes their length-scale at its fitted value.
    fitted_scales = fits[FREE].set_index("participant")["length_scale"].to_dict()
    task = replace(fixed_scale.task, length_scale=fitted_scales)  # type: ignore[call-arg]
    leaked = cross_validate(
        replace(fixed_scale, task=task), task.blocks(trials.assign(condition=trials["participant"]))
    )
    return {
        "Leak: length-scale fitted to all rounds": {**crossval, FREE: leaked},
        "Leak: general models scored on training rounds": {**fits, RIVAL: crossval[RIVAL]},
        "Leak: all scored on training rounds": fits,
    }


def held_out_winners(
    scenarios: Mapping[str, Tables], published: Mapping[str, float]
) -> pd.DataFrame:
    """The three-way contest of thesis 5.5, under each explanation of its counts."""
    rows: list[dict[str, Any]] = [{"scenario": PUBLISHED, **published}]
    for scenario, scores in scenarios.items():
        wins, r2 = winners(by_person(scores, "nll")).sum(), held_out_r2(scores).median()
        rows.append({"scenario": scenario, **wins, "median_r2_gap": r2[FREE] - r2[RIVAL]})
    table = pd.DataFrame(rows)
    return table.assign(either_general=table[FREE] + table[FIXED])


def rank_test_sides(tests: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    """The p that each published U implies, by the normal approximation without ties."""
    rows = []
    for test in tests:
        first, second = test["sizes"]
        spread = np.sqrt(first * second * (first + second + 1) / 12)
        p = stats.norm.sf((first * second / 2 - test["u"] - 0.5) / spread)
        rows.append((test["test"], test["u"], test["p"], p, 2 * p))
    return pd.DataFrame(rows, columns=["test", "u", "published_p", "one_sided_p", "two_sided_p"])
