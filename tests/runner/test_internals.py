"""What we rely on in Snakemake, beyond its documented API. A toy workflow tries each piece."""

import json
import os
import re
import subprocess
import sys

import pytest

SNAKEFILE = """
import json
from humansearch.runner import internals
from humansearch.runner.messages import warn
from humansearch.runner.rules import job

files, values = internals.user_config(workflow)
seen = {
    "files": [file.name for file in files],
    "values": values,
    "cores": internals.total_cores(workflow),
    "conda": internals.uses_conda(workflow),
}
warn(json.dumps(seen))
tracked = {"size": config["size"]}
untracked = {"extra": config["extra"]}

onstart:
    assert workflow.scheduler.job_rate_limiter
    internals.lift_rate_limit(workflow)
    print("here:", internals.runs_here(workflow), internals.coming_steps(workflow))

rule unwanted:
    output: touch("unwanted")
    params: module="unwanted"

rule step:
    output: made="{number}.txt"
    params:
        **job("humansearch.errors", tracked, lambda _: {}, (), untracked)
    shell: "echo {params.rule} > {output}"

rule all:
    input: "1.txt", "2.txt", "3.txt"

internals.make_default(workflow, "all")
internals.describe_rules(workflow, lambda module: f"About {module}")
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    (folder / "Snakefile").write_text('configfile: "defaults.yaml"\n' + SNAKEFILE)
    (folder / "defaults.yaml").write_text("size: 1")
    (folder / "theirs.yaml").write_text("c: 1")
    return folder


@pytest.fixture(scope="module")
def snakemake(folder, root):
    def run(*arguments, config=("extra=1",)):
        command = [sys.executable, "-m", "snakemake", *arguments, "--cores", "3"]
        done = subprocess.run(
            [*command, "--configfile", "theirs.yaml", "--config", *config],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(root / "workflow")},
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert not done.returncode, done.stderr
        return done.stdout + done.stderr

    return run


@pytest.fixture(scope="module")
def printed(snakemake):
    # With this limit in force, the run would time out.
    return snakemake("--max-jobs-per-timespan", "1/1h", "--scheduler", "greedy")


def seen(printed):
    return json.loads(printed.partition("Warning: ")[2].splitlines()[0])


def test_the_users_own_options_are_told_from_the_workflows(printed):
    expected = {"files": ["theirs.yaml"], "values": {"extra": 1}, "cores": 3, "conda": False}
    assert seen(printed) == expected


def test_the_default_target_is_made_with_no_limit_on_the_rate(printed, folder):
    assert len(list(folder.glob("*.txt"))) == 3 and not (folder / "unwanted").exists()


def test_a_run_knows_where_it_is_and_which_steps_are_coming(printed):
    assert "here: True ['humansearch.errors']" in printed


def test_a_rule_gets_its_name_and_its_steps_summary(printed, snakemake, folder):
    assert (folder / "1.txt").read_text() == "step\n"
    listed = snakemake("--list", "--sdm", "conda")
    assert "step (About humansearch.errors)" in listed and seen(listed)["conda"]


def test_only_the_runner_uses_snakemake(root):
    for path in (root / "workflow").rglob("*.py"):
        if path.parent.name != "runner":
            assert not re.search(r"^\s*(from|import) snakemake", path.read_text("utf-8"), re.M), (
                path
            )
    for path in [
        *root.glob("workflow/rules/*.smk"),
        root / "workflow/Snakefile",
        root / "Snakefile",
    ]:
        # The Snakefile needs its own folder before it can import the runner.
        used = set(re.findall(r"(?<![/\w])workflow\.(\w+)", path.read_text("utf-8")))
        assert used <= {"current_basedir"}, path
