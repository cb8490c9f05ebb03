"""One page on a user's data."""

import matplotlib.style

from humansearch.analysis import summary
from humansearch.analysis.pooled_fits import fits_table
from humansearch.figures import bandits, recovery, selection_bars
from humansearch.figures.clusters import centres
from humansearch.figures.images import for_drawing, saved
from humansearch.figures.pooling import groups
from humansearch.figures.style import stamp
from humansearch.inference.fit import Estimator
from humansearch.settings.data import Dataset
from humansearch.settings.lab import Lab
from humansearch.settings.models import Planning
from humansearch.settings.pooling import PoolingPlan, Priors
from humansearch.settings.setups import Setup
from humansearch.settings.strategies import Clusters
from humansearch.study.job import Job
from humansearch.study.lab import digest
from humansearch.study.lab import figures as own
from humansearch.study.pages import write_page


def main(
    job: Job,
    dataset: Dataset,
    labels: dict[str, str],
    setup: Setup,
    pooling: PoolingPlan,
    priors: Priors,
    planning: Planning,
    folds: int,
    clusters: Clusters,
    lab: Lab,
    seed: int,
) -> None:
    matplotlib.style.use(["default", job.inputs["style"]])
    tables, fits, declared = (
        job.tables("tables"),
        job.tables("fits"),
        Estimator.of(setup).model.parameters,
    )
    shown = {name: for_drawing(table) for name, table in tables.items()}
    logged = ["temperature", *(name for name, each in declared.items() if each.scale == "log")]
    drawings = {
        "trials": own.behaviour,
        "selection": selection_bars.shares,
        "recovered": lambda table: own.recovered(table, logged),
        "confusion": lambda table: recovery.confusion(labels, table),
        "intervals": lambda table: own.intervals(table, logged),
        "centres": lambda table: centres(table.assign(compared=True)),
        "rates": lambda table: bandits.by_kind(table, ["all", "diagnostic", "task_learning"]),
        "by_belief": bandits.by_belief,
        "population": lambda table: groups(table, "mean", "theta_"),
        "pooled": lambda table: bandits.pooled(shown["median_person"], table),
    }
    figures = {
        name: draw(shown[name]) for name, draw in drawings.items() if len(shown.get(name, ()))
    }
    for name, figure in figures.items():
        agents = "Simulated agents, from the participants' fits" * (
            name in ("recovered", "confusion")
        )
        stamp(figure, agents or "Simulated participants" * job.simulated)
    settings = {"dataset": dataset, "labels": labels, "model": setup.spec, "lab": lab, "seed": seed}
    settings |= (
        {"planning": planning, "folds": folds} if dataset.is_bandit else {"clusters": clusters}
    )
    settings |= {"pooling": pooling} if "population" in tables else {}
    write_page(
        job,
        settings | ({"priors": priors} if {"population", "pooled"} & set(tables) else {}),
        declared=declared,
        simulated=job.simulated,
        tables=tables,
        images={name: saved(figure) for name, figure in figures.items()},
        sample=digest.sample(tables["trials"]),
        people=digest.people(tables["intervals"], next(iter(fits.values()))),
        pooled_fits=fits_table(
            *({"": tables[n]} if n in tables else {} for n in ("diagnostics", "distance"))
        ),
        fit_checks=summary.fit_checks({f"fits/{name}.csv": table for name, table in fits.items()}),
    )
