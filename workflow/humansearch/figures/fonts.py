"""Matplotlib draws an unknown font as its own, so we refuse one."""

import difflib

from matplotlib import font_manager, get_cachedir

from humansearch.errors import StudyError


def check_font(name: str) -> None:
    known = {font.name.lower(): font.name for font in font_manager.fontManager.ttflist}
    if name.lower() not in known:
        nearest = difflib.get_close_matches(name.lower(), known, n=3, cutoff=0)
        raise StudyError(
            f"figures.font: no font named '{name}' is installed. The nearest names are "
            f"{', '.join(known[each] for each in nearest)}. If you have just installed it, delete "
            f"fontlist-*.json in {get_cachedir()}."
        )
