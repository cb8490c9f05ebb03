"""Simulated experiments with one number of rounds and of choices."""

from dataclasses import replace

from humansearch.inference.fit import estimators_of
from humansearch.inference.parameters import checked
from humansearch.inference.recover import of_some_people
from humansearch.inference.simulate import Simulator
from humansearch.lab.plan.design import Design
from humansearch.lab.plan.population import LikePilot, between_levels
from humansearch.lab.plan.rounds import FreshGrids, PilotRounds
from humansearch.lab.settings import Plan
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup, World
from humansearch.tasks.grid.task import GridTask

# So many of the pilot's people lend their rounds.
MOST_LENDERS = 200


def main(
    job: Job,
    plan: Plan,
    setups: dict[str, Setup],
    labels: dict[str, str],
    world: World,
    within: str,
) -> None:
    estimators, size, pilot = (
        estimators_of(setups),
        (plan.rounds[0], plan.choices[0]),
        replace(job, within=within),
    )
    if plan.pilot:
        fits, trials = pilot.tables("fits"), of_some_people(pilot.table("trials"), MOST_LENDERS)
        games = Simulator.from_games(trials, pilot.optional("games"), world)
        rounds = PilotRounds(games.task.blocks(trials, pilot.optional("grids")), games, *size)
        populations = {
            name: LikePilot.of(
                each.model, checked(each.model, fits[name], f"The pilot's fits of {name}")
            )
            for name, each in estimators.items()
        }
        design = Design(plan, estimators, rounds.deal, world.seed, populations)
        if within:
            design = replace(
                design, alike=between_levels(populations[design.main], fits[design.main], within)
            )
    else:
        grids = FreshGrids(GridTask.of(world), *size, world.seed)
        design = Design(plan, estimators, grids.deal, world.seed, {}).with_stated_population()
    if plan.correlation is not None:
        design = replace(design, alike=plan.correlation)
    job.write_simulated(results=design.results(labels))
