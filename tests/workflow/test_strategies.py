"""`strategies` and `hierarchical`, in the tiny study."""

import arviz_stats
import pandas as pd
import pytest

from humansearch.io.posteriors import read_posterior
from humansearch.study.pooling.conclusions import UNRELIABLE


def test_every_figure_of_the_three_chapters_is_drawn_or_has_a_reason(study):
    figures = study.table("figures.csv")
    drawn = figures.dropna(subset="path")
    counts = {2: 16, 3: 33, 4: 13}
    wanted = {f"{chapter}.{n}" for chapter, count in counts.items() for n in range(1, count + 1)}
    assert wanted - set(drawn["figure"]) == {"2.9", "2.10", "2.13"}
    assert figures.set_index("figure").loc["2.9", "reason"] == "A screenshot of instructions."
    assert set(drawn.loc[drawn["dataset"] == "thesis_sim", "data"]) == {"simulated"}
    for path in drawn["path"]:
        assert (study.folder / path).read_bytes().startswith(b"\x89PNG")


def test_every_table_made_from_agents_says_so(study):
    results = study.folder / "results"
    made = [*results.glob("thesis_sim/**/*.csv"), *results.glob("schulz2019/**/twins/*.csv")]
    assert len(made) > 30
    for path in [*made, results / "schulz2019/strategies/model_recovery.csv"]:
        assert (pd.read_csv(path)["data"] == "simulated").all(), path
    assert "data" not in study.table("schulz2019/fits/general.csv")


def test_the_cohort_passes_through_the_same_tables_as_people(study):
    for dataset in ("thesis_sim", "schulz2019"):
        columns = list(study.table(f"{dataset}/trials.csv"))[:8]
        assert columns == [
            "participant",
            "round",
            "trial",
            "x",
            "y",
            "reward",
            "revealed",
            "condition",
        ]
        fits = study.table(f"{dataset}/fits/ablated_heuristics.csv")
        assert (fits["aic"] - 2 * fits["nll"]).round(6).eq(8).all()
        kept, gone = (
            study.table(f"{dataset}/strategies/{t}.csv") for t in ("people", "exclusions")
        )
        assert sorted([*kept["participant"], *gone["participant"]]) == sorted(fits["participant"])
    assert study.table("thesis_sim/fits/general.csv")["length_scale"].isna().all()


def test_a_pooled_fit_opens_in_arviz(study):
    fit = read_posterior(study.folder / "results/thesis_sim/hierarchical/signed.nc")
    assert {"posterior", "sample_stats", "prior", "constant_data"} <= set(fit.children)
    assert (fit.attrs["method"], fit.attrs["data"]) == ("NUTS", "simulated")
    assert len(arviz_stats.summary(fit, var_names=["theta"])) == 20 * 5


def test_memberships_sum_to_one(study):
    people = study.table("thesis_sim/hierarchical/people.csv")
    memberships = people[people["parameter"].str.startswith("membership")]
    assert memberships.groupby("participant")["mean"].sum().tolist() == pytest.approx([1] * 20)


def test_a_short_run_of_nuts_is_marked_and_yields_no_conclusion(study):
    conclusions = study.table("thesis_sim/hierarchical/conclusions.csv")
    assert conclusions.query("method == 'NUTS'")["pooled"].unique().tolist() == [UNRELIABLE]
    page = (study.folder / "results/report.html").read_text(encoding="utf-8")
    assert "<td>UNRELIABLE</td>" in page
    assert "Simulated participants (this says nothing about people)" in page
    assert "<i>y</i>" not in page


def test_an_edit_to_the_pooled_tables_samples_nothing_again(study):
    with study.edited("analysis/pooled_quality.py", "EDITED = True\n"):
        planned = study.planned("--", "hierarchical")
    drawing = {"figures_pooling_for_hierarchical", "figures_pooling_checks"}
    assert planned == {"pool_estimates", "pool_conclusions", "hierarchical", *drawing}


def test_the_target_is_done_and_an_edit_reruns_only_its_dependants(study):
    assert study.planned("--", "strategies") == set()
    with study.edited("study/strategies/steps/null_test.py", "EDITED = True\n"):
        planned = study.planned("--", "strategies")
    assert {"null_test", "figures_strategies_clusters"} <= planned
    assert not {"cohort", "fit", "types", "twins"} & planned
