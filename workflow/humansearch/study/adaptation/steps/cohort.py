"""Particle filters in the places of chapter 6's participants, and their grids."""

import pandas as pd

from humansearch.runner.job import Job
from humansearch.study.adaptation.cohort import simulate_cohort
from humansearch.study.adaptation.particles.experiment import Experiment
from humansearch.study.adaptation.settings import Filter, FilterWorld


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
