"""Each row's round and trial, and the joining of rows that are one trial's."""

import re
import shlex

import numpy as np
import pandas as pd

from humansearch.data.cells import SHEET, Cells
from humansearch.data.own_missing import unchosen
from humansearch.data.own_people import declared_absent, lookalikes, one_spelling
from humansearch.errors import StudyError
from humansearch.settings.data import Sample

NUMERAL = re.compile(r"[-+\d\s.,'eE]*\d[\d\s.,]*")


def is_numeral(cells: Cells, name: str) -> pd.Series:
    return cells.each(name, lambda text: bool(NUMERAL.fullmatch(text))).astype(bool)


def with_rounds(cells: Cells) -> Cells:
    """A table without `round` is one round."""
    lacking = cells.lacks("round")
    return cells.changed(
        round=cells.table["round"].mask(lacking, "1") if "round" in cells.table else "1"
    )


def keys_of(cells: Cells, within: str, chosen: pd.Series, warnings: list[str]) -> pd.DataFrame:
    """participant, any factor `within`, round, trial; and round_name, if rounds have names."""
    keys = cells.table[["participant", *filter(None, [within])]]
    cells.refuse(
        keys["participant"] == "",
        "participant",
        "Fill it in on every row. If each file is one person, use --columns participant= (with "
        "nothing after the =).",
    )
    units = keys.groupby(list(keys), sort=False).ngroup()
    _refuse_hidden_rounds(cells.rows(chosen), units[chosen])
    rounds = _rounds(cells, units, warnings)
    times = _times(cells)
    _refuse_split_rounds(cells, units, rounds["round"], (times is not None) | cells.lacks("round"))
    trials = (
        cells.whole_numbers("trial") if times is None else _numbered(units, rounds["round"], times)
    )
    return keys.assign(**rounds, trial=trials)


def joined(cells: Cells, keys: pd.DataFrame, dataset: Sample) -> Cells:
    """One row for each trial. It takes from the trial's other rows whatever it lacks."""
    shared = keys.duplicated(keep=False)
    if not shared.any():
        return cells
    parts, trial = cells.rows(shared), keys[shared].groupby(list(keys), sort=False).ngroup()
    chosen = ~unchosen(parts, dataset)
    values = pd.DataFrame({name: own.mask(parts.empty(name)) for name, own in parts.table.items()})
    values[dataset.choice_columns] = parts.table[dataset.choice_columns].where(chosen, axis="index")
    differing = values[[*dataset.choice_columns, "reward"]].groupby(trial).transform("nunique") > 1
    repeated = (chosen & values["reward"].notna()).groupby(trial).transform("sum") > 1
    if (faulty := differing.any(axis="columns") | repeated).any():
        rows = trial == trial[faulty.idxmax()]
        raise _conflict(cells, keys.loc[rows.index[rows]], dataset, chosen[rows].sum() == 1)
    best_first = chosen.sort_values(ascending=False, kind="stable").index
    main = trial[best_first].drop_duplicates()
    filled = values.loc[best_first].groupby(trial).first().loc[main].set_axis(main.index)
    table = cells.table.drop(index=trial.index.difference(main.index))
    table.loc[main.index] = filled.fillna(table.loc[main.index])
    return Cells(cells.file, table, cells.sheets)


def _conflict(cells: Cells, keys: pd.DataFrame, dataset: Sample, one_choice: bool) -> StudyError:
    trial = ", ".join(f"{name} {value}" for name, value in keys.iloc[0].items())
    remedy = (
        "Their rewards differ. To read only the rows with a choice, use --where "
        f"'{dataset.choice_columns[0]}!='."
        if one_choice
        else "Keep one of them, or leave out practice with --where. If a column tells them apart, "
        "name it: as in --columns participant=NAME or round=NAME, or with --within if it is a "
        "factor."
    )
    return StudyError(f"{cells.place(keys.index)}: each is {trial}. {remedy}")


def _rounds(cells: Cells, units: pd.Series, warnings: list[str]) -> dict[str, pd.Series]:
    """Names are numbered in the order in which each person met them."""
    cells.refuse(cells.empty("round"), "round", "Fill it in on every row.")
    numeral = is_numeral(cells, "round")
    if not numeral.any():
        names = one_spelling(cells, "round", warnings)
        places = names.groupby([units, names], sort=False).ngroup()
        return {
            "round": places.groupby(units).rank(method="dense").astype(int),
            "round_name": names,
        }
    if not numeral.all():
        word = shlex.quote(f"round!={cells.table.at[numeral.idxmin(), 'round']}")
        remedy = f"Other rounds have numbers. Give a whole number, or leave it out: --where {word}."
        cells.refuse(~numeral, "round", remedy)
    return {"round": cells.whole_numbers("round")}


def _times(cells: Cells) -> pd.Series | None:
    """What orders the trials, if it does not number them."""
    if cells.file.in_order:
        return pd.Series(np.arange(len(cells.table)), cells.table.index)
    values = cells.numbers("trial", "Give a number.")
    is_clock = re.search(r"onset|time", cells.file.columns.get("trial", ""), re.IGNORECASE)
    return values if is_clock or (values % 1 != 0).mean() > 0.5 else None


def _numbered(units: pd.Series, rounds: pd.Series, times: pd.Series) -> pd.Series:
    """From 1 in each round. If someone's rounds are interleaved, or out of their order, through the
    whole session. A clock that does not rise from row to row may have restarted in each round."""
    rising = ~(times.groupby(units).diff() < 0).groupby(units).transform("any")
    jumbled = (rounds.groupby(units).diff() < 0).groupby(units).transform("any")
    in_round = times.groupby([units, rounds]).rank(method="dense")
    return in_round.mask(rising & jumbled, times.groupby(units).rank(method="dense")).astype(int)


def _refuse_hidden_rounds(cells: Cells, units: pd.Series) -> None:
    if declared_absent(cells, "round"):
        return
    lacking = cells.rows(cells.lacks("round"))
    for heading, values in lookalikes(lacking, "round").items():
        if (values.groupby(units).nunique() > 1).any():
            raise StudyError(
                f"{cells.origin} has no column round, but has {heading}. If learning starts afresh "
                f"in each {heading}, use --columns {shlex.quote(f'round={heading}')}. If each "
                "person played one long round, use --columns round= (with nothing after the =)."
            )


def _refuse_split_rounds(
    cells: Cells, units: pd.Series, rounds: pd.Series, unsure: pd.Series
) -> None:
    """Where trials have numbers and rounds, those show whether two tables continue each other."""
    if len(cells.sheets) == 1 or declared_absent(cells, "round"):
        return
    places = pd.DataFrame({"unit": units, "round": rounds, "sheet": units.index // SHEET})
    firsts = places[unsure].drop_duplicates()
    if (split := firsts.duplicated(["unit", "round"], keep=False)).any():
        own = firsts[
            (firsts[["unit", "round"]] == firsts.loc[split.idxmax(), ["unit", "round"]]).all(
                axis="columns"
            )
        ]
        raise StudyError(
            f"{cells.place(own.index[:2])}: participant "
            f"{cells.table.at[own.index[0], 'participant']} is in both, and nothing tells their "
            "rounds apart. If each is a round, take it from the files' names with --name-pattern, "
            "or from the sheets' with --sheets round. If they are one long round, use --columns "
            "round= (with nothing after the =)."
        )
