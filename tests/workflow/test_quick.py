"""`make quick`, and the README that offers it."""

import re

import pandas as pd

READINGS = ["readings", "readings_agreeing", "other_verdicts"]


def test_its_verdicts_are_the_whole_studys(study):
    quick = study.table("quick_claims.csv").set_index("id")
    whole = study.table("claims.csv").set_index("id")
    assert list(quick.index) == list(whole.index[whole["source"].str.contains("2019, 5")])
    left_out = quick["dataset"] == "wu2018_all"
    assert left_out.any() and left_out.equals(quick["verdict"] == "not run")
    assert (quick[READINGS] == "not run").all(axis=None)
    same = ["verdict", "value", "ours", "decided_by"]
    pd.testing.assert_frame_equal(
        quick.loc[~left_out, same], whole.loc[quick.index[~left_out], same]
    )


def test_it_runs_only_the_whole_studys_jobs_on_the_thesiss_people(study):
    planned = study.run("-n", "-F", "quick")
    jobs = re.findall(r"^    output: (.*)", planned, re.MULTILINE)
    made = {path for outputs in jobs for path in outputs.split(", ")}
    assert {path.split("/")[1] for path in made if path.count("/") > 1} == {
        "raw", "wu2018", "wu2018_short", "illustrations", "figures"
    }  # fmt: skip
    assert not [path for path in made if re.search("variants|raw_slopes|hierarchical", path)]


def test_its_page_shows_every_figure_of_the_chapter(study):
    page = (study.folder / "results/quick.html").read_text("utf-8")
    drawn = study.table("figures.csv").dropna(subset="path")["path"]
    shown = {f"results/{path}" for path in re.findall(r'src="(figures/5\.[^"]+)"', page)}
    assert len(shown) > 10 and shown == set(drawn[drawn.str.startswith("results/figures/5.")])
    assert "wu2018/figures/parameters.py" in page
    assert "that we tried give this verdict" not in page
    for path in re.findall(r'(?:src|href)="((?!#|data:|http)[^"]+)"', page):
        assert (study.folder / "results" / path).is_file(), path


def test_the_readme_is_short_and_names_what_exists(root):
    text = (root / "README.md").read_text("utf-8")
    assert len(text.split()) <= 900
    paths = re.findall(r"\]\(([^)#]+)", text) + re.findall(r"`(workflow/\S+)`", text)
    assert not [path for path in paths if not (root / path).exists()]
