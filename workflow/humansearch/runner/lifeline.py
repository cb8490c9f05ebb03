"""Nothing outlives what started it: Snakemake ends with our command, and a job with Snakemake.

Each waits on a pipe whose other end the system closes when its holder dies, even by `kill -9`.
Every job imports this module, so it imports little.
"""

import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress

# These variables hold the descriptor of the command's pipe, and the path of Snakemake's.
COMMAND = "HUMANSEARCH_COMMAND_PIPE"
SNAKEMAKE = "HUMANSEARCH_RUN_PIPE"
# For Snakemake to cancel a cluster's jobs.
GRACE_SECONDS = 30

_held_for_jobs: list[int] = []


def end_with_command() -> None:
    """In Snakemake's process. It does nothing unless `command.started` began that."""
    if not (descriptor := os.environ.pop(COMMAND, None)):
        return

    def interrupt(*_: object) -> None:
        # After Ctrl-C the command ends too, which must not cut Snakemake's tidying short.
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)
        raise KeyboardInterrupt

    # On SIGTERM Snakemake would wait for its jobs, and a background process ignores SIGINT.
    signal.signal(signal.SIGUSR1, interrupt)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    main_thread = threading.get_ident()

    def stop() -> None:
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in (1, 2):  # nobody reads them now
            os.dup2(nowhere, stream)
        signal.pthread_kill(main_thread, signal.SIGUSR1)
        while _held_for_jobs:
            os.close(_held_for_jobs.pop())
        time.sleep(GRACE_SECONDS)
        os._exit(1)

    _when_closed(int(descriptor), stop)


def hold_jobs(path: str) -> None:
    """In Snakemake's process. Makes, at `path`, the pipe that jobs on this machine wait on."""
    with suppress(OSError):  # some file systems have no named pipes
        os.mkfifo(path)
        _held_for_jobs.append(os.open(path, os.O_RDWR))
        os.environ[SNAKEMAKE] = path


def end_with_snakemake() -> None:
    """In a job's process. A cluster's jobs have no such pipe: Snakemake cancels those."""
    with suppress(KeyError, OSError):
        # Or opening would wait for ever, if Snakemake is gone already.
        descriptor = os.open(os.environ[SNAKEMAKE], os.O_RDONLY | os.O_NONBLOCK)
        os.set_blocking(descriptor, True)
        _when_closed(descriptor, lambda: os._exit(1))


def _when_closed(descriptor: int, act: Callable[[], None]) -> None:
    def wait() -> None:
        os.read(descriptor, 1)
        act()

    threading.Thread(target=wait, daemon=True).start()
