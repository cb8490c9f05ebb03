"""`fit` as a user types it, run in this process; and the remedies that its messages print."""

import re
import shlex
import warnings
from pathlib import Path

import pytest

import humansearch
from humansearch.cli import app
from humansearch.settings.flags import with_files_last

CASES = Path(__file__).parent / "cases"
BANDIT = "--bandit --models win_stay"
# An option and its values, up to the end of its clause.
REMEDY = re.compile(r"(?<=[ :])--[a-z-]+(?: (?:'[^']*'|[^\s'(]\S*?))*?(?=[.,](?: |$)| \(| or --|$)")


def parsed(line):
    """The options of a command, by name."""
    command, arguments, _ = app.parse_args(with_files_last(shlex.split(line)))
    return vars(command(*arguments.args, **arguments.kwargs))


def fit(line, folder=CASES):
    """Its tables, and what it warned of as "warnings"."""
    options = parsed(f"fit {line} --only fits --out x") | {"out": None}
    paths = [folder / each for each in options.pop("trials")]
    for name in ("grids", "tiles", "schedule", "config"):
        options[name] = options[name] and folder / options[name]
    with warnings.catch_warnings(record=True, action="always") as caught:
        tables = humansearch.fit(paths, **options)
    return tables | {"warnings": " ".join(str(each.message) for each in caught)}


def refusal(line, folder=CASES):
    with pytest.raises(humansearch.StudyError) as error:
        fit(line, folder)
    return str(error.value)


def remedies(message):
    """The options that it tells the user to type."""
    return REMEDY.findall(message)


def losses(tables):
    (fits,) = [table for name, table in tables.items() if name.startswith("fits/")]
    return fits["nll"].tolist()


def counts(tables):
    return tables["rows"].groupby("outcome")["rows"].sum().to_dict()
