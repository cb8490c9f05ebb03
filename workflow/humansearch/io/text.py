"""A user's file, as text."""

from pathlib import Path

from humansearch.errors import StudyError


def text_of(path: Path) -> str:
    """From UTF-8, UTF-16 or Windows-1252."""
    from bs4 import UnicodeDammit  # most jobs need not wait for it

    found = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"])
    if found.unicode_markup is None or "\0" in found.unicode_markup:
        raise StudyError(f"{path} is not a text file. Save it as CSV, or as text in UTF-8.")
    # Joined files keep their byte-order marks, and DOS ends a file with a control character.
    return found.unicode_markup.replace("\ufeff", "").rstrip("\x1a")
