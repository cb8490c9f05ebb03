"""How a rule starts its step."""

import atexit
import fcntl
import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import to_json, to_jsonable_python
from snakemake.exceptions import WorkflowError
from snakemake.settings.types import DeploymentMethod

from humansearch.runner.environment import environment
from humansearch.runner.fingerprint import PACKAGE_PARENT, of_ours

RUNNER = "humansearch.runner.job"
# `shell:` and not `script:`, which breaks under a path with a space and reruns on a mere touch.
RUN = (
    "printf '%s\\n' {params.files:q} {params.settings:q} | "
    "JAX_PLATFORMS={resources.jax} python -m humansearch.runner.start {params.rule} {params.module}"
    " 2>&1 | tee {log:q}"
)
LOCK = Path(".snakemake/humansearch.lock")
# The longest path that a socket can have.
LONGEST_ADDRESS = 107


def _needs(megabytes: int, minutes: int) -> dict[str, Any]:
    """What a scheduler reserves. It grows with the input, and with each retry."""
    return {
        "mem_mb": lambda wildcards, input, attempt: attempt * int(megabytes + 20 * input.size_mb),
        "runtime": lambda wildcards, attempt: attempt * minutes,
        "jax": "cpu",
    }


LIGHT, HEAVY = _needs(2000, 20), _needs(4000, 240)


def on_device(device: str) -> dict[str, Any]:
    """Slurm's plugin turns `gpu` into a request for one."""
    return HEAVY | {"gpu": 1, "jax": "cuda"} if device == "gpu" else HEAVY


def job(
    module: str,
    settings: Mapping[str, Any],
    marks: Callable[[Any], dict[str, Any]],
    also: Sequence[str],
    untracked: Mapping[str, Any],
) -> dict[str, Any]:
    """A rule's params. It reruns when its settings or its code's fingerprint change.

    `module` holds the step's `main`. A setting may be a function of the wildcards. Those that are
    `untracked` cannot change the result. `also` lists modules that the step imports by name.
    """

    def resolved(values: Mapping[str, Any], wildcards: Any) -> dict[str, Any]:
        return {name: own(wildcards) if callable(own) else own for name, own in values.items()}

    # Snakemake does not track a param that is computed from the input and output.
    def files(wildcards: Any, input: Any, output: Any) -> str:
        named = {"inputs": dict(input.items()), "outputs": dict(output.items())}
        others = {"untracked": to_jsonable_python(resolved(untracked, wildcards))}
        return json.dumps(named | others | marks(wildcards))

    return {
        "module": module,
        "code": lambda wildcards: of_ours(RUNNER, module, *also),
        "settings": lambda wildcards: to_json(resolved(settings, wildcards)).decode(),
        "files": files,
    }


def tables(folder: str, *names: str) -> dict[str, str]:
    """CSV files of one folder under results/, by name."""
    return {name: f"results/{folder}/{name}.csv" for name in names}


def _environment(workflow: Any) -> dict[str, str]:
    """Every job runs this checkout's code, in this interpreter unless conda provides one."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
    found = environment(workflow.config["device"]) | {"PYTHONPATH": str(PACKAGE_PARENT)}
    return found if _uses_conda(workflow) else found | {"PATH": path}


def _uses_conda(workflow: Any) -> bool:
    return DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method


def shell_prefix(workflow: Any) -> str:
    exports = " ".join(
        f"{name}={shlex.quote(value)}" for name, value in _environment(workflow).items()
    )
    return f"set -euo pipefail; export {exports}; ".replace("{", "{{").replace("}", "}}")


def hold_lock() -> None:
    """Refuse a second run in the same folder. The lock lasts as long as this process."""
    LOCK.parent.mkdir(exist_ok=True)
    try:
        fcntl.flock(os.open(LOCK, os.O_CREAT | os.O_RDWR), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise WorkflowError("Another run is using this folder. Wait for it, or stop it.") from None


def share_imports(workflow: Any, device: str) -> None:
    """For a run on this machine; start.py says why. Only Linux forks safely."""
    if not workflow.local_exec:
        return
    # It protects a cluster's scheduler, and here its timers would take minutes of CPU.
    workflow.scheduler.job_rate_limiter = None
    folder = tempfile.mkdtemp()  # which no other user can enter
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    if _uses_conda(workflow) or device != "cpu":  # its jobs then differ in interpreter or device
        return
    if sys.platform != "linux" or len(os.fsencode(address := f"{folder}/jobs")) > LONGEST_ADDRESS:
        return
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen(socket.SOMAXCONN)
        command = [sys.executable, "-m", "humansearch.runner.server", str(listener.fileno())]
        coming = {job.rule.params.get("module") for job in workflow.dag.needrun_jobs()} - {None}
        server = subprocess.Popen(
            command + sorted(coming),
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=os.environ | _environment(workflow),
        )
    atexit.register(server.communicate)
    os.environ["HUMANSEARCH_SERVER"] = address


def describe(rules: Iterable[Any]) -> None:
    """For `snakemake --list`: a rule that runs a step takes the first line of the step's
    docstring. It also gets its own name as a param, for the timings."""
    for rule in rules:
        if module := rule.params.get("module"):
            rule.set_params(rule=rule.name)
            with (PACKAGE_PARENT / f"{module.replace('.', '/')}.py").open(encoding="utf-8") as file:
                rule.docstring = file.readline().strip('"\n')
