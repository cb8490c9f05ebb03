"""The statistics of thesis chapter 3."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from humansearch.analysis import comparison, statistics
from humansearch.analysis.comparison import Tables, by_person
from humansearch.analysis.measure import Measure, prefixed, resting_on
from humansearch.analysis.parameters import components_of
from humansearch.analysis.statistics import Bootstrap
from humansearch.models.general.fit import LOWEST_TEMPERATURE
from humansearch.study.strategies.search_measures import STRATEGIES

HEURISTIC_WEIGHTS = ["weight_greedy", "weight_local", "weight_novelty"]


def _pairs(first: pd.DataFrame, second: pd.DataFrame, column: str) -> tuple[pd.Series, pd.Series]:
    """A column in two tables, for the people who have it in both."""
    sides = [table.set_index("participant")[column] for table in (first, second)]
    both = pd.concat(sides, axis="columns", join="inner", ignore_index=True).dropna()
    return both[0], both[1]


def recovered_parameters(fits: pd.DataFrame) -> dict[str, str]:
    columns = {name: f"weight_{name}" for name in components_of(fits)}
    return columns | {"temperature": "temperature"}


def recovery(fits: pd.DataFrame, twin_fits: pd.DataFrame) -> dict[str, Measure]:
    found = {
        f"recovery.{name}": statistics.kendall(*_pairs(fits, twin_fits, column))
        for name, column in recovered_parameters(fits).items()
    }
    person, twin = _pairs(fits, twin_fits, "nll")
    return resting_on(
        found | {"twins.nll_t": statistics.paired_t(twin - person, person)}, fits, twin_fits
    )


def cross_recovery(fits: pd.DataFrame, twin_fits: pd.DataFrame) -> pd.DataFrame:
    """Kendall's τ between each generating parameter and each recovered one."""
    columns = recovered_parameters(fits)
    both = fits[~fits["random"]].merge(
        twin_fits[~twin_fits["random"]], on="participant", suffixes=("", "_twin")
    )
    rows = [
        (made, found, statistics.kendall(both[columns[made]], both[f"{columns[found]}_twin"]).value)
        for made in columns
        for found in columns
    ]
    return pd.DataFrame(rows, columns=["generating", "recovered", "tau"])


def twins(people: pd.DataFrame, twin_people: pd.DataFrame) -> dict[str, Measure]:
    """A difference is the agent's value less the person's."""
    earners, found = people[people["accumulates"]], {}
    samples = {"score": earners, "explore_ratio": earners, "step": people, "straight": people}
    for column, sample in samples.items():
        person, twin = _pairs(sample, twin_people, column)
        found[f"{column}_r"] = statistics.pearson(person, twin)
        found[f"{column}_t"] = statistics.paired_t(twin - person, person)
    person, twin = _pairs(people, twin_people, "step")
    found["step_further"] = statistics.count(twin > person)
    for strategy in STRATEGIES:
        person, twin = _pairs(earners[earners["strategy"] == strategy], twin_people, "score")
        found[f"score_t.{strategy}"] = statistics.paired_t(twin - person, person)
    return prefixed("twins", found)


def component_counts(fits: pd.DataFrame) -> dict[str, Measure]:
    used = (fits[~fits["random"]].filter(regex="^weight_") > 0).sum(axis="columns")
    found = {"three_or_more": statistics.count(used >= 3)}
    for mode in used.mode().head(1):
        found["mode"] = Measure(
            mode, f"{mode}, for {(used == mode).sum()} of {len(used)}", len(used)
        )
    return resting_on(prefixed("components", found), fits)


def contests(
    fits: Tables, last_round: Tables, ablated: Sequence[str], bootstrap: Bootstrap
) -> dict[str, Measure]:
    """Among all the models, and among the `ablated` ones alone, as the thesis does first."""
    found = comparison.aic_measures(fits, list(fits), bootstrap)
    found |= comparison.held_out_measures(last_round, bootstrap)
    for name, tables, losses in (
        ("aic", fits, by_person(fits, "aic") / 2),
        ("held_out", last_round, by_person(last_round, "nll")),
    ):
        wins = comparison.best_counts(losses[list(ablated)])
        found |= resting_on(prefixed(f"ablations.{name}_best", wins), *tables.values())
    return found


def special_cases(agents: pd.DataFrame) -> dict[str, Measure]:
    """`agents` holds the general model's fits, with each kind of agent as a condition."""
    found = {}
    for name, fits in agents.groupby("condition"):
        for component in components_of(fits):
            found[f"weight.{component}.{name}"] = statistics.mean(fits[f"weight_{component}"])
        heuristics = fits.filter(HEURISTIC_WEIGHTS).sum(axis="columns", skipna=False)
        found[f"heuristic_weight.{name}"] = statistics.mean(heuristics)
        found[f"on_best.{name}"] = statistics.mean(fits["on_best"])
    return resting_on(prefixed("agents", found), agents)


def evolution(evolved: pd.DataFrame, exact: pd.DataFrame, l1: float) -> dict[str, Measure]:
    """How often the thesis's optimiser reaches τ's bound, where the optimum always lies."""

    def objective(fits: pd.DataFrame, tau: pd.Series | float) -> pd.DataFrame:
        weight = fits.filter(regex="^theta_").abs().sum(axis="columns") * tau
        return fits.assign(objective=fits["nll"] + l1 * weight)

    theirs, ours = _pairs(
        objective(evolved, evolved["tau"]), objective(exact, LOWEST_TEMPERATURE), "objective"
    )
    at_bound = np.isclose(np.log(evolved["tau"] / LOWEST_TEMPERATURE), 0, atol=1e-3)
    return {
        "evolution.at_bound": statistics.count(pd.Series(at_bound)),
        "evolution.shortfall": statistics.mean(theirs - ours),
    }
