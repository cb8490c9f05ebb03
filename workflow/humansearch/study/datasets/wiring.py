"""Which public files can be had on this run."""

from pathlib import Path

from snakemake.logging import logger

from humansearch.io import SIMULATED, USER_FILE
from humansearch.settings.data import Dataset
from humansearch.study.config import Config
from humansearch.study.datasets.location import Location
from humansearch.study.datasets.settings import Contents


def sources_of(dataset: Dataset) -> list[str]:
    """The public files that a dataset's trials and grids come from."""
    wanted = [dataset.source, *dataset.published_grids.values()]
    return [source for source in wanted if source not in (SIMULATED, USER_FILE)]


class Sources:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._available: dict[str, bool] = {}
        self.mirror = Path(config.data.mirror).expanduser()
        self.by_file = {source.file: name for name, source in config.sources.items()}

    def location(self, source: str) -> Location:
        entry = self._config.sources[source]
        return Location(entry.file, entry.address, **dict(self._config.data))

    def raw_path(self, source: str) -> str:
        return f"resources/raw/{self.location(source).file}"

    def contents(self, source: str) -> Contents:
        entry = self._config.sources[source]
        return Contents(reader=entry.reader, digest=entry.digest)

    def available(self, source: str) -> bool:
        """Asks the network only for a file that is neither fetched nor mirrored, and only once."""
        if source not in self._available:
            fetched = Path(self.raw_path(source)).is_file()
            self._available[source] = fetched or self.location(source).is_reachable()
            if not self._available[source]:
                logger.warning(f"Warning: {self.warning(source)}")
        return self._available[source]

    def warnings(self) -> list[str]:
        """One for each file that was asked for and cannot be had."""
        return [self.warning(source) for source, found in self._available.items() if not found]

    def warning(self, source: str) -> str:
        names = [name for name, each in self._config.datasets.items() if source in sources_of(each)]
        return (
            f"These datasets are missing, so their claims read 'not run': {', '.join(names)}. "
            f"{self.location(source).advice}"
        )
