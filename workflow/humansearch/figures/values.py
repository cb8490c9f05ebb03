"""What a figure shows, as a table. It is read back from the figure, so the two cannot differ.

docs/figures.md explains the columns.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import (
    FillBetweenPolyCollection,
    LineCollection,
    PathCollection,
    QuadMesh,
)
from matplotlib.colors import to_hex
from matplotlib.container import BarContainer, ErrorbarContainer
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import AxLine, Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Annotation, Text
from matplotlib.ticker import FixedLocator

from humansearch.figures.style import lettered

ABOUT = ("panel", "title", "x_label", "y_label", "series", "kind", "element", "colour")
NUMBERS = ("x", "x_low", "x_high", "y", "y_low", "y_high", "value")
# Some columns of a few rows. Each is an array, or one value for all the rows.
Marks = dict[str, Any]


def values_drawn(figure: Figure) -> pd.DataFrame:
    """Returns a row for each point, bar, cell or note in the figure's panels. Call it before the
    figure is saved, which letters the panels and may wrap their labels."""
    columns: dict[str, list] = {name: [] for name in (*ABOUT, *NUMBERS, "text")}
    for letter, panel in lettered(figure).items():
        about = {"panel": letter, "title": _plain(panel.get_title("left") or panel.get_title())}
        about |= {f"{axis}_label": _axis_label(panel, axis) for axis in "xy"}
        categories = {axis: _categories(panel, axis) for axis in "xy"}
        for element, marks in enumerate(_marks(panel), start=1):
            _name_places(marks, categories)
            count = np.broadcast(*(marks[name] for name in marks)).size
            marks |= about | {"element": element}
            for name, column in columns.items():
                cells: Any = marks.get(name)
                column += np.asarray(cells).tolist() if np.ndim(cells) else [cells] * count
    table = pd.DataFrame(columns)
    unused = [name for name in (*NUMBERS, "text") if table[name].isna().all()]
    # A bar's length is a difference, which would otherwise show its rounding error.
    return table.drop(columns=unused).round(12)


def _marks(panel: Axes) -> Iterator[Marks]:
    keys = _keys(panel)
    owners: dict[Artist, Any] = {}
    for container in panel.containers:
        if isinstance(container, BarContainer | ErrorbarContainer):
            owners |= dict.fromkeys(container.get_children(), container)
        else:
            owners |= {part: None for parts in _box_parts(container) for part in parts}
            yield from _boxes(container)
    has_cells = any(isinstance(each, QuadMesh) for each in panel.collections)
    notes = [] if has_cells else panel.texts  # a heat map's numbers only repeat its cells
    for artist in (*panel.images, *panel.patches, *panel.collections, *panel.lines, *notes):
        owner = owners.get(artist, artist)
        is_cap = isinstance(owner, ErrorbarContainer) and artist in owner.lines[1]
        if owner is None or is_cap or not artist.get_visible():
            continue
        for marks in _read(artist, owner, panel):
            if "colour" in marks:
                marks["series"] = _label(owner) or _in_legend(artist, marks["colour"], keys)
            yield marks


def _read(artist: Artist, owner: Any, panel: Axes) -> Iterator[Marks]:
    match artist:
        case AxesImage():
            left, right, bottom, top = artist.get_extent()
            rows, columns = artist.get_array().shape  # type: ignore[union-attr]
            ends = (bottom, top) if artist.origin == "lower" else (top, bottom)
            edges = np.meshgrid(np.linspace(left, right, columns + 1), np.linspace(*ends, rows + 1))
            yield _cells(np.stack(edges, axis=-1), artist.get_array())
        case QuadMesh():
            yield _cells(np.asarray(artist.get_coordinates()), artist.get_array())
        case Rectangle():
            yield from _rectangle(artist, owner, panel)
        case FillBetweenPolyCollection():
            yield from _bands(artist)
        case LineCollection():
            segments = artist.get_segments()
            colours = np.resize(_colours(artist), len(segments)).tolist()
            for segment, colour in zip(segments, colours, strict=True):
                if len(segment) == 2:
                    yield _interval(*segment.T) | {"colour": colour}
        case PathCollection() if len(points := np.ma.filled(artist.get_offsets(), np.nan)):
            colours = _colours(artist)
            marks = {
                "x": points[:, 0],
                "y": points[:, 1],
                "colour": np.resize(colours, len(points)),
            }
            if len(set(artist.get_sizes())) > 1:
                marks["value"] = artist.get_sizes()
            yield {"kind": "point", **_where(np.isfinite(points).all(axis=1), marks)}
        case Line2D():
            for marks in _line(artist, panel):
                yield marks | {"colour": to_hex(artist.get_color())}
        case Text() if artist.get_text():
            yield {"kind": "text", "text": _plain(artist.get_text()), **_place(artist, panel)}


def _cells(corners: np.ndarray, values: Any) -> Marks:
    """`corners` is (rows + 1, columns + 1, 2)."""
    x, y = ((corners[:-1, :-1] + corners[1:, 1:]) / 2).reshape(-1, 2).T
    value = np.ma.filled(values.astype(float), np.nan).ravel()
    return {"kind": "cell", **_where(np.isfinite(value), {"x": x, "y": y, "value": value})}


def _rectangle(patch: Rectangle, owner: Any, panel: Axes) -> Iterator[Marks]:
    (left, right), (bottom, top) = patch.get_bbox().get_points().T
    across = {"x_low": left, "x_high": right}
    up = {"y_low": bottom, "y_high": top}
    x, y = (left + right) / 2, (bottom + top) / 2
    colour = _colours(patch)[0]
    if isinstance(owner, BarContainer):
        marks = {"kind": "bar", "x": x, "value": top - bottom}
        if owner.orientation == "horizontal":
            marks = {"kind": "bar", "y": y, "value": right - left}
        if np.isfinite(marks["value"]):
            yield marks | across | up | {"colour": colour}
    elif patch.get_data_transform() is panel.get_xaxis_transform():
        yield {"kind": "span", "colour": colour, **across}
    elif patch.get_data_transform() is panel.get_yaxis_transform():
        yield {"kind": "span", "colour": colour, **up}
    else:
        yield {"kind": "frame", "colour": colour, "x": x, "y": y}


def _bands(bands: Any) -> Iterator[Marks]:
    for path in bands.get_paths():
        # The outline runs out along one edge and back along the other, with three more corners.
        outline = np.asarray(path.vertices)
        count = (len(outline) - 3) // 2
        edges = np.stack([outline[1 : count + 1], outline[count + 2 : -1][::-1]])
        x, y = edges[..., 0], edges[..., 1]
        marks = {"kind": "band", "x": x[0], "y_low": y.min(axis=0), "y_high": y.max(axis=0)}
        if bands.t_direction == "y":
            centre = x.mean(axis=0).round(12)
            marks = {"kind": "violin", "x": centre, "y": y[0], "value": np.ptp(x, axis=0)}
        yield marks | {"colour": _colours(bands)[0]}


def _line(line: Line2D, panel: Axes) -> Iterator[Marks]:
    if isinstance(line, AxLine):
        x, y = np.asarray(line.get_xy1())
        yield {"kind": "diagonal", "x": x, "y": y, "value": line.get_slope()}
        return
    x, y = np.asarray(line.get_xydata()).T
    drawn = np.isfinite(x) & np.isfinite(y)
    is_straight = len(x) == 2 and (x[0] == x[1] or y[0] == y[1])
    if not drawn.any() or (line.get_linestyle() == "None" and not _has_marker(line)):
        return
    if line.get_transform() is panel.get_xaxis_transform():
        yield {"kind": "reference", "x": x[0]}
    elif line.get_transform() is panel.get_yaxis_transform():
        yield {"kind": "reference", "y": y[0]}
    elif line.get_linestyle() == "None":
        yield {"kind": "point", "x": x[drawn], "y": y[drawn]}
    elif is_straight and not _has_marker(line):
        yield _interval(x, y)
    else:
        yield {"kind": "line", "x": x[drawn], "y": y[drawn]}


def _interval(x: np.ndarray, y: np.ndarray) -> Marks:
    if y[0] == y[1] and x[0] != x[1]:
        return {"kind": "interval", "y": y[0], "x_low": x.min(), "x_high": x.max()}
    if x[0] == x[1] and y[0] != y[1]:
        return {"kind": "interval", "x": x[0], "y_low": y.min(), "y_high": y.max()}
    return {"kind": "interval", "x": x[0], "y": y[0]}  # of no length


def _box_parts(boxes: Any) -> tuple[list[Line2D], ...]:
    """Of seaborn's unfilled boxes."""
    return boxes.boxes, boxes.medians, boxes.whiskers, boxes.caps


