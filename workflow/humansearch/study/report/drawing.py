"""What the step that draws is told of each figure."""

from typing import Any

from humansearch.settings.section import Section


class Drawing(Section):
    """One entry of resources/figures/."""

    name: str
    function: str
    tables: dict[str, str]
    options: dict[str, Any]
    stamp: str
    data: str  # for the table of its values
