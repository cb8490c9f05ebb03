"""Particle filters in the places of chapter 6's participants, and their grids."""

import pandas as pd

from humansearch.models.particles.experiment import Experiment
from humansearch.settings.adaptation import Filter
from humansearch.settings.setups import FilterWorld
from humansearch.study.adaptation.cohort import simulate_cohort
from humansearch.study.job import Job


def main(
    job: Job,
    world: FilterWorld,
    models: dict[str, Filter],
    people: dict[str, int],
    most: int | None,
) -> None:
    counts = {name: min(count, most or count) for name, count in people.items()}
    job.write(**simulate_cohort(Experiment.of(world), models, counts))
    job.write(exclusions=pd.DataFrame(columns=["participant", "reason"]))
