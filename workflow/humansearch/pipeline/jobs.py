"""How a rule starts its step."""

import fcntl
import json
import os
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import to_json, to_jsonable_python
from snakemake.exceptions import WorkflowError

from humansearch.pipeline.fingerprint import PACKAGE_PARENT, of_ours

RUNNER = "humansearch.study.job"
# `shell:` and not `script:`, which breaks under a path with a space and reruns on a mere touch.
RUN = (
    f"python -m {RUNNER} {{params.module}} {{params.files:q}} {{params.settings:q}} 2>&1 | tee "
    f"{{log:q}}"
)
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
    settings: Mapping[str, Any],
    simulated: Callable[[Any], bool],
    also: Sequence[str],
    untracked: Mapping[str, Any],
) -> dict[str, Any]:
    """A rule's params. It reruns when its settings or its code's fingerprint change.

    `step` is PART.NAME. A setting may be a function of the wildcards. Those that are `untracked`
    cannot change the result. `also` lists modules that the step imports by name.
    """
    module = "humansearch.study.{}.steps.{}".format(*step.split("."))

    def resolved(values: Mapping[str, Any], wildcards: Any) -> dict[str, Any]:
        return {name: own(wildcards) if callable(own) else own for name, own in values.items()}

    # Snakemake does not track a param that is computed from the input and output.
    def files(wildcards: Any, input: Any, output: Any) -> str:
        named = {"inputs": dict(input.items()), "outputs": dict(output.items())}
        others = {"untracked": to_jsonable_python(resolved(untracked, wildcards))}
        return json.dumps(named | others | {"simulated": simulated(wildcards)})

    return {
        "module": module,
        "code": lambda wildcards: of_ours(RUNNER, module, *also),
        "settings": lambda wildcards: to_json(resolved(settings, wildcards)).decode(),
        "files": files,
    }


def tables(folder: str, *names: str) -> dict[str, str]:
    """CSV files of one folder under results/, by name."""
    return {name: f"results/{folder}/{name}.csv" for name in names}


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
