"""A user's own trials, from their files to a checked trial table."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from humansearch.data import SIMULATED, own_choices, own_groups
from humansearch.data.accounts import MISSED, USED, Fates, account
from humansearch.data.cells import Cells
from humansearch.data.levels import as_units
from humansearch.data.own_files import files_of
from humansearch.data.own_limits import check_sizes
from humansearch.data.trials import KEY, in_standard_order
from humansearch.errors import StudyError
from humansearch.settings.data import Sample, plain_name

# Our tables have columns of these names, so a factor within people cannot.
TAKEN = (
    "participant round trial x y arm reward revealed data fold nll aic bic model parameter "
    "estimate low high mean sd kind group label method level"
)


class Intake(NamedTuple):
    trials: pd.DataFrame
    exclusions: pd.DataFrame  # participant, reason
    missed: pd.DataFrame  # participant, missed_trials
    warnings: list[str]
    simulated: bool  # a column `data` says so
    cells: Cells
    fates: Fates
    sources: pd.Index  # each trial's label among the `fates`

    @property
    def rows(self) -> pd.DataFrame:
        return account(self.cells, self.fates)

    def without(self, reasons: pd.Series) -> "Intake":
        """`reasons` has one for each trial that goes, and is empty for the rest. Whoever is left
        with no trial joins the exclusions."""
        gone, fates = (reasons != "").to_numpy(), self.fates.copy()
        fates[self.sources[gone]] = reasons[gone].to_numpy()
        people = self.trials[["participant"]].assign(reason=reasons)[gone]
        people = people[~people["participant"].isin(self.trials.loc[~gone, "participant"])]
        return self._replace(
            trials=self.trials[~gone].reset_index(drop=True),
            exclusions=in_standard_order(pd.concat([self.exclusions, people.drop_duplicates()])),
            fates=fates,
            sources=self.sources[~gone],
        )

    def notices(self) -> list[str]:
        """The warnings, and who was left out."""
        gone = self.exclusions.groupby("reason")["participant"].agg(", ".join)
        return [*self.warnings, *(f"Left out: {people} ({why})." for why, people in gone.items())]


def read(dataset: Sample, table: pd.DataFrame | None = None, paths: Sequence[Path] = ()) -> Intake:
    """The dataset's files; or these `paths`, or a `table`, in their place. A missed trial is
    counted and left out."""
    file, within, warnings = dataset.own_file, dataset.within, list[str]()
    content = None if table is None else table.to_csv(index=any(table.index.names))
    paths = paths or (files_of(file.path) if table is None else [Path(file.path)])
    cells = _named(_cells(dataset, paths, content), warnings)
    fates = _fates(cells, dataset)
    cells_kept = cells.rows(fates.isin([USED, MISSED]))
    keys = _keys(cells_kept, dataset, fates, warnings)
    made = cells.rows(fates == USED)
    if made.table.empty:
        names = " and ".join(dataset.choice_columns)
        raise StudyError(f"{cells.origin} holds no choices: {names} are always empty.")

    trials = keys.loc[made.table.index].assign(**own_choices.read(made, dataset, warnings))
    trials = own_groups.with_groups(trials, made, dataset, warnings)
    units = as_units(trials, within)
    check_sizes(units, dataset, cells.origin)
    choosers = units.loc[~trials.get("revealed", units["trial"] * 0).astype(bool), "participant"]
    if choosers.empty:
        raise StudyError(f"{cells.origin} holds no choices: every trial is marked as revealed.")

    trials = in_standard_order(trials.assign(_row=trials.index), within)
    sources = pd.Index(trials.pop("_row"))
    absent = keys.loc[~keys["participant"].isin(trials["participant"]), "participant"].unique()
    counts = keys[fates[keys.index] == MISSED].groupby("participant", as_index=False).size()
    intake = Intake(
        trials,
        pd.DataFrame({"participant": absent, "reason": "made no choice"}, dtype=str),
        in_standard_order(counts.rename(columns={"size": "missed_trials"})),
        warnings,
        "data" in made.table and bool(made.holds("data", [SIMULATED]).any()),
        cells,
        fates,
        sources,
    )
    idle = ~as_units(trials, within)["participant"].isin(choosers)
    return intake.without(idle.map({True: "made no choice", False: ""}))


def _cells(dataset: Sample, paths: Sequence[Path], content: str | None) -> Cells:
    file, within = dataset.own_file, dataset.within
    ours = ["trial", *dataset.choice_columns, "reward"]
    optional = ["participant", "round", "revealed", "condition", "block", "data"]
    optional += own_choices.rate_columns(dataset)
    theirs = [plain_name(name) for name in (*file.covariates, *file.where, *filter(None, [within]))]
    if within in TAKEN.split():
        raise StudyError(
            f"Our tables have a column {within} of their own. Give the factor another name, as in "
            f"--within factor --columns factor={file.within}."
        )
    mapped = {plain_name(name): heading for name, heading in file.columns.items()}
    if unknown := [name for name in mapped if name not in [*ours, *optional, *theirs]]:
        known = ", ".join([*KEY[:2], *ours, *optional[2:]])
        raise StudyError(f"There is no column '{unknown[0]}' to map. Use: {known}.")
    served: dict[str, str] = {}
    for name in [*ours, *(key for key in KEY[:2] if key in mapped)]:
        heading = mapped.get(name, name)
        other = served.setdefault(plain_name(heading), name)
        # X and x may be two columns, but only where both are spelled out.
        if other != name and not ({name, other} <= set(mapped) and mapped[other] != heading):
            raise StudyError(
                f"The column {heading} would serve as both {other} and {name}. Give each its own, "
                "in --columns."
            )
    return Cells.read(file, paths, [*ours, *theirs], optional, content)


def _named(cells: Cells, warnings: list[str]) -> Cells:
    """A table without `participant` is one person, and one without `round` is one round."""
    table, sheets = cells.table.copy(), cells.sheets
    for name, default in (("participant", cells.of_sheet(sheets["person"])), ("round", "1")):
        lacking = sheets["columns"].map(lambda own, name=name: bool(own) and name not in own)
        if lacking.any():
            table[name] = table.get(name, table["trial"]).mask(cells.of_sheet(lacking), default)
        if lacking.any() and name == "participant":
            warnings.append(
                f"{sheets['file'][lacking.idxmax()]} has no column participant. Each such table is "
                "one person, named after it. If it holds several, use --columns participant=NAME."
            )
    return replace(cells, table=table)


def _fates(cells: Cells, dataset: Sample) -> Fates:
    """Later rules come first."""
    file, fates = dataset.own_file, pd.Series(USED, cells.table.index)
    blank = pd.concat([cells.empty(name) for name in dataset.choice_columns], axis="columns")
    unchosen = blank.all(axis="columns")
    if file.arms and dataset.is_bandit:  # a key may be "." or "-"
        unchosen &= ~cells.holds("arm", file.arms)
    fates[unchosen] = MISSED
    for name in ("reward", *dataset.choice_columns) if file.missing else ():
        fates[cells.holds(name, file.missing)] = MISSED
    for name in KEY[1:]:
        unnumbered = cells.empty(name) | ~cells.table[name].str.fullmatch(r"[-+\d\s.,'eE]+")
        fates[unchosen & unnumbered] = f"no {name} and no choice"
    for heading, values in file.where.items():
        name, words = plain_name(heading), " or ".join(map(str, values))
        if not (wanted := cells.holds(name, values)).any():
            raise StudyError(
                f"In {cells.origin}, no row's {heading} is {words}. Its values include "
                f"{', '.join(map(repr, cells.seen(name)))}. Correct --where."
            )
        fates[~wanted] = f"{heading} is not {words}"
    return fates


def _keys(cells: Cells, dataset: Sample, fates: Fates, warnings: list[str]) -> pd.DataFrame:
    """It marks the further rows of a trial, such as its fixation, among the `fates`."""
    keys, within = pd.DataFrame({"participant": cells.labels("participant")}), dataset.within
    if within:
        keys[within] = own_groups.levels(cells, dataset, warnings)
    keys = keys.assign(**{name: cells.whole_numbers(name) for name in KEY[1:]})
    missed = fates[keys.index] == MISSED
    spare = keys.loc[missed.sort_values(kind="stable").index].duplicated()[keys.index] & missed
    fates[keys.index[spare]] = "no choice, on a trial that has another row"
    keys = keys[~spare]
    if (twice := keys.duplicated()).any():
        first = keys[twice].iloc[0]
        raise StudyError(
            f"{cells.place(keys.index[(keys == first).all(axis='columns')])}: each is "
            f"{', '.join(f'{name} {value}' for name, value in first.items())}. Keep one of them, "
            "or leave out practice with --where. If a column tells them apart, name it: as in "
            "--columns participant=NAME or round=NAME, or with --within if it is a factor."
        )
    return keys
