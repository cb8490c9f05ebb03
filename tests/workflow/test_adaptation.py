"""One small run of `adaptation`."""

import pandas as pd
import pytest

from checkout import UNUSED_ADDRESS, Checkout

pytestmark = pytest.mark.slow
SMALL = """
adaptation: {datasets: [adaptation_sim]}
cohort: {rounds: 2, choices: 6}
strategies: {clusters: {compare_k: 2, final_starts: 2}}
particle_filter:
  settings: {agents: 4, particles: 12}
  models: {correct_static: {agents: 4}, jitter_memory: {agents: 4}}
  run: [correct_none, correct_static, correct_jitter, incorrect_none, incorrect_static,
        incorrect_jitter, jitter_memory]
  map: {agents: 2, particles: [12], thresholds: [0, 0.5], jitters: [0.1]}
  cohort: {models: [correct_none], people: {Brightness First: 4, Location First: 4, Control: 4}}
"""


@pytest.fixture(scope="module")
def finished(root, tmp_path_factory):
    checkout = Checkout(root, tmp_path_factory.mktemp("adaptation"), UNUSED_ADDRESS, changes=SMALL)
    checkout.run("--", "adaptation")
    return checkout


def test_claims_about_filters_are_judged_and_claims_about_people_are_not(finished):
    claims = finished.table("claims/collignon2019_chapter6.csv")
    people = claims["id"].str.startswith("people_")
    assert set(claims.loc[people, "verdict"]) == {"not testable"}
    assert set(claims.loc[~people, "evidence"]) == {"simulation"}


def test_every_figure_is_drawn_and_every_table_says_simulated(finished):
    results = finished.folder / "results"
    drawn = {path.name.partition("_")[0] for path in results.glob("figures/**/*.png")}
    assert drawn == {f"6.{n}" for n in range(1, 10)} | {f"S{n}" for n in range(24, 28)}
    tables = [*results.glob("simulated/**/*.csv"), *results.glob("adaptation_sim/**/*.csv")]
    assert len(tables) > 15
    for path in tables:
        assert (pd.read_csv(path)["data"] == "simulated").all(), path


def test_an_edit_to_a_definition_plays_nothing_again(finished):
    with finished.edited("study/adaptation/effects.py", "EDITED = True\n"):
        planned = finished.planned("--", "adaptation")
    assert planned == {"filter_effects", "judge", "figures_filters", "adaptation"}
