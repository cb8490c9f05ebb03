"""`adaptation`, in the tiny study."""

import pandas as pd


def test_claims_about_filters_are_judged_and_claims_about_people_are_not(study):
    claims = study.table("claims/collignon2019_chapter6.csv")
    people = claims["id"].str.startswith("people_")
    assert set(claims.loc[people, "verdict"]) == {"not testable"}
    assert set(claims.loc[~people, "evidence"]) == {"simulation"}


def test_every_figure_is_drawn_and_every_table_says_simulated(study):
    results = study.folder / "results"
    drawn = study.figures_of("adaptation")
    assert drawn == {f"6.{n}" for n in range(1, 10)} | {f"S{n}" for n in range(24, 28)}
    tables = [
        *results.glob("simulated/adaptation/**/*.csv"),
        *results.glob("adaptation_sim/**/*.csv"),
    ]
    assert len(tables) > 15
    for path in tables:
        assert (pd.read_csv(path)["data"] == "simulated").all(), path


def test_an_edit_to_a_definition_plays_nothing_again(study):
    with study.edited("study/adaptation/effects.py", "EDITED = True\n"):
        planned = study.planned("--", "adaptation")
    drawing = {"figures_adaptation_filters", "figures_adaptation_filter_map"}
    assert planned == {"filter_effects", "judge", "adaptation", *drawing}
