"""A user's output folder. We replace only the files that we made, and that are as we left them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from humansearch.data.tables import write_bytes
from humansearch.errors import StudyError
from humansearch.pipeline.code import digest

# Snakemake's working folder, which lets a second run redo only what has changed.
WORK = ".humansearch"


@dataclass(frozen=True)
class Output:
    folder: Path

    @property
    def work(self) -> Path:
        return self.folder / WORK

    @property
    def _record(self) -> Path:
        return self.work / "made.json"

    def _made(self) -> dict[str, list[str]]:
        """Each file's digests: two, while it is being replaced."""
        return json.loads(self._record.read_bytes()) if self._record.is_file() else {}

    def _is_ours(self, name: str, made: Mapping[str, list[str]]) -> bool:
        path = self.folder / name
        return path.is_file() and not path.is_symlink() and digest(str(path)) in made.get(name, ())

    def claim(self, names: Iterable[str]) -> None:
        """Refuses if writing any of these would overwrite a file of the user's."""
        made = self._made()
        for name in names:
            path = self.folder / name
            blocked = [each for each in path.parents if each.exists() and not each.is_dir()]
            if blocked or ((path.exists() or path.is_symlink()) and not self._is_ours(name, made)):
                raise StudyError(
                    f"{(blocked or [path])[0]} is in the way: humansearch did not make it, or it "
                    "has been edited since. Move it, or choose another --out. Nothing is lost."
                )
        try:
            self.work.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StudyError(f"{self.folder} cannot be written to ({error.strerror}).") from None

    def publish(self, sources: Mapping[str, Path], kind: str) -> None:
        """Also removes what an earlier run of this `kind` made and this one did not, as stale."""
        self.claim(sources)
        made, new = self._made(), {name: [digest(str(path))] for name, path in sources.items()}
        self._save(made | {name: [*made.get(name, ()), *own] for name, own in new.items()})
        for name, path in sources.items():
            write_bytes(path.read_bytes(), self.folder / name)
        others = {n: own for n, own in made.items() if n.startswith("plan") != (kind == "plan")}
        for name in made.keys() - new.keys() - others.keys():
            if self._is_ours(name, made):
                (self.folder / name).unlink()
        self._save(others | new)

    def _save(self, made: Mapping[str, list[str]]) -> None:
        write_bytes(json.dumps(made, indent=1).encode(), self._record)
