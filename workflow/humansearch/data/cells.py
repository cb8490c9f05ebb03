"""The cells of a user's table, read as numbers, flags and codes. Each error names its rows."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from humansearch.data.delimited import MOST_ROWS, Columns, read_sheets
from humansearch.data.own_files import short_names
from humansearch.errors import StudyError
from humansearch.settings.data import OwnFile, plain_name

# How R, pandas, MATLAB, SPSS, SQL, PsychoPy and spreadsheets write that there is no value.
NOTHING = (
    "",
    "na",
    "n/a",
    "#n/a",
    "<na>",
    "nan",
    "null",
    "#null!",
    "none",
    "undefined",
    ".",
    "-",
    "[]",
)
FLAGS = {
    "true": ("true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero", "vero", "waar"),
    "false": ("false", "f", "no", "n", "0", "falsch", "faux", "falso", "onwaar"),
}
PLAIN_SIGNS = {ord("−"): "-"} | {0xFF01 + n: 0x21 + n for n in range(25)}  # full-width digits too
THOUSANDS_GAP = r"(?<=\d)[\s'\u2019](?=\d{3})"
ROWS_NAMED = 5
# A row's label is its sheet's number times this, plus its own number there.
SHEET = 2**32
ADVICE = "Name yours as in --columns trial=my_trial (file.columns in a config)."


@dataclass(frozen=True)
class Cells:
    """`table` holds text under our names. `sheets` has a row for each file or sheet: its `place`
    for messages, its short `file`, the `person` whom it would name, and the rows `skipped`."""

    file: OwnFile
    table: pd.DataFrame
    sheets: pd.DataFrame

    @classmethod
    def read(
        cls,
        file: OwnFile,
        paths: Sequence[Path],
        required: Sequence[str],
        optional: Collection[str] = (),
        content: str | None = None,
    ) -> "Cells":
        """A column that `file` maps is required. An optional one is blank in files without it."""
        mapped = {plain_name(name): heading for name, heading in file.columns.items()}
        needed = {name: mapped.get(name, name) for name in [*required, *mapped]}
        taken = set(map(plain_name, mapped.values()))
        columns = Columns(needed, {n: n for n in optional if n not in {*needed, *taken}}, ADVICE)
        tables, sheets, rows = [], list[dict](), 0
        for path, short in zip(paths, short_names(paths), strict=True):
            for sheet in read_sheets(path, columns, content):
                person = sheet.name or short.removesuffix(path.suffix)
                cells = sheet.cells.set_axis(len(sheets) * SHEET + sheet.cells.index)
                sheets.append(
                    {"place": sheet.place, "file": short + f" ({sheet.name})" * bool(sheet.name)}
                    | {"person": person, "skipped": sheet.skipped, "columns": set(cells)}
                )
                tables.append(cells)
                if (rows := rows + len(cells)) > MOST_ROWS:
                    raise StudyError(f"With {path}, the rows pass the limit of {MOST_ROWS:,}.")
        found = cls(file, pd.concat(tables).fillna("").astype(str), pd.DataFrame(sheets))
        if found.table.empty:
            raise StudyError(f"{found.origin} holds no trials.")
        return found

    @property
    def origin(self) -> str:
        others = len(self.sheets) - 1
        return self.sheets["place"][0] + f" (with {others:,} more)" * bool(others)

    def of_sheet(self, values: pd.Series) -> pd.Series:
        """From a value for each sheet to one for each row."""
        return pd.Series(values.to_numpy()[self.table.index // SHEET], self.table.index)

    def rows(self, kept: pd.Series) -> "Cells":
        return replace(self, table=self.table[kept])

    def place(self, rows: pd.Index) -> str:
        """The first few, each sheet's together."""
        named = pd.Series(rows[:ROWS_NAMED] % SHEET).groupby(rows[:ROWS_NAMED] // SHEET)
        return "; ".join(
            f"{self.sheets['place'][sheet]}, row{'s' * (len(own) > 1)} {', '.join(map(str, own))}"
            for sheet, own in named
        ) + f" and {len(rows) - ROWS_NAMED:,} more" * (len(rows) > ROWS_NAMED)

    def cell(self, faulty: pd.Series, column: str) -> str:
        """Where the first of these is, and what it holds."""
        rows, heading = faulty.index[faulty], self.file.columns.get(column, column)
        value = self.table.at[rows[0], column][:40]
        return f"{self.place(rows[:1])}, column {heading}: it reads {value!r}."

    def refuse(self, faulty: pd.Series, column: str, remedy: str) -> None:
        if faulty.any():
            others = faulty.index[faulty][1:]
            also = f" The same goes for {self.place(others)}." if len(others) else ""
            also = also.replace(f"{self.origin}, ", "")
            raise StudyError(f"{self.cell(faulty, column)} {remedy}{also}")

    def holds(self, column: str, values: Collection[object]) -> pd.Series:
        """Whether each cell is one of these, in any letter case or as any spelling of a number."""
        words = [str(each).strip().casefold() for each in values]
        numbers = pd.to_numeric(pd.Series(words, dtype=str), errors="coerce").dropna()

        def test(text: pd.Series) -> pd.Series:
            # PsychoPy may write a key as ['left'].
            bare = text.str.casefold().str.replace(r"^\['(.*)'\]$", r"\1", regex=True)
            value = pd.to_numeric(bare.str.replace(",", ".").str.replace("−", "-"), errors="coerce")
            return bare.isin(words) | value.isin(numbers)

        return self._each(column, test).astype(bool)

    def empty(self, column: str) -> pd.Series:
        return self.holds(column, [*NOTHING, *self.file.missing])

    def labels(self, column: str) -> pd.Series:
        """Only a blank is missing, since `NA` can be somebody's initials."""
        self.refuse(self.table[column] == "", column, "Fill it in on every row.")
        return self.table[column]

    def numbers_or_nan(self, column: str) -> pd.Series:
        values = self._each(column, lambda text: self._parsed(column, text)).astype(float)
        return values.mask(self.holds(column, self.file.missing)) if self.file.missing else values

    def numbers(self, column: str, remedy: str = "Give a number.") -> pd.Series:
        values = self.numbers_or_nan(column)
        self.refuse(~np.isfinite(values), column, remedy)
        return values

    def whole_numbers(self, column: str) -> pd.Series:
        values = self.numbers_or_nan(column)
        self.refuse(~((values % 1 == 0) & (values.abs() < 2**53)), column, "Give a whole number.")
        return values.astype(int)

    def flags(self, column: str) -> pd.Series:
        """A blank is false."""
        true = self.holds(column, FLAGS["true"])
        false = self.holds(column, FLAGS["false"]) | self.empty(column)
        self.refuse(~(true | false), column, "Give true or false.")
        return true

    def codes(self, column: str, declared: Sequence[object]) -> pd.Series:
        """Each cell's place among the declared values, from 0; and -1 if it is none of them."""
        places = pd.Series(-1, self.table.index)
        for place, each in enumerate(declared):
            places[self.holds(column, [each])] = place
        return places

    def seen(self, column: str, most: int = 8) -> list[str]:
        """The distinct values, with numbers in their order."""
        distinct = pd.Series(self.table[column].unique()).sort_values()
        order = pd.to_numeric(distinct, errors="coerce").sort_values(kind="stable").index
        return distinct[order].head(most).tolist()

    def _each(self, column: str, convert: Callable[[pd.Series], pd.Series]) -> pd.Series:
        """Converts each distinct text once."""
        which, distinct = pd.factorize(self.table[column])
        return pd.Series(
            convert(pd.Series(distinct, dtype=str)).to_numpy()[which], self.table.index
        )

    def _parsed(self, column: str, text: pd.Series) -> pd.Series:
        text = text.str.translate(PLAIN_SIGNS).str.replace(THOUSANDS_GAP, "", regex=True)
        grouped = {m: text.str.fullmatch(rf"[+-]?[1-9]\d{{0,2}}(\{m}\d{{3}})+") for m in ",."}
        # A mark is surely decimal if it is the last one, and does not part groups of three.
        sure = {
            m: text.str.fullmatch(rf"[+-]?[\d.,]*\{m}\d+([eE][+-]?\d+)?") & ~grouped[m]
            for m in ",."
        }
        decimal = self.file.decimal or ("," if sure[","].any() else ".")
        other = ",."[decimal == ","]
        doubtful = sure[other] | (
            grouped[other] & (not self.file.decimal) & (not sure[decimal].any())
        )
        self.refuse(
            self.table[column].isin(pd.unique(self.table[column])[doubtful.to_numpy()]),
            column,
            f"It is unclear whether {other!r} marks decimals or thousands here. Use one mark "
            "throughout, and name it with --decimal (file.decimal in a config).",
        )
        plain = text.str.replace(other, "", regex=False).str.replace(",", ".", regex=False)
        return pd.to_numeric(plain, errors="coerce").astype(float)
