"""Agents play a lab's rounds, and are set beside its people."""

from pathlib import Path

import numpy as np
import pandas as pd

from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator
from humansearch.inference.parameters import checked, for_everybody
from humansearch.inference.simulate import Simulator
from humansearch.lab.report import digest, scales
from humansearch.lab.report.agents import agents_of, checks_of, figure_of, sides_of
from humansearch.runner.job import Job
from humansearch.settings.data import Sample
from humansearch.settings.section import suggestion
from humansearch.settings.setups import Setup, World
from humansearch.study.pages import write_figures, write_page


def main(
    job: Job, sample: Sample, setup: Setup, world: World, label: str, stated: dict[str, float]
) -> None:
    """`stated` parameters replace everybody's fitted ones."""
    estimator, trials = Estimator.of(setup), job.table("trials")
    declared, fits = estimator.model.parameters, job.optional("fits")
    for name, value in stated.items():
        if name not in declared:
            raise StudyError(f"{label} has no parameter {name}. {suggestion(name, declared)}")
        if not (np.isfinite(value) and declared[name].low <= value <= declared[name].high):
            raise StudyError(
                f"{name} runs {scales.span(declared[name])}, so it cannot be {value:g}."
            )
    if fits is None and (lacking := [name for name in declared if name not in stated]):
        raise StudyError(
            f"{label} was not fitted in this folder. Fit it, or give {', '.join(lacking)} in "
            "--parameters."
        )
    simulator = Simulator.from_games(trials, job.optional("games"), world)
    blocks = simulator.task.blocks(trials, job.optional("grids"))
    if fits is None:
        fits = for_everybody(estimator, simulator, blocks, stated)
    else:
        fits = checked(estimator.model, fits.assign(**stated), job.inputs["fits"])
    agents = agents_of(estimator, simulator, trials, blocks, fits)
    sides = sides_of(simulator.task, trials, agents)
    with write_figures(job, Path(job.outputs["figures"])) as drawn:
        drawn.add("agents", *figure_of(sides, job.simulated))
    checks = checks_of(sides)
    job.write_simulated(trials=_in_their_codes(agents, sample), checks=checks)
    if "grids" in job.inputs:
        job.write(tiles=_from_their_origin(job.table("grids"), sample))
    write_page(
        job,
        {"task": sample.task, "model": setup.spec, "parameters": stated, "seed": world.seed},
        label=label,
        fitted=[name for name in declared if name not in stated],
        simulated=job.simulated,
        games=digest.games(sample, "games" in job.inputs, trials),
        images=drawn.images,
        checks=digest.checks(checks),
    )


def _from_their_origin(table: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    origin = sample.user_file.origin or 0
    return table.assign(x=table["x"] + origin, y=table["y"] + origin)


def _in_their_codes(trials: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    """So that the options which read the lab's own table read this one."""
    file = sample.user_file
    if not sample.is_bandit:
        shifted = _from_their_origin(trials, sample)
        # In a folder of the second format, one fit may span a person's conditions.
        return (
            shifted.assign(condition=shifted.pop("round_condition"))
            if "round_condition" in trials
            else shifted
        )
    codes = {
        "arm": dict(enumerate(file.arms or (), 1)),
        "reward": {} if sample.bandit.points else dict(enumerate(file.rewards)),
    }
    return trials.assign(**{name: trials[name].map(own) for name, own in codes.items() if own})
