"""The task that a config describes."""

from humansearch.settings.data import Bandit
from humansearch.settings.setups import World
from humansearch.tasks.bandit import BanditTask
from humansearch.tasks.grid import GridTask
from humansearch.tasks.task import Task


def task_of(world: World) -> Task:
    return BanditTask(**dict(world.task)) if isinstance(world.task, Bandit) else GridTask.of(world)
