"""The printed rule and the printed reason are read back here as a reader would, from their words
alone, and must give the verdict that stands beside them."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claim_files import all_records
from humansearch.analysis import statistics
from humansearch.analysis.clauses import Scale
from humansearch.analysis.ledger import statement
from humansearch.analysis.measure import Measure
from humansearch.analysis.verdicts import Statement, in_words, judge

N = r"(-?[\d.]*\d)%?"
RELATIONS = {
    rf"within {N} to {N}": lambda x, low, high: low <= x <= high,
    rf"exactly {N}": lambda x, limit: x == limit,
    rf"at least {N}": lambda x, limit: x >= limit,
    rf"at most {N}": lambda x, limit: x <= limit,
    rf"above {N}": lambda x, limit: x > limit,
    rf"below {N}": lambda x, limit: x < limit,
}
SHIPPED = sorted(
    {
        repr(said): said
        for record in all_records()
        if record["rule"] not in ("not_testable", "shows")
        for said in [statement(record)]
    }.items()
)


def true_of(value, predicate):
    for pattern, relation in RELATIONS.items():
        if found := re.search(pattern, predicate):
            return relation(value, *map(float, found.groups())) != ("is not" in predicate)
    raise AssertionError(predicate)


def statements(because):
    """Each subject's number, with each thing that is said of it."""
    for part in re.split("; (?:and|but|nor does it hold partly, since) ", because):
        if found := re.fullmatch(rf"our ([\w -]+), (?:< )?{N}, (.*)", part):
            for predicate in found[3].split(", and "):
                yield found[1], float(found[2]), predicate


def measure_for(said, rng):
    n = int(rng.integers(8, 200))
    if said.rule == "count" or (said.rule == "side" and said.against == 0.5):
        return statistics.count(pd.Series(rng.random(n) < rng.choice([0, 1, *rng.random(6)])))
    centre = said.span[0] if said.has_value else np.nan_to_num(said.against)
    size = abs(centre) or 1
    if said.rule == "exact":
        return Measure(float(rng.integers(1, 6)), "", n)
    value, error = centre + size * rng.normal(0, 0.6), size * rng.uniform(0.02, 0.6)
    low, high = value - 2 * error, value + 2 * error
    p = rng.uniform(0.05, 1) if low <= 0 <= high else rng.uniform(0, 0.05)
    return Measure(value, "", n, low, high, p, half_sd=size / 2)


@settings(max_examples=600)
@given(st.sampled_from([said for _, said in SHIPPED]), st.integers(0, 10**6))
def test_the_printed_reason_is_true_and_gives_the_verdict(said, seed):
    ours = measure_for(said, np.random.default_rng(seed))
    verdict, because = judge(said, ours)
    rule = in_words(said, ours)
    for _, value, predicate in statements(because):
        assert true_of(value, predicate), because

    # A reason speaks against the rule if it gives one of the rule's conditions the other way round.
    wanted = re.findall(r"our ([\w -]+?) (is (?:not )?)(within|exactly|at|above|below) ", rule)
    said_so = {
        (name, predicate.startswith("is not"), predicate.replace("not ", "").split()[1])
        for name, _, predicate in statements(because)
        if "factor of two" not in predicate
    }
    met = [(name, "not" in verb, word) in said_so for name, verb, word in wanted]
    broken = [(name, "not" not in verb, word) in said_so for name, verb, word in wanted]
    fails = any(broken) or "is not inside" in because or "find nobody" in because
    if verdict == "replicated":
        assert all(met) and not fails, (rule, because)
    elif verdict == "inconclusive":
        held = because.partition(" holds ")[2]
        assert rule.endswith(f"holds {held}.") if held else "; but our interval" in because
    else:
        assert fails, (rule, because)
        assert ("; but " in because) == (verdict == "partly")
        assert verdict != "partly" or " Partly if " in rule


def test_a_rule_names_the_conditions_that_once_went_unsaid():
    nobody = statistics.count(pd.Series([False] * 41))
    assert "at least one such person" in in_words(Statement("count", 1, 41), nobody)
    below = Statement("side", sign=-1, against=1)
    near = Measure(0.92, "", 19, 0.79, 1.04)
    assert in_words(below, near).endswith("inconclusive if our 95% interval holds 1.")
    assert judge(below, near) == ("inconclusive", "our interval, 0.79 to 1.04, holds 1")


def test_a_share_is_judged_in_the_percent_that_is_shown():
    most = statistics.count(pd.Series([True] * 45 + [False] * 19))
    because = judge(Statement("side", sign=1, against=0.5), most).because
    assert because == "our share, 70.3%, is above 50%"


@pytest.mark.parametrize("value", [0.60499, 0.605001, 0.605 + 1e-12])
def test_rounding_never_hides_which_side_a_value_is_on(value):
    ours, limit = map(float, Scale("value").shown(value, 0.605))
    assert np.sign(ours - limit) == np.sign(value - 0.605)
