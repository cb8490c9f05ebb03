"""All that an analysis needs of a user's files: their tables, less those whom the options leave
out, and the settings that the data decide."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from humansearch.errors import StudyError
from humansearch.io import accounts, user_tiles, user_trials
from humansearch.io.formats import Source
from humansearch.io.levels import as_units, person_and_level
from humansearch.io.trials import unselected
from humansearch.settings.data import GIVEN, USED, Sample, Used

UNFIT = "excluded by the thesis's rules"


class UserData(NamedTuple):
    # trials, exclusions, missed, rows and warnings; and any features and games.
    tables: dict[str, pd.DataFrame]
    within: str
    simulated: bool
    used: dict[str, Used]

    @property
    def changes(self) -> dict[str, Any]:
        """To the dataset's entry in a config."""
        values = {name: each.value for name, each in self.used.items()}
        changes = {
            "file": {"simulated": self.simulated}
            | ({"within": self.within} if self.within else {}),
            "task": {
                key: values[key] for key in ("reward_centre", "reward_scale") if key in values
            },
            "true_length_scales": values.get("length_scale"),
            "used": {name: each.model_dump() for name, each in self.used.items()},
        }
        return {key: own for key, own in changes.items() if own}

    def notices(self) -> list[str]:
        return accounts.notices(self.tables["warnings"], self.tables["exclusions"])

    def estimates(self) -> list[str]:
        """What was taken from the data, in words."""
        return [
            f"The {USED[name]} is {each.in_words}: {each.origin}."
            for name, each in self.used.items()
            if each.origin != GIVEN
        ]


def read_user_trials(
    sample: Sample,
    fewest_tiles: int,
    sources: Sequence[Source] = (),
    frames: Mapping[str, pd.DataFrame] = {},
    extra: Sequence[str] = (),
    other_grids: bool = False,
) -> UserData:
    """The arguments after the thesis's `fewest_tiles` are as in `user_trials.read` and
    `user_tiles.read`. Agents may be given `other_grids` than those that people saw."""
    intake = user_trials.read(sample, sources, extra)
    intake = intake.without(unselected(intake.trials, sample.select, sample.people_per_condition))
    sample = sample.changed({"file": {"within": intake.within}})
    others, used = user_tiles.read(sample, intake.trials, frames), {}
    if "games" in others and not (sample.is_bandit or other_grids):
        _compare_grids(sample, intake, others["games"])
    if sample.user_file.exclude:
        intake, used["chance"] = _screened(sample, intake, others.get("games"), fewest_tiles)
        kept = intake.trials["participant"].unique()
        others = {name: own[own["participant"].isin(kept)] for name, own in others.items()}
    if sample.pays_amounts:
        from humansearch.analysis.units import units_of  # wins and losses need not wait for SciPy

        used = units_of(sample, *_as_units(intake, others.get("games"))) | used
    tables = {
        "trials": intake.trials,
        "exclusions": intake.exclusions,
        "missed": intake.missed,
        "rows": intake.rows,
        "warnings": pd.DataFrame({"text": intake.warnings}, dtype=str),
    }
    return UserData(
        tables | others, intake.within, intake.simulated or sample.user_file.simulated, used
    )


def _as_units(
    intake: user_trials.Intake, games: pd.DataFrame | None
) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    trials = as_units(intake.trials, intake.within)
    return trials, None if games is None else as_units(games, intake.within)


def _compare_grids(sample: Sample, intake: user_trials.Intake, games: pd.DataFrame) -> None:
    """Grids that decide no value are only played by agents, and then a warning is enough."""
    from humansearch.analysis.units import mismatch

    trials, games = as_units(intake.trials, intake.within), as_units(games, intake.within)
    if fault := mismatch(trials, games, str(sample.user_file.games)):
        given = (
            sample.task.reward_centre,
            sample.task.reward_scale,
            sample.true_length_scales or None,
        )
        if None in given or sample.user_file.exclude:
            raise StudyError(fault)
        intake.warnings.append(fault)


def _screened(
    sample: Sample, intake: user_trials.Intake, games: pd.DataFrame | None, fewest_tiles: int
) -> tuple[user_trials.Intake, Used]:
    """By the thesis's rules. Someone who fails at one level is left out at all."""
    from humansearch.analysis.search import exclusions  # SciPy takes a second to import
    from humansearch.analysis.units import chance_of

    units, games = _as_units(intake, games)
    chance, used = chance_of(sample, units, games)
    earned = units[~units["revealed"]].groupby("participant", as_index=False)["reward"]
    people = earned.agg(mean_reward="mean").assign(accumulates=True)
    grids = chance.rename("reward").reset_index().assign(stand_in=False)
    found = exclusions(units, people, grids, fewest_tiles)
    persons = found["participant"].map(lambda unit: person_and_level(unit)[0])
    reasons = (found["reason"] + " (" + found["detail"] + ")").groupby(persons).first()
    unfit = intake.trials["participant"].isin(reasons.index)
    if unfit.all():
        raise StudyError(
            f"{intake.origin}: --exclude leaves nobody. The first: {reasons.iloc[0]}. Leave it "
            "out, or give the true grids with --grids."
        )
    intake = intake.without(unfit.map({True: UNFIT, False: ""}))
    if len(unknown := units.loc[units["participant"].map(chance).isna(), "condition"].unique()):
        where = f" in {', '.join(unknown)}" * (units["condition"].nunique() > 1)
        intake.warnings.append(
            f"Chance cannot be known from so few rounds{where}, so nobody{' there' * bool(where)} "
            "was left out for earning too little. Give the true grids with --grids."
        )
    told = intake.exclusions["participant"].map(reasons).fillna(intake.exclusions["reason"])
    return intake._replace(exclusions=intake.exclusions.assign(reason=told)), used
