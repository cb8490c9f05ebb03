"""Figures as the bytes of a file."""

import io

import pandas as pd
from matplotlib import rc_context, rcParams
from matplotlib.figure import Figure

from humansearch.figures.style import letter_panels

# Without these, a file would record when and by which version it was made.
METADATA: dict[str, dict[str, str | None]] = {
    "png": {"Software": None},
    "pdf": {"CreationDate": None, "Producer": None},
}
REASON = "Comment"


def saved(figure: Figure) -> dict[str, bytes]:
    """By extension. The layout is most of the cost, so it is found once for both."""
    letter_panels(figure)
    figure.set_dpi(rcParams["savefig.dpi"])
    if figure.axes and (engine := figure.get_layout_engine()):
        engine.execute(figure)
    box = figure.get_tightbbox().padded(rcParams["savefig.pad_inches"])
    files = {}
    for extension, metadata in METADATA.items():
        content = io.BytesIO()
        reason = {REASON: figure.get_label()} if figure.get_label() and extension == "png" else {}
        # The engine "none" would still cost a draw, and None alone means the style's own.
        with rc_context({"figure.constrained_layout.use": False}):
            figure.set_layout_engine(None)
            figure.savefig(content, format=extension, metadata=metadata | reason, bbox_inches=box)
        files[extension] = content.getvalue()
    return files


def for_drawing(table: pd.DataFrame) -> pd.DataFrame:
    """Matplotlib would read the text between two dollar signs as mathematics, and leave a label
    that starts with an underscore out of the legend."""
    text = table.select_dtypes("str")
    marked = [
        name
        for name in text
        if any("$" in each or each[:1] == "_" for each in map(str, text[name].unique()))
    ]
    escaped = {
        name: text[name].str.replace("$", r"\$").str.replace("^_", "\u200b_", regex=True)
        for name in marked
    }
    return table.assign(**escaped)
