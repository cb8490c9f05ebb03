"""Which public files can be had on this run."""

from pathlib import Path

from humansearch.runner.messages import warn
from humansearch.study.config import Config
from humansearch.study.datasets.location import Location


def chunk_numbers(chunks: int) -> range:
    return range(1, chunks + 1)


class Sources:
    """Its methods take the names under the config's `sources`."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._available: dict[str, bool] = {}
        self.mirror = Path(config.data.mirror).expanduser()
        self.by_file = {source.file: name for name, source in config.sources.items()}
        # One for each file that was asked for and cannot be had.
        self.warnings: list[str] = []

    def location(self, source: str) -> Location:
        entry = self._config.sources[source]
        return Location(entry.file, entry.address, **dict(self._config.data))

    def raw_path(self, source: str) -> str:
        return f"resources/raw/{self._config.sources[source].file}"

    def contents(self, source: str) -> dict[str, str]:
        """All that a step's result can depend on."""
        return self._config.sources[source].model_dump(include={"reader", "digest"})

    def paths_of_grids(self, sources: dict[str, str]) -> dict[str, str]:
        return {f"published.{key}": self.raw_path(source) for key, source in sources.items()}

    def contents_of_grids(self, sources: dict[str, str]) -> dict[str, dict[str, str]]:
        return {key: self.contents(source) for key, source in sources.items()}

    def available(self, source: str) -> bool:
        """Asks the network only for a file that is neither fetched nor mirrored, and only once."""
        if source in self._config.sources and source not in self._available:
            location = self.location(source)
            self._available[source] = (
                Path(self.raw_path(source)).is_file() or location.is_reachable()
            )
            if not self._available[source]:
                names = ", ".join(
                    name for name in self._config.datasets if source in self._of(name)
                )
                self.warnings.append(
                    f"These datasets are missing, so their claims read 'not run': {names}. "
                    f"{location.advice}"
                )
                warn(self.warnings[-1])
        return self._available.get(source, True)

    def suffice(self, dataset: str) -> bool:
        """Whether a dataset's trials and grids can be had."""
        return all(map(self.available, self._of(dataset)))

    def _of(self, dataset: str) -> list[str]:
        entry = self._config.datasets[dataset]
        return [entry.source, *entry.published_grids.values()]
