"""Rule `grids`."""

from humansearch.data import SIMULATED
from humansearch.data.sources import Source
from humansearch.study.job import Job, run
from humansearch.tasks.grid import GridTask
from humansearch.tasks.grids import matched, stand_ins


def main(job: Job) -> None:
    settings, trials = job.settings, job.table("trials")
    task = GridTask(**settings["task"])
    published = {
        condition: Source(**settings["sources"][condition]).read_fetched(path)[0]
        for condition, path in job.paths("published").items()
    }
    if published:
        job.write(grids=matched(task, trials, published, settings["reward_noise_sd"]))
    else:
        grids = stand_ins(task, trials, settings["true_length_scales"], settings["seed"])
        job.write(grids=grids.assign(data=SIMULATED))


if __name__ == "__main__":
    run(main)
