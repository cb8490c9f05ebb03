"""One small run of `strategies` and `hierarchical`."""

import re

import arviz_stats
import pandas as pd
import pytest

from checkout import Checkout
from conftest import refusing_address
from humansearch.io.posteriors import read_posterior
from humansearch.study.pooling.conclusions import UNRELIABLE

pytestmark = pytest.mark.slow
SMALL = """
datasets: {thesis_sim: {people_per_condition: 5}}
gp: {points: 4}
cohort: {choices: 10}
strategies:
  datasets: [thesis_sim, schulz2019]
  ablations: [ablated_heuristics]
  rivals: []
  recovery_people: 3
  evolution_people: 2
  null_populations: 2
  clusters: {largest_k: 4, folds: 2, repeats: 2, bic_starts: 1, final_starts: 2, resamples: 3,
             other_floors: []}
agents: {count: 4}
development: {models: [ablated_gp_free_scale], variants: []}
hierarchical:
  datasets: [thesis_sim]
  models: {signed: {label: <i>y</i>}}
  plans:
    thesis_sim:
      {fit: [signed, two_types], nuts: [signed], cross_validate: [signed], predict: [signed]}
  nuts: {chains: 2, warm_up: 25, draws: 25, most_draws: 25, retries: 0}
  approximate_draws: 50
  predictive_draws: 2
  starts: 1
  recovery: {model: signed, people: 20, replicates: 2}
"""
LEFT_OUT_MODELS = r"\.ablated_gp(_local)?$|line_search\.?$"


@pytest.fixture(scope="module")
def finished(root, tmp_path_factory):
    with refusing_address() as address:
        checkout = Checkout(root, tmp_path_factory.mktemp("strategies"), address, changes=SMALL)
        # Without Wu's file the report is built from the rest, so chapter 5 is not run again.
        checkout.mirrored.unlink()
        checkout.run()
        yield checkout


def test_every_claim_finds_its_measure(finished):
    claims = finished.table("claims.csv").query("dataset in ('thesis_sim', 'schulz2019')")
    assert len(claims) > 100
    for reason in claims.loc[claims["verdict"] == "not run", "ours"]:
        assert re.search(LEFT_OUT_MODELS, reason.removesuffix(".")), reason


def test_the_report_says_what_is_missing_and_how_to_get_it(finished):
    page = (finished.folder / "results/report.html").read_text(encoding="utf-8")
    assert "and save it as my mirror/wu2018/fullExperiment.csv" in page
    claims, figures = finished.table("claims.csv"), finished.table("figures.csv")
    testable = claims.query("dataset == 'wu2018' and verdict != 'not testable'")
    assert set(testable["verdict"]) == {"not run"}
    assert (figures["path"].isna() == figures["reason"].notna()).all()
    assert "save it as" in finished.run("--", "wu2018", fails=True).partition("Error:")[2]


def test_every_figure_of_the_three_chapters_is_drawn_or_has_a_reason(finished):
    figures = finished.table("figures.csv")
    drawn = figures.dropna(subset="path")
    counts = {2: 16, 3: 33, 4: 13}
    wanted = {f"{chapter}.{n}" for chapter, count in counts.items() for n in range(1, count + 1)}
    assert wanted - set(drawn["figure"]) == {"2.9", "2.10", "2.13"}
    assert figures.set_index("figure").loc["2.9", "reason"] == "A screenshot of instructions."
    assert set(drawn.loc[drawn["dataset"] == "thesis_sim", "data"]) == {"simulated"}
    for path in drawn["path"]:
        assert (finished.folder / path).read_bytes().startswith(b"\x89PNG")


def test_every_table_made_from_agents_says_so(finished):
    results = finished.folder / "results"
    made = [*results.glob("thesis_sim/**/*.csv"), *results.glob("schulz2019/**/twins/*.csv")]
    assert len(made) > 30
    for path in [*made, results / "schulz2019/strategies/model_recovery.csv"]:
        assert (pd.read_csv(path)["data"] == "simulated").all(), path
    assert "data" not in finished.table("schulz2019/fits/general.csv")


def test_the_cohort_passes_through_the_same_tables_as_people(finished):
    for dataset in ("thesis_sim", "schulz2019"):
        columns = list(finished.table(f"{dataset}/trials.csv"))[:8]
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
        fits = finished.table(f"{dataset}/fits/ablated_heuristics.csv")
        assert (fits["aic"] - 2 * fits["nll"]).round(6).eq(8).all()
        kept, gone = (
            finished.table(f"{dataset}/strategies/{t}.csv") for t in ("people", "exclusions")
        )
        assert sorted([*kept["participant"], *gone["participant"]]) == sorted(fits["participant"])
    assert finished.table("thesis_sim/fits/general.csv")["length_scale"].isna().all()


def test_a_pooled_fit_opens_in_arviz(finished):
    fit = read_posterior(finished.folder / "results/thesis_sim/hierarchical/signed.nc")
    assert {"posterior", "sample_stats", "prior", "constant_data"} <= set(fit.children)
    assert (fit.attrs["method"], fit.attrs["data"]) == ("NUTS", "simulated")
    assert len(arviz_stats.summary(fit, var_names=["theta"])) == 20 * 5


def test_memberships_sum_to_one(finished):
    people = finished.table("thesis_sim/hierarchical/people.csv")
    memberships = people[people["parameter"].str.startswith("membership")]
    assert memberships.groupby("participant")["mean"].sum().tolist() == pytest.approx([1] * 20)


def test_a_short_run_of_nuts_is_marked_and_yields_no_conclusion(finished):
    conclusions = finished.table("thesis_sim/hierarchical/conclusions.csv")
    assert conclusions.query("method == 'NUTS'")["pooled"].unique().tolist() == [UNRELIABLE]
    page = (finished.folder / "results/report.html").read_text(encoding="utf-8")
    assert "<td>UNRELIABLE</td>" in page
    assert "Simulated participants (this says nothing about people)" in page
    assert "<i>y</i>" not in page


def test_an_edit_to_the_pooled_tables_samples_nothing_again(finished):
    with finished.edited("study/pooling/quality.py", "EDITED = True\n"):
        planned = finished.planned("--", "hierarchical")
    assert planned == {"pool_estimates", "pool_conclusions", "figures_pooling", "hierarchical"}


def test_the_target_is_done_and_an_edit_reruns_only_its_dependants(finished):
    assert finished.planned("--", "strategies") == set()
    with finished.edited("study/strategies/steps/null_test.py", "EDITED = True\n"):
        planned = finished.planned("--", "strategies")
    assert {"null_test", "figures_types"} <= planned
    assert not {"cohort", "fit", "types", "twins"} & planned
