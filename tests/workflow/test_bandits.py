"""`bandits`, in the tiny study."""

import pandas as pd


def test_every_figure_is_drawn_and_every_table_says_simulated(study):
    results = study.folder / "results"
    assert study.figures_of("bandits") == {*"34567", "S28", "S29", "S30", "S31", "S36"}
    tables = {*results.glob("simulated/**/*.csv"), *results.glob("acuna_sim/**/*.csv")}
    assert len(tables) > 20
    for path in tables - {results / "acuna_sim/exclusions.csv"}:
        assert (pd.read_csv(path)["data"] == "simulated").all(), path
    assert "greedy" in set(study.table("acuna_sim/bandits/rates.csv")["model"])


def test_claims_about_the_papers_people_are_not_judged(study):
    assert set(study.table("claims/acuna2010_people.csv")["verdict"]) == {"not testable"}
