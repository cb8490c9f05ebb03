"""Rule `bandit_fits`."""

from humansearch.study.bandits import likelihoods
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    values = job.table("values")
    for name, spec in job.settings["models"].items():
        fits, folds = likelihoods.fit(values, spec, job.settings["folds"])
        job.write(**{f"fits.{name}": fits, f"crossval.{name}": folds})


if __name__ == "__main__":
    run(main)
