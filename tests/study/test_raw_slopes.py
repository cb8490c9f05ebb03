"""The general model with its penalty on the raw slopes."""

import numpy as np
import pytest
from scipy import optimize, special

from humansearch.inference.fit import Estimator
from humansearch.models.general.model import GeneralModel
from humansearch.study.wu2018.raw_slopes import under
from synthetic import TASK, person, rounds_of

LEAD = {"strength": 3, "penalised": ["general"]}
USUAL = Estimator(GeneralModel(), TASK)


def test_the_fit_is_scipys_optimum_of_the_scores_in_points():
    trials = person(1)
    fit = under(LEAD, "general", USUAL).fit_people(trials).iloc[0]

    rounds = rounds_of(trials)
    chosen = np.asarray(rounds.chosen)
    points = np.array([100, 100, 1, 1, 1])
    scores = np.asarray(USUAL.model.scores(TASK.under("rough"), {}, rounds))[:, chosen]
    scores, tiles = scores * points[:, None, None], np.asarray(rounds.options)[chosen]

    def objective(slopes):
        log_p = special.log_softmax(np.tensordot(slopes, scores, 1), axis=-1)
        return -log_p[np.arange(len(tiles)), tiles].sum() + LEAD["strength"] * slopes.sum()

    best = optimize.minimize(objective, np.zeros(5), bounds=[(0, None)] * 5, tol=1e-13)
    ours = [fit[f"theta_{name}"] / fit[f"range_{name}"] for name in USUAL.model.components]
    assert best.x[0] > 0 and best.x[2:].any()
    assert objective(ours / points) == pytest.approx(best.fun, abs=1e-4)


def test_a_model_that_is_not_named_keeps_its_penalty_and_takes_the_other_changes():
    lead = LEAD | {"local": "inverse_distance", "task": {"reward_centre": 0.0}}
    other = under(lead, "general_free_scale", USUAL)
    assert other.model == GeneralModel(local="inverse_distance")
    assert other.task.reward_centre == 0
