import numpy as np
import pandas as pd
import pytest

from claim_files import verdicts_of
from humansearch.analysis.statistics import Bootstrap
from humansearch.errors import StudyError
from humansearch.study.adaptation import blocks, effects, measures
from humansearch.study.adaptation.first_blocks import first_blocks
from humansearch.tasks.grid.sequences import CONDITIONS, blocks_of


def rounds_with(score):
    """40 agents in each condition, whose mean score is a function of condition, block and round."""
    rows = [
        (
            "m",
            condition,
            f"{condition}{agent}",
            number,
            block,
            score(condition, block, number) + offset,
        )
        for condition in CONDITIONS
        for agent, offset in enumerate(np.linspace(-0.05, 0.05, 40))
        for number, block in enumerate(blocks_of(condition, 3), 1)
    ]
    columns = ["model", "condition", "participant", "round", "block", "score"]
    return pd.DataFrame(rows, columns=columns)


def present(score):
    found = effects.effects(rounds_with(score))
    return set(found.loc[found["state"] == "present", "effect"])


def test_each_effect_is_found_where_it_was_planted_and_nowhere_else():
    assert present(lambda *_: 0.3) == set()
    assert present(lambda _, block, number: 0.3 + 0.05 * number * (block == "LU")) == {"progress"}
    assert present(lambda c, b, _: 0.4 - 0.1 * (c == "Control")) == {
        "direct_transfer",
        "long_transfer",
    }


def test_a_garden_path_needs_the_past_to_be_the_cause():
    misled = {("Location First", "B"): 0.45}
    assert "garden_path" in present(lambda c, b, _: misled.get((c, b), 0.8))
    assert "garden_path" not in present(lambda c, b, _: 0.45 if b == "B" else 0.8)


def test_monte_carlo_error_or_the_band_leaves_an_effect_undecided():
    threshold = effects.Threshold.between(0.47, 0.79)
    assert effects.Estimate(0.7, 0.01, 100).state(threshold) == "undecided"
    assert effects.Estimate(0.7, 0.001, 100).state(threshold) == "present"
    for near in (0.58, 0.62, 0.64, 0.68):  # however many agents there are
        assert effects.Estimate(near, 1e-6, 10**6).state(threshold) == "undecided"
    wanted = {"a": "present", "b": "present"}
    assert effects.all_as_wanted({"a": "undecided", "b": "present"}, wanted) == "undecided"
    assert effects.all_as_wanted({"a": "undecided", "b": "absent"}, wanted) == "absent"


def test_the_error_of_a_median_is_the_textbook_one():
    values = pd.Series(np.random.default_rng(0).normal(size=20_000))
    expected = np.sqrt(np.pi / 2 / len(values))
    assert effects.Estimate.median_of(values).error == pytest.approx(expected, rel=0.2)


def test_adaptation_is_judged_on_the_median_as_peoples_was():
    rounds = rounds_with(lambda *_: 0.8)
    lost = rounds["participant"].str.contains(r"\D[0-9]$")  # a quarter, whose mean is in the band
    rounds.loc[lost, "score"] = 0.1
    found = effects.effects(rounds).set_index("effect")
    assert found.loc["adaptation", "state"] == "present"


def judged(scores):
    """Chapter 6's verdicts, if each filter scores by its function, or else 0.3 throughout."""
    rounds = pd.concat(
        rounds_with(scores.get(name, lambda *_: 0.3)).assign(model=name)
        for name in measures.THESIS_MODELS
    )
    labels = {name: name for name in measures.THESIS_MODELS}
    found = measures.measures(effects.effects(rounds), rounds, labels)
    return verdicts_of("collignon2019_chapter6", simulated=found)


def learns(condition, block, number):
    return 0.7 + 0.03 * number


def is_misled(condition, block, number):
    return 0.45 if (condition, block) == ("Location First", "B") else 0.8


