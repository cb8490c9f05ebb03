"""A table in a text file, whose cells are parted by commas or by another mark."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product

from humansearch.errors import StudyError
from humansearch.io.sheets import HEADER_WITHIN, Columns, Row, Sheet, sheet_of
from humansearch.settings.tasks import CHOICE_COLUMNS

SEPARATORS = ",;\t| "
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
# No such column can have another value on every row.
REPEATING = ("participant", "round", "condition", *CHOICE_COLUMNS)


def from_text(place: str, text: str, columns: Columns) -> Sheet:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # a log may hold a whole picture
    lines = (found[0].rstrip("\r\n") + "\n" for found in LINE.finditer(text))
    head = list(islice(lines, HEADER_WITHIN)) or [""]
    # A title may use the columns' names too, but as words and not as cells.
    first, separator, header = min(
        (
            (number, mark, _cells(line[:50_000], mark))
            for (number, line), mark in product(enumerate(head), SEPARATORS)
        ),
        key=lambda each: (len(columns.lacking(each[2])), each[1] == " ", len(each[2]) < 3),
    )
    body: Iterator[str] = chain(head[first + 1 :], lines)
    if columns.lacking(header):
        return Sheet.without_header(place, first + 1, header, columns, sum(1 for _ in body))
    if _has_row_names(place, header, head[first + 1 :], separator, columns):
        header = ["", *header]
    if separator == " ":  # or a space at its end would make up for a cell that a row lacks
        header = [*header[:-1], *filter(None, header[-1:])]
        body = (f"{line.rstrip()}\n" for line in body)
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True)
    key = next(iter(columns.places(place, header).values()))

    def rows() -> Iterator[tuple[int, Row]]:
        read = 0
        for number, row in enumerate(reader, first + 2):
            if reader.line_num > read + 1 or (row and "\n" in row[-1]):
                _refuse_swallowed(f"{place}, row {number}", row, separator, len(header), key)
            read = reader.line_num
            yield number, row

    sheet = sheet_of(place, header, rows(), columns)
    if separator != " ":  # some programs leave out empty cells at the end, but never just once
        widths = Counter(sheet.short.values())
        sheet.short = {row: width for row, width in sheet.short.items() if widths[width] == 1}
    return sheet


def _cells(line: str, separator: str) -> Row:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _refuse_swallowed(place: str, row: Row, separator: str, width: int, key: int) -> None:
    """A lone quote takes in the lines after it, which then look like rows."""
    for cell in row:
        first, *later = (line.split(separator) for line in cell.split("\n"))
        whole = any(len(each) == width and each[key].strip().isdigit() for each in later)
        if later and (whole or len(first) + len(later[0]) == width + 1):
            raise StudyError(
                f'{place} has a quote (") that is not closed on its line, and hides the rows '
                "after it. Remove it, or save the file again from a spreadsheet."
            )


def _has_row_names(
    place: str, header: Row, lines: Sequence[str], separator: str, columns: Columns
) -> bool:
    """R's write.table starts every row with a name of its own, which has no heading. A last column
    without a heading can look the same."""
    lines = [line for line in lines if line.strip()]
    rows = [_cells(line, separator) for line in lines]
    if not (
        all(len(row) == len(header) + 1 for row in rows)
        and any(row[-1].strip() for row in rows)
        and len({row[0] for row in rows}) == len(rows) > 1
    ):
        return False
    # R quotes a row's name even if it is a number, and quotes no other number.
    quoted = re.match(r'"\d+"', lines[0]) and lines[0].count('"') < 2 * len(rows[0])
    places = columns.places(place, header)
    if quoted or any(places.get(name) == 0 for name in REPEATING):
        return True
    raise StudyError(
        f"{place}: every row has one more cell than the header. Either the first column holds R's "
        "row names, or the last column has no heading. Add a heading for it, at the start of the "
        "header or at its end."
    )
