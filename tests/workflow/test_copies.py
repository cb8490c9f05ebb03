"""A finished run, once it has been copied, sent or archived."""

import copy
import hashlib
import io
import shutil
from zipfile import ZipFile

import pandas as pd
import pytest
import yaml

from humansearch.study.config_check import checked


@pytest.fixture(scope="module")
def moved(study, tmp_path_factory):
    """In another folder, without .snakemake/ or the fetched files, and with new file times."""
    moved = copy.copy(study)
    moved.folder = tmp_path_factory.mktemp("elsewhere") / "sent"
    ignore = shutil.ignore_patterns(".snakemake", "raw", "__pycache__")
    shutil.copytree(study.folder, moved.folder, ignore=ignore, copy_function=shutil.copy)
    return moved


@pytest.fixture(scope="module")
def archive(study):
    with ZipFile(study.folder / "results/archive.zip") as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def test_a_copy_reruns_nothing(moved):
    assert moved.planned() == set()


def test_a_copy_is_remade_under_another_penalty_or_other_code(moved):
    assert {"fit", "judge", "report"} <= moved.planned("--config", "general={l1: 10}")
    with moved.edited("models/ucb_fit.py", "EDITED = True\n"):
        printed = moved.run("-n")
    assert "fits/gp_ucb.csv was made with other code" in printed and "rule report:" in printed
    assert "other settings" not in printed


def test_the_report_states_the_recorded_libraries(study):
    records = study.table("provenance.csv").set_index("output")
    page = (study.folder / "results/report.html").read_text(encoding="utf-8")
    fit = records.loc["results/wu2018/fits/general.csv"]
    assert fit["rule"] == "fit" and f"commit {fit['commit']}" in page
    assert "jaxlib" in fit["libraries"]
    assert all(library in page for library in fit["libraries"].split(", "))


def test_the_archive_has_the_results_their_settings_and_true_checksums(archive):
    wanted = ["report.html", "claims.csv", "provenance.csv", "wu2018/trials.csv"]
    assert {"envs/requirements.txt", *(f"results/{name}" for name in wanted)} <= set(archive)
    assert checked(yaml.safe_load(archive["config.yaml"])).bootstrap_resamples == 100
    sums = dict(line.split("  ")[::-1] for line in archive["SHA256SUMS"].decode().splitlines())
    others = set(archive) - {"SHA256SUMS"}
    assert sums == {name: hashlib.sha256(archive[name]).hexdigest() for name in others}


def test_the_archive_has_no_table_as_long_as_the_trials_without_a_licence(archive, study):
    for dataset in ("schulz2019", "gershman_coupled", "gershman_uncoupled"):
        trials = f"results/{dataset}/trials.csv"
        assert trials not in archive and trials in archive["README.txt"].decode()
        assert f"results/{dataset}/exclusions.csv" in archive
        rounds = study.table(f"{dataset}/trials.csv").groupby(["participant", "round"]).ngroups
        for name in (name for name in archive if f"/{dataset}/" in name and name.endswith(".csv")):
            table = pd.read_csv(io.BytesIO(archive[name]))
            assert not {"participant", "round"} <= set(table) or len(table) <= 10 * rounds, name
            assert "trial" not in table, name
