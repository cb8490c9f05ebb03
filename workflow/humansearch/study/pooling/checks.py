"""Predictive checks: agents with drawn parameters play the people's rounds."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import xarray as xr
from tqdm import tqdm

from humansearch.analysis.behaviour import annotate
from humansearch.analysis.estimates import constants_of, flat, link_of
from humansearch.inference.simulate import Simulator
from humansearch.io import SIMULATED
from humansearch.models.full import FullModel

OBSERVED = "observed"


@dataclass(frozen=True)
class Checker:
    trials: pd.DataFrame
    simulator: Simulator
    draws: int

    def observed(self) -> pd.DataFrame:
        return self._statistics(self.trials).assign(source=OBSERVED, data="people")

    def simulated(self, fit: xr.DataTree, model: FullModel) -> pd.DataFrame:
        task = self.simulator.task
        blocks = task.blocks(self.trials)
        link = link_of(fit, model)
        ranges = constants_of(fit)["range"].values
        parts = []
        for source in ("prior", "posterior"):
            latents = flat(fit, source)["latent"].values
            places = np.linspace(0, len(latents) - 1, min(self.draws, len(latents))).astype(int)
            drawn = np.asarray(link.parameters(latents[places]))
            for draw, people in enumerate(tqdm(drawn, source, delay=10, mininterval=10), start=1):
                records = link.records(people, ranges)
                played = self.simulator.play(model, blocks, records, f"{source} check {draw}")
                statistics = self._statistics(task.with_choices(self.trials, played))
                parts.append(statistics.assign(source=source, draw=draw, data=SIMULATED))
        return pd.concat(parts)

    def _statistics(self, trials: pd.DataFrame) -> pd.DataFrame:
        """The mean and the SD, over people, of each person's own mean."""
        choices = annotate(trials, *self.simulator.task.layout).query("not revealed")
        people = choices.groupby("participant")[["reward", "new", "step"]].mean()
        return people.agg(["mean", "std"]).T.rename_axis("statistic").reset_index()
