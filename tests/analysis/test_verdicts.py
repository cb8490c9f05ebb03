import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure
from humansearch.analysis.verdicts import Statement, judge

YES, PARTLY, NO, OPEN = "replicated", "partly", "not replicated", "inconclusive"


@pytest.mark.parametrize(
    ("said", "value", "p", "verdict"),
    [
        (Statement("count", 27, 41), 24 / 41, np.nan, YES),
        (Statement("count", 27, 41), 22 / 41, np.nan, PARTLY),
        (Statement("count", 27, 41), 10 / 41, np.nan, NO),
        (Statement("count", 35, 206), 5 / 154, np.nan, NO),
        (Statement("count", 0, 22), 0, np.nan, YES),
        (Statement("count", 0, 22), 1 / 22, np.nan, PARTLY),
        (Statement("count", 41, 41), 40 / 41, np.nan, PARTLY),
        (Statement("count", 1, 41), 0, np.nan, NO),
        (Statement("count", 8, 10), 7 / 10, np.nan, YES),
        (Statement("weight", 0.4), 0.3, np.nan, YES),
        (Statement("effect", sign=1), 2, np.nan, OPEN),
        (Statement("weight", 0.57), 0.48, np.nan, YES),
        (Statement("weight", 0.57), 0.46, np.nan, NO),
        (Statement("weight", 0.14), np.nan, np.nan, NO),
        (Statement("size", 2.0), 2.4, np.nan, YES),
        (Statement("size", 2.0), 2.6, np.nan, NO),
        (Statement("size", 1.14, against=2), 1.6, np.nan, PARTLY),
        (Statement("size", 0.9, against=1), 1.05, np.nan, NO),
        (Statement("exact", 2, against=1), 2, np.nan, YES),
        (Statement("exact", 2, against=1), 3, np.nan, PARTLY),
        (Statement("exact", 2, against=1), 1, np.nan, NO),
        (Statement("effect", -4), -4.5, 0.01, YES),
        (Statement("effect", -4), -2.5, 0.01, PARTLY),
        (Statement("effect", -4), 4, 0.01, NO),
        (Statement("effect", -4), -4, 0.08, NO),
        (Statement("effect", -4, one_sided=True), -4, 0.08, YES),
        (Statement("effect", sign=1), 9, 0.01, YES),
        (Statement("trend", 0.17), 0.15, 0.5, YES),
        (Statement("trend", 0.17), 0.02, 0.5, PARTLY),
        (Statement("trend", 0.17), -0.02, 0.5, NO),
        (Statement("no_effect"), 1, 0.3, OPEN),
        (Statement("no_effect"), 1, 0.03, NO),
        (Statement("count", 63, 71, at="least"), 79 / 80, np.nan, YES),
        (Statement("count", 63, 71, at="least"), 60 / 80, np.nan, PARTLY),
        (Statement("count", 3, 19, at="most"), 0, np.nan, YES),
        (Statement("count", 3, 19, at="most"), 0.6, np.nan, NO),
        (Statement("size", 0.52, against=0, at="least"), 0.83, np.nan, YES),
        (Statement("size", 0.52, against=0, at="least"), 0.24, np.nan, PARTLY),
        (Statement("effect", 0.02), 0.0028, 0.001, PARTLY),
        (Statement("effect", [0.04, 0.07]), 0.085, 0.001, YES),
        (Statement("effect", [-0.75, -0.71]), -0.5, 0.001, PARTLY),
        (Statement("side", sign=-1, against=0.5), 0.2, np.nan, YES),
        (Statement("side", sign=-1, against=0.5), 0.5, np.nan, NO),
    ],
)
def test_rules(said, value, p, verdict):
    assert judge(said, Measure(value, "", 10, p=p)).verdict == verdict


@pytest.mark.parametrize(
    ("said", "low", "high", "verdict"),
    [
        (Statement("effect", 0.067), -0.1, 0.08, OPEN),
        (Statement("effect", 0.067), -0.1, 0.05, NO),
        (Statement("effect", -3.89, difference=-0.38), -0.7, 0.2, OPEN),
        (Statement("effect", sign=1), -0.1, 0.6, OPEN),
        (Statement("effect", sign=1), -0.9, 0.4, NO),
        (Statement("effect", sign=-1), -0.9, 0.4, OPEN),
        (Statement("trend", 0.17), -0.02, 0.36, OPEN),
        (Statement("size", 0.76, against=1), 0.5, 1.1, OPEN),
        (Statement("size", 0.76, against=1), 0.6, 0.9, YES),
        (Statement("side", sign=-1, against=1), 0.79, 1.04, OPEN),
        (Statement("side", sign=-1, against=1), 1.01, 1.2, NO),
        (Statement("count", 45, 71, against=0.5), 0.45, 0.7, OPEN),
        (Statement("count", 45, 71), 0.45, 0.7, YES),
        (Statement("no_effect"), -0.4, 0.3, YES),
        (Statement("no_effect"), -0.6, 0.3, OPEN),
        (Statement("no_effect"), 0.1, 0.3, PARTLY),
        (Statement("no_effect"), 0.1, 0.7, NO),
    ],
)
def test_an_interval_that_leaves_room_for_both_decides_nothing(said, low, high, verdict):
    p = 0.3 if low <= 0 <= high else 0.01
    assert (
        judge(said, Measure((low + high) / 2, "", 10, low, high, p, half_sd=0.5)).verdict == verdict
    )


@given(st.integers(0, 10_000), st.floats(-1, 1), st.floats(1e-3, 1e3), st.integers(5, 300))
def test_no_verdict_depends_on_the_units_or_on_which_group_comes_first(seed, gap, scale, n):
    rng = np.random.default_rng(seed)
    first, second = pd.Series(rng.normal(gap, size=n)), pd.Series(rng.normal(size=n))
    plain = statistics.student_t(first, second)
    mirrored = statistics.student_t(second * scale, first * scale)
    for said, opposite in [
        (Statement("effect", 2.5), Statement("effect", -2.5)),
        (Statement("effect", sign=1), Statement("effect", sign=-1)),
        (Statement("no_effect"), Statement("no_effect")),
    ]:
        assert judge(said, plain).verdict == judge(opposite, mirrored).verdict


@pytest.mark.parametrize(("n", "verdict"), [(20, OPEN), (40, YES)])
def test_two_equal_groups_show_no_effect_only_if_they_are_large(n, verdict):
    values = pd.Series(np.linspace(0, 1, n))
    assert judge(Statement("no_effect"), statistics.student_t(values, values)).verdict == verdict
