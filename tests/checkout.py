"""A copy of the project, run on a small simulated file through the real Snakefile."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import yaml
from snakemake.utils import update_config

from humansearch.io.tables import read_table
from humansearch.study.datasets.sources import READERS, digest_of
from synthetic import schulz_files, wu_file

# Never contacted by a checkout that has its files in the mirror.
UNUSED_ADDRESS = "http://127.0.0.1/unused.csv"
# On data this small, starting up and optimising take longer than the work.
SMALL_JOBS = {"JAX_DISABLE_MOST_OPTIMIZATIONS": "1", "PYTHONDONTWRITEBYTECODE": ""}
SCHULZ = {
    "schulz2019_rough": "schulz2019_grids",
    "schulz2019_smooth": "schulz2019_grids",
    "schulz2019": "schulz2019",
}
TINY = """
small: true
data: {mirror: my mirror}
general: {scale_search: {points: 5}}
ucb: {starts: 1}
models: {gp_ucb: {label: <b>x</b>}}
clusters: {largest_k: 2, folds: 2, repeats: 2, final_starts: 2, other_floors: []}
bootstrap_resamples: 100
sensitivity: {variants: [], probes: [uncentred]}
strategies: {datasets: []}
hierarchical: {datasets: []}
adaptation: {datasets: []}
bandits: {datasets: []}
leaderboard: {datasets: []}
"""


class Checkout:
    def __init__(self, root, folder, address, mirrored=True, changes=""):
        self.folder = folder / "Kim's study"
        for name in ("config", "envs", "profiles", "resources", "workflow"):
            ignore = shutil.ignore_patterns("raw", "__pycache__")
            shutil.copytree(root / name, self.folder / name, ignore=ignore)
        shutil.copy(root / "Snakefile", self.folder)

        self.mirrored = self.folder / "my mirror/wu2018/fullExperiment.csv"
        self.mirrored.parent.mkdir(parents=True)
        self.mirrored.write_text(wu_file())
        config = yaml.safe_load(TINY)
        update_config(config, yaml.safe_load(changes) or {})
        paths = {"wu2018": self.mirrored}
        for (name, text), source in zip(schulz_files()[0].items(), SCHULZ, strict=True):
            paths[source] = self.folder / "my mirror/schulz2019" / name
            paths[source].parent.mkdir(exist_ok=True)
            paths[source].write_text(text)
        readers = {"wu2018": "wu2018"} | SCHULZ
        config["sources"] = {
            source: {"address": address, "digest": digest_of(*READERS[readers[source]](path))}
            for source, path in paths.items()
        }
        for source in ("gershman_coupled", "gershman_uncoupled"):
            config["sources"][source] = {"address": address}
        (self.folder / "tiny.yaml").write_text(yaml.safe_dump(config))
        if not mirrored:
            for path in paths.values():
                path.unlink()

    def start(self, *arguments):
        return subprocess.Popen(
            [
                sys.executable,
                "-m",
                "snakemake",
                "--configfile",
                "tiny.yaml",
                "--cores",
                "2",
                *arguments,
            ],
            cwd=self.folder,
            env=os.environ | SMALL_JOBS,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def run(self, *arguments, fails=False):
        process = self.start(*arguments)
        output = process.communicate()[0]
        assert bool(process.returncode) == fails, output
        assert "Traceback" not in output, output
        return output

    def planned(self, *arguments):
        """The rules that a run would start."""
        return set(re.findall(r"^(?:local)?rule (\w+):", self.run("-n", *arguments), re.MULTILINE))

    @contextmanager
    def edited(self, module, addition):
        path = self.folder / "workflow/humansearch" / module
        original = path.read_bytes()
        path.write_bytes(original + addition.encode())
        try:
            yield
        finally:
            path.write_bytes(original)

    def table(self, name):
        return read_table(self.folder / "results" / name)

    def results(self):
        files = (self.folder / "results").rglob("*")
        wanted = (".csv", ".png", ".pdf", ".html")
        return {
            str(f.relative_to(self.folder)): f.read_bytes()
            for f in files
            if f.suffix in wanted and f.stem != "timings"
        }
