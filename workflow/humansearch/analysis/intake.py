"""Moved to io/user_data.py."""

from typing import Any

from humansearch.io import user_data

UserData = user_data.UserData


def read_user_trials(sample: Any, fewest_tiles: int, *rest: Any, **named: Any) -> Any:
    return user_data.read_user_trials(sample, *rest, **named | {"fewest_tiles": fewest_tiles})
