"""Predictive checks: agents with drawn parameters play the people's rounds."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
import xarray as xr
from tqdm import tqdm

from humansearch.analysis.behaviour import annotate
from humansearch.analysis.estimates import constants_of, flat
from humansearch.data import SIMULATED
from humansearch.inference.hierarchical.link import Link
from humansearch.inference.simulate import Simulator
from humansearch.models.general.model import GeneralModel
from humansearch.tasks.rounds import to_blocks, with_choices

OBSERVED = "observed"


@dataclass(frozen=True)
class Checker:
    trials: pd.DataFrame
    simulator: Simulator
    length_scales: Mapping[str, float]
    draws: int

    def observed(self) -> pd.DataFrame:
        return self._statistics(self.trials).assign(source=OBSERVED, data="people")

    def simulated(self, fit: xr.DataTree, model: GeneralModel, link: Link) -> pd.DataFrame:
        height, ranges = self.simulator.task.height, constants_of(fit)["range"].values
        blocks, parts = to_blocks(self.trials, height), []
        for source in ("prior", "posterior"):
            latents = flat(fit, source)["latent"].values
            places = np.linspace(0, len(latents) - 1, min(self.draws, len(latents))).astype(int)
            drawn = np.asarray(link.parameters(latents[places]))
            for draw, own in enumerate(tqdm(drawn, source, delay=10, mininterval=10), start=1):
                records = link.records(own, ranges, blocks, self.length_scales)
                played = self.simulator.play(model, blocks, records, f"{source} check {draw}")
                statistics = self._statistics(with_choices(self.trials, played, height))
                parts.append(statistics.assign(source=source, draw=draw, data=SIMULATED))
        return pd.concat(parts)

    def _statistics(self, trials: pd.DataFrame) -> pd.DataFrame:
        """The mean and the SD, over people, of each person's own mean."""
        task = self.simulator.task
        choices = annotate(trials, task.width, task.height).query("not revealed")
        people = choices.groupby("participant")[["reward", "new", "step"]].mean()
        return people.agg(["mean", "std"]).T.rename_axis("statistic").reset_index()
