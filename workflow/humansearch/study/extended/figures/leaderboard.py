"""Every model on every dataset."""

import pandas as pd
from matplotlib.figure import Figure

from humansearch.figures import style
from humansearch.settings.leaderboard import EXTENDED

# One confident miss can cost a model without a floor any amount, and would flatten the rest.
LOWEST_DRAWN = -0.1


def ranks(board: pd.DataFrame, lead: pd.DataFrame) -> Figure:
    datasets = board.groupby("dataset", sort=False)
    heights = [
        2 + datasets.size()[datasets.size().index[row : row + 2]].max()
        for row in range(0, len(datasets), 2)
    ]
    figure, axes = style.panels(
        len(heights), min(2, len(datasets)), 0.6 + 0.21 * sum(heights), height_ratios=heights
    )
    for spare in axes.flat[len(datasets) :]:
        spare.remove()
    for panel, (dataset, own) in zip(axes.flat, datasets, strict=False):
        first, far = own.iloc[0], (own["pseudo_r2"] < LOWEST_DRAWN) & (own["rank"] > 1)
        drawn = own[~far]
        places = drawn["rank"]
        colours = ["C5" if name == EXTENDED else "C0" for name in drawn["model"]]
        for row in own[far].itertuples():
            text = f"← {row.pseudo_r2:.2f}".replace("-", "−")
            panel.text(
                0.01, row.rank, text, size=7, va="center", transform=panel.get_yaxis_transform()
            )
        # Each bar is the interval of that model's gap from the first, set at the first's score.
        panel.hlines(
            places,
            first["pseudo_r2"] + drawn["behind_low"],
            first["pseudo_r2"] + drawn["behind_high"],
            colours,
        )
        panel.scatter(drawn["pseudo_r2"], places, 14, colours, zorder=3)
        for ceiling in lead.loc[lead["dataset"] == dataset, "flexible_pseudo_r2"]:
            panel.axvline(
                ceiling,
                label="A network with no theory, trained on other people",
                **style.REFERENCE_LINE,
            )
        role = "" if pd.isna(first["role"]) else f", {first['role']}"
        panel.set_yticks(own["rank"], own["label"], size=7)
        panel.set_title(
            f"{first['judged_on']}\n(n = {first['people']}{role})", loc="right", size=8.5
        )
        panel.set_ylim(len(own) + 0.7, 0.3)
        panel.grid(axis="y", color="#EEEEEE")
    figure.supxlabel("Held-out pseudo-R² (0 is guessing, and 1 is perfect)")
    if len(lead):
        figure.legend(
            *axes.flat[
                list(board["dataset"].unique()).index(lead["dataset"].iloc[0])
            ].get_legend_handles_labels(),
            loc="outside upper left",
        )
    return figure
