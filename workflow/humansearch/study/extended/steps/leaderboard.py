"""Every model on every dataset, ranked by held-out prediction."""

from collections import defaultdict

import pandas as pd

from humansearch.analysis.comparison import held_out_r2
from humansearch.io import SIMULATED
from humansearch.runner.job import Job
from humansearch.study.extended import ranking


def main(
    job: Job,
    labels: dict[str, str],
    roles: dict[str, str],
    names: dict[str, str],
    published: list[str],
    thesis: list[str],
) -> None:
    folds: dict[str, dict[str, pd.DataFrame]] = defaultdict(dict)
    for key, table in job.tables("folds").items():
        dataset, model = key.split("/")
        folds[dataset][model] = table
    flexible, ranks, leads = held_out_r2(job.tables("flexible")), [], []
    unridged = held_out_r2(job.tables("unridged"))
    for dataset, own in folds.items():
        marks = {
            "dataset": dataset,
            "role": roles[dataset],
            "judged_on": names.get(dataset, dataset),
        }
        marks["data"] = SIMULATED if "data" in next(iter(own.values())) else "people"
        table = ranking.ranks(own, flexible.get(dataset))
        ranks.append(table.assign(label=table["model"].map(labels), **marks))
        if rivals := [name for name in published if name in own]:
            table = ranking.lead(own, rivals, thesis, flexible[dataset], unridged[dataset])
            table["thesis_label"] = table["thesis_rival"].map(labels)
            leads.append(table.assign(label=table["rival"].map(labels), **marks))
    further = ["label", "role", "judged_on", "data"]
    job.write(
        **{
            name: (pd.concat(parts) if parts else pd.DataFrame()).reindex(
                columns=[*columns.split(), *further]
            )
            for name, parts, columns in (
                ("ranks", ranks, ranking.COLUMNS),
                ("lead", leads, ranking.LEAD_COLUMNS),
            )
        }
    )
