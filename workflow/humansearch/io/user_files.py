"""Which files a dataset's `path` stands for, and whom each is named after."""

import glob
import os
import re
from collections.abc import Sequence
from pathlib import Path

from humansearch.errors import StudyError

LISTING = ".list"
MOST_FILES = 100_000


def files_of(path: str) -> list[Path]:
    """One file, a pattern's matches, or the lines of a listing."""
    if Path(path).is_dir():
        raise StudyError(f"{path} is a folder. Name its tables, as in {Path(path) / '*.csv'}.")
    if path.endswith(LISTING) and Path(path).is_file():
        lines = filter(str.strip, Path(path).read_text(encoding="utf-8").splitlines())
        found = [Path(path).parent / line for line in lines]
    elif Path(path).exists():
        found = [Path(path)]
    else:
        found = [Path(each) for each in sorted(glob.glob(path, recursive=True)) or [path]]  # noqa: PTH207
    if not 0 < len(found) <= MOST_FILES:
        raise StudyError(f"{path} names {len(found):,} files. Name 1 to {MOST_FILES:,}.")
    return found


def short_names(files: Sequence[Path]) -> list[str]:
    """Each file's name, with as many of its folders as it takes to tell them apart."""
    if len({path.name for path in files}) == len(files):
        return [path.name for path in files]
    top = os.path.commonpath([path.absolute().parent for path in files])
    return [path.absolute().relative_to(top).as_posix() for path in files]


def values_in_name(pattern: str, path: Path) -> dict[str, str]:
    """What stands at the end of the path for each {NAME} of the pattern. A * stands for any
    text."""
    expression, names = "", list[str]()
    for part in re.split(r"(\{[^{}]+\}|\*)", pattern):
        if part == "*":
            expression += "[^/]*"
        elif not re.fullmatch(r"\{[^{}]+\}", part):
            expression += re.escape(part)
        elif part[1:-1] in names:
            expression += f"(?P=g{names.index(part[1:-1])})"
        else:
            expression += f"(?P<g{len(names)}>[^/]+?)"
            names.append(part[1:-1])
    if not names:
        raise StudyError(f"--name-pattern {pattern} names no column. Put one in braces.")
    if not (found := re.search(expression + "$", path.absolute().as_posix(), re.IGNORECASE)):
        raise StudyError(
            f"{path} does not end as {pattern} does. Correct --name-pattern, in which * stands for "
            "any text, or leave that file out."
        )
    return dict(zip(names, found.groups(), strict=True))
