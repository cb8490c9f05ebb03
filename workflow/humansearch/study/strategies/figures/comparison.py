"""The general model against its parts and its rivals."""

import pandas as pd
from matplotlib.figure import Figure

from humansearch.figures import style
from humansearch.figures.comparison import AIC, Labels, score_boxes, win_bars, wins_in


def long_scores(
    model_labels: Labels, scores: pd.DataFrame, measures: pd.DataFrame, column: str
) -> Figure:
    """`scores` has a row for each person and model; `column` is `aic` or `last_round_r2`."""
    wide = scores.pivot(index="participant", columns="model", values=column)
    wide = wide[scores["model"].unique()]
    conditions = scores.groupby("participant")["condition"].first()
    if column == "aic":
        name, chance, quantity = "aic", 2 * scores["chance_nll"].median(), AIC
    else:
        name, chance, quantity = "held_out", 0, "Last round's pseudo-R² (higher is better)"
        wide = wide.clip(lower=-1)
    rows, columns = style.pair()
    figure, below = score_boxes(wide, conditions, model_labels, chance, quantity, rows)
    contests = {"ablations.": "General against its parts", "": "All the models"}
    for panel, (contest, title) in zip(
        below.subplots(rows, columns), contests.items(), strict=True
    ):
        wins = wins_in(measures, f"{contest}{name}_best").set_index("model")["people"]
        win_bars(panel, wins.filter(wide.columns), len(wide), model_labels, title)
    return figure
