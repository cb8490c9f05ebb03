"""Rule `method_illustrations`."""

from humansearch.data import SIMULATED
from humansearch.data.seeds import generator
from humansearch.models.catalogue import build_general
from humansearch.study.job import Job, run
from humansearch.study.strategies import illustrations
from humansearch.tasks.grid import GridTask


def main(job: Job) -> None:
    settings, seed = job.settings, job.settings["seed"]
    model = build_general(settings["model"], seed)
    scale = min(settings["true_length_scales"].values())
    tables = {
        "lines": illustrations.line_samples(generator(seed, "line samples")),
        "steps": illustrations.optimisation_steps(model.noise_variance, generator(seed, "steps")),
        "maps": illustrations.method_maps(
            model,
            GridTask(**settings["task"]),
            scale,
            settings["cohort"]["peak"],
            generator(seed, "maps"),
        ),
    }
    job.write(**{name: table.assign(data=SIMULATED) for name, table in tables.items()})


if __name__ == "__main__":
    run(main)
