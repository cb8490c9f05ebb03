"""Reading and writing the study's own files."""

import re
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from humansearch.io.files import write_bytes

TEXT_COLUMNS = (
    "participant",
    "condition",
    "figure",
    "section",
    "published",
    "ours",
    "text",
    "agegroup",
    "round_name",
    "file",
    "figures",
)
# It also matches such text behind apostrophes, so that reading can undo what writing did.
FORMULA = re.compile(r"'*(?![+-](?:[\d.]+(?:e[+-]?\d+)?|inf)$)[=+@\t\r-]")


def write_table(table: pd.DataFrame, path: Path) -> None:
    """As CSV, all or nothing."""
    write_bytes(as_csv(table), path)


def as_csv(table: pd.DataFrame) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    safe = _rewritten(table, lambda text: "'" + text if FORMULA.match(text) else text)
    return safe.to_csv(index=False, lineterminator="\n").encode()


def read_table(path: Path, *text_columns: str) -> pd.DataFrame:
    """Only an empty cell is missing, so participants `007`, `7` and `NA` stay three people."""
    return _read(path, dict.fromkeys([*TEXT_COLUMNS, *text_columns], str))


def read_as_text(path: Path, rows: int | None = None) -> pd.DataFrame:
    """For splitting and joining tables, which must leave every digit as it was."""
    return _read(path, str, rows)


def _read(path: Path, types: dict | type, rows: int | None = None) -> pd.DataFrame:
    table = pd.read_csv(
        path, dtype=types, keep_default_na=False, na_values=[""], low_memory=False, nrows=rows
    )
    return _rewritten(table, lambda text: text.removeprefix("'") if FORMULA.match(text) else text)


def _rewritten(table: pd.DataFrame, rewrite: Callable[[str], str]) -> pd.DataFrame:
    changes = {}
    for name, column in table.select_dtypes(["str", "object"]).items():
        texts = (each for each in column.unique() if isinstance(each, str))
        if changed := {text: new for text in texts if (new := rewrite(text)) != text}:
            changes[name] = column.replace(changed)
    return table.assign(**changes)
