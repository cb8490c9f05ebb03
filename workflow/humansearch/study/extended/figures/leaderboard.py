"""Every model on every dataset."""

import textwrap

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from humansearch.figures import style
from humansearch.study.extended.settings import EXTENDED

# One confident miss can cost a model without a probability clip any amount, and would flatten the
# rest.
LOWEST_DRAWN = -0.1


def ranks(board: pd.DataFrame, lead: pd.DataFrame) -> Figure:
    datasets = board.groupby("dataset", sort=False)
    _, across = style.pair()
    # A row of panels is as tall as its longest list of models.
    rows = range(0, len(datasets), across)
    heights = [2 + datasets.size().iloc[row : row + across].max() for row in rows]
    figure, axes = style.facets(len(datasets), 1, across, height_ratios=heights)
    figure.set_figheight(style.scaled(1.0 + (0.19 if style.is_narrow() else 0.21) * sum(heights)))
    for panel, (dataset, models) in zip(axes, datasets, strict=True):
        first, far = models.iloc[0], (models["pseudo_r2"] < LOWEST_DRAWN) & (models["rank"] > 1)
        drawn = models[~far]
        places = drawn["rank"]
        colours = ["C5" if name == EXTENDED else "C0" for name in drawn["model"]]
        for row in models[far].itertuples():
            text = f"← {row.pseudo_r2:.2f}".replace("-", "−")
            panel.text(
                0.01,
                row.rank,
                text,
                size=style.scaled(7),
                va="center",
                transform=panel.get_yaxis_transform(),
            )
        # Each bar is the interval of that model's gap from the first, set at the first's score.
        low, high = (first["pseudo_r2"] + drawn[end] for end in ("behind_low", "behind_high"))
        panel.hlines(places, low, high, colours)
        panel.scatter(drawn["pseudo_r2"], places, 14, colours, zorder=3)
        for ceiling in lead.loc[lead["dataset"] == dataset, "flexible_pseudo_r2"]:
            panel.axvline(ceiling, **style.REFERENCE_LINE)
        role = "" if pd.isna(first["role"]) else f", {first['role']}"
        panel.set_yticks(models["rank"], models["label"], size=style.scaled(7))
        panel.set_title(
            textwrap.fill(f"{first['judged_on']} (n\xa0=\xa0{first['people']}{role})", 34),
            size=style.scaled(8.5),
        )
        panel.set_ylim(len(models) + 0.7, 0.3)
        panel.grid(axis="y", color="#EEEEEE")
        panel.set_xlabel("Held-out pseudo-R²")
    keys = [
        Line2D(
            [], [], marker="o", ms=4, label="A model, and the interval of its gap from the first"
        )
    ]
    if (board["model"] == EXTENDED).any():
        keys.append(Line2D([], [], marker="o", ms=4, color="C5", label="Our extended model"))
    if len(lead):
        label = "A network with no theory, trained on other people"
        keys.append(Line2D([], [], label=label, **style.REFERENCE_LINE))
    style.legend_below(figure, handles=keys, columns=2)
    return figure