def _boxes(container: Any) -> Iterator[Marks]:
    boxes, medians, whiskers, _ = _box_parts(container)
    for index, (box, median) in enumerate(zip(boxes, medians, strict=True)):
        centre = np.asarray(median.get_xydata()).mean(axis=0)
        along = int(np.ptp(median.get_xdata()) > 0)
        axis = "xy"[along]
        for kind, lines in {"box": [box], "whiskers": whiskers[2 * index :][:2]}.items():
            reach = np.concatenate([line.get_xydata() for line in lines])[:, along]
            ends = {f"{axis}_low": reach.min(), f"{axis}_high": reach.max()}
            yield {"kind": kind, "x": centre[0], "y": centre[1], **ends}


def _place(text: Text, panel: Axes) -> Marks:
    if isinstance(text, Annotation):
        if text.xycoords == "data":
            return dict(zip("xy", text.xy, strict=True))
        if callable(text.xycoords):  # as in the middle of a bar
            box = text.xycoords(None).transformed(panel.transData.inverted())  # type: ignore[arg-type, union-attr]
            return dict(zip("xy", box.get_points().mean(axis=0), strict=True))
    x, y = text.get_position()
    if text.get_transform() is panel.get_yaxis_transform():
        return {"y": y}
    return {"x": x, "y": y} if text.get_transform() is panel.transData else {}


