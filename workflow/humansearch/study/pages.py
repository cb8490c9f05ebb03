"""HTML pages, from the templates in workflow/report."""

import base64
import platform
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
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
from humansearch.figures import style
from humansearch.figures.images import saved
from humansearch.io.files import write_bytes
from humansearch.runner import provenance
from humansearch.runner.job import Job

AGENTS = "Simulated agents, from the participants' fits"
LACKING = ".lacking"
PACKAGES = (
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
class FigureFolder:
    """Figures saved as PNG and PDF. `stamp` says where their data came from."""

    path: Path
    stamp: str = ""
    images: dict[str, bytes] = field(default_factory=dict)  # each PNG, by its name
    lacking: set[str] = field(default_factory=set)  # letters that the font has not

    def add(self, name: str, figure: Figure, stamp: str = "") -> None:
        """With its own `stamp`, or else the folder's."""
        style.stamp(figure, stamp or self.stamp)
        for extension, content in saved(figure).items():
            self._write(f"{name}.{extension}", content)

    def take_over(self, folders: Iterable[Path]) -> None:
        """Copies in what `figures_for_another` drew."""
        for folder in folders:
            self.lacking |= set((folder / LACKING).read_bytes().decode())
            for path in folder.glob("[!.]*"):
                self._write(path.name, path.read_bytes())
        self.warn()

    @property
    def warnings(self) -> list[str]:
        text = (
            f"The figures' font lacks {' '.join(sorted(self.lacking)[:10])}, so they show as "
            "boxes. The tables are right. For the figures, rename those labels in your file."
        )
        return [text] if self.lacking else []

    def warn(self) -> None:
        for text in self.warnings:
            print(f"Warning: {text}")

    def _write(self, name: str, content: bytes) -> None:
        write_bytes(content, self.path / name)
        if name.endswith(".png"):
            self.images[name.removesuffix(".png")] = content


@contextmanager
def write_figures(job: Job, path: Path, warn: bool = True) -> Iterator[FigureFolder]:
    """A folder to add figures to, while the job's `style` holds."""
    folder = FigureFolder(path, "Simulated participants" if job.simulated else "")
    with (
        matplotlib.style.context(["default", job.inputs["style"]]),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.filterwarnings("always", "Glyph")
        yield folder
    glyphs = (re.match(r"Glyph (\d+)", str(each.message)) for each in caught)
    folder.lacking |= {chr(int(found[1])) for found in glyphs if found}
    if warn:
        folder.warn()


@contextmanager
def figures_for_another(job: Job) -> Iterator[FigureFolder]:
    """As `write_figures`, in the job's output `drawn`, for the job of a page to take over."""
    with write_figures(job, Path(job.outputs["drawn"]), warn=False) as folder:
        yield folder
    write_bytes("".join(sorted(folder.lacking)).encode(), folder.path / LACKING)


def write_page(job: Job, settings: Any, **context: Any) -> None:
    """Fills the job's `template` from `context`, and writes it as its `page`, with the `settings`
    at the foot. Everything that it prints is escaped."""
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
    page = environment.get_template(template.name).render(
        settings=to_jsonable_python(settings), versions=_versions(job), **context
    )
    write_bytes(page.encode(), Path(job.outputs["page"]))


def _versions(job: Job) -> dict[str, str]:
    """What made the page's results, by their records. The rest is what draws the page."""
    records = [*provenance.behind(job.inputs.values()).values(), *filter(None, [job.basis])]
    recorded = defaultdict(set)
    for record in records:
        recorded["commit"].add(record["commit"])
        for library in filter(None, record["libraries"].split(", ")):
            name, _, number = library.partition(" ")
            recorded[name].add(number)
    versions = {"humansearch": version("humansearch"), "commit": provenance.commit()}
    versions |= {"Python": platform.python_version()} | {name: version(name) for name in PACKAGES}
    return versions | {name: " and ".join(sorted(recorded[name])) for name in sorted(recorded)}
