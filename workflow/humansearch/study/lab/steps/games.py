"""A user's true grids or reward schedules, for every round."""

from humansearch.data import own_tiles
from humansearch.settings.data import Sample
from humansearch.study.job import Job


def main(job: Job, sample: Sample, digest: str) -> None:
    """The `digest` only reruns the rule."""
    job.write(games=own_tiles.read_games(sample, job.people("trials")))
