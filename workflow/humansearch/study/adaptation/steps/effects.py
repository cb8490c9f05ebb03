"""Rule `filter_effects`."""

import pandas as pd

from humansearch.analysis.measure import to_table
from humansearch.data import SIMULATED
from humansearch.study.adaptation import effects, measures
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    rounds, labels = job.table("rounds"), job.settings["labels"]
    found, collapses = effects.effects(rounds), effects.collapses(rounds)
    for row in collapses[collapses["collapsed_at_end"] > 0].itertuples():
        print(f"{row.model}: {row.collapsed_at_end} of {row.of_agents} particle sets collapsed.")
    by_model = {
        "effects": found,
        "collapses": collapses,
        "memory": measures.memory_gains(rounds, job.settings["memory_pairs"]),
    }
    tables = {name: t.assign(label=t["model"].map(labels)) for name, t in by_model.items()}
    tables["measures"] = to_table(
        measures.measures(found, rounds, labels, job.settings["readings"])
    )

    mapped = pd.concat(job.tables("map").values())
    cells = pd.DataFrame(job.settings["cells"]).rename(columns={"threshold": "ess_threshold"})
    tables["map"] = cells.merge(effects.effects(mapped)).merge(effects.collapses(mapped))
    job.write(**{name: table.assign(data=SIMULATED) for name, table in tables.items()})


if __name__ == "__main__":
    run(main)
