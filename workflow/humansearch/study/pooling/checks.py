"""Predictive checks: agents with drawn parameters play the people's rounds."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import xarray as xr
from tqdm import tqdm

from humansearch.analysis.behaviour import annotate
from humansearch.analysis.estimates import constants_of, flat, link_of
from humansearch.inference.simulate import Simulator
from humansearch.io import SIMULATED
from humansearch.models.full import FullModel
from humansearch.tasks.task import Task


def predicted(
    fit: xr.DataTree, model: FullModel, simulator: Simulator, trials: pd.DataFrame, draws: int
) -> Iterator[pd.DataFrame]:
    """The agents' `behaviour`, for so many `draws` of the prior and then of the posterior."""
    task = simulator.task
    blocks = task.blocks(trials)
    link = link_of(fit, model)
    ranges = constants_of(fit)["range"].values
    for source in ("prior", "posterior"):
        latents = flat(fit, source)["latent"].values
        places = np.linspace(0, len(latents) - 1, min(draws, len(latents))).astype(int)
        drawn = np.asarray(link.parameters(latents[places]))
        for draw, people in enumerate(tqdm(drawn, source, delay=10, mininterval=10), start=1):
            records = link.records(people, ranges)
            played = simulator.play(model, blocks, records, f"{source} check {draw}")
            agents = behaviour(task, task.with_choices(trials, played))
            yield agents.assign(source=source, draw=draw, data=SIMULATED)


def behaviour(task: Task, trials: pd.DataFrame) -> pd.DataFrame:
    """The mean and the SD, over people, of each person's own mean."""
    choices = annotate(trials, *task.layout).query("not revealed")
    people = choices.groupby("participant")[["reward", "new", "step"]].mean()
    return people.agg(["mean", "std"]).T.rename_axis("statistic").reset_index()
