"""Agents in the places of a lab's participants."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from humansearch.analysis.agents import STATISTICS, choices_of, compared
from humansearch.figures.agents import beside_people
from humansearch.inference.fit import Estimator
from humansearch.inference.simulate import Simulator
from humansearch.io.levels import JOINT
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


def sides_of(task: Task, trials: pd.DataFrame, agents: pd.DataFrame) -> list[pd.DataFrame]:
    """The choices of the people who have an agent, and then the agents'. Both come as units, and
    each person then counts once."""
    trials = trials[trials["participant"].isin(agents["participant"])]
    sides = [choices_of(side, task.units[0]) for side in (trials, agents)]
    return [side.assign(participant=side["participant"].str.partition(JOINT)[0]) for side in sides]


def checks_of(sides: Sequence[pd.DataFrame]) -> pd.DataFrame:
    table = compared(*sides)
    return table.assign(label=table["statistic"].map(STATISTICS))


def figure_of(sides: Sequence[pd.DataFrame], simulated: bool) -> tuple[Figure, str]:
    """And its stamp."""
    figure = beside_people(dict(zip(("Participants", "Simulated agents"), sides, strict=True)))
    return figure, f"Simulated agents, beside {'simulated ' * simulated}participants"
