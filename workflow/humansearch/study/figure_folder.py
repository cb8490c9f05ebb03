"""The figures that a page draws for itself."""

import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from matplotlib.figure import Figure

from humansearch.figures.images import saved, styled
from humansearch.figures.settings import Appearance
from humansearch.io.files import write_bytes
from humansearch.runner.job import Job

AGENTS = "Simulated agents, from the participants' fits"
LACKING = ".lacking"


@dataclass
class FigureFolder:
    """Figures saved in the config's formats. `stamp` says where their data came from."""

    path: Path
    stamp: str = ""
    appearance: Appearance = field(default_factory=Appearance)
    images: dict[str, bytes] = field(default_factory=dict)  # each PNG, by its name
    lacking: set[str] = field(default_factory=set)  # letters that the font has not

    def add(self, name: str, figure: Figure, stamp: str = "") -> None:
        """With its own `stamp`, or else the folder's."""
        for extension, content in saved(figure, self.appearance, stamp or self.stamp, name).items():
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
def write_figures(
    job: Job, path: Path, appearance: Appearance, warn: bool = True
) -> Iterator[FigureFolder]:
    """A folder to add figures to, while the job's `style` holds."""
    folder = FigureFolder(path, "Simulated participants" if job.simulated else "", appearance)
    with (
        styled(job.inputs["style"], appearance),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.filterwarnings("always", "Glyph")
        yield folder
    glyphs = (re.match(r"Glyph (\d+)", str(each.message)) for each in caught)
    folder.lacking |= {chr(int(found[1])) for found in glyphs if found}
    if warn:
        folder.warn()


@contextmanager
def figures_for_another(job: Job, appearance: Appearance) -> Iterator[FigureFolder]:
    """As `write_figures`, in the job's output `drawn`, for the job of a page to take over."""
    with write_figures(job, Path(job.outputs["drawn"]), appearance, warn=False) as folder:
        yield folder
    write_bytes("".join(sorted(folder.lacking)).encode(), folder.path / LACKING)
