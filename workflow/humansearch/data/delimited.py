"""Other people's tables, as text: a delimited file, or each sheet of a workbook."""

import csv
import io
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, product
from pathlib import Path
from typing import NamedTuple

import charset_normalizer
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from humansearch.errors import StudyError
from humansearch.settings.data import plain_name

MOST_BYTES, MOST_ROWS = 2**30, 20_000_000
SEPARATORS = ",;\t| "
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
# The header may follow a title, or notes, of up to so many lines.
HEADER_WITHIN = 100
Row = list[str]


class Sheet(NamedTuple):
    place: str  # for messages
    name: str  # empty, unless its workbook has several tables
    cells: pd.DataFrame  # indexed by the row's number, as a spreadsheet shows it
    skipped: Counter[str]  # rows, by the reason


@dataclass(frozen=True)
class Columns:
    """The headings that are wanted, each under a name of ours. The first is required, and mostly
    holds whole numbers. `advice` ends the message about a missing one."""

    required: Mapping[str, str]
    optional: Mapping[str, str]
    advice: str = ""

    def lacking(self, header: Row) -> list[str]:
        found = set(map(plain_name, header))
        return [each for each in self.required.values() if plain_name(each) not in found]

    def places(self, place: str, header: Row) -> dict[str, int]:
        """Case and punctuation count only where two headings differ by nothing else."""
        places = {}
        for name, heading in {**self.required, **self.optional}.items():
            alike = [n for n, each in enumerate(header) if plain_name(each) == plain_name(heading)]
            found = [n for n in alike if header[n].strip() == heading] or alike
            if len(found) > 1:
                raise StudyError(f"{place} has two columns named {heading}. Rename or remove one.")
            if found:
                places[name] = found[0]
        return places


def read_columns(path: Path, names: Sequence[str]) -> pd.DataFrame:
    return read_sheets(path, Columns({name: name for name in names}, {}))[0].cells


def read_sheets(path: Path, columns: Columns, content: str | None = None) -> list[Sheet]:
    """With `content`, no file is read, and `path` only names it."""
    try:
        if content is None and path.stat().st_size > MOST_BYTES:
            raise StudyError(f"{path} is over the limit of 1 GiB. Remove its unused columns.")
        if content is None and path.suffix.lower() in WORKBOOKS:
            return _from_workbook(path, columns)
        return [_from_text(str(path), text_of(path) if content is None else content, columns)]
    except OSError as error:
        raise StudyError(
            f"{path} cannot be read ({error.strerror or error}). Check the path."
        ) from None
    except CalamineError as error:
        raise StudyError(f"{path} cannot be read as a workbook ({error}). Save it again.") from None


def text_of(path: Path) -> str:
    content, encodings = path.read_bytes(), ["utf_8", "utf_16", "cp1252"]
    text = charset_normalizer.from_bytes(content, threshold=1, cp_isolation=encodings).best()
    if text is None or "\0" in str(text):
        raise StudyError(f"{path} is not a text table. Save it as CSV.")
    if not str(text).strip():
        raise StudyError(f"{path} is empty, or cut off: it holds no trials.")
    if str(text).count("\n") > MOST_ROWS:
        raise StudyError(f"{path} is over the limit of {MOST_ROWS:,} rows. Split it by person.")
    # Joined files keep their byte-order marks, and DOS ends a file with a control character.
    return str(text).replace("\ufeff", "").rstrip("\x1a")


def _from_text(place: str, text: str, columns: Columns) -> Sheet:
    csv.field_size_limit(MOST_BYTES)  # a log may hold a whole picture in a cell
    lines = io.StringIO(text, newline=None)
    head = list(islice(lines, HEADER_WITHIN))
    readings = [
        (number, mark, next(csv.reader([line[:50_000]], delimiter=mark, skipinitialspace=True), []))
        for (number, line), mark in product(enumerate(head), SEPARATORS)
    ]
    first, separator, header = _likeliest(place, readings, columns)
    reader = csv.reader(chain(head[first + 1 :], lines), delimiter=separator, skipinitialspace=True)
    key = columns.places(place, header)[next(iter(columns.required))]

    def rows() -> Iterator[Row]:
        read = 0
        for number, row in enumerate(reader, first + 2):
            if reader.line_num > read + 1 or (row and "\n" in row[-1]):
                _refuse_swallowed(f"{place}, row {number}", row, separator, len(header), key)
            read = reader.line_num
            yield row

    return _sheet(place, header, rows(), first + 2, columns)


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


