"""One run at a time in a folder. Snakemake's own lock would outlive `kill -9`."""

import fcntl
import os
from pathlib import Path

from snakemake.exceptions import WorkflowError

LOCK = Path(".snakemake/humansearch.lock")


def hold_lock() -> None:
    """Refuses a second run. The lock lasts as long as this process."""
    LOCK.parent.mkdir(exist_ok=True)
    try:
        fcntl.flock(os.open(LOCK, os.O_CREAT | os.O_RDWR), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise WorkflowError("Another run is using this folder. Wait for it, or stop it.") from None
