"""One run at a time in a folder. Snakemake's own lock would outlive `kill -9`."""

import fcntl
import os
import socket
from contextlib import suppress
from pathlib import Path

LOCK = Path(".snakemake/humansearch.lock")


def hold_lock() -> None:
    """In Snakemake's process, refuses a second run. The lock lasts as long as this process."""
    from snakemake.exceptions import WorkflowError  # a lab's command need not wait for these

    from humansearch.runner.messages import warn

    LOCK.parent.mkdir(exist_ok=True)
    # Over NFS, closing any other descriptor of this file could release the lock.
    lock = os.open(LOCK, os.O_CREAT | os.O_RDWR, 0o666)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise WorkflowError(in_use("this folder", LOCK)) from None
    except OSError:
        warn("This file system has no locks. Start no other run in this folder until this ends.")
    os.ftruncate(lock, 0)
    os.write(lock, signature())


def signature() -> bytes:
    """What a lock's holder leaves in a file, for `in_use`."""
    return f"{os.getpid()} {socket.gethostname()}".encode()


def in_use(folder: str, signed: Path) -> str:
    """The refusal of a second run. `signed` is the file with the first one's `signature`."""
    with suppress(OSError, ValueError):
        process, host = signed.read_text(encoding="utf-8").split(maxsplit=1)
        return (
            f"Another run is using {folder}: process {process} on {host}. "
            f"Wait for it, or stop it there with `kill {process}`."
        )
    return f"Another run is using {folder}. Wait for it, or stop it."
