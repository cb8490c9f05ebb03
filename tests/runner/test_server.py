"""A job started through the server ends as it would in a process of its own."""

import json
import os
import select
import socket
import subprocess
import sys

import pytest

STEP = """
import os, signal
from humansearch.errors import StudyError

IMPORTED_BY = os.getpid()

def main(job, ending: str):
    print("forked" if IMPORTED_BY != os.getpid() else "alone")
    if ending == "refusal":
        raise StudyError("Bad input.")
    if ending == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    assert ending == "well"
"""


@pytest.fixture(scope="module")
def start(tmp_path_factory, root):
    folder = tmp_path_factory.mktemp("s")
    (folder / "step.py").write_text(STEP)
    (folder / "threaded.py").write_text(
        STEP + "import _thread, time\n_thread.start_new_thread(time.sleep, (99,))"
    )
    options = {
        "cwd": folder,
        "env": os.environ
        | {
            "PYTHONPATH": str(root / "workflow"),
            "OPENBLAS_NUM_THREADS": "1",
            "HUMANSEARCH_SERVER": "jobs",
        },
    }

    def run(ending, module="step", **changes):
        files = json.dumps({"inputs": {}, "outputs": {}, "untracked": {}})
        command = [sys.executable, "-um", "humansearch.runner.start", "rule", module]
        # Longer than any one argument may be.
        settings = json.dumps({"ending": ending}) + " " * 2**18
        done = subprocess.run(
            command,
            input=f"{files}\n{settings}\n",
            cwd=folder,
            env=options["env"] | changes,
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stdout + done.stderr

    with socket.socket(socket.AF_UNIX) as listener, pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        listener.bind("jobs")
        listener.listen()
        command = [sys.executable, "-m", "humansearch.runner.server", str(listener.fileno())]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()], **options
        ):
            yield run


pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the server")


def test_every_ending_reaches_the_rule(start):
    assert start("well") == (0, "forked\n")
    assert start("refusal") == (1, "forked\nError: Bad input.\n")
    for ending, module, words in [
        ("bug", "step", "AssertionError"),
        ("kill", "step", "was killed"),
        ("well", "absent", "No module named"),
    ]:
        status, output = start(ending, module)
        assert status == 1 and words in output
    assert start("well") == (0, "forked\n")


def test_without_a_server_a_job_runs_alone(start):
    assert start("well", HUMANSEARCH_SERVER="") == (0, "alone\n")


@pytest.mark.parametrize(
    ("module", "server", "why"),
    [("step", "gone", "has stopped"), ("threaded", "jobs", "started a thread")],
)
def test_if_the_server_cannot_serve_only_the_first_job_says_so(start, module, server, why):
    status, output = start("well", module, HUMANSEARCH_SERVER=server)
    assert status == 0 and output.startswith("alone\nWarning: ") and why in output
    assert start("well", module, HUMANSEARCH_SERVER=server) == (0, "alone\n")


def test_in_a_lull_the_server_imports_what_is_coming_and_outlives_a_bad_module(tmp_path, root):
    (tmp_path / "coming.py").write_text("print('imported', flush=True)")
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("")
        listener.listen()
        module = ["-m", "humansearch.runner.server", str(listener.fileno())]
        with subprocess.Popen(
            [sys.executable, *module, "coming", "absent"],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(root / "workflow")},
            pass_fds=[listener.fileno()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as server:
            assert select.select([server.stdout], [], [], 120)[0]
            assert server.stdout.readline() == b"imported\n"
    assert server.returncode == 0
