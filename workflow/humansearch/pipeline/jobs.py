"""How a rule starts its step."""

import fcntl
import json
import os
import shlex
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError

from humansearch.pipeline.fingerprint import PACKAGE_PARENT, fingerprint

# `shell:` and not `script:`, which breaks under a path with a space and reruns on a mere touch.
RUN = "python -m {params.module} {params.files:q} {params.settings:q} 2>&1 | tee {log:q}"
LOCK = Path(".snakemake/humansearch.lock")


def _needs(megabytes: int, minutes: int) -> dict[str, Callable]:
    """What a scheduler reserves. It grows with the input, and with each retry."""
    return {
        "mem_mb": lambda wildcards, input, attempt: attempt * int(megabytes + 20 * input.size_mb),
        "runtime": lambda wildcards, attempt: attempt * minutes,
    }


LIGHT, HEAVY = _needs(2000, 20), _needs(4000, 240)


def job(
    step: str,
    settings: Callable[[Any], dict],
    also: Sequence[str] = (),
    untracked: Callable[[Any], dict] = lambda wildcards: {},
    simulated: Callable[[Any], bool] = lambda wildcards: False,
) -> dict[str, Any]:
    """A rule's params. The rule reruns when its settings or its code's fingerprint change.

    `settings` takes the wildcards, as does `untracked`, which holds settings that cannot change
    the result. `also` lists modules that the step imports by name. `simulated` says whether
    the job is about a simulated dataset.
    """
    module = "humansearch.study.{}.steps.{}".format(*step.split("."))

    # Snakemake does not track a param that is computed from the input and output.
    def files(wildcards: Any, input: Any, output: Any) -> str:
        named = {"inputs": dict(input.items()), "outputs": dict(output.items())}
        return json.dumps(named | untracked(wildcards) | {"simulated": simulated(wildcards)})

    return {
        "module": module,
        # Once we are installed, every library lies beside our package.
        "code": fingerprint(module, *also, package="humansearch"),
        "settings": lambda wildcards: json.dumps(settings(wildcards)),
        "files": files,
    }


def shell_prefix(device: str) -> str:
    """Every job runs this checkout's code, in this interpreter, on one thread.

    Sums differ in their last bits between thread counts, and results must not depend on cores.
    """
    variables = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}",
        "PYTHONPATH": str(PACKAGE_PARENT),
        "JAX_PLATFORMS": {"cpu": "cpu", "gpu": "cuda"}[device],
        # Jobs share a GPU, and the first would otherwise take most of its memory.
        "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
        "PJRT_NPROC": "1",
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        # Jobs that differ only in their numbers share compiled code.
        "JAX_COMPILATION_CACHE_DIR": ".snakemake/jax",
        "JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS": "0",
    }
    exports = " ".join(f"{name}={shlex.quote(value)}" for name, value in variables.items())
    return f"set -euo pipefail; export {exports}; ".replace("{", "{{").replace("}", "}}")


def hold_lock() -> None:
    """Refuse a second run in the same folder. The lock lasts as long as this process."""
    LOCK.parent.mkdir(exist_ok=True)
    try:
        fcntl.flock(os.open(LOCK, os.O_CREAT | os.O_RDWR), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise WorkflowError("Another run is using this folder. Wait for it, or stop it.") from None
