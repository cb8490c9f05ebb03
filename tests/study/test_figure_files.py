"""A figure's table of values, its look for a journal, and the rule that draws it."""

import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from PIL import Image
from snakemake.exceptions import WorkflowError

from humansearch.figures import behaviour, parameters, recovery, style
from humansearch.figures.images import saved, styled
from humansearch.figures.settings import Appearance
from humansearch.figures.values import values_drawn
from humansearch.io.tables import read_table, write_table
from humansearch.runner.job import Job
from humansearch.study.report.steps import figures as step
from humansearch.study.wiring import Study
from humansearch.study.wu2018.figures import comparison

ROOT = Path(__file__).parents[2]
STYLE = str(ROOT / "workflow/report/style.mplstyle")
PEOPLE = pd.DataFrame(
    {
        "participant": list("pqrs"),
        "condition": ["rough", "rough", "smooth", "smooth"],
        "strategy": ["Full-Explore", "Explore-Exploit"] * 2,
        "explore_ratio": [1.0, 0.4, 0.9, 0.3],
        "mean_reward": [50.0, 70.0, 60.0, 80.0],
    }
)


def study_with(**figures) -> Study:
    config = yaml.safe_load((ROOT / "config/config.yaml").read_text(encoding="utf-8"))
    return Study(config, ROOT, values={"figures": figures})


def files(stamp: str = "", **settings) -> dict[str, bytes]:
    appearance = Appearance(**settings)
    with styled(STYLE, appearance):
        return saved(behaviour.reward_by_exploration(PEOPLE), appearance, stamp)


def test_dots_are_listed_by_panel_and_by_their_name_in_the_legend():
    values = values_drawn(behaviour.reward_by_exploration(PEOPLE))
    assert list(values["panel"]) == list("aabb")
    assert (
        values[["series", "x", "y"]].to_numpy().tolist() == PEOPLE.iloc[:, 2:].to_numpy().tolist()
    )
    assert set(values["y_label"]) == {"Mean reward"}  # though only the first panel shows it


def test_boxes_jittered_dots_and_bars_are_listed_by_category():
    def folds(*scores: float) -> pd.DataFrame:
        table = pd.DataFrame({"participant": list("pqrst"), "condition": "c", "pseudo_r2": scores})
        return table.assign(chance_nll=100.0, nll=100 * (1 - table["pseudo_r2"]))

    one, two = [0.1, 0.2, 0.3, 0.4, 0.5], [0.0, 0.1, 0.2, 0.3, 0.9]
    figure = comparison.held_out({"a": "One", "b": "Two"}, a=folds(*one), b=folds(*two))
    values = values_drawn(figure).set_index(["kind", "y"]).sort_index()
    assert list(values.loc["point", "Two"]["x"]) == pytest.approx(two)
    ends = ["x_low", "x", "x_high"]
    assert list(values.loc["box"].loc["One", ends]) == pytest.approx([0.2, 0.3, 0.4])
    assert list(values.loc["whiskers"].loc["Two", ends]) == pytest.approx([0, 0.2, 0.3])
    assert values.loc["bar"]["value"].to_dict() == {"One": 4, "Two": 1}
    assert values.loc["reference"][["series", "x"]].iloc[0].tolist() == ["Choosing at random", 0]


def test_a_band_has_its_lines_name_and_its_standard_error():
    figure, ((panel,),) = style.panels(1, 1, 2)
    choices = pd.DataFrame({"trial": [1, 1, 2, 2, 3, 3], "participant": list("pq") * 3})
    style.band(panel, choices.assign(score=[1, 3, 2, 8, 4, 6]), "score", color="C1", label="Young")
    style.one_legend(figure, panel)
    values = values_drawn(figure).set_index("kind")
    assert set(values["series"]) == {"Young"} and list(values.loc["line", "y"]) == [2, 5, 5]
    band = values.loc["band", ["x", "y_low", "y_high"]].to_numpy(float)
    assert band == pytest.approx(np.array([[1, 1, 3], [2, 2, 8], [3, 4, 6]]))


def test_a_heat_maps_cells_keep_their_row_and_column():
    table = pd.DataFrame([[0.1, 0.2], [0.3, 0.4]], ["p", "q"], ["r", "s"])
    values = values_drawn(recovery.matrix(table, ("Rows", "Columns", "Share"), 0))
    assert values.pivot(index="y", columns="x", values="value").to_dict() == table.to_dict()


