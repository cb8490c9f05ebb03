"""A picture as SVG. Its text stays text, so that a browser can search it."""

import textwrap
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from humansearch.study.dag.layout import Layout, lay_out
from humansearch.study.dag.picture import Box, Picture

# In pixels. A page shows it at about this width, so the sizes of text are those that are read.
WIDTH, MARGIN, PADDING = 900, 8, 8
NARROW, WIDE = 196, 616
LINE, BETWEEN_ROWS = 16, 50
# The mean width of a letter, on the generous side, since the reader's font is not known.
LETTER = {"title": 11.0, "heading": 7.8, "about": 6.4, "aside": 6.4, "takes": 6.4}
STYLE = """
text { font: 12px Helvetica, Arial, "Liberation Sans", sans-serif; fill: #1b1b1b; }
.title { font-size: 18px; font-weight: bold; }
.heading { font-size: 13.5px; font-weight: bold; }
.aside { fill: #555; }
.takes { fill: #8a3b00; }
.box { fill: #eaf3f9; stroke: #0072b2; }
.on-request { fill: #fff; stroke: #666; stroke-dasharray: 5 3; }
.arrow { fill: none; stroke: #555; stroke-width: 1.3; }
"""
ARROWHEAD = (
    '<marker id="head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="7" markerHeight="7" '
    'orient="auto-start-reverse"><path d="M0 0L8 4L0 8z" fill="#555"/></marker>'
)
Line = tuple[str, str]  # its class, and its text


@dataclass(frozen=True)
class Band:
    """Where a row lies. Its boxes are all as tall, so that no arrow between rows meets one."""

    top: int
    bottom: int


def svg(picture: Picture) -> str:
    inner = WIDTH - 2 * MARGIN
    widths = {name: WIDE if box.wide else NARROW for name, box in picture.boxes.items()}
    lines = {name: _lines(box, widths[name]) for name, box in picture.boxes.items()}
    layout = lay_out(widths, picture.arrows, inner)

    shapes = _text([("title", picture.title)], 2 * MARGIN, MARGIN + 4)
    shapes += _text(_wrapped("about", picture.about, inner), 2 * MARGIN, MARGIN + 26)
    bands: dict[str, Band] = {}
    top = bottom = 64
    for row in layout.rows:
        bottom = top + 2 * PADDING + LINE * max(len(lines.get(item, [])) for item in row)
        bands |= dict.fromkeys(row, Band(top, bottom))
        top = bottom + BETWEEN_ROWS
    for name, box in picture.boxes.items():
        left, band = round(MARGIN + layout.centres[name] - widths[name] / 2), bands[name]
        shapes += [
            "<g>",
            f'<rect class="{"box" if box.by_default else "on-request"}" x="{left}" y="{band.top}" '
            f'width="{widths[name]}" height="{band.bottom - band.top}" rx="5"/>',
            *_text(lines[name], left + PADDING, band.top + PADDING),
            "</g>",
        ]
    shapes += _arrows(layout, bands, widths)
    notes = [line for note in picture.notes for line in _wrapped("aside", note, inner)]
    shapes += _text(notes, 2 * MARGIN, bottom + LINE)
    height = bottom + LINE * (len(notes) + 2)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
            f'viewBox="0 0 {WIDTH} {height}">',
            f"<title>{escape(picture.title)}</title><style>{STYLE}</style>{ARROWHEAD}",
            '<rect width="100%" height="100%" fill="#fff"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _wrapped(kind: str, text: str, width: int) -> list[Line]:
    letters = int((width - 2 * PADDING) / LETTER[kind])
    return [(kind, line) for line in textwrap.wrap(text, letters)]


def _lines(box: Box, width: int) -> list[Line]:
    texts = [("heading", box.heading), ("about", box.about), ("aside", box.aside)]
    texts += [("takes", text) for text in box.takes]
    return [line for kind, text in texts for line in _wrapped(kind, text, width)]


def _text(lines: list[Line], left: int, top: int) -> list[str]:
    return [
        f'<text class="{kind}" x="{left}" y="{top + LINE * number + 12}">{escape(text)}</text>'
        for number, (kind, text) in enumerate(lines)
    ]


def _arrows(layout: Layout, bands: dict[str, Band], widths: dict[str, int]) -> list[str]:
    links = {link for route in layout.routes.values() for link in pairwise(route)}

    def port(item: str, other: str, others: list[str]) -> int:
        """Arrows are spread along a box's edge, in the order of where they lead."""
        place = sorted(others, key=layout.centres.__getitem__).index(other)
        share = (place + 1) / (len(others) + 1) - 0.5
        return round(MARGIN + layout.centres[item] + share * widths.get(item, 0))

    paths = []
    for (tail, _), route in layout.routes.items():
        path = ""
        for upper, lower in pairwise(route):
            start = port(upper, lower, [b for a, b in links if a == upper])
            end = port(lower, upper, [a for a, b in links if b == lower])
            top, bottom = bands[upper].bottom, bands[lower].top
            middle = (top + bottom) // 2 - 3
            path += f"{'L' if path else 'M'}{start} {top}"
            path += f"C{start} {middle} {end} {middle - 4} {end} {bottom - 8}V{bottom}"
        tip = "end" if route[0] == tail else "start"
        paths.append(f'<path class="arrow" d="{path}" marker-{tip}="url(#head)"/>')
    return paths
