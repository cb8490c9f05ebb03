"""The workflow outside a checkout with our environment: in the catalogue, and once installed."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import distribution

import pytest
from packaging.requirements import Requirement

from checkout import Checkout


def installed_with(name):
    """The distributions that `pip install NAME` would bring, as they are installed here."""
    found, waiting = {}, [Requirement(name)]
    while waiting:
        wanted = waiting.pop()
        if (key := (wanted.name, *sorted(wanted.extras))) not in found:
            found[key] = distribution(wanted.name)
            for needed in map(Requirement, found[key].requires or ()):
                extras = [{"extra": extra} for extra in ("", *wanted.extras)]
                if not needed.marker or any(map(needed.marker.evaluate, extras)):
                    waiting.append(needed)
    return found.values()


def test_the_catalogue_can_lint_it_with_only_snakemake_installed(root, tmp_path, dead_address):
    (site := tmp_path / "site").mkdir()
    for each in installed_with("snakemake"):
        for top in {file.parts[0] for file in each.files} - {"..", "__pycache__"}:
            if not (site / top).exists():
                (site / top).symlink_to(each.locate_file(top))
    assert not [*site.glob("jax*"), *site.glob("pandas*"), *site.glob("*humansearch*")]
    folder = Checkout(root, tmp_path, dead_address).folder
    # With -S, Python sees no site-packages.
    command = [sys.executable, "-S", "-m", "snakemake", "--lint", "--snakefile"]
    done = subprocess.run(
        [*command, "workflow/Snakefile"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert not done.returncode and "good condition" in done.stdout + done.stderr, done.stderr


@pytest.mark.parametrize("target", ["benchmarks", "results/benchmarks/general_fit.csv"])
def test_without_the_benchmarks_their_targets_ask_for_a_checkout(
    root, tmp_path, dead_address, target
):
    checkout = Checkout(root, tmp_path, dead_address)
    shutil.rmtree(checkout.folder / "workflow/benchmarks")  # as in the wheel
    assert "Run them in a checkout" in checkout.run("--", target, fails=True)
    assert not list(checkout.folder.glob("results/*/trials.csv"))
