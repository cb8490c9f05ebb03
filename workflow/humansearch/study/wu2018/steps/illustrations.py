"""Rule `illustrations`."""

from humansearch.data.seeds import generator
from humansearch.study.job import Job, run
from humansearch.study.wu2018.illustrations import example_grids, gp_curves
from humansearch.tasks.grid import GridTask


def main(job: Job) -> None:
    settings = job.settings
    grids = example_grids(
        GridTask(**settings["task"]),
        settings["true_length_scales"],
        generator(settings["seed"], "example grids"),
    )
    curves = gp_curves(settings["noise_variance"], generator(settings["seed"], "gp curves"))
    job.write(grids=grids, curves=curves)


if __name__ == "__main__":
    run(main)
