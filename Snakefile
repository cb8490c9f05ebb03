import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

ROOT = Path(workflow.basedir)
sys.path.insert(0, str(ROOT / "workflow"))

from humansearch.data import OWN_FILE, SIMULATED, timings
from humansearch.pipeline.jobs import HEAVY, LIGHT, RUN, describe, hold_lock, share_imports, shell_prefix, tables
from humansearch.pipeline.study import PUBLIC, Study, any_of


configfile: str(ROOT / "config/config.yaml")


study = Study(config, ROOT)
job, scope, settings = study.job, study.scope, study.config
shell.prefix(shell_prefix(settings.device))

TRIALS, GRIDS = "results/{dataset}/trials.csv", "results/{dataset}/grids.csv"
DESIGNS = str(ROOT / "resources/designs.yaml")
STYLE = str(ROOT / "workflow/report/style.mplstyle")
OWN_REPORTS = expand("results/{dataset}/report.html", dataset=study.datasets(lambda each: each.file))


wildcard_constraints:
    **study.wildcard_patterns(),


onstart:
    hold_lock()
    share_imports(workflow, settings.device)


onsuccess:
    timings.gather()


rule all:
    """Everything that the data at hand allows."""
    input:
        "results/report.html",
        OWN_REPORTS,


include: "workflow/rules/steps.smk"
include: "workflow/rules/datasets.smk"
include: "workflow/rules/fits.smk"
include: "workflow/rules/wu2018.smk"
include: "workflow/rules/strategies.smk"
include: "workflow/rules/pooling.smk"
include: "workflow/rules/adaptation.smk"
include: "workflow/rules/bandits.smk"
include: "workflow/rules/lab.smk"
include: "workflow/rules/planning.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/benchmarks.smk"


describe(workflow.rules)
