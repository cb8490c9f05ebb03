"""The conditions, levels and covariates of a user's table."""

from collections.abc import Collection

import pandas as pd

from humansearch.data import NO_CONDITION
from humansearch.data.cells import NOTHING, Cells
from humansearch.data.levels import as_units
from humansearch.errors import StudyError
from humansearch.settings.data import ANY_CONDITION, NO_LEVEL, Sample, plain_name

MOST_LEVELS = 12
# As text, these may be real labels, so they only earn a warning.
DOUBTFUL = [word for word in NOTHING if word not in ("", "none")]


def with_groups(
    trials: pd.DataFrame, cells: Cells, dataset: Sample, warnings: list[str]
) -> pd.DataFrame:
    trials = trials.assign(condition=_conditions(trials, cells, dataset, warnings))
    for name in map(plain_name, dataset.own_file.covariates):
        if name not in trials:
            trials[name] = _covariate(cells, name, warnings)
    if "block" in cells.table and "block" not in trials:
        trials["block"] = _one_spelling(cells, "block", []).replace("", None)
    return _one_condition_each(trials, dataset, warnings)


def levels(cells: Cells, dataset: Sample, warnings: list[str]) -> pd.Series:
    name = dataset.within
    blank = cells.holds(name, ["", *cells.file.missing])
    cells.refuse(blank, name, "Give every trial its level, or leave such rows out with --where.")
    found = _one_spelling(cells, name, warnings, dataset.true_length_scales)
    if not 2 <= found.nunique() <= MOST_LEVELS:
        raise StudyError(
            f"In {cells.origin}, the column {name} has {found.nunique():,} different values. A "
            f"factor for --within needs 2 to {MOST_LEVELS}."
        )
    return found


def _covariate(cells: Cells, name: str, warnings: list[str]) -> pd.Series:
    numbers, empty = cells.numbers_or_nan(name), cells.empty(name)
    if numbers[~empty].notna().all():
        return numbers if (numbers % 1 != 0).any() else numbers.astype(int)
    text = cells.table[name]
    if text[numbers.notna()].nunique() > max(text[numbers.isna() & ~empty].nunique(), 2):
        remedy = (
            "The column's other values are numbers. Give a number, or name this code with "
            "--missing."
        )
        cells.refuse(numbers.isna() & ~empty, name, remedy)
    return _one_spelling(cells, name, warnings).mask(cells.holds(name, ["", *cells.file.missing]))


def _one_spelling(
    cells: Cells, name: str, warnings: list[str], preferred: Collection[str] = ()
) -> pd.Series:
    labels = cells.table[name]
    distinct = sorted(labels.unique())
    spellings = {each.casefold(): each for each in [*distinct, *preferred]}
    for folded, kept in spellings.items():
        if len(alike := [each for each in distinct if each.casefold() == folded]) > 1:
            warnings.append(
                f"In the column {name}, {' and '.join(map(repr, alike))} differ only in letter "
                f"case, and were merged as {kept!r}. If they are different, rename one."
            )
    if (doubtful := cells.holds(name, DOUBTFUL) & ~cells.holds(name, cells.file.missing)).any():
        warnings.append(
            f"{cells.cell(doubtful, name)} That was taken as a label like any other. If it means "
            f"no value, use --missing {labels[doubtful].iloc[0]}."
        )
    return labels.map({each: spellings[each.casefold()] for each in distinct})


def _conditions(
    trials: pd.DataFrame, cells: Cells, dataset: Sample, warnings: list[str]
) -> pd.Series | str:
    scales = dataset.true_length_scales
    if "condition" not in cells.table:
        if ANY_CONDITION not in scales:
            raise StudyError(f"{cells.origin} has no column condition. Give a single length-scale.")
        return NO_CONDITION
    if "condition" in trials:
        conditions = trials["condition"]
    else:
        cells.labels("condition")
        conditions = _one_spelling(cells, "condition", warnings, scales)
        conditions = conditions.mask(cells.holds("condition", cells.file.missing), NO_LEVEL)
    if ANY_CONDITION not in scales:
        remedy = f"Only {', '.join(scales)} have a length-scale. Add it to --length-scale."
        cells.refuse(~conditions.isin(list(scales)), "condition", remedy)
    units = as_units(trials, dataset.within)
    mixed = (
        conditions.groupby([units["participant"], units["round"]]).transform("first") != conditions
    )
    cells.refuse(
        mixed,
        "condition",
        "A round can be in only one condition. If each condition has rounds of its own, use "
        "--within condition.",
    )
    return conditions


def _one_condition_each(trials: pd.DataFrame, dataset: Sample, warnings: list[str]) -> pd.DataFrame:
    """A model fits a unit as a whole. On a grid, the fit then names all its conditions."""
    units = as_units(trials, dataset.within)
    pairs = units.drop_duplicates(["participant", "condition"]).sort_values("condition")
    several = pairs.loc[pairs.duplicated("participant"), "participant"].unique()
    if not len(several):
        return trials
    remedy = "To fit the conditions apart and compare them, use --within condition."
    if list(dataset.true_length_scales) != [ANY_CONDITION]:
        raise StudyError(
            f"{dataset.own_file.path}: participant {several[0]} is in several conditions, and a "
            f"fit has one length-scale. Give a single --length-scale. {remedy}"
        )
    who = "One person is" if len(several) == 1 else f"{len(several)} people are each"
    warnings.append(f"{who} in several conditions, which share one fit. {remedy}")
    if dataset.is_bandit:
        return trials
    joined = pairs.groupby("participant")["condition"].agg(" and ".join)
    return trials.assign(
        condition=units["participant"].map(joined), round_condition=trials["condition"]
    )
