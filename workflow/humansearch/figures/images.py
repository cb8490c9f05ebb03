"""Figures as the bytes of a file."""

import io

import pandas as pd
from matplotlib.figure import Figure

# Without these, a file would record when and by which version it was made.
METADATA = {"png": {"Software": None}, "pdf": {"CreationDate": None, "Producer": None}}


REASON = "Comment"


def saved(figure: Figure, extension: str = "png") -> bytes:
    content = io.BytesIO()
    reason = {REASON: figure.get_label()} if figure.get_label() and extension == "png" else {}
    figure.savefig(content, format=extension, metadata={**METADATA[extension], **reason})
    return content.getvalue()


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
