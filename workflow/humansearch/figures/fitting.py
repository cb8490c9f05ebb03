"""Making a figure's words fit a width that the config sets."""

import textwrap
from collections.abc import Iterator
from itertools import combinations
from math import inf

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

# Each wrapping moves the panels, and so changes the room for the others.
PASSES = 3
LETTER_POINTS = 12  # kept free for the next panel's letter


def wrap_labels(figure: Figure) -> None:
    """Wraps each title and label that is longer than its panel. The figure grows by the lines that
    this adds, so that the panels keep their height."""
    engine = figure.get_layout_engine()
    originals: dict[Text, str] = {}
    heights = []
    for _ in range(PASSES if engine and figure.axes else 0):
        engine.execute(figure)  # type: ignore[union-attr]
        heights.append(_panels_height(figure))
        figure.set_figheight(figure.get_figheight() + heights[0] - heights[-1])
        wrapped = [
            wrap(text, originals.setdefault(text, text.get_text()), room)
            for text, room in _labels(figure)
        ]
        if not any(wrapped):
            break


def wrap(text: Text, words: str, room: float) -> bool:
    """Sets the `words` in lines no longer than `room` pixels. Returns whether the text changed."""
    before = text.get_text()
    lines = words.replace("(n = ", "(n\xa0=\xa0").split("\n")
    text.set_text(words)
    for letters in range(max(map(len, lines)) - 1, 7, -1):
        box = text.get_window_extent()
        if (box.height if text.get_rotation() == 90 else box.width) <= room:
            break
        text.set_text("\n".join(_evenly(line, letters) for line in lines))
    return text.get_text() != before


def _evenly(line: str, letters: int) -> str:
    """Breaks it into parts of at most so many letters, with no word left alone needlessly."""
    ways = [textwrap.wrap(line, most, break_long_words=False) for most in range(1, letters + 1)]
    fewest = [way for way in ways if len(way) == len(ways[-1])]
    # What is in brackets is best on a line of its own.
    return "\n".join(max(fewest, key=lambda way: way[-1][:1] == "(")) if line.strip() else line


def _labels(figure: Figure) -> Iterator[tuple[Text, float]]:
    page, gap = figure.bbox, LETTER_POINTS * figure.dpi / 72
    for panel in _shown(figure):
        box = panel.bbox
        level = [other.bbox for other in _shown(figure) if _level(other.bbox, box)]
        after = min((other.x0 - box.x1 - gap for other in level if other.x0 > box.x0), default=inf)
        before = min((box.x0 - other.x1 - gap for other in level if other.x0 < box.x0), default=inf)
        for title in _titles(panel):
            yield title, box.width + min(after, page.x1 - box.x1 - gap / 4)
        # A label is centred, and a neighbour's may take half the gap.
        spare = min(after, before, 2 * (page.x1 - box.x1), 2 * (box.x0 - page.x0))
        yield panel.xaxis.label, box.width + max(spare, 0)
        # With no ticks beside it, a label would run into the panel's letter.
        yield panel.yaxis.label, box.height + (2 * gap if len(panel.get_yticks()) else 0)
    for part in (figure, *figure.subfigs):
        for text in part.texts:
            yield text, 0.97 * (page.height if text.get_rotation() == 90 else page.width)


def overlapping(figure: Figure) -> list[tuple[str, str]]:
    """The pairs of titles, labels and notes that cover each other, once the figure is laid out."""
    texts = [text for part in (figure, *figure.subfigs) for text in part.texts]
    for panel in _shown(figure):
        texts += [*_titles(panel), *panel.texts]
        for axis in (panel.xaxis, panel.yaxis):
            low, high = sorted(axis.get_view_interval())
            ticks = [tick for tick in axis.get_major_ticks() if low <= tick.get_loc() <= high]
            texts += [axis.label, *(side for tick in ticks for side in (tick.label1, tick.label2))]
    # A line's box is taller than most of its letters.
    boxes = [
        (text.get_text(), text.get_window_extent().padded(-0.3 * figure.dpi / 72, -figure.dpi / 72))
        for text in texts
        if text.get_visible() and text.get_text()
    ]
    return [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.fully_overlaps(other)]


def _level(one: Bbox, other: Bbox) -> bool:
    return one.y0 < other.y1 and other.y0 < one.y1


def _shown(figure: Figure) -> list[Axes]:
    return [panel for panel in figure.axes if panel.get_visible() and panel.axison]


def _titles(panel: Axes) -> list[Text]:
    """Matplotlib has no public name for the title on the left."""
    texts = [child for child in panel.get_children() if isinstance(child, Text)]
    return [text for text in texts if text not in panel.texts and text.get_text()]


def _panels_height(figure: Figure) -> float:
    """In inches, of all that panels cover from top to bottom."""
    spans = {(round(p.bbox.y0), round(p.bbox.y1)) for p in _shown(figure)}
    return len({row for low, high in spans for row in range(low, high)}) / figure.dpi
