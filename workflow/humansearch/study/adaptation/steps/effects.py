"""Progress, adaptation, garden paths and transfer, for each model and each cell of the map."""

from typing import Any

import pandas as pd

from humansearch.analysis.measure import to_table
from humansearch.runner.job import Job
from humansearch.study.adaptation import effects, measures

Pairs = list[tuple[str, str]]


def main(
    job: Job,
    labels: dict[str, str],
    readings: Pairs,
    memory_pairs: Pairs,
    cells: list[dict[str, Any]],
) -> None:
    rounds = job.table("rounds")
    found, collapses = effects.effects(rounds), effects.collapses(rounds)
    for row in collapses[collapses["collapsed_at_end"] > 0].itertuples():
        print(f"{row.model}: {row.collapsed_at_end} of {row.of_agents} particle sets collapsed.")
    by_model = {
        "effects": found,
        "collapses": collapses,
        "memory": measures.memory_gains(rounds, memory_pairs),
    }
    mapped = pd.concat(job.tables("map").values())
    settings = pd.DataFrame(cells).rename(columns={"threshold": "ess_threshold"})
    job.write_simulated(
        **{
            name: table.assign(label=table["model"].map(labels)) for name, table in by_model.items()
        },
        measures=to_table(measures.measures(found, rounds, labels, readings)),
        map=settings.merge(effects.effects(mapped)).merge(effects.collapses(mapped)),
    )
