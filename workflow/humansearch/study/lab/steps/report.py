"""Rule `lab_report`."""

import matplotlib.style

from humansearch.analysis import summary
from humansearch.analysis.pooled_fits import fits_table
from humansearch.figures import bandits, clusters, pooling, recovery, selection_bars
from humansearch.figures.images import for_drawing, saved
from humansearch.figures.style import stamp
from humansearch.study.job import Job, run
from humansearch.study.lab import digest
from humansearch.study.lab import figures as lab
from humansearch.study.pages import write_page


def main(job: Job) -> None:
    matplotlib.style.use(["default", job.inputs["style"]])
    settings, tables, fits = job.settings, job.tables("tables"), job.tables("fits")
    shown = {name: for_drawing(table) for name, table in tables.items()}
    figures = {
        "behaviour": lab.behaviour(shown["trials"]),
        "selection": selection_bars.shares(shown["selection"]),
        "recovered": lab.recovered(shown["recovered"]),
        "confusion": recovery.confusion(settings["labels"], shown["confusion"]),
    }
    optional = {
        "intervals": lab.intervals,
        "centres": lambda table: clusters.centres(table.assign(compared=True)),
        "rates": lambda table: bandits.by_kind(table, ["all", "diagnostic", "task_learning"]),
        "by_belief": bandits.by_belief,
        "population": lambda table: pooling.groups(table, "mean", "theta_"),
    }
    figures |= {n: draw(shown[n]) for n, draw in optional.items() if len(shown.get(n, ()))}
    if "pooled" in shown:
        figures["pooled"] = bandits.pooled(shown["median_person"], shown["pooled"])
    for name, figure in figures.items():
        agents = "Simulated agents, from the participants' fits" * (
            name in ("recovered", "confusion")
        )
        stamp(figure, agents or "Simulated participants" * job.simulated)
    write_page(
        job,
        settings=settings,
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


if __name__ == "__main__":
    run(main)
