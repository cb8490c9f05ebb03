"""Other people's tables, as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import islice, product
from pathlib import Path

import charset_normalizer
import pandas as pd

from humansearch.errors import StudyError

MOST_BYTES, MOST_ROWS = 2**30, 20_000_000
SEPARATORS = ",;\t| "
# The header may follow a title, or notes, of up to so many lines.
HEADER_WITHIN = 100


def plain_name(heading: str) -> str:
    return re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")


def read_columns(
    path: Path,
    columns: Sequence[str],
    optional: Collection[str] = (),
    advice: str = "",
    content: str | None = None,
) -> pd.DataFrame:
    """The named columns of every row that is not empty, indexed by the row's number in the file.

    Names are as `plain_name` spells them. `advice` ends the message about a missing column.
    With `content`, no file is read, and `path` only names it.
    """
    text = io.StringIO(content or _text(path), newline=None)
    skipped, separator, header = _header(path, list(islice(text, HEADER_WITHIN)), columns, advice)
    wanted = [name for name in dict.fromkeys([*columns, *optional]) if name in header]
    if twice := [name for name in wanted if header.count(name) > 1]:
        raise StudyError(f"{path} has two columns named {twice[0]}. Rename or remove one.")
    text.seek(0)
    for _ in range(skipped):
        next(text)
    try:
        # The spare column catches a row that a stray separator has shifted.
        table = pd.read_csv(
            text,
            sep=separator,
            names=range(len(header) + 1),
            dtype="category",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except ValueError as error:
        reason = re.sub(
            r"(?<=line )\d+|(?<=row )\d+", lambda n: str(int(n[0]) + skipped), str(error)
        )
        raise StudyError(
            f"{path} is cut off, or has a stray separator or quote ({reason.strip()})."
        ) from None
    table.index = pd.RangeIndex(skipped + 1, skipped + 1 + len(table))
    if (shifted := table[len(header)].map(str.strip) != "").any():
        raise StudyError(
            f"{path}, row {shifted.idxmax()} has more cells than the header. Put quotes around a "
            f"value that holds {separator!r}, or save the file with another separator."
        )
    cells = pd.DataFrame({n: table[header.index(n)].map(str.strip).astype(str) for n in wanted})
    # Joined files repeat their header.
    is_header = table[header.index(columns[0])].map(plain_name) == columns[0]
    is_header &= table[header.index(columns[-1])].map(plain_name) == columns[-1]
    cells = cells[(cells != "").any(axis="columns") & ~is_header]
    if cells.empty:
        raise StudyError(f"{path} holds no trials.")
    return cells


def _text(path: Path) -> str:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise StudyError(f"{path} is over the limit of 1 GiB. Remove its unused columns.")
        content = path.read_bytes()
    except OSError as error:
        raise StudyError(f"{path} cannot be read ({error.strerror}). Check the path.") from None
    if content.count(b"\n") > MOST_ROWS:
        raise StudyError(
            f"{path} is over the limit of {MOST_ROWS:,} rows. Split it by participant."
        )
    encodings = ["utf_8", "utf_16", "cp1252"]
    text = charset_normalizer.from_bytes(content, threshold=1, cp_isolation=encodings).best()
    if text is None or "\0" in str(text):
        raise StudyError(f"{path} is not a text table. Save it as CSV.")
    if not str(text).strip():
        raise StudyError(f"{path} is empty, or cut off: it holds no trials.")
    # An accent can be typed in two ways, which must not make two people or conditions.
    return unicodedata.normalize("NFC", str(text))


def _header(
    path: Path, lines: Sequence[str], columns: Sequence[str], advice: str
) -> tuple[int, str, list[str]]:
    """The lines before the header, its separator, and its names."""
    readings = [
        (number, separator, [*map(plain_name, _cells(line, separator))])
        for (number, line), separator in product(enumerate(lines), SEPARATORS)
    ]
    # A title may use the columns' names too, but as words and not as cells.
    readings.sort(
        key=lambda each: (-len({*columns} & {*each[2]}), each[1] == " ", len(each[2]) < 3)
    )
    found = readings[0][2]
    if missing := [name for name in columns if name not in found]:
        raise StudyError(
            f"{path} is cut off, or lacks the column {', '.join(missing)}. "
            f"Row {readings[0][0] + 1} looks most like its header, and has: "
            f"{', '.join(found)[:300]}. {advice}".strip()
        )
    return readings[0]


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:50_000]], delimiter=separator, skipinitialspace=True), [])