@pytest.mark.parametrize("origin", ["lower", "upper"])
def test_a_boards_tiles_keep_their_place_and_unseen_ones_are_left_out(origin):
    figure, ((panel,),) = style.panels(1, 1, 2)
    panel.imshow([[np.nan, np.nan, 7], [5, np.nan, np.nan]], origin=origin)
    assert values_drawn(figure)[["x", "y", "value"]].to_numpy().tolist() == [[2, 0, 7], [0, 1, 5]]


def test_a_violin_and_its_quartiles_stand_at_their_place():
    figure, ((panel,),) = style.panels(1, 1, 2)
    style.violins(panel, pd.Series([1.0, 2, 3, 4, 9]), pd.Series([7] * 5), "C0", 0.9)
    values = values_drawn(figure).set_index("kind")
    assert set(values["x"]) == {7} and values.loc["point", "y"] == 3
    assert list(values.loc["interval", ["y_low", "y_high"]]) == [2, 4]
    assert list(values.loc["violin", "y"].agg(["min", "max"])) == [1, 9]


def test_one_column_is_exactly_as_wide_as_asked_in_every_format_and_repeats(capsys):
    settings = {"width_mm": 85, "font": "DejaVu Serif", "formats": ["pdf", "svg"]}
    made = files("People", **settings)
    assert made == files("People", **settings) and "Warning" not in capsys.readouterr().out
    svg, points = made["svg"].decode(), 85 / 25.4 * 72
    assert float(re.search(r'width="([\d.]+)pt"', svg)[1]) == pytest.approx(points)
    assert float(re.search(rb"MediaBox \[ 0 0 ([\d.]+)", made["pdf"])[1]) == pytest.approx(points)
    assert Image.open(io.BytesIO(made["png"])).width == int(85 / 25.4 * 200)
    assert re.search(r"font-size: 7px; font-family: 'DejaVu Serif'[^>]*>Mean reward</text>", svg)


def test_labels_that_cannot_fit_are_warned_of(capsys):
    fits = PEOPLE.assign(random=False, temperature=[1, 2, 3, 4], weight_a=0.5, weight_b=0.5)
    appearance = Appearance(width_mm=60, font_size=9, formats=[])
    with styled(STYLE, appearance):
        saved(parameters.weight_histograms(fits), appearance, name="Figure 1")
    assert re.search("Warning: in Figure 1, .* overlaps .*width_mm", capsys.readouterr().out)


def test_without_the_stamp_simulated_data_is_still_marked(tmp_path):
    figures = study_with().figures
    for entry in figures.entries:
        assert style.says_simulated(entry.stamp()) == ("simulated" in entry.data)
    write_table(PEOPLE.assign(score=0.5, accumulates=True), tmp_path / "people.csv")
    for dataset, marked in {"thesis_sim": True, "wu2018_all": False}.items():
        drawing = figures.drawings("figures_behaviour", dataset)[0]
        inputs = {f"tables.{drawing.tables['people']}": str(tmp_path / "people.csv")}
        outputs = {f"{k}.{drawing.name}": str(tmp_path / f"f.{k}") for k in ("png", "svg", "csv")}
        job = Job(inputs | {"style": STYLE}, outputs)
        step.main(job, behaviour.__name__, [drawing], {}, Appearance(stamp=False, formats=["svg"]))
        assert (drawing.stamp.encode() in (tmp_path / "f.svg").read_bytes()) == marked
        assert set(read_table(tmp_path / "f.csv")["data"]) == {"simulated" if marked else dataset}
    assert b">People</text>" in files("People", formats=["svg"])["svg"]


def test_an_unknown_font_is_refused_before_any_job():
    with pytest.raises(WorkflowError, match=r"no font named 'DejaVu Snas'.*are DejaVu Sans"):
        study_with(font="DejaVu Snas")


def test_a_rule_draws_one_module_on_one_dataset_and_says_which_figures():
    figures = study_with().figures
    for rule, entries in figures.rules.items():
        assert len({(entry.module, entry.dataset, entry.target) for entry in entries}) == 1
        assert all(f" {entry.figure} (" in figures.about(rule) for entry in entries)
