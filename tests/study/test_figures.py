"""What every figure of the study owes its reader."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from matplotlib import rc_context
from matplotlib.figure import Figure

from humansearch.figures import style
from humansearch.figures.images import saved
from humansearch.figures.selection import matching
from humansearch.study.adaptation.figures import filters
from humansearch.study.report.codes import options_in_words, table_in_words
from humansearch.study.strategies.figures import behaviour, illustrations
from humansearch.study.wu2018.figures import comparison

CAPTIONS = {
    entry["figure"]: entry["caption"]
    for path in (Path(__file__).parents[2] / "resources/figures").glob("*.yaml")
    for section in yaml.safe_load(path.read_text(encoding="utf-8"))
    for entry in section["figures"]
    if "caption" in entry
}


def letters(figure: Figure) -> list[str]:
    with rc_context({"savefig.dpi": 50}):
        saved(figure)
    return [text.get_text() for panel in figure.axes for text in panel.texts]


def test_no_caption_leans_on_another_figure_or_uses_a_code() -> None:
    leaning = r"\b([Aa]s|in|of) Figure S?\d|\b(LU|E[1-4]|ESS|[BL] (grids|block))\b"
    assert [number for number, text in CAPTIONS.items() if re.search(leaning, text)] == []


def test_panels_are_lettered_but_not_colour_bars_spares_or_a_lone_panel() -> None:
    figure, ((first, spare, _),) = style.panels(1, 3, 2)
    spare.set_visible(False)
    figure.colorbar(first.imshow(np.eye(2)))
    assert letters(figure) == ["a", "b"]
    assert letters(style.panels(1, 1, 2)[0]) == []


def test_options_pick_the_same_rows_once_codes_are_words() -> None:
    table = pd.DataFrame({"condition": ["E1", "E2", "mine"], "block": ["B", "L", "B"]})
    options = {"where": {"condition": ["E1", "mine"], "block": "B"}, "name": "B"}
    worded = options_in_words(options)
    rows = matching(table_in_words(table), worded["where"])
    assert list(rows["condition"]) == ["Experiment 1", "mine"]
    assert worded["name"] == "B"


@pytest.mark.parametrize(("lowest", "limits"), [(-1, (-3, 3)), (1, (1, 3))])
def test_a_signed_map_is_centred_on_zero(lowest: int, limits: tuple[int, int]) -> None:
    tiles = pd.DataFrame({"x": [0, 1], "y": 0, "value": [lowest, 3], "seen": False})
    figure = illustrations.heat_maps(tiles.assign(maps="m", panel="p"), "m")
    image = figure.axes[0].collections[0]
    assert image.get_clim() == limits
    assert (image.get_cmap().name == style.SIGNED) == (lowest < 0)


def test_the_bars_count_each_persons_best_model_and_no_tie() -> None:
    def folds(*losses: float) -> pd.DataFrame:
        table = pd.DataFrame({"participant": list("pqrs"), "condition": "c", "nll": losses})
        return table.assign(chance_nll=100.0, pseudo_r2=1 - table["nll"] / 100)

    figure = comparison.held_out(
        {"one": "One", "two": "Two"}, one=folds(10, 10, 50, 30), two=folds(20, 20, 40, 30)
    )
    assert [bar.get_width() for bar in figure.axes[-1].containers[0]] == [2, 1]


def test_stacked_bars_keep_each_count_with_its_row_and_name() -> None:
    ((panel,),) = style.panels(1, 1, 2)[1]
    counts = pd.DataFrame({"z": [1, 0], "a": [2, 5]}, ["second", "first"])
    style.stacked_bars(panel, counts, style.colours(counts))
    drawn = {
        part.get_label(): [(bar.get_x(), bar.get_width()) for bar in part]
        for part in panel.containers
    }
    assert drawn == {"z": [(0, 1), (0, 0)], "a": [(1, 2), (0, 5)]}
    assert [label.get_text() for label in panel.get_yticklabels()] == ["second", "first"]


def test_steps_are_of_everybody_and_adjoining_tiles_of_those_told_to_earn() -> None:
    people = pd.DataFrame({"participant": list("pqr"), "accumulates": [True, True, False]})
    people = people.assign(strategy="Full-Explore", step=2.0, chance_step=5.0, adjacent=0.5)
    choices = pd.DataFrame({"participant": list("pqr"), "trial": 1, "distance": [1.0, 2.0, 9.0]})
    violins, steps, adjoining = behaviour.step_distances(choices, people, "strategy").axes
    assert list(np.ravel(violins.lines[0].get_ydata())) == [2]
    dots = [len(np.asarray(each.collections[0].get_offsets())) for each in (steps, adjoining)]
    assert dots == [3, 2]


def test_an_effect_is_drawn_with_its_own_interval_and_band() -> None:
    rounds = pd.DataFrame(
        {"model": "m", "condition": "c", "round": 1, "block": "b", "score": [0.5]}
    )
    effect = {"value": 0.6, "low": 0.55, "high": 0.7, "threshold": 0.5, "band": 0.1}
    effects = pd.DataFrame([effect]).assign(model="m", label="M", effect="e")
    panel = filters.by_grid(rounds, effects, {"Row": ["m"]}, ["c"], tested={"e": "E"}).axes[1]
    band = panel.patches[0].get_window_extent().transformed(panel.transData.inverted())
    assert band.intervalx == pytest.approx([0.4, 0.6])
    assert panel.dataLim.x1 == pytest.approx(0.7)
