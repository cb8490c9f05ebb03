"""A user's tile features, for every round."""

from humansearch.data import own_tiles
from humansearch.settings.data import Sample
from humansearch.study.job import Job


def main(job: Job, sample: Sample, digest: str) -> None:
    """The `digest` only reruns the rule."""
    job.write(features=own_tiles.read(sample, job.people("trials")))
