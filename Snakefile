import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

ROOT = Path(workflow.basedir)
sys.path.insert(0, str(ROOT / "workflow"))

from humansearch.data import OWN_FILE, SIMULATED
from humansearch.pipeline.bandits import BANDIT
from humansearch.pipeline.jobs import HEAVY, LIGHT, RUN, hold_lock, shell_prefix
from humansearch.pipeline.study import PUBLIC, Study


configfile: str(ROOT / "config/config.yaml")


study = Study(config, ROOT)
job, plan, pooling = study.job, study.plan, study.pooling
ENVIRONMENT = str(ROOT / "envs/environment.yaml")
DESIGNS = str(ROOT / "resources/designs.yaml")
CHAPTER_5_DETAILS = str(ROOT / "resources/chapter5_details.yaml")
OWN_REPORTS = expand("results/{dataset}/report.html", dataset=study.own_datasets())
shell.prefix(shell_prefix(config["device"]))


onstart:
    hold_lock()


rule all:
    """Everything that the data at hand allows."""
    input:
        "results/report.html",
        OWN_REPORTS,


include: "workflow/rules/data.smk"
include: "workflow/rules/models.smk"
include: "workflow/rules/analysis.smk"
include: "workflow/rules/wu2018.smk"
include: "workflow/rules/strategies.smk"
include: "workflow/rules/simulations.smk"
include: "workflow/rules/hierarchical.smk"
include: "workflow/rules/adaptation.smk"
include: "workflow/rules/bandits.smk"
include: "workflow/rules/lab.smk"
include: "workflow/rules/plan.smk"
include: "workflow/rules/chunks.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/benchmarks.smk"
