"""Which interpreter and libraries a job gets, and that nothing outlives a run. On toy workflows."""

import json
import os
import shutil
import signal
import site
import socket
import subprocess
import sys
import time
import venv
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from humansearch.runner import processes

SNAKEFILE = """
import json
from humansearch.runner.lifeline import end_with_command
from humansearch.runner.lock import hold_lock
from humansearch.runner.processes import RUN, shell_prefix, start_server

end_with_command()
shell.prefix(shell_prefix(workflow, config["device"]))

onstart:
    hold_lock()
    start_server(workflow, config["device"])

rule step:
    output: "made"
    log: "log"
    params:
        rule="step", module="step", settings=json.dumps({"seconds": config["seconds"]}),
        files=json.dumps({"inputs": {}, "outputs": {}, "untracked": {}}),
    resources: jax="cpu"
    shell: RUN
"""
STEP = """
import pathlib, sys, time

def main(job, seconds: int):
    pathlib.Path("begun").touch()
    time.sleep(seconds)
    pathlib.Path("made").write_text(sys.executable)
"""
COMMAND = """
import sys
from humansearch.runner.command import started

command = [sys.executable, "-m", "snakemake", "-c1", "--nolock", "--config", *sys.argv[1:]]
with started(command, "run") as run:
    print(run.stderr.read())
sys.exit(run.returncode)
"""


@pytest.fixture
def start(tmp_path, root):
    for name, text in {"run/Snakefile": SNAKEFILE, "their code/step.py": STEP}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)

    def begin(device, seconds, python=sys.executable, **variables):
        # The step can be found only through the user's PYTHONPATH, which is relative.
        paths = os.pathsep.join(["their code", str(root / "workflow"), *site.getsitepackages()])
        return subprocess.Popen(
            [python, "-c", COMMAND, f"device={device}", f"seconds={seconds}"],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": paths} | variables,
            stdout=subprocess.PIPE,
            text=True,
        )

    return begin


def test_a_job_gets_the_running_interpreter_and_the_users_path(start, tmp_path):
    venv.create(folder := tmp_path / "Kim's {new} env", symlinks=True)
    target = (folder / "bin/python").resolve()
    for link in folder.glob("bin/python*"):
        link.unlink()
    (python := folder / "bin/python3").symlink_to(target)
    command = start("gpu", 0, python)  # with a GPU, there is no fork server
    printed = command.communicate()[0]
    assert not command.returncode, printed
    assert (tmp_path / "run/made").read_text() == str(python)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    ("victim", "number", "device"),
    [
        ("command", signal.SIGKILL, "cpu"),
        ("command", signal.SIGTERM, "gpu"),
        ("snakemake", signal.SIGKILL, "cpu"),
    ],
)
def test_when_one_process_is_killed_the_whole_run_ends(start, tmp_path, victim, number, device):
    with start(device, 600) as command:
        while not (tmp_path / "run/begun").exists():
            assert command.poll() is None, command.stdout.read()
            time.sleep(0.05)
        (snakemake,) = psutil.Process(command.pid).children()
        family = [snakemake, *snakemake.children(recursive=True)]
        try:
            if number == signal.SIGTERM:
                refusal = start(device, 0).communicate()[0]
                assert f"folder: process {snakemake.pid} on {socket.gethostname()}" in refusal
            (command if victim == "command" else snakemake).send_signal(number)
            deadline = time.monotonic() + 25  # before the grace for a cluster is over
            while alive := [each for each in family if is_alive(each)]:
                assert time.monotonic() < deadline, [each.cmdline() for each in alive]
                time.sleep(0.05)
        finally:
            for each in filter(is_alive, family):
                each.kill()
    assert len(family) > 3 and not (tmp_path / "run/made").exists()


@pytest.mark.parametrize("conda", [True, False])
def test_an_installed_package_brings_none_of_its_neighbours(tmp_path, monkeypatch, conda):
    for name in ("site/humansearch", "site/neighbour", "theirs/library", "env/neighbour"):
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "__init__.py").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "theirs"))
    monkeypatch.setattr(processes, "PACKAGE_PARENT", tmp_path / "site")
    monkeypatch.setattr(processes, "ROOT", tmp_path / "site/humansearch/shipped")
    monkeypatch.setattr(processes.internals, "uses_conda", lambda _: conda)
    prefix = processes.shell_prefix(None, "cpu").format()
    assert processes.shell_prefix(None, "cpu").format() == prefix  # as on a node
    if not conda:
        assert f"PYTHONPATH={tmp_path / 'theirs'};" in prefix
        return
    # The environment's `python`, whose libraries come last, as site-packages do.
    (tmp_path / "env/python").symlink_to(sys.executable)
    program = (
        "import json, sys; sys.path.append('env'); import humansearch, library, neighbour; "
        "print(json.dumps([sys.executable, humansearch.__file__, neighbour.__file__]))"
    )
    printed = subprocess.check_output(
        [shutil.which("bash"), "-c", f'{prefix} "$HUMANSEARCH_PYTHON" -S -c "{program}"'],
        env={"PATH": str(tmp_path / "env")},  # under conda, Snakemake drops PYTHONPATH
    )
    python, ours, neighbour = map(Path, json.loads(printed))
    assert python.parent.name == neighbour.parents[1].name == "env"
    assert ours.is_relative_to(tmp_path / ".snakemake")
    assert ours.samefile("site/humansearch/__init__.py")
