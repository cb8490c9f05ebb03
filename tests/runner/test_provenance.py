"""Records in results/ decide what reruns. Two toy steps, under the installed Snakemake."""

import csv
import hashlib
import os
import re
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from humansearch.runner import provenance, record

SNAKEFILE = """
from humansearch.runner import internals, reruns, timings
from humansearch.runner.rules import job

reruns.follow_records()
RUN = "printf '%s\\\\n' {params.files:q} {params.settings:q} | PYTHON step.py {params.rule}"

def step(**settings):
    extra = {"extra": config.get("extra", 0)}
    return job("humansearch.errors", settings, lambda _: {}, (), extra, config.get("libraries", ""))

onsuccess:
    timings.gather()

rule last:
    input: first="results/first.csv", notes=workflow.basedir + "/notes.txt"
    output: last=directory("results/last")
    params: **step()
    shell: RUN

rule first:
    output: first="results/first.csv"
    params: **step(seed=config.get("seed", 1))
    shell: RUN

rule theirs:
    input: "notes.txt"
    output: touch("theirs.txt")

internals.describe_rules(workflow, str)
""".replace("PYTHON", f"'{sys.executable}'")
STEP = """
import json, sys
from pathlib import Path
from humansearch.io.files import write_bytes
from humansearch.runner.record import recorded

named, settings = json.loads(input()), input()
with recorded(sys.argv[1], named["inputs"], named["outputs"], named["basis"]):
    (path,) = map(Path, named["outputs"].values())
    write_bytes(settings.encode(), path if path.suffix else path / "inside.txt")
"""


@pytest.fixture(scope="module")
def snakemake(root):
    def run(folder, *arguments):
        """The rules that ran or would run, and what was printed."""
        done = subprocess.run(
            [
                sys.executable,
                "-m",
                "snakemake",
                "--cores",
                "1",
                "--scheduler",
                "greedy",
                *arguments,
            ],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(root / "workflow")},
            capture_output=True,
            text=True,
        )
        assert not done.returncode, done.stderr
        printed = done.stdout + done.stderr
        return set(re.findall(r"^(?:local)?rule (\w+):", printed, re.M)), printed

    return run


@pytest.fixture(scope="module")
def original(tmp_path_factory, snakemake):
    folder = tmp_path_factory.mktemp("original")
    for name, text in {"Snakefile": SNAKEFILE, "step.py": STEP, "notes.txt": "a"}.items():
        (folder / name).write_text(text)
    assert snakemake(folder, "last", "theirs")[0] == {"first", "last", "theirs"}
    return folder


@pytest.fixture
def copy(original, tmp_path):
    """In another folder, without .snakemake/, and with each input newer than its output."""
    folder = shutil.copytree(original, tmp_path / "copy", ignore=shutil.ignore_patterns(".*"))
    for age, name in enumerate(["results/last", "theirs.txt", "results/first.csv", "notes.txt"]):
        os.utime(folder / name, (1e9 + age, 1e9 + age))
    return folder


def rows(folder, name):
    with (folder / "results" / name).open() as file:
        return {row["output"]: row for row in csv.DictReader(file)}


def test_a_copy_reruns_no_step_and_other_rules_go_by_time(copy, snakemake):
    assert snakemake(copy, "-n", "last", "theirs", "--config", "extra=1")[0] == {"theirs"}


@pytest.mark.parametrize(
    ("change", "reason"), [("seed=2", "other settings"), ("libraries=x", "other libraries")]
)
def test_a_copy_is_remade_under_other_settings_or_libraries(copy, snakemake, change, reason):
    planned, printed = snakemake(copy, "-n", "--config", change)
    assert planned == {"first", "last"} and f"results/first.csv was made with {reason}" in printed


def test_no_choice_of_triggers_switches_the_records_off(copy, snakemake):
    planned, _ = snakemake(copy, "-n", "--rerun-triggers", "mtime", "--config", "seed=2")
    assert planned == {"first", "last"}


@pytest.mark.parametrize(
    ("edited_at", "code"), [(-60, "c"), (-1, "edited during the run"), (60, "c")]
)
def test_code_that_is_edited_during_a_run_is_not_recorded_as_the_planned(
    tmp_path, monkeypatch, edited_at, code
):
    monkeypatch.chdir(tmp_path)
    (model := tmp_path / "model.py").touch()
    os.utime(model, (time.time() + edited_at,) * 2)
    modules = {"humansearch_user_0.model": SimpleNamespace(__file__=str(model))}
    monkeypatch.setattr(record, "sys", SimpleNamespace(modules=modules, platform=sys.platform))
    with record.recorded(
        "fit", {}, {"out": "model.py"}, {"code": "c", "planned": time.time() - 30}
    ):
        pass
    assert provenance.records()["model.py"]["code"] == code


def test_a_rerun_keeps_the_records_and_timings_of_the_other_jobs(copy, snakemake):
    before = [rows(copy, name) for name in ("provenance.csv", "timings.csv")]
    (copy / "notes.txt").write_text("b")
    assert snakemake(copy)[0] == {"last"}
    records, timings = (rows(copy, name) for name in ("provenance.csv", "timings.csv"))
    first = "results/first.csv"
    assert [records[first], timings[first]] == [table[first] for table in before]
    assert records[first]["sha256"] == hashlib.sha256((copy / first).read_bytes()).hexdigest()
    assert records["results/last"]["inputs"] != before[0]["results/last"]["inputs"]
    assert records["results/last"]["made_from"] == first


@pytest.mark.parametrize(
    ("damaged", "content", "reason"),
    [
        ("provenance.csv", None, "has no record"),
        ("provenance.csv", b"\xff\xfenot,a\ntable", "has no record"),
        ("first.csv", b"edited", "was made from other inputs"),
        ("last/inside.txt", b"edited", "has been changed"),
        ("first.csv", None, ""),
    ],
)
def test_what_is_not_as_recorded_is_remade(copy, monkeypatch, damaged, content, reason):
    basis = rows(copy, "provenance.csv")["results/last"]
    (copy / "results" / damaged).unlink()
    if content:
        (copy / "results" / damaged).write_bytes(content)
    monkeypatch.chdir(copy)
    inputs = {"first": "results/first.csv", "notes": "notes.txt"}
    found = provenance.Judge().why_remade(inputs, ["results/last"], basis)
    assert reason in found and bool(found) == bool(reason)


def test_the_commit_says_whether_the_tree_was_edited(tmp_path, monkeypatch):
    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=tmp_path, text=True)

    monkeypatch.setattr(provenance, "ROOT", tmp_path)
    commit = provenance.commit.__wrapped__
    assert commit().startswith("none (version")
    (tmp_path / "model.py").write_text("a")
    git("init", "-q"), git("add", "."), git("commit", "-qm", "first"), git("tag", "-am", "v", "v1")
    assert commit() == git("rev-parse", "HEAD")[:12]
    (tmp_path / "model.py").write_text("b")
    assert commit() == git("rev-parse", "HEAD")[:12] + " (with uncommitted edits)"
