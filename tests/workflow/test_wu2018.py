"""One small run of chapter 5, and the report."""

import re

import pytest

from checkout import UNUSED_ADDRESS, Checkout


@pytest.fixture(scope="module")
def finished(root, tmp_path_factory):
    changes = "sensitivity: {variants: [local_inverse]}"
    checkout = Checkout(root, tmp_path_factory.mktemp("finished"), UNUSED_ADDRESS, changes=changes)
    checkout.run()
    return checkout


def test_every_claim_is_judged_and_every_figure_drawn(finished):
    claims, figures = finished.table("claims.csv"), finished.table("figures.csv")
    assert list(claims)[:7] == ["id", "source", "claim", "published", "ours", "evidence", "verdict"]
    assert "not run" not in set(claims.loc[claims["source"].str.contains(", 5."), "verdict"])
    figures = figures.dropna(subset="path")
    assert {f"5.{number}" for number in range(1, 18)} <= set(figures["figure"])
    for path in figures["path"]:
        assert (finished.folder / path).read_bytes().startswith(b"\x89PNG")
        assert (finished.folder / path).with_suffix(".pdf").read_bytes().startswith(b"%PDF")


def test_readings_and_totals(finished):
    claims = finished.table("claims.csv").set_index("id")
    assert claims.loc["reward_weight_rough", "readings"] == 10
    assert claims.loc["held_out_best_general", "readings"] == 2
    assert (claims["readings_agreeing"] <= claims["readings"]).all()
    assert (
        finished.table("totals.csv")["claims"].sum() == claims.index.str.split(".").str[0].nunique()
    )


def test_a_small_run_never_reaches_the_docs(finished):
    (finished.folder / "docs").mkdir()
    assert "The docs report the whole study" in finished.run("docs", fails=True)


def test_tables_have_their_documented_columns(finished):
    trials = ["participant", "round", "trial", "x", "y", "reward", "revealed", "condition"]
    assert list(finished.table("wu2018/trials.csv"))[:8] == trials
    fits = {
        "participant",
        "n_choices",
        "nll",
        "aic",
        "theta_local",
        "weight_local",
        "temperature",
        "length_scale",
    }
    assert fits <= set(finished.table("wu2018/fits/general.csv"))
    assert finished.table("wu2018/exclusions.csv")["participant"].tolist() == ["9"]


def test_the_report_stands_alone_and_keeps_text_as_text(finished):
    page = (finished.folder / "results/report.html").read_text(encoding="utf-8")
    assert page.index("Main claims that") < page.index("<img") < page.index('id="settings"')
    assert "This is a small run" in page
    assert not re.findall(r'(?:src|href)="(?!data:|#)', page)
    assert "<b>x</b>" not in page
    assert "&lt;b&gt;x&lt;/b&gt;" in page


def test_a_second_run_does_nothing(finished):
    assert "Nothing to be done" in finished.run()


def test_an_edit_to_a_figure_refits_nothing(finished):
    with finished.edited("figures/parameters.py", "EDITED = True\n"):
        assert finished.planned() == {"figures_parameters", "figures_clusters", "report", "all"}


def test_a_fetched_file_outlives_its_mirror(finished):
    assert finished.planned("--config", "data={mirror: elsewhere}") == {"report", "all"}
