"""A name from a module, or from a user's own Python file."""

import importlib
import runpy
import sys
import traceback
from functools import cache
from pathlib import Path
from typing import Any

from humansearch.errors import StudyError
from humansearch.settings.setups import Code


@cache
def load(code: Code) -> Any:
    """A file can import its neighbours. The code's fingerprint tells its versions apart."""
    try:
        if code.place.endswith(".py"):
            sys.path.append(str(Path(code.place).resolve().parent))
            names = runpy.run_path(code.place)
        else:
            names = vars(importlib.import_module(code.place))
    except Exception as error:
        raise StudyError(f"{code.place} cannot be run. {described(error, code.place)}") from None
    if code.name not in names:
        raise StudyError(f"{code.place} defines nothing named {code.name}. Correct the name.")
    return names[code.name]


def described(error: Exception, path: str) -> str:
    """The error's first line, and where in the user's file it arose."""
    lines = [
        each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == path
    ]
    where = f"At line {lines[-1]}: " if lines else ""
    return f"{where}{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
