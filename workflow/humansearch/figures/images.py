"""Figures as the bytes of a file."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# Saving would import these in every job. Here, the server that forks the jobs imports them once.
import fontTools.subset  # type: ignore[import-untyped]  # noqa: F401
import matplotlib.backends.backend_pdf
import matplotlib.style
import pandas as pd
from matplotlib import rc_context, rcParams
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from humansearch.figures import fitting, style
from humansearch.figures.fonts import check_font
from humansearch.figures.settings import Appearance

# Without these, a file would record when and by which version it was made.
METADATA: dict[str, dict[str, str | None]] = {
    "png": {"Software": None},
    "pdf": {"CreationDate": None, "Producer": None},
    "svg": {"Date": None, "Creator": None},
}
REASON = "Comment"
MM_PER_INCH = 25.4
# Under this width, the type is smaller by default.
ONE_COLUMN_MM, ONE_COLUMN_POINTS = 140, 7
# These keep their proportion to the font's size.
SCALED = (
    *("font.size", "axes.titlesize", "axes.labelsize", "figure.titlesize", "figure.labelsize"),
    *("xtick.labelsize", "ytick.labelsize", "legend.fontsize", "axes.titlepad", "axes.labelpad"),
    *("xtick.major.size", "ytick.major.size", "xtick.major.pad", "ytick.major.pad"),
    *("lines.linewidth", "lines.markersize"),
)


@contextmanager
def styled(path: str, appearance: Appearance) -> Iterator[None]:
    """The style in this file holds, with the config's changes. Draw and save within it."""
    with matplotlib.style.context(["default", path]):
        changes: dict[Any, Any] = {}
        size = appearance.font_size
        if width := appearance.width_mm:
            changes["figure.figsize"] = (width / MM_PER_INCH, 4)
            size = size or (ONE_COLUMN_POINTS if width < ONE_COLUMN_MM else None)
        if size:
            changes |= {key: rcParams[key] * size / rcParams["font.size"] for key in SCALED}  # type: ignore[index]
        if appearance.font != Appearance().font:
            check_font(appearance.font)
            # The style's font supplies any letter that this one lacks, such as θ.
            changes["font.family"] = [appearance.font, *rcParams["font.family"]]
            changes["mathtext.default"] = "regular"
        rcParams.update(changes)
        yield


def saved(
    figure: Figure, appearance: Appearance | None = None, stamp: str = "", name: str = "A figure"
) -> dict[str, bytes]:
    """Returns its files by extension. The `stamp` says where its data came from, and `name` is for
    a warning. The layout is most of the cost, so it is found once for all."""
    appearance = appearance or Appearance()
    figure.set_dpi(rcParams["savefig.dpi"])
    is_fitted = bool(appearance.width_mm or appearance.font_size)
    if is_fitted:
        fitting.wrap_labels(figure)
    if stamp and (appearance.stamp or style.says_simulated(stamp)):
        fitting.wrap(style.stamp(figure, stamp), stamp, 0.99 * figure.bbox.width)
    style.letter_panels(figure)
    if figure.axes and (engine := figure.get_layout_engine()):
        engine.execute(figure)
    tight = figure.get_tightbbox()
    box = tight.padded(rcParams["savefig.pad_inches"])
    if appearance.width_mm:
        box = _of_width(tight, figure.get_figwidth(), name)
    if is_fitted and (pairs := fitting.overlapping(figure)):
        first, second = (" ".join(words.split()) for words in pairs[0])
        print(
            f"Warning: in {name}, “{first}” overlaps “{second}”. Raise figures.width_mm, or lower "
            "figures.font_size."
        )
    files = {}
    for extension in appearance.extensions:
        content = io.BytesIO()
        metadata = METADATA[extension]
        reason = {REASON: figure.get_label()} if figure.get_label() and extension == "png" else {}
        # The engine "none" would still cost a draw, and None alone means the style's own.
        with rc_context({"figure.constrained_layout.use": False}):
            figure.set_layout_engine(None)
            figure.savefig(content, format=extension, metadata=metadata | reason, bbox_inches=box)
        files[extension] = content.getvalue()
    return files


def _of_width(tight: Bbox, inches: float, name: str) -> Bbox:
    """A figure that cannot be so narrow is left wider, and never cut."""
    box = tight.padded(0.02)
    if tight.width > inches:
        print(
            f"Warning: {name} is {box.width * MM_PER_INCH:.0f} mm wide, since its labels do not "
            "fit. Raise figures.width_mm, or lower figures.font_size."
        )
        return box
    left = (tight.x0 + tight.x1 - inches) / 2
    return Bbox.from_extents(left, box.y0, left + inches, box.y1)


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
