"""A share of the figures for the page on a user's data."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from humansearch.analysis.agents import choices_of
from humansearch.figures import bandits, recovery, selection_bars
from humansearch.figures.clusters import centres
from humansearch.figures.images import for_drawing
from humansearch.figures.pooling import groups
from humansearch.inference.fit import Estimator
from humansearch.io.levels import as_people
from humansearch.lab.report import digest, scales
from humansearch.lab.report import figures as own
from humansearch.lab.report.agents import figure_of, sides_of
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup
from humansearch.study.pages import write_figures

AGENTS = "Simulated agents, from the participants' fits"
MOST_LEVELS = 12
FILE_NAMES = {
    "trials": "behaviour",
    "recovered": "parameter_recovery",
    "confusion": "model_recovery",
    "centres": "clusters",
}


def main(
    job: Job, labels: dict[str, str], setup: Setup, bandit: bool, share: int, shares: int
) -> None:
    """`setup` is the first model's, and `share` counts from 1."""
    tables, within, estimator = job.tables("tables"), job.within, Estimator.of(setup)
    model, logged = estimator.model, scales.logged(estimator.model)
    fits = job.table(f"fits.{next(iter(labels))}")
    tables["intervals"] = digest.with_bounds(tables["intervals"], fits)
    tables["selection"] = digest.selection(tables["selection"], bandit)
    taus = digest.recovery(tables["recovered"], fits)
    shown = {name: for_drawing(table) for name, table in tables.items()}
    people, factor = for_drawing(as_people(fits, within)), within or "condition"
    if "condition" not in people:
        conditions = as_people(shown["trials"], within).groupby("participant")["condition"].first()
        people["condition"] = people["participant"].map(conditions)

    drawings: dict[str, Callable[[pd.DataFrame], Figure]] = {
        "intervals": lambda table: own.intervals(table, logged),
        "contrasts": lambda _: own.contrasts(people, factor, model.reported, logged),
        "trials": lambda table: own.behaviour(
            as_people(choices_of(table, estimator.task.units[0]), within), within
        ),
        "recovered": lambda table: own.recovered(table, taus, logged),
        "selection": selection_bars.shares,
        "confusion": lambda table: recovery.confusion(labels, table),
        "centres": lambda table: centres(table.assign(compared=True)),
        "rates": lambda table: bandits.by_kind(table, ["all", "diagnostic", "task_learning"]),
        "by_belief": bandits.by_belief,
        "population": lambda table: groups(table, "mean", "theta_"),
        "pooled": lambda table: bandits.pooled(shown["median_person"], table),
    }
    skipped = {
        "selection": len(labels) == 1,
        "confusion": len(labels) == 1,
        "recovered": taus.empty,
        "contrasts": people[factor].nunique() > MOST_LEVELS
        or people[model.reported].isna().all(axis=None),
        "pooled": bool(within),
        "by_belief": "by_belief" in tables
        and not (tables["by_belief"]["trials"] >= bandits.FEWEST_TRIALS).any(),
    }
    wanted = [name for name in drawings if len(shown.get(name, ())) and not skipped.get(name)]
    stamps = dict.fromkeys(wanted, "Simulated participants" * job.simulated)
    stamps |= {"recovered": AGENTS, "confusion": AGENTS}
    with write_figures(job, Path(job.outputs["drawn"]), warn=False) as drawn:
        for name in wanted[share - 1 :: shares]:
            drawn.add(FILE_NAMES.get(name, name), drawings[name](shown[name]), stamps[name])
        if share == shares:
            sides = sides_of(estimator.task, tables["trials"], tables["agents"])
            drawn.add("agents", *figure_of(sides, job.simulated))
    drawn.set_aside()
