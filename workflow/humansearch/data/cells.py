"""The cells of a user's table, read as numbers, flags and codes. Each error names its rows."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from humansearch.data.delimited import plain_name, read_columns
from humansearch.errors import StudyError
from humansearch.settings.data import OwnFile

# How R, pandas, MATLAB, SPSS, SQL and spreadsheets write that there is no value.
NOTHING = ("", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", ".", "-")
FLAGS = {"true": ("true", "t", "yes", "y", "1"), "false": ("false", "f", "no", "n", "0", "")}
THOUSANDS_GAP = r"(?<=\d)[\s'\u2019](?=\d{3})"
ROWS_NAMED = 5


@dataclass(frozen=True)
class Cells:
    """`table` holds text under our names, by row of the file. `headings` holds the file's names."""

    path: Path
    table: pd.DataFrame
    headings: Mapping[str, str]
    decimal: str | None = None

    @classmethod
    def read(
        cls,
        file: OwnFile,
        path: str,
        required: Sequence[str],
        optional: Collection[str] = (),
        content: str | None = None,
    ) -> "Cells":
        """A column that `file` maps is required."""
        mapped = file.columns
        names = {name: plain_name(mapped.get(name, name)) for name in [*required, *optional]}
        needed = [names[name] for name in names if name in required or name in mapped]
        advice = "Name yours as in --columns participant=subject (file.columns in a config)."
        found = read_columns(Path(path), needed, names.values(), advice, content)
        table = pd.DataFrame({ours: found[own] for ours, own in names.items() if own in found})
        return cls(Path(path), table, names, file.decimal)

    def rows(self, kept: pd.Series) -> "Cells":
        return Cells(self.path, self.table[kept], self.headings, self.decimal)

    def refuse(self, faulty: pd.Series, column: str, remedy: str) -> None:
        if faulty.any():
            first, value = faulty.idxmax(), self.table.at[faulty.idxmax(), column][:40]
            others = faulty.index[faulty][1:]
            also = f" The same goes for {listed_rows(others)}." if len(others) else ""
            raise StudyError(
                f"{self.path}, row {first}, column {self.headings[column]}: it reads {value!r}. "
                f"{remedy}{also}"
            )

    def empty(self, column: str) -> pd.Series:
        return self._each(column, lambda text: text.str.casefold().isin(NOTHING))

    def labels(self, column: str) -> pd.Series:
        """Only a blank is missing, since `NA` can be somebody's initials."""
        self.refuse(self.table[column] == "", column, "Fill it in on every row.")
        return self.table[column]

    def numbers_or_nan(self, column: str) -> pd.Series:
        return self._each(column, lambda text: self._parsed(column, text))

    def numbers(self, column: str, remedy: str = "Give a number.") -> pd.Series:
        values = self.numbers_or_nan(column)
        self.refuse(~np.isfinite(values), column, remedy)
        return values

    def whole_numbers(self, column: str) -> pd.Series:
        values = self.numbers_or_nan(column)
        self.refuse(~((values % 1 == 0) & (values.abs() < 2**53)), column, "Give a whole number.")
        return values.astype(int)

    def flags(self, column: str) -> pd.Series:
        words = self._each(
            column, lambda text: text.str.casefold().str.replace(r"[.,]0+$", "", regex=True)
        )
        self.refuse(~words.isin([*FLAGS["true"], *FLAGS["false"]]), column, "Give true or false.")
        return words.isin(FLAGS["true"])

    def codes(self, column: str, declared: Sequence[object], option: str) -> pd.Series:
        """0 for the first declared value, and 1 for the second."""
        words, numbers = self.table[column].str.casefold(), self.numbers_or_nan(column)
        first, second = (
            (words == str(each).casefold()) | (numbers == pd.to_numeric(each, errors="coerce"))
            for each in declared
        )
        seen = ", ".join(map(repr, sorted(self.table[column].unique())[:8]))
        self.refuse(
            ~(first | second),
            column,
            f"The values declared are {declared[0]} and {declared[1]}, and those seen are {seen}. "
            f"Correct the file, or declare yours with --{option} (file.{option} in a config).",
        )
        return second.astype(int)

    def _each(self, column: str, convert: Callable[[pd.Series], pd.Series]) -> pd.Series:
        """Converts each distinct text once."""
        which, distinct = pd.factorize(self.table[column])
        return pd.Series(
            convert(pd.Series(distinct, dtype=str)).to_numpy()[which], self.table.index
        )

    def _parsed(self, column: str, text: pd.Series) -> pd.Series:
        text = text.str.replace("−", "-").str.replace(THOUSANDS_GAP, "", regex=True)
        grouped = {m: text.str.fullmatch(rf"[+-]?[1-9]\d{{0,2}}(\{m}\d{{3}})+") for m in ",."}
        # A mark is surely decimal if it is the last one, and does not part groups of three.
        sure = {
            m: text.str.fullmatch(rf"[+-]?[\d.,]*\{m}\d+([eE][+-]?\d+)?") & ~grouped[m]
            for m in ",."
        }
        decimal = self.decimal or ("," if sure[","].any() else ".")
        other = ",."[decimal == ","]
        doubtful = sure[other] | (grouped[other] & (not self.decimal) & (not sure[decimal].any()))
        self.refuse(
            self.table[column].isin(pd.unique(self.table[column])[doubtful.to_numpy()]),
            column,
            f"It is unclear whether {other!r} marks decimals or thousands here. Use one mark "
            "throughout, and name it with --decimal (file.decimal in a config).",
        )
        plain = text.str.replace(other, "", regex=False).str.replace(",", ".", regex=False)
        return pd.to_numeric(plain, errors="coerce").astype(float)


def listed_rows(rows: Sequence[int] | pd.Index) -> str:
    more = f" and {len(rows) - ROWS_NAMED:,} more" if len(rows) > ROWS_NAMED else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:ROWS_NAMED]))}{more}"
