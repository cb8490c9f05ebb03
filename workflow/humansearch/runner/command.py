"""The command that runs the study's Snakefile, from a checkout or from an installed package."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from humansearch.io.shipped import ROOT
from humansearch.runner import lifeline


def snakemake_command(*arguments: str) -> list[str]:
    """Takes Snakemake's own arguments, and returns the whole command, for any working folder."""
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(ROOT / "Snakefile")]
    # The default one needs a solver that Apple silicon lacks, and a user's profile may not say so.
    return [*command, "--scheduler", "greedy", *arguments]


@contextmanager
def started(command: Sequence[str], folder: Path | None = None) -> Iterator[subprocess.Popen[str]]:
    """Starts a `snakemake_command` in `folder`, and gives the process, whose `stdout` and `stderr`
    are pipes of text. Leaving the block waits for it. The run and its jobs end early if the block
    raises, or if this process is killed."""
    theirs, ours = os.pipe()
    variables = os.environ | {lifeline.COMMAND: str(theirs)}
    if paths := variables.get("PYTHONPATH"):  # a relative one would mean another place in `folder`
        absolute = (str(Path(path).absolute()) for path in paths.split(os.pathsep))
        variables["PYTHONPATH"] = os.pathsep.join(absolute)
    with os.fdopen(theirs, "rb"), os.fdopen(ours, "wb") as pipe:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=variables,
            pass_fds=[theirs],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        try:
            yield process
        except BaseException:
            pipe.close()
            raise
        finally:
            process.communicate()
