"""HTML pages, from the templates in workflow/report."""

import base64
import platform
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
import matplotlib.style
import yaml
from matplotlib.figure import Figure
from pydantic_core import to_jsonable_python

from humansearch.analysis.summary import for_reading
from humansearch.figures.images import saved
from humansearch.figures.style import stamp
from humansearch.io.files import write_bytes
from humansearch.runner.job import Job

LACKING = ".lacking"
PACKAGES = (
    "humansearch",
    "snakemake",
    "jax",
    "numpyro",
    "arviz-stats",
    "numpy",
    "scipy",
    "pandas",
    "scikit-learn",
    "statsmodels",
    "matplotlib",
    "seaborn",
)


@dataclass
class Drawn:
    """Figures saved in a folder, as PNG and PDF."""

    folder: Path
    images: dict[str, bytes] = field(default_factory=dict)
    lacking: set[str] = field(default_factory=set)  # letters that the font has not

    def add(self, name: str, figure: Figure, mark: str = "") -> None:
        stamp(figure, mark)
        for extension, content in saved(figure).items():
            self._write(f"{name}.{extension}", content)

    def set_aside(self) -> None:
        """For another job to `take_over`."""
        write_bytes("".join(sorted(self.lacking)).encode(), self.folder / LACKING)

    def take_over(self, folder: Path) -> None:
        self.lacking |= set((folder / LACKING).read_bytes().decode())
        for path in folder.glob("[!.]*"):
            self._write(path.name, path.read_bytes())

    @property
    def warnings(self) -> list[str]:
        text = (
            f"The figures' font lacks {' '.join(sorted(self.lacking)[:10])}, so they show as "
            "boxes. The tables are right. For the figures, rename those labels in your file."
        )
        return [text] if self.lacking else []

    def _write(self, name: str, content: bytes) -> None:
        write_bytes(content, self.folder / name)
        if name.endswith(".png"):
            self.images[name.removesuffix(".png")] = content


@contextmanager
def write_figures(job: Job, folder: Path, warn: bool = True) -> Iterator[Drawn]:
    drawn = Drawn(folder)
    with (
        matplotlib.style.context(["default", job.inputs["style"]]),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.filterwarnings("always", "Glyph")
        yield drawn
    glyphs = (re.match(r"Glyph (\d+)", str(each.message)) for each in caught)
    drawn.lacking |= {chr(int(found[1])) for found in glyphs if found}
    for text in drawn.warnings * warn:
        print(f"Warning: {text}")


def write_page(job: Job, settings: Any, **context: Any) -> None:
    """The job's `template`, as its `page`. Everything that it prints is escaped."""
    template = Path(job.inputs["template"])
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(template.parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.filters |= {
        "base64": lambda content: base64.b64encode(content).decode(),
        "readable": lambda table: for_reading(table, {}),
        "yaml": lambda value: yaml.safe_dump(
            value, sort_keys=False, allow_unicode=True, default_flow_style=None
        ),
    }
    versions = {"Python": platform.python_version()} | {name: version(name) for name in PACKAGES}
    page = environment.get_template(template.name).render(
        settings=to_jsonable_python(settings), versions=versions, **context
    )
    write_bytes(page.encode(), Path(job.outputs["page"]))
