"""Simulated experiments with one number of rounds and of choices."""

from dataclasses import replace

from humansearch.inference.fit import Estimator, estimators_of
from humansearch.inference.parameters import checked
from humansearch.inference.recover import of_some_people
from humansearch.inference.simulate import Simulator
from humansearch.lab.plan.design import PowerAnalysis
from humansearch.lab.plan.population import between_levels, like_pilot
from humansearch.lab.plan.rounds import pilot_rounds
from humansearch.lab.settings import Plan
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup, World
from humansearch.tasks.data import TaskData

# So many of the pilot's people lend their rounds.
MOST_LENDERS = 200


def main(
    job: Job, plan: Plan, setups: dict[str, Setup], labels: dict[str, str], world: World
) -> None:
    estimators = estimators_of(setups)
    if plan.pilot:
        analysis = _from_pilot(replace(job, within=world.within), plan, estimators, world)
    else:
        analysis = PowerAnalysis.on_fresh_grids(plan, estimators, world)
    if plan.correlation is not None:
        analysis = replace(analysis, alike=plan.correlation)
    job.write_simulated(results=analysis.results(labels))


def _from_pilot(
    job: Job, plan: Plan, estimators: dict[str, Estimator], world: World
) -> PowerAnalysis:
    tables = job.given()
    data = TaskData.of(world, tables | {"trials": of_some_people(tables["trials"], MOST_LENDERS)})
    games = Simulator.for_data(data, world.seed)
    deal = pilot_rounds(data.blocks, games, plan.rounds[0], plan.choices[0])
    fits = job.tables("fits")
    populations = {
        name: like_pilot(each.model, checked(each, fits[name], f"The pilot's fits of {name}"))
        for name, each in estimators.items()
    }
    analysis = PowerAnalysis(plan, estimators, deal, world.seed, populations)
    if not world.within:
        return analysis
    alike = between_levels(populations[analysis.main], fits[analysis.main], world.within)
    return replace(analysis, alike=alike)
