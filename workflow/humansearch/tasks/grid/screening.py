"""What --exclude does to a user's trials."""

import pandas as pd

from humansearch.errors import StudyError
from humansearch.io.trials import fit_keys
from humansearch.io.user_trials import Intake
from humansearch.settings.data import Used
from humansearch.tasks.grid.exclusions import exclusions
from humansearch.tasks.grid.settings import Grid
from humansearch.tasks.grid.units import chance_of

UNFIT = "excluded by the thesis's rules"


def screened(
    task: Grid, intake: Intake, games: pd.DataFrame | None, fewest_tiles: int
) -> tuple[Intake, Used]:
    """The intake without those who fail the thesis's rules, and the chance that judged them.
    Someone who fails at one level of a factor is left out at all."""
    trials, keys = intake.trials, fit_keys(intake.within)
    chance, used = chance_of(task, trials, games, intake.within)
    earned = trials[~trials["revealed"]].groupby(keys)["reward"].mean()
    found = exclusions(trials, earned, chance, fewest_tiles)
    reasons = (found["reason"] + " (" + found["detail"] + ")").groupby("participant").first()
    unfit = trials["participant"].isin(reasons.index)
    if unfit.all():
        raise StudyError(
            f"{intake.origin}: --exclude leaves nobody. The first: {reasons.iloc[0]}. Leave it "
            "out, or give the true grids with --grids."
        )
    conditions = trials.groupby(keys, sort=False)["condition"].first()
    if len(unknown := conditions[chance.reindex(conditions.index).isna()].unique()):
        where = (
            f" in {', '.join(unknown)}, so nobody there"
            if conditions.nunique() > 1
            else ", so nobody"
        )
        intake.warnings.append(
            f"Chance cannot be known from so few rounds{where} was left out for earning too "
            "little. Give the true grids with --grids."
        )
    intake = intake.without(unfit.map({True: UNFIT, False: ""}))
    told = intake.exclusions["participant"].map(reasons).fillna(intake.exclusions["reason"])
    return intake._replace(exclusions=intake.exclusions.assign(reason=told)), used
