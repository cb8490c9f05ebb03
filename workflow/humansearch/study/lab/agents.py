"""Agents in the places of a lab's participants."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from humansearch.analysis.agents import STATISTICS, choices_of, compared
from humansearch.data.levels import JOINT
from humansearch.figures.agents import beside_people
from humansearch.inference.fit import Estimator
from humansearch.inference.simulate import Simulator
from humansearch.tasks.rounds import Block
from humansearch.tasks.task import Task

# What the Bayesian bandit models made of the people's own choices.
PLANNED = (
    r"_value_[12]$|^(successes|failures|predicted_reward)_[12]$|^log_odds|^belief_in_coupling$"
)


def agents_of(
    estimator: Estimator,
    simulator: Simulator,
    trials: pd.DataFrame,
    blocks: Sequence[Block],
    parameters: pd.DataFrame,
) -> pd.DataFrame:
    played = simulator.play(
        estimator.model, blocks, estimator.stored(parameters, blocks), "simulate"
    )
    return simulator.task.with_choices(
        trials.drop(columns=list(trials.filter(regex=PLANNED))), played
    )


def checked(task: Task, trials: pd.DataFrame, agents: pd.DataFrame) -> tuple[pd.DataFrame, Figure]:
    """From both sides' units. Only the people who have an agent are shown, and each counts once."""
    trials = trials[trials["participant"].isin(agents["participant"])]
    sides = [choices_of(side, task.units[0]) for side in (trials, agents)]
    sides = [side.assign(participant=side["participant"].str.partition(JOINT)[0]) for side in sides]
    table = compared(*sides)
    figure = beside_people(dict(zip(("Participants", "Simulated agents"), sides, strict=True)))
    return table.assign(label=table["statistic"].map(STATISTICS)), figure
