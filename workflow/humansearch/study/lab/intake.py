"""A user's trials, less those that their options leave out."""

from collections.abc import Sequence
from pathlib import Path

from humansearch.data import own, trials
from humansearch.data.levels import as_units, person_and_level
from humansearch.errors import StudyError
from humansearch.settings.data import Sample

UNFIT = "excluded by the thesis's rules"


def taken(sample: Sample, fewest_tiles: int, paths: Sequence[Path] = ()) -> own.Intake:
    intake = own.read(sample, paths=paths)
    intake = intake.without(
        trials.unselected(intake.trials, sample.select, sample.people_per_condition)
    )
    if not sample.own_file.exclude:
        return intake
    from humansearch.study.lab.exclusions import by_thesis_rules  # SciPy takes a second to import

    units = as_units(intake.trials, sample.within)
    found = by_thesis_rules(units, sample.grid.reward_centre, fewest_tiles)
    # Someone who fails at one level is left out at all.
    reasons = (
        found["reason"]
        .groupby(found["participant"].map(lambda unit: person_and_level(unit)[0]))
        .first()
    )
    intake = intake.without(
        intake.trials["participant"].isin(reasons.index).map({True: UNFIT, False: ""})
    )
    if intake.trials.empty:
        raise StudyError(f"{intake.cells.origin}: --exclude leaves nobody. Check --reward-centre.")
    told = intake.exclusions["participant"].map(reasons).fillna(intake.exclusions["reason"])
    return intake._replace(exclusions=intake.exclusions.assign(reason=told))
