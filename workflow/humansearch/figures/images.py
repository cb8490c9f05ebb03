"""Figures as the bytes of a file."""

import io

import pandas as pd
from matplotlib.figure import Figure

# Without these, a file would record when and by which version it was made.
METADATA = {"png": {"Software": None}, "pdf": {"CreationDate": None, "Producer": None}}


def saved(figure: Figure, extension: str = "png") -> bytes:
    content = io.BytesIO()
    figure.savefig(content, format=extension, metadata=METADATA[extension])
    return content.getvalue()


def for_drawing(table: pd.DataFrame) -> pd.DataFrame:
    """Matplotlib would read the text between two dollar signs as mathematics."""
    text = table.select_dtypes("str")
    marked = [name for name in text if any("$" in str(each) for each in text[name].unique())]
    return table.assign(**{name: text[name].str.replace("$", r"\$") for name in marked})
