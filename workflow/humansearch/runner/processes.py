"""Where a run's jobs get their processes: a shell each, and on this machine the fork server."""

import atexit
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from snakemake.logging import logger

from humansearch.runner import internals
from humansearch.runner.environment import environment
from humansearch.runner.fingerprint import PACKAGE_PARENT
from humansearch.runner.start import SERVER, SLOWER


def _variables(workflow: Any, device: str) -> dict[str, str]:
    """Every job runs this checkout's code, in this interpreter unless conda provides one."""
    variables = environment(device) | {"PYTHONPATH": str(PACKAGE_PARENT)}
    if not internals.uses_conda(workflow):
        variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
    return variables


def shell_prefix(workflow: Any, device: str) -> str:
    """Returns what goes before each job's command, for a run on the config's `device`."""
    variables = _variables(workflow, device)
    exports = " ".join(f"{name}={shlex.quote(value)}" for name, value in variables.items())
    return f"set -euo pipefail; export {exports}; ".replace("{", "{{").replace("}", "}}")


def start_server(workflow: Any, device: str) -> None:
    """Starts the fork server for a run on this machine, or says why not. See start.py."""
    os.environ.pop(SERVER, None)  # a run inside a job must not use the outer run's
    if not internals.runs_here(workflow):
        return
    internals.lift_rate_limit(workflow)
    folder = tempfile.mkdtemp()  # which no other user can enter
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    address = f"{folder}/jobs"
    if reason := _obstacle(workflow, device, address):
        logger.info(SLOWER.format(reason))
        return
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen(socket.SOMAXCONN)
        command = [sys.executable, "-m", "humansearch.runner.server", str(listener.fileno())]
        server = subprocess.Popen(
            command + internals.coming_steps(workflow),
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=os.environ | _variables(workflow, device),
        )
    atexit.register(server.communicate)
    os.environ[SERVER] = address


def _obstacle(workflow: Any, device: str, address: str) -> str | None:
    if sys.platform != "linux":
        return "only Linux forks safely"
    if internals.uses_conda(workflow) or device != "cpu":
        return "under conda or with a GPU, they differ in interpreter or device"
    if len(os.fsencode(address)) > 107:
        return "the path in TMPDIR is too long for a socket"
    return None
