"""The thesis's statistics, recomputed from its printed numbers."""

import numpy as np
import pytest
import statsmodels.api as sm
import yaml
from scipy import stats
from statsmodels.stats.proportion import proportions_chisquare

from humansearch.errors import StudyError
from humansearch.io.shipped import ROOT
from humansearch.study.published import arithmetic
from humansearch.study.published.comparison import (
    PrintedStatistic,
    compare,
    could_print,
    read,
    table,
)

ENTRIES = read(ROOT / "resources/published.yaml")
RNG = np.random.default_rng(0)
X, Y, Z = RNG.normal(0, 1, 40), RNG.normal(0.5, 2, 40), RNG.normal(0.2, 1, 25)


def entry(test, numbers="", sizes="", **others):
    return PrintedStatistic(
        section="1", what="A", test=test, numbers=numbers.split(), sizes=sizes.split(), **others
    )


def test_each_p_is_that_of_the_same_test_on_raw_data():
    tests = [
        (arithmetic.student, stats.ttest_ind(X, Z), [63]),
        (arithmetic.pearson, stats.pearsonr(X, Y), [40]),
        (arithmetic.kendall, stats.kendalltau(X, Y, method="asymptotic"), [40]),
        (arithmetic.anova, stats.f_oneway(X, Y, Z), [3, 105]),
        (arithmetic.chi_squared, stats.chisquare([30, 20]), [1]),
    ]
    for ours, theirs, sizes in tests:
        assert ours([theirs.statistic], sizes)[""].p == pytest.approx(theirs.pvalue)
    u, p = stats.mannwhitneyu(Y, Z, method="asymptotic")
    assert arithmetic.mann_whitney([], [u, 40, 25])[""].p == pytest.approx(p)
    fit = sm.GLM(Y, sm.add_constant(X)).fit()
    assert arithmetic.slope([fit.params[1], fit.bse[1]], [])[""].p == pytest.approx(fit.pvalues[1])


def test_t_and_d_from_summaries_are_those_of_the_raw_data():
    usual, welch = arithmetic.means(
        [Y.mean(), Y.std(ddof=1), Z.mean(), Z.std(ddof=1)], [40, 25]
    ).values()
    assert usual == pytest.approx(stats.ttest_ind(Y, Z)[:2])
    assert welch == pytest.approx(stats.ttest_ind(Y, Z, equal_var=False)[:2])
    pooled = np.sqrt((40 * Y.var() + 25 * Z.var()) / 63)
    d = arithmetic.cohen([usual.value], [40, 25])[""].value
    assert d == pytest.approx(abs(Y.mean() - Z.mean()) / pooled)


def test_counts_are_read_as_so_many_of_so_many():
    yates, plain = arithmetic.counts([], [12, 30, 25, 40]).values()
    assert plain == pytest.approx(proportions_chisquare([12, 25], np.array([30, 40]))[:2])
    by_hand = 70 * (abs(12 * 15 - 18 * 25) - 35) ** 2 / (30 * 40 * 37 * 33)
    assert yates.value == pytest.approx(by_hand)
    assert arithmetic.proportions([0.4, 0.62], [30, 40])[""] == yates
    # Fisher's lady tasting tea, with all eight cups right.
    assert arithmetic.fisher([], [4, 4, 0, 4])[""].p == pytest.approx(2 / 70)


@pytest.mark.parametrize("seed", range(20))
def test_a_right_result_is_not_flagged_however_its_inputs_round(seed):
    rng = np.random.default_rng(seed)
    one, other = rng.normal(1, 0.3, 15), rng.normal(0.9, 0.5, 25)
    t, p = stats.ttest_ind(one, other, equal_var=seed % 2 == 0)
    numbers = " ".join(f"{group.mean():.2f} {group.std(ddof=1):.2f}" for group in (one, other))
    right = entry("means", numbers, "15 25", value=f"{t:.2f}", p=f"{p:.3f}")
    assert compare(right)[1] == "yes"
    assert compare(right.model_copy(update={"value": f"{t + 1:.2f}"}))[1] == "no"


def test_a_planted_slip_is_found_and_explained():
    wrong = stats.chi2_contingency([[30, 18], [10, 30]]).statistic
    slip = {"what": "the total in place of the count", "sizes": ["30", "48", "10", "40"]}
    support = [{"what": "another study", "test": "fisher", "sizes": ["4", "4", "0", "4"]}]
    planted = entry("counts", sizes="12 30 10 40", value=f"{wrong:.2f}", slip=slip, support=support)
    row = table([planted]).iloc[0]
    assert row["agrees"] == "no"
    assert f"in place of the count gives χ² = {wrong:.2f}" in row["note"]
    assert "another study (4 of 4 against 0 of 4) gives p = .029" in row["note"]


def test_a_slip_that_would_not_give_the_printed_result_is_refused():
    slip = {"what": "a guess", "sizes": ["13", "30", "10", "40"]}
    with pytest.raises(StudyError, match="does not give the printed result"):
        compare(entry("counts", sizes="12 30 10 40", value="20.0", slip=slip))


def test_a_one_sided_p_agrees_and_says_so():
    _, agrees, notes = compare(entry("t", "2.00", "60", p=".025"))
    assert agrees == "yes"
    assert notes == ["It agrees as a one-sided test.", "With two sides, p = .050."]
    assert compare(entry("f", "4.00", "2 62", p=".025"))[1] == "no"


def test_a_mismatch_that_rests_on_our_guess_is_not_a_disagreement():
    ours, agrees, _ = compare(entry("t", "2.00", "60", p=".5", assuming="62 people"))
    assert (ours, agrees) == ("cannot be recomputed", "cannot tell")


@pytest.mark.parametrize(
    ("printed", "value", "fits"),
    [
        (".03", 0.026, True),
        (".007", 0.0077, True),
        ("-3.21", -3.218, True),
        ("0.16", 0.1549, True),
        (".03", 0.024, False),
        (".030", 0.026, False),
        ("-3.21", 3.21, False),
        ("<.001", 0.0009, True),
        ("<.001", 0.0011, False),
    ],
)
def test_the_last_digit_sets_the_tolerance(printed, value, fits):
    assert could_print(printed, value, value) == fits


def test_every_row_names_a_claim_that_exists_or_none():
    files = (ROOT / "resources/claims").glob("*.yaml")
    ids = {each["id"] for path in files for each in yaml.safe_load(path.read_bytes())["claims"]}
    assert {each.claim for each in ENTRIES} <= ids | {""}


def test_each_disagreement_with_the_thesis_says_what_is_left_of_its_conclusion():
    rows = table(ENTRIES)
    assert rows.query("agrees == 'no'")["note"].str.contains("conclusion").all()
    assert (rows.query("agrees == 'cannot tell'")["note"] != "").all()
