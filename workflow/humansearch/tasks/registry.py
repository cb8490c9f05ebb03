"""The task that a config describes."""

from humansearch.settings.setups import World
from humansearch.tasks.bandit.settings import Bandit
from humansearch.tasks.bandit.task import BanditTask
from humansearch.tasks.grid.task import GridTask
from humansearch.tasks.task import Task


def task_of(world: World) -> Task:
    return BanditTask(**dict(world.task)) if isinstance(world.task, Bandit) else GridTask.of(world)