def _keys(panel: Axes) -> list[tuple[str, str, Artist]]:
    """The colour, words and sample of each entry in the legends of the panel's part of a figure."""
    return [
        (colours[0], _plain(text.get_text()), sample)
        for legend in filter(None, [panel.get_legend(), *panel.figure.legends])
        for sample, text in zip(legend.legend_handles, legend.get_texts(), strict=True)
        if sample and (colours := _colours(sample))
    ]


def _colours(artist: Any) -> list[str]:
    """Of its inside, or else of its outline."""
    if isinstance(artist, Line2D):
        return [to_hex(artist.get_color())]
    is_hollow = isinstance(artist, Rectangle) and not artist.get_fill()
    inside = artist.get_facecolor()
    colours = artist.get_edgecolor() if is_hollow or not len(inside) else inside
    distinct, places = np.unique(np.reshape(colours, (-1, 4)), axis=0, return_inverse=True)
    names = [to_hex(colour) for colour in distinct]
    return [names[place] for place in places]


def _in_legend(artist: Artist, colours: Any, keys: list[tuple[str, str, Artist]]) -> Any:
    """The name that a reader would look up by colour and shape, or none if that leaves a doubt."""
    names = {}
    for wanted in np.unique(colours):
        alike = {name for colour, name, key in keys if colour == wanted and _like(artist, key)}
        names[wanted] = alike.pop() if len(alike) == 1 else ""
    return [names[each] for each in colours] if np.ndim(colours) else names[colours]


def _like(artist: Artist, key: Artist) -> bool:
    if isinstance(artist, Rectangle) and isinstance(key, Rectangle):
        return artist.get_linestyle() == key.get_linestyle()
    if isinstance(artist, Rectangle) or isinstance(key, Rectangle):
        return False
    if isinstance(artist, Line2D) and isinstance(key, Line2D):
        if _has_marker(artist):
            return artist.get_marker() == key.get_marker()
        return _has_marker(key) or artist.get_linestyle() == key.get_linestyle()
    return True


def _has_marker(line: Line2D) -> bool:
    return line.get_marker() not in ("None", "none", "")


def _label(artist: Any) -> str:
    """Matplotlib leaves a label such as `_Median` out of the legend, and its own are in lower
    case."""
    label = str(artist.get_label() or "")
    if label.startswith("_"):
        return label[1:] if label[1:2].isupper() else ""
    return _plain(label)


def _categories(panel: Axes, which: str) -> dict[float, str]:
    """The name at each tick, if the axis has names in place of numbers."""
    axis = getattr(panel, f"{which}axis")
    if not isinstance(axis.get_major_locator(), FixedLocator) and axis.get_units() is None:
        return {}
    places = axis.get_majorticklocs()
    names = list(map(str, axis.get_major_formatter().format_ticks(places)))
    numbers = pd.to_numeric([n.split("\n")[0].replace("−", "-") for n in names], errors="coerce")
    if axis.get_scale() != "linear" or np.allclose(numbers, places):
        return {}
    return dict(zip(places, map(_plain, names), strict=True))


def _name_places(marks: Marks, categories: dict[str, dict[float, str]]) -> None:
    for axis, names in categories.items():
        ends = [f"{axis}_low", f"{axis}_high"]
        if names and ends[0] in marks:
            marks[axis] = (marks.pop(ends[0]) + marks.pop(ends[1])) / 2
        if names and axis in marks:
            marks[axis] = _named(marks[axis], names)
        elif marks["kind"] == "text" and any(categories.values()):
            marks.pop(axis, None)  # where a number stands along its bar is no value


def _named(places: Any, names: dict[float, str]) -> np.ndarray:
    """Jitter and dodging move a mark by less than half the way to the next name."""
    gaps = np.abs(np.subtract.outer(np.atleast_1d(places), list(names)))
    nearest = np.array(list(names.values()), object)[gaps.argmin(axis=1)]
    return np.where(gaps.min(axis=1) <= 0.5, nearest, places)


def _axis_label(panel: Axes, which: str) -> str:
    """A label that several panels share may stand on only one: first in the same row or column."""
    span = "colspan" if which == "x" else "rowspan"
    shared = getattr(panel, f"get_shared_{which}_axes")().get_siblings(panel)
    in_line = [
        other
        for other in panel.figure.axes
        if other.get_gridspec() is panel.get_gridspec()
        and getattr(other.get_subplotspec(), span) == getattr(panel.get_subplotspec(), span)
        and (other in shared or not len(getattr(panel, f"get_{which}ticks")()))
    ]
    others = [other for other in panel.figure.axes if other in shared]
    labels = [getattr(each, f"get_{which}label")() for each in (panel, *in_line, *others)]
    labels.append(getattr(panel.figure, f"get_sup{which}label")())
    return _plain(next(filter(None, labels), ""))


def _where(kept: Any, marks: Marks) -> Marks:
    return {name: np.asarray(column)[kept] for name, column in marks.items()}


def _plain(text: str) -> str:
    return " ".join(text.split())
