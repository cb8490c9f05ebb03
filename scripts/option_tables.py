"""The docs' tables of options, from lab/options.py. `make reference` writes them.

A page asks for one with `<!-- options: COMMAND -->` or `<!-- options: COMMAND, GROUP -->`.
"""

import re
from pathlib import Path

from cyclopts import Argument

from humansearch.cli import app
from humansearch.settings.flags import as_list

DOCS = Path(__file__).parents[1] / "docs"
BLOCK = re.compile(r"^(<!-- options: (\w+)(?:, (.*?))? -->\n).*?^(?=<!-- end -->$)", re.S | re.M)


def row(option: Argument, page: Path) -> str:
    values = [option.parameter.metavar] if option.parameter.metavar else option.get_choices()
    forms = [f"{name} {value}".strip() for name in option.names for value in values or [""]]
    flags = ", ".join(f"`{form}`" for form in forms)
    meaning = " ".join(str(option.parameter.help).split()).replace(f"({page.name}#", "(#")
    return f"| {flags} | {meaning} |\n"


def group_of(option: Argument) -> str:
    (group,) = as_list(option.parameter.group)
    return group.name


def filled(page: Path) -> str:
    def table(block: re.Match) -> str:
        opening, command, group = block.groups()
        options = app[command].assemble_argument_collection(
            default_parameter=app.default_parameter, parse_docstring=True
        )
        rows = [
            row(option, page)
            for option in sorted(options, key=lambda each: group_of(each) == "For the run")
            if option.show and option.index is None and group in (None, group_of(option))
        ]
        return f"{opening}| {group or 'Option'} | Meaning |\n|---|---|\n{''.join(rows)}"

    return BLOCK.sub(table, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(filled(path), encoding="utf-8")
