"""Where a public file can be had. Kept light, since the Snakefile imports it."""

from dataclasses import dataclass
from pathlib import Path

import requests


@dataclass(frozen=True)
class Location:
    file: str
    address: str
    mirror: str
    timeout_seconds: float

    @property
    def mirrored(self) -> Path:
        return Path(self.mirror).expanduser() / self.file

    @property
    def advice(self) -> str:
        return (
            f"Download {self.address} and save it as {self.mirrored}, or set data.mirror in the "
            f"config to a folder that holds {self.file}. Then run again."
        )

    def is_reachable(self) -> bool:
        if self.mirrored.is_file():
            return True
        try:
            with requests.get(self.address, stream=True, timeout=self.timeout_seconds) as reply:
                return reply.ok
        except requests.RequestException:
            return False
