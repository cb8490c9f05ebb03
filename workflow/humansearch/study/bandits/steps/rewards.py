"""Rule `bandit_rewards`."""

from humansearch.data import SIMULATED
from humansearch.study.bandits import rewards
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    job.write(gains=rewards.gains(rewards.earnings(job.settings)).assign(data=SIMULATED))


if __name__ == "__main__":
    run(main)