def _from_workbook(path: Path, columns: Columns) -> list[Sheet]:
    """A sheet without the columns, such as one of notes, is skipped and counted."""
    sheets, faults = [], []
    with CalamineWorkbook.from_path(path) as book:
        for name in book.sheet_names:
            place, sheet = f"{path}, sheet {name}", book.get_sheet_by_name(name)
            rows = [[*map(_as_text, row)] for row in sheet.to_python(skip_empty_area=False)]
            readings = [(n, "", row) for n, row in enumerate(rows[:HEADER_WITHIN] or [[]])]
            try:
                first, _, header = _likeliest(place, readings, columns)
            except StudyError as error:
                faults.append(error)
                skipped = Counter({"on a sheet without the columns of trials": len(rows)})
                sheets.append(Sheet(place, name, pd.DataFrame(), skipped))
            else:
                found = _sheet(place, header, rows[first + 1 :], first + 2, columns)
                sheets.append(found._replace(name=name))
    if len(faults) == len(sheets):
        raise faults[0]
    alone = len(sheets) - len(faults) == 1
    return [sheet._replace(name="") if alone else sheet for sheet in sheets]


def _as_text(value: object) -> str:
    """A workbook keeps every number as a float, and participant 7 is not 7.0."""
    if not isinstance(value, float):
        return str(value)
    # The exponent keeps 1.234 from being taken for a thousand and more.
    return str(int(value)) if value.is_integer() else repr(value) + "e0" * ("e" not in repr(value))


def _likeliest(
    place: str, readings: Sequence[tuple[int, str, Row]], columns: Columns
) -> tuple[int, str, Row]:
    """Of the lines' readings, each with its number and separator, the one most like a header."""
    # A title may use the columns' names too, but as words and not as cells.
    best = min(
        readings, key=lambda each: (len(columns.lacking(each[2])), each[1] == " ", len(each[2]) < 3)
    )
    if missing := columns.lacking(best[2]):
        raise StudyError(
            f"{place} is cut off, or lacks the column {', '.join(missing)}. "
            f"Row {best[0] + 1} looks most like its header, and has: "
            f"{', '.join(best[2])[:300]}. {columns.advice}".strip()
        )
    return best


def _sheet(place: str, header: Row, body: Iterable[Row], first: int, columns: Columns) -> Sheet:
    rows = iter(body)
    head = list(islice(rows, HEADER_WITHIN))
    row_names = [""] * _has_row_names(header, head)
    parts: list[tuple[list[str], dict[int, tuple[str, ...]]]] = []
    skipped: Counter[str] = Counter()

    def start(header: Row) -> tuple[int, list[int]]:
        places = columns.places(place, row_names + header)
        parts.append((list(places), {}))
        return len(row_names + header), list(places.values())

    width, wanted = start(header)
    for number, row in enumerate(chain(head, rows), first):
        if len(row) != width or not row[wanted[0]].isdigit():
            if not "".join(row).strip():
                skipped["empty"] += 1
                continue
            if not columns.lacking(row):  # files were joined, perhaps with another order
                skipped["a repeated header"] += 1
                width, wanted = start(row)
                continue
            if "".join(row[width:]).strip():
                raise StudyError(
                    f"{place}, row {number} has more cells than the header. Put quotes around a "
                    "value that holds the separator, or save the file with another separator."
                )
            row = row + [""] * (width - len(row))
        parts[-1][1][number] = tuple([sys.intern(row[each]) for each in wanted])
    tables = [pd.DataFrame(list(own.values()), list(own), names, str) for names, own in parts]
    cells = pd.concat(tables).fillna("").astype("category")
    # An accent can be typed in two ways, which must not make two people or conditions.
    cells = cells.apply(lambda own: own.map(lambda t: unicodedata.normalize("NFC", t.strip())))
    return Sheet(place, "", cells.astype(str), skipped)


def _has_row_names(header: Row, rows: Sequence[Row]) -> bool:
    """R's write.table starts every row with a name of its own, which has no heading."""
    rows = [row for row in rows if row]
    return (
        all(len(row) == len(header) + 1 for row in rows)
        and any(row[-1].strip() for row in rows)
        and len({row[0] for row in rows}) == len(rows) > 1
    )
