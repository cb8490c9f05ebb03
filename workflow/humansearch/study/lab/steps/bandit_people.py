"""Rule `lab_bandit_people`."""

from humansearch.study.bandits import likelihoods
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    fitted = (job.table("values"), job.settings, job.table("fits"))
    job.write(regressors=likelihoods.regressors(*fitted), intervals=likelihoods.intervals(*fitted))


if __name__ == "__main__":
    run(main)
