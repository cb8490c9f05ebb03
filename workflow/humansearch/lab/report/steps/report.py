"""One page on a user's data, and its figures as files."""

from pathlib import Path

import pandas as pd

from humansearch.analysis.pooled_fits import fits_table
from humansearch.analysis.selection import EACH_ROUND, HELD_OUT
from humansearch.analysis.summary import in_words
from humansearch.inference.fit import estimators_of
from humansearch.io import accounts
from humansearch.io.levels import as_people
from humansearch.io.tables import read_table
from humansearch.lab.report import digest, findings, scales
from humansearch.lab.report import figures as own
from humansearch.lab.report.agents import checks_of, sides_of
from humansearch.lab.settings import Lab
from humansearch.runner.job import Job
from humansearch.settings.clusters import Clusters
from humansearch.settings.data import Dataset
from humansearch.settings.setups import PoolSetup, Setup
from humansearch.study.pages import write_figures, write_page


def main(
    job: Job,
    dataset: Dataset,
    labels: dict[str, str],
    left_out: list[str],
    setups: dict[str, Setup],
    pooling: PoolSetup,
    folds: int | str,
    clusters: Clusters,
    lab: Lab,
    seed: int,
) -> None:
    tables, fits, crossval, within = (
        job.tables("tables"),
        job.tables("fits"),
        job.tables("crossval"),
        job.within,
    )
    estimators = estimators_of(setups)
    (first, estimator), *_ = estimators.items()
    model = estimator.model
    tables["intervals"] = digest.with_bounds(tables["intervals"], fits[first])
    taus = digest.recovery(tables["recovered"], fits[first])
    tables["selection"] = digest.selection(tables["selection"], dataset.is_bandit)
    contrasts = read_table(Path(job.inputs["tables.contrasts"]), "first", "second", "among")
    contrasts = contrasts[contrasts["model"] == first]
    with write_figures(job, Path(job.outputs["figures"])) as drawn:
        for folder in job.paths("drawn").values():
            drawn.take_over(folder)
    checks = checks_of(sides_of(estimator.task, tables["trials"], tables["agents"]))
    job.write_simulated(checks=checks)

    population = tables.get("population")
    notices = [*tables["warnings"]["text"], *left_out, *drawn.warnings]
    for table in (population, tables.get("diagnostics")):
        notices += (
            [*table["left_out"].dropna().unique()]
            if table is not None and "left_out" in table
            else []
        )
    if population is not None and len(
        doubted := population.loc[~population["reliable"], "label"].unique()
    ):
        notices.append(
            "Draw no conclusion from the pooled fit of "
            f"{', '.join(f'“{each}”' for each in doubted)}: it is unreliable. "
            "If it was approximated, try --hierarchical nuts."
        )
    notices += findings.attention(labels, model.parameters, tables["intervals"], fits, crossval)
    held_out = tables["selection"]["criterion"].iloc[-1] in (HELD_OUT, EACH_ROUND)
    settings = {
        "dataset": dataset,
        "labels": labels,
        "models": {n: s.spec for n, s in setups.items()},
    }
    settings |= {"lab": lab, "folds": folds, "clusters": clusters, "seed": seed}
    trials = as_people(tables["trials"], within)
    write_page(
        job,
        settings | ({} if population is None else {"pooling": pooling}),
        within=within,
        simulated=job.simulated,
        tables=tables,
        images=drawn.images,
        notices=notices,
        findings=[
            findings.winner(
                tables["selection"],
                "On choices that it was not fitted to" if held_out else "By BIC",
            ),
            *findings.recovery(labels, tables["confusion"], taus),
            findings.misfits(labels[first], checks),
        ],
        models={
            labels[name]: (
                each.model.description,
                {in_words(n): scales.span(p) for n, p in each.model.parameters.items()},
            )
            for name, each in estimators.items()
        },
        rows=accounts.in_words(tables["rows"]),
        used=digest.used(dataset.used),
        counts={
            "people": trials["participant"].nunique(),
            "agents": as_people(tables["confusion"], within)["participant"].nunique(),
            "one_round": int(
                (tables["trials"].groupby("participant")["round"].nunique() == 1).sum()
            ),
            "no_feedback": int(trials["reward"].isna().sum()),
            "revealed": int(trials["revealed"].sum()) if "revealed" in trials else 0,
            "drawn": own.MOST_PEOPLE,
        },
        games=digest.games(dataset, bool(dataset.user_file.games), trials),
        sample=digest.sample(trials, within),
        scores=digest.scores(job.tables("crossval", people=True), labels),
        people=as_people(digest.people(tables["intervals"], fits[first]), within),
        contrasts={
            kind: digest.contrasts(rows) for kind, rows in contrasts.groupby("kind", sort=False)
        },
        checks=digest.checks(checks),
        pooled_contrasts=pd.DataFrame()
        if population is None
        else digest.pooled_contrasts(population),
        pooled_fits=fits_table(
            *({"": tables[n]} if n in tables else {} for n in ("diagnostics", "distance"))
        ),
    )
