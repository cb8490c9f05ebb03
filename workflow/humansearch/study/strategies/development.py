"""Do children direct their exploration more than adults, as heuristics join the model?"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from humansearch.analysis.comparison import Tables
from humansearch.analysis.measure import Measure, resting_on
from humansearch.analysis.statistics import Bootstrap, fisher
from humansearch.errors import StudyError

# Wu et al.'s bound. Someone who ignores the GP's mean would have an infinite temperature.
HIGHEST_TEMPERATURE = np.exp(5)


def by_age(fits: Tables, people: pd.DataFrame, adults: str) -> pd.DataFrame:
    """Each model's parameters in the terms of GP-UCB, softmax((mean + β·SD) / τ).

    `directed` is β / (1 + β), which ranks people as β does and stays finite.
    """
    if adults not in set(people.get("agegroup", ())):
        raise StudyError(f"Nobody has the agegroup '{adults}'. Check development.adults.")
    parts = []
    for model, table in fits.items():
        mean, sd = (table[f"theta_{c}"] / table[f"range_{c}"] for c in ("reward", "uncertainty"))
        total = mean.abs() + sd.abs()
        kept = table.filter(["participant", "aic", "converged", "weight_novelty", "weight_local"])
        parts.append(
            kept.assign(
                model=model,
                directed=(sd / total).fillna(0),
                length_scale=table["length_scale"].where(total > 0),
                ucb_temperature=(1 / mean.clip(lower=0)).clip(upper=HIGHEST_TEMPERATURE),
            )
        )
    return pd.concat(parts).merge(people[["participant", "agegroup"]])


def measures(
    parameters: pd.DataFrame, people: pd.DataFrame, adults: str, bootstrap: Bootstrap
) -> dict[str, Measure]:
    """Every difference is the children's value less the adults'."""

    def split(table: pd.DataFrame, column: str) -> list[pd.Series]:
        grown = table["agegroup"] == adults
        return [table.loc[rows, column].dropna() for rows in (~grown, grown)]

    found = {
        column: bootstrap.means_apart(*split(people, column))
        for column in ("explore_ratio", "mean_reward")
    }
    tests = {
        "uncertainty": ("directed", bootstrap.means_apart),
        "novelty": ("weight_novelty", bootstrap.means_apart),
        "local": ("weight_local", bootstrap.means_apart),
        "length_scale": ("length_scale", bootstrap.medians_apart),
        "ucb_temperature": ("log_temperature", bootstrap.medians_apart),
    }
    # On its own scale, a few huge temperatures would make any difference look negligible.
    parameters = parameters.assign(log_temperature=np.log(parameters["ucb_temperature"]))
    for model, table in parameters.groupby("model", sort=False):
        present = table.dropna(axis="columns", how="all")
        of_model = {
            f"{name}.{model}": test(*split(table, column))
            for name, (column, test) in tests.items()
            if column in present
        }
        of_model[f"seeks_uncertainty.{model}"] = fisher(
            *(each > 0 for each in split(table, "directed"))
        )
        found |= resting_on(of_model, table)
    return found


def contrast_table(
    found: Mapping[str, Measure], parameters: pd.DataFrame, labels: Mapping[str, str]
) -> pd.DataFrame:
    aic = parameters.groupby("model")["aic"].mean()
    return pd.DataFrame(
        {"model": label, "mean_aic": aic[model]}
        | {
            name: found[key].text if (key := f"{name}.{model}") in found else ""
            for name in ("uncertainty", "seeks_uncertainty", "novelty", "length_scale")
        }
        for model, label in labels.items()
    )
