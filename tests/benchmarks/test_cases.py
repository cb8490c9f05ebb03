"""The benchmark cases run and agree with their baselines. Their speed is not tested here."""

from types import SimpleNamespace

import pytest

from benchmarks import cases, timing
from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator
from humansearch.models.general.model import GeneralModel
from humansearch.models.ucb import UcbModel
from humansearch.study.config_check import over_defaults
from synthetic import TASK, person

TIMED = over_defaults().benchmarks.model_copy(update={"repeats": 1, "baseline_folds": 1})


def bench(model):
    return cases.Bench(Estimator(model, TASK, 1), person(0, (8, 6)), [], TIMED, 1)


@pytest.mark.parametrize(
    ("case", "model", "work"),
    [
        ("gp_prefixes", GeneralModel(), "2 rounds"),
        ("general_fit", GeneralModel(), "1 people"),
        ("general_fit_lbfgs", GeneralModel(), "1 people"),
        ("gp_ucb_crossval", UcbModel(), "1 folds"),
    ],
)
def test_a_case_reports_both_sides_on_the_same_work(case, model, work):
    row = getattr(bench(model), case)()
    assert row["work"] == work
    # On so little data both sides reach the optimum, so neither may be far from the other.
    assert abs(float(row["agreement"].split()[-1])) < 0.05


def test_a_wrong_answer_earns_no_timing(monkeypatch):
    right = cases.plain.sklearn_posteriors
    monkeypatch.setattr(cases.plain, "sklearn_posteriors", lambda *given: right(*given) + 0.01)
    with pytest.raises(StudyError, match="differ from the baseline"):
        bench(GeneralModel()).gp_prefixes()


def test_a_fit_that_the_baseline_beats_earns_no_timing(monkeypatch):
    monkeypatch.setattr(cases.plain, "evolve_general", lambda *_: SimpleNamespace(fun=0.0))
    with pytest.raises(StudyError, match="the baseline beat one of our optima"):
        bench(GeneralModel()).general_fit()


def test_the_ratio_is_the_baselines_whole_time_over_our_median(monkeypatch):
    # Our first call, and then for each part the baseline and our two repeats.
    seconds = iter([9.0, 10, 1, 2, 30, 2, 7])
    monkeypatch.setattr(timing, "timed", lambda work: (next(seconds), work()))
    row, fast, slow = timing.race(lambda: "ours", lambda part: part, parts=2, repeats=2)
    assert row == {
        "seconds": 2,
        "baseline_seconds": 40,
        "ratio": 20,
        "compile_seconds": 7,
        "cold_ratio": 40 / 9,
    }
    assert (fast, slow) == ("ours", [0, 1])
