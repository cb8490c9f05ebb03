"""The sheets of a workbook. A cell in error keeps its error as text, as it would in a CSV."""

import re
import warnings
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from humansearch.errors import StudyError
from humansearch.io.sheets import HEADER_WITHIN, Columns, Row, Sheet, sheet_of

# Unpacked. That is about three million cells, each of which is an object in memory.
MOST_MEBIBYTES = 100
NO_STORED_VALUE = "#FORMULA (with no stored value)"


class Page(NamedTuple):
    """Rows and columns count from 0. Empty cells may be left out."""

    name: str
    visible: bool
    values: dict[tuple[int, int], Any]
    merged: Iterable[tuple[int, int, int, int]] = ()  # rows from and up to, then columns


def from_workbook(path: Path, columns: Columns) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and other parts that we skip
            _refuse_large(path)
            pages = list(READERS[path.suffix.lower()](path))
    except (OSError, StudyError):
        raise
    except Exception as error:  # the libraries raise every kind for a damaged file
        raise StudyError(f"{path} cannot be read as a workbook ({error}). Save it again.") from None
    sheets = []
    for page in pages:
        place, rows = f"{path}, sheet {page.name}", _rows(page, columns)
        first, header = min(
            islice(rows.items(), HEADER_WITHIN),
            key=lambda each: (len(columns.lacking(each[1])), len(each[1]) < 3),
            default=(1, []),
        )
        body = {number: row for number, row in rows.items() if number > first}
        if not page.visible:
            sheet = Sheet(place, skipped=Counter({"on a hidden sheet": len(body)}))
        elif columns.lacking(header):
            sheet = Sheet.without_header(place, first, header, columns, len(body))
        else:
            # A column needs no heading here, as no cell can have moved.
            header = header + [""] * (max(map(len, rows.values())) - len(header))
            sheet = sheet_of(place, header, body.items(), columns)
            sheet.short, sheet.skipped["empty"] = {}, max(rows) - first - len(body)
        sheet.name = page.name
        sheets.append(sheet)
    return sheets


def _rows(page: Page, columns: Columns) -> dict[int, Row]:
    """Those that hold anything, by their number. A merged cell's value holds for all its rows."""
    cells = page.values.items()
    texts = {at: text for at, value in cells if (text := columns.as_text(value)).strip()}
    used_rows = {row for row, _ in texts}
    for top, bottom, left, _ in page.merged:
        if (top, left) in texts:
            texts |= {(n, left): texts[top, left] for n in range(top, bottom) if n in used_rows}
    # Empty columns are closed up, so that one far cell does not widen every row.
    places = {column: n for n, column in enumerate(sorted({column for _, column in texts}))}
    rows: dict[int, Row] = defaultdict(list)
    for (row, column), text in sorted(texts.items()):
        rows[row + 1] += [*[""] * (places[column] - len(rows[row + 1])), text]
    return rows


def _refuse_large(path: Path) -> None:
    size = path.stat().st_size * 2  # the oldest format takes half the room for a cell
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as parts:
            size = sum(each.file_size for each in parts.infolist() if each.filename.endswith("xml"))
    if size > MOST_MEBIBYTES * 2**20:
        raise StudyError(
            f"{path} is over a workbook's limit of {MOST_MEBIBYTES} MiB, unpacked. Save it as CSV."
        )


def _xlsx(path: Path) -> Iterator[Page]:
    import openpyxl

    # It gives a formula or its stored value, never both. Few books need the second reading.
    stored = cache(lambda: openpyxl.load_workbook(path, data_only=True, keep_links=False))
    for sheet in openpyxl.load_workbook(path, keep_links=False).worksheets:
        values = {}
        # Its public iterators would make every empty cell up to the furthest one.
        for (row, column), cell in sheet._cells.items():
            value = cell.value
            if cell.data_type == "f":
                result = stored()[sheet.title].cell(row, column)
                never_run = result.value is None and result.data_type == "n"
                value = NO_STORED_VALUE if never_run else result.value
            values[row - 1, column - 1] = value
        merged = [
            (each.min_row - 1, each.max_row, each.min_col - 1, each.max_col)
            for each in sheet.merged_cells.ranges
        ]
        yield Page(sheet.title, sheet.sheet_state == "visible", values, merged)


def _xls(path: Path) -> Iterator[Page]:
    import xlrd

    kinds = {xlrd.XL_CELL_ERROR: xlrd.error_text_from_code.get, xlrd.XL_CELL_BOOLEAN: bool}
    for sheet in xlrd.open_workbook(path, formatting_info=True, ragged_rows=True).sheets():
        values = {
            (row, column): kinds[cell.ctype](cell.value) if cell.ctype in kinds else cell.value
            for row, cells in enumerate(sheet.get_rows())
            for column, cell in enumerate(cells)
        }
        yield Page(sheet.name, not sheet.visibility, values, sheet.merged_cells)


def _ods(path: Path) -> Iterator[Page]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with zipfile.ZipFile(path) as parts:
        content = parts.read("content.xml")
    # Its reader would give these as empty cells.
    if re.search(rb'value-type="error"|number-rows-spanned="(?!1")', content):
        raise StudyError(f"{path} has cells that are merged or in error. Save it as .xlsx.")
    with CalamineWorkbook.from_path(path) as book:
        for each in book.sheets_metadata:
            rows = book.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
            values = {
                (row, column): value
                for row, cells in enumerate(rows)
                for column, value in enumerate(cells)
                if value != ""
            }
            yield Page(each.name, each.visible == SheetVisibleEnum.Visible, values)


READERS = {".xlsx": _xlsx, ".xlsm": _xlsx, ".xls": _xls, ".ods": _ods}