@pytest.mark.parametrize(
    ("claim", "planted", "removed"),
    [
        ("only_jitter_does_both", {"incorrect_jitter": learns}, {}),
        (
            "only_jitter_does_both",
            {"incorrect_jitter": learns},
            {"incorrect_jitter": learns, "correct_none": learns},
        ),
        ("static_garden_path", {"correct_static": is_misled}, {"correct_static": learns}),
        ("only_static_is_misled", {"correct_static": is_misled}, {"correct_none": is_misled}),
        ("correct_static_does_not_adapt", {}, {"correct_static": learns}),
        ("incorrect_none_adapts", {"incorrect_none": learns}, {}),
    ],
)
def test_a_verdict_follows_what_was_planted_in_the_scores(claim, planted, removed):
    assert judged(planted)[claim] == "replicated"
    assert judged(removed)[claim] == "not replicated"


def test_another_reading_of_a_filter_stands_in_its_place():
    flat, rising = rounds_with(lambda *_: 0.3), rounds_with(lambda c, b, n: 0.7 + 0.03 * n)
    names = [*measures.THESIS_MODELS, "other"]
    rounds = pd.concat((rising if n == measures.ADAPTER else flat).assign(model=n) for n in names)
    labels, readings = {name: name for name in names}, [("other", measures.ADAPTER)]
    found = measures.measures(effects.effects(rounds), rounds, labels, readings)
    for name in ("only_adapter", f"progress.{measures.ADAPTER}"):
        assert (found[name].value, found[f"{name} @ Other"].value) == (1, 0)
    assert "progress.correct_none @ Other" not in found


def test_the_first_block_ends_at_the_first_change():
    trials = pd.DataFrame({"participant": "p", "round": [1, 2, 3, 4], "block": [*"aaba"]})
    assert first_blocks(trials, "file")["round"].tolist() == [1, 2]
    with pytest.raises(StudyError, match="has no column 'block'"):
        first_blocks(trials.drop(columns="block"), "file")
    with pytest.raises(StudyError, match="participant p, round 3 needs one block"):
        first_blocks(trials.assign(block=["a", "a", None, "a"]), "file")


def test_a_step_in_brightness_is_set_against_any_other_tile():
    where = {"participant": "p", "round": 4, "y": 0}
    grids = pd.DataFrame(where | {"x": [0, 1, 2], "brightness": [0, 0.2, 1]})
    made = {"x": [0, 1, 0], "new": [True, True, False], "step": 1, "chance_step": 1}
    choices = pd.DataFrame(where | made | {"block": "B", "revealed": False})
    table = blocks.annotate(choices, grids, ["brightness"])
    np.testing.assert_allclose(table["longer_brightness"], [np.nan, 0.2 - 0.6, np.nan])
    assert set(table["grid"]) == {1}


def test_blocks_show_a_planted_transfer_and_a_planted_difference_between_types():
    rng = np.random.default_rng(0)
    index = pd.MultiIndex.from_product(
        [range(24), [1, 2, 3], range(1, 6)], names=["person", "grid", "trial"]
    )
    table = index.to_frame(index=False)
    trained, able = table["person"] < 12, table["person"] % 2 == 0
    table = table.assign(
        participant=table["person"].astype(str),
        block="L",
        condition=np.where(trained, "Trained", "Control"),
        cluster=np.where(able, "Able", "Other"),
        score=0.2 * trained + 0.1 * (able & trained) + rng.normal(0, 0.02, len(table)),
        new=rng.random(len(table)) < 0.5,
        longer=rng.normal(-1, 0.1, len(table)),
    )
    found = blocks.findings(table, Bootstrap(1, 100)).set_index(["analysis", "group"])
    transfer = found.loc["Mean score", "Control − Trained"]
    assert transfer["low"] < -0.25 < transfer["high"] < 0
    assert "Able > Other" in found.loc[("Score by type", "Trained"), "result"]
    assert ">" not in found.loc[("Score by type", "Control"), "result"]
    assert found.loc[("Step in location, less chance", "Control"), "high"] < -0.9
