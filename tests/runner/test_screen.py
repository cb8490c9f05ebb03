"""A run's screen, on a toy workflow under the installed Snakemake, whose text it must read."""

import os
import pty
import signal
import subprocess
import sys

import pytest

from humansearch.runner.screen import RUN_OPTION, STOPPED

SNAKEFILE = r"""
from humansearch.runner.messages import plainly, warn
from humansearch.errors import StudyError

def refuse():
    raise StudyError("No such key.\nUse another.")

if config.get("bad"):
    plainly(refuse)()
warn("Data is missing.\n  Get a.csv")

rule all:
    input: "results/report.html"

rule page:
    input: "first.txt"
    output: touch("results/report.html")
    shell: "echo 'Warning: Data is missing.'; echo '  Get a.csv'; echo 'Warning: A poor fit.'"

rule first:
    output: touch("first.txt")
    shell: "echo 'What if: this'; echo '  rule moved:'"

rule refused:
    output: "refused.txt"
    log: "refused.log"
    shell: "echo 'Error: Too few people. Add some.' | tee {log}; false"

rule crashed:
    output: "crashed.txt"
    log: "crashed.log"
    shell: "printf 'Traceback (most recent call last):\nKeyError: 7\n' | tee {log}; false"

rule unlogged:
    shell: "echo 'Error: Not here.' >&2; false"

rule endless:
    shell: "echo begun; sleep 100"
"""
# As `humansearch run`, with the toy in place of the study.
PROGRAM = """
import signal, sys
from pathlib import Path
from humansearch.runner import command, screen
command.ROOT = Path.cwd()
signal.signal(signal.SIGINT, signal.default_int_handler)  # a test in the background ignores it
sys.exit(screen.run_study(sys.argv[1:]))
"""


@pytest.fixture
def start(tmp_path, root):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)

    def started(*arguments, stderr=subprocess.STDOUT):
        return subprocess.Popen(
            [sys.executable, "-c", PROGRAM, "--cores", "2", *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(root / "workflow")},
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            start_new_session=True,
        )

    return started


def ended(process):
    return process.communicate(timeout=120)[0], process.returncode


def test_a_run_shows_progress_a_steps_text_each_warning_once_and_its_page(start, tmp_path):
    shown, status = ended(start())
    during, _, closing = shown.partition("\nNeeds attention:\n")
    lines = [line.partition(", in ")[0] for line in during.splitlines()]
    progress = [f"{done} of 3 steps ({100 * done // 3}%) done" for done in (1, 2, 3)]
    assert not status and sorted(lines) == ["  rule moved:", *progress, "What if: this"]
    assert closing.startswith("Warning: Data is missing.\n  Get a.csv\nWarning: A poor fit.\n\n")
    assert closing.endswith(". Open results/report.html\n")
    log = (tmp_path / "results/logs/run.log").read_text()
    assert "rule page:" in log and "What if: this" in log


def test_each_failure_has_its_message_and_its_log(start):
    shown, status = ended(start("--keep-going", "refused", "crashed"))
    assert status == 1 and "jobid" not in shown and "Open" not in shown
    assert "Error in refused: Too few people. Add some.\n  Its log is refused.log\n" in shown
    assert "Error in crashed: KeyError: 7\n  Its log is crashed.log\n" in shown


def test_a_fault_with_no_jobs_log_is_shown_whole(start):
    assert "\nError: Not here.\n\nThe run failed." in ended(start("unlogged"))[0]
    shown, status = ended(start("--config", "bad=1"))
    assert status == 1 and "\nError: No such key.\nUse another.\n\nThe run failed." in shown


def test_an_option_that_asks_for_text_gets_snakemakes_own(start, tmp_path):
    shown, status = ended(start("--dag", stderr=subprocess.DEVNULL))
    assert not status and shown.startswith("digraph") and not (tmp_path / "results").exists()
    asking = ["-n", "-Fn", "-p", "--help", "--lint", "--list-rules", "--summary", "--report=a.html"]
    assert not any(map(RUN_OPTION.fullmatch, asking))
    assert all(map(RUN_OPTION.fullmatch, ["-c2", "-R", "--", "--configfile=a.yaml", "--profile"]))


def test_a_terminal_has_one_line_of_progress_and_ctrl_c_stops_the_run(start):
    ours, theirs = pty.openpty()
    process = start("endless", stderr=theirs)
    assert process.stdout.readline() == "begun\n"
    os.killpg(process.pid, signal.SIGINT)
    assert ended(process) == ("", 1)
    os.close(theirs)
    shown = b""
    while STOPPED.encode() not in shown:
        shown += os.read(ours, 1 << 16)
    os.close(ours)
    assert (
        b"\r0 of 1 steps (0%) done" in shown and b"\n" not in shown.partition(STOPPED.encode())[0]
    )
