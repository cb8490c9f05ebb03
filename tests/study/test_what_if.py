"""What a what-if runs, what it refuses, and what it says of measures made by hand."""

from dataclasses import replace

import pandas as pd
import pytest

from humansearch.analysis import statistics
from humansearch.analysis.ledger import records_of
from humansearch.errors import StudyError
from humansearch.io.shipped import read_yaml
from humansearch.runner.job import Job
from humansearch.study.config_check import over_defaults
from humansearch.study.report.claim_files import claim_files
from humansearch.study.scope import Scope
from humansearch.study.wu2018.steps import clusters
from humansearch.study.wu2018.what_if.comparison import compared, in_words
from humansearch.study.wu2018.what_if.wiring import Refusal, WhatIf, chosen

LONG, SHORT = "wu2018/measures.csv", "wu2018_short/measures.csv"
EVERYBODY, LOCALITY = "wu2018_all/measures.csv", "wu2018/locality/measures.csv"


@pytest.fixture(scope="module")
def paths(root):
    files = claim_files(root / "resources/claims").values()
    return [path for file in files if file.target == "wu2018" for path in file.measures.values()]


def tried(paths, name="mine", **changes):
    return WhatIf(over_defaults({"variants": {name: {"label": "Mine", **changes}}}), name, paths)


@pytest.mark.parametrize(
    ("changes", "untouched"),
    [
        ({"general": {"l1": 3}}, {EVERYBODY, LOCALITY}),
        ({"gp": {"noise_variance": 1}, "family": "general"}, {EVERYBODY, LOCALITY}),
        ({"gp": {"noise_variance": 1}}, set()),
        ({"ucb": {"starts": 2}}, set()),
        ({"task": {"reward_centre": 0}}, set()),
    ],
)
def test_it_asks_for_just_the_tables_that_the_variant_can_change(paths, changes, untouched):
    what_if = tried(paths, **changes)
    assert set(what_if.untouched) == untouched
    for table in {LONG, SHORT, EVERYBODY, LOCALITY} - untouched:
        assert what_if.measures.pop(f"baseline.{table}") == f"results/{table}"
        varied = table.replace("/", "/variants/mine/", 1)
        assert what_if.measures.pop(f"variant.{table}") == f"results/{varied}"
    assert not what_if.measures


def test_the_title_has_only_what_differs(paths):
    changes = {"l1": 1, "signed_weights": True, "scale_search": {"highest": 10}}
    assert tried(paths, general=changes).title == (
        "Mine (general.signed_weights is true, not false; general.scale_search.highest is 10, not "
        "5)"
    )


def test_every_shipped_variant_can_be_tried(paths):
    config = over_defaults()
    assert all(WhatIf(config, name, paths).measures for name in config.variants)


def test_it_tries_the_added_variants_unless_one_is_named():
    added = {"variants": {name: {"label": name, "general": {"l1": 3}} for name in "ab"}}
    assert chosen(over_defaults(added)) == ["a", "b"]
    assert chosen(over_defaults(added, {"what_if": "signed"})) == ["signed"]
    with pytest.raises(Refusal, match="There is no variant to try"):
        chosen(over_defaults({"general": {"l1": 3}}))
    with pytest.raises(StudyError, match="what_if: 'sined' is not available"):
        over_defaults({"what_if": "sined"})


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({}, "sets nothing that differs"),
        ({"general": {"l1": 1}}, "sets nothing that differs"),
        ({"gp": {"points": 8}}, r"None of them reads what it sets \(gp.points is 8, not 32\)"),
        ({"general": {"l1": 3}, "family": "ucb"}, "for the family ucb alone"),
        ({"name": "l1_10", "general": {"l1": 3}}, "would overwrite its results"),
    ],
)
def test_refusals(paths, changes, told):
    with pytest.raises(Refusal, match=told):
        tried(paths, **changes)


def test_an_added_variant_is_no_reading_of_the_studys():
    added = {"variants": {"mine": {"label": "Mine", "reading": True, "general": {"l1": 3}}}}
    readings = [Scope(over_defaults(each), "wu2018").readings() for each in ({}, added)]
    assert readings[0] == readings[1]


def test_a_penalty_that_leaves_nobody_to_cluster_is_named(tmp_path):
    fits = pd.DataFrame({"participant": range(41), "condition": "rough", "weight_local": 1.0})
    fits.assign(random=fits["participant"] > 1).to_csv(tmp_path / "fits.csv")
    with pytest.raises(StudyError, match="39 of 41 people have no weight above zero"):
        clusters.main(Job({"fits": str(tmp_path / "fits.csv")}, {}), over_defaults().clusters, 1)


def share(count, of):
    return statistics.count(pd.Series(range(of)) < count)


def test_each_outcome_and_its_count(root):
    designs = read_yaml(root / "resources/designs.yaml")
    files = [
        records_of(
            read_yaml(root / f"resources/claims/collignon2019_chapter{number}.yaml"), designs
        )
        for number in (5, 6)
    ]
    before = {
        "general.uses.reward.smooth": share(22, 22),
        "general.uses.reward.rough": share(19, 19),
        "general.uses.greedy.rough": share(4, 19),
        "full_explore.smooth": share(12, 22),
    }
    after = before | {
        "general.uses.reward.smooth": share(2, 22),
        "general.uses.reward.rough": replace(share(19, 19), reliable=False, doubt="a fit failed"),
        "general.uses.greedy.rough": share(3, 19),
    }

    def table(variant):
        parts = [
            compared(each, {LONG: before}, {LONG: variant}, [EVERYBODY, SHORT]) for each in files
        ]
        return pd.concat(parts).set_index("id", drop=False)

    rows = table(after)
    outcomes = {
        "all_reward_smooth": "verdict moved",
        "all_reward_rough": "verdict moved",
        "few_greedy_rough": "same verdict, other result",
        "full_explore_smooth": "same verdict, same result",
        "wu_local_best": "cannot move",
        "example_person": "cannot move",
        "two_clusters": "not judged again",
    }
    assert rows.loc[list(outcomes), "outcome"].to_dict() == outcomes
    moved = rows.loc["all_reward_smooth"]
    assert (moved.baseline_verdict, moved.variant_verdict) == ("replicated", "not replicated")
    assert moved.baseline_result.startswith("22 of 22")
    assert moved.variant_result.startswith("2 of 22")
    assert rows.loc["all_reward_rough", "variant_decided_by"] == "A fit failed."
    assert ((rows["reason"] == "") == (rows["baseline_verdict"] != "")).all()

    said = "\n".join(in_words(rows))
    assert said.startswith("Of 4 verdicts of chapter 5 that were judged again, 2 moved.")
    assert f"From 'replicated' to 'not replicated':\n    {moved.claim} (all_reward_smooth)" in said
    assert "in chapter 5 that this config does not compute" in said
    unmoved = "\n".join(in_words(table(before)))
    assert "none moved" in unmoved and "does not show whether they would move" in unmoved
