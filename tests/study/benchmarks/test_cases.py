"""The benchmark cases run and agree with their baselines. Their speed is not tested here."""

import pytest

from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator
from humansearch.models.general.fit import GeneralFitter
from humansearch.models.general.model import GeneralModel
from humansearch.models.ucb import UcbModel
from humansearch.models.ucb_fit import UcbFitter
from humansearch.study.benchmarks import cases
from synthetic import TASK, TRUE_SCALES, person

SETTINGS = {
    "model": {"noise_variance": 1e-4},
    "seed": 1,
    "repeats": 1,
    "within": [],
    "baseline_folds": 1,
}


def bench(fitter):
    return cases.Bench(Estimator(fitter, TASK, TRUE_SCALES, 1), person(0, (8, 6)), SETTINGS)


@pytest.mark.parametrize(
    ("case", "fitter", "work"),
    [
        ("gp_prefixes", GeneralFitter(GeneralModel()), "2 rounds"),
        ("general_fit", GeneralFitter(GeneralModel()), "1 people"),
        ("gp_ucb_crossval", UcbFitter(UcbModel()), "1 folds"),
    ],
)
def test_a_case_reports_both_sides_on_the_same_work(case, fitter, work):
    row = getattr(bench(fitter), case)()
    assert row["work"] == work
    assert row["ratio"] == row["baseline_seconds"] / row["seconds"]
    assert float(row["agreement"].split()[-1]) < 0.01


def test_a_wrong_answer_earns_no_timing(monkeypatch):
    right = cases.plain.sklearn_posteriors
    monkeypatch.setattr(cases.plain, "sklearn_posteriors", lambda *given: right(*given) + 0.01)
    with pytest.raises(StudyError, match="differ from the baseline"):
        bench(GeneralFitter(GeneralModel())).gp_prefixes()
