"""The sentences that open a lab's report."""

from collections.abc import Collection, Iterator, Mapping

import pandas as pd

from humansearch.analysis.comparison import Tables, held_out_r2
from humansearch.analysis.summary import in_words
from humansearch.inference.recover import RECOVERED
from humansearch.lab.report.scales import span
from humansearch.models.interface import Parameter

SURE, TOLD_APART = 0.95, 0.8
MOST_NAMED = 12


def listed(names: Collection[str]) -> str:
    shown = [*names][:MOST_NAMED]
    return ", ".join(shown) + f" and {len(names) - len(shown):,} more" * (len(names) > len(shown))


def winner(selection: pd.DataFrame, how: str) -> str:
    """By the table's last criterion, which `how` describes."""
    rows = selection[selection["criterion"] == selection["criterion"].iloc[-1]]
    if len(rows) == 1:
        return (
            f"Only “{rows['model'].iloc[0]}” was fitted. Name others in --models to compare them."
        )
    best = rows.loc[rows["expected_share"].idxmax()]
    chance = best["protected_exceedance"]
    verdict = (
        f"“{best['model']}” wins."
        if chance >= SURE
        else f"No model clearly wins; “{best['model']}” leads."
    )
    return (
        f"{verdict} {how}, it is best for {best['best_for']} people. The probability that it is "
        "the "
        "most common model in the population is "
        f"{'over 0.99' if chance > 0.99 else f'{chance:.2f}'}."
    )


def recovery(labels: Mapping[str, str], confusion: pd.DataFrame, taus: pd.Series) -> Iterator[str]:
    label, known = next(iter(labels.values())), taus.dropna()
    good, poor = (
        [in_words(name) for name in known.index[own]]
        for own in (known >= RECOVERED, known < RECOVERED)
    )
    if len(known):
        parts = [f"can rank people on {listed(good)}"] * bool(good) + [
            f"cannot rank them on {listed(poor)}"
        ] * bool(poor)
        yield (
            f"In simulations of “{label}”, a study of this size {', and '.join(parts)} "
            f"(by a rank correlation of {RECOVERED} or more between true and fitted values)."
        ).replace("size cannot rank them", "size cannot rank people")
    if flat := [in_words(name) for name in taus.index[taus.isna()]]:
        yield f"People's fits differ too little to test the recovery of {listed(flat)}."
    if len(labels) > 1:
        own = (
            confusion[confusion["generating"] == confusion["fitted"]]
            .groupby("generating", sort=False)["best"]
            .mean()
        )
        weak = [
            f"“{labels[name]}” ({share:.0%})" for name, share in own.items() if share < TOLD_APART
        ]
        yield (
            "Simulated agents of these models are often mistaken for another, so take their share "
            f"with care: {', '.join(weak)}. "
            "The share that were identified is in brackets."
            if weak
            else (
                "The models can be told apart: of each one's simulated agents, "
                f"{'all' if own.min() == 1 else f'at least {own.min():.0%}'} were identified."
            )
        )


def misfits(label: str, checks: pd.DataFrame) -> str:
    apart = checks.loc[(checks["low"] > 0) | (checks["high"] < 0), "label"].str.lower()
    if checks["low"].isna().all():
        return f"There are too few people to test whether agents of “{label}” behave as they do."
    if apart.empty:
        return (
            f"Simulated agents of “{label}” do not differ reliably from the participants in any of "
            f"{len(checks)} measures of behaviour."
        )
    return f"Simulated agents of “{label}” differ from the participants in: {'; '.join(apart)}."


def attention(
    labels: Mapping[str, str],
    declared: Mapping[str, Parameter],
    intervals: pd.DataFrame,
    fits: Tables,
    crossval: Tables,
) -> Iterator[str]:
    (first, label), *_ = labels.items()
    for name, own in intervals[intervals["at_bound"]].groupby("parameter", sort=False):
        if declared[name].scale != "weight":  # a weight of zero is an ordinary result
            yield (
                f"In “{label}”, {in_words(name)} may run {span(declared[name])}. It is at a bound, "
                "or "
                f"fits as well there, for {len(own)} of {len(fits[first])} fits, so their value is "
                "a "
                f"limit and not an estimate: {listed(own['participant'])}."
            )
    for name, own in labels.items():
        for what, table in (("fit", fits[name]), ("fit of a held-out fold", crossval[name])):
            if len(failed := table.loc[~table["converged"].astype(bool), "participant"].unique()):
                yield f"For “{own}”, the {what} did not converge for: {listed(failed)}."
    best = held_out_r2(crossval).max(axis="columns")
    if len(random := best.index[best <= 0]):
        yield f"No model predicts held-out choices better than chance for: {listed(random)}."
    if len(alone := fits[first].loc[~fits[first]["participant"].isin(best.index), "participant"]):
        yield f"With a single choice, there is nothing to hold out for: {listed(alone)}."
