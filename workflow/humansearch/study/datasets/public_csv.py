"""A public CSV file, as it was published or as a spreadsheet saved it again.

Its values are checked against a pinned digest, so this need catch no subtle fault. It is apart
from the reader of labs' files, since an edit here refits the whole study.
"""

import codecs
import csv
import io
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from humansearch.errors import StudyError

SEPARATORS = ",;\t"


def read_columns(path: Path, names: Sequence[str]) -> pd.DataFrame:
    """Returns these columns as text, by each row's number. `names` are in lower case."""
    content = path.read_bytes()
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True)
        rows = enumerate(reader, 1)
        for _, cells in rows:  # a title may come before the header
            header = [cell.strip().lower() for cell in cells]
            if set(names) <= set(header):
                below = {n: dict(zip(header, row, strict=False)) for n, row in rows if any(row)}
                table = pd.DataFrame(list(below.values()), list(below), list(names), dtype=str)
                return table.fillna("")
    raise StudyError(
        f"{path} has no header with the columns {', '.join(names)}. It may be cut off."
    )
