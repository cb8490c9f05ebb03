"""What a page shows and says of the agents that took the places of a lab's participants."""

import pandas as pd

from humansearch.analysis.agent_checks import checks_of
from humansearch.analysis.agents import choices_of
from humansearch.lab.report.beside_people import beside_people
from humansearch.study.figure_folder import FigureFolder
from humansearch.tasks.settings import TaskSettings, task_module
from humansearch.tasks.task import Task


def add_agents(
    folder: FigureFolder, task: Task, people: pd.DataFrame, agents: pd.DataFrame
) -> pd.DataFrame:
    """Draws the `agents`' trials beside the choices of those `people` who have an agent, and
    returns the table of their differences."""
    sides = people[people["participant"].isin(agents["participant"])], choices_of(task, agents)
    stamp = f"Simulated agents, beside {folder.stamp.lower() or 'participants'}"
    folder.add("agents", beside_people(task, *sides), stamp)
    return checks_of(task, *sides)


def games_met(task: TaskSettings, given: bool, trials: pd.DataFrame) -> str:
    """A sentence on what the agents played. The true games may have been `given`."""
    wording = task_module(task, "wording")
    if given:
        return f"They met the {wording.GAMES} of your table."
    return wording.stand_ins(task, trials)
