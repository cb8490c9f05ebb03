"""Rule `special_cases`."""

import pandas as pd

from humansearch.analysis import search
from humansearch.data import SIMULATED
from humansearch.inference.fit import stored_parameters
from humansearch.inference.simulate import Simulator
from humansearch.models.catalogue import build_estimator, playable
from humansearch.study.job import Job, run
from humansearch.study.strategies import special_cases
from humansearch.tasks.rounds import to_blocks, with_choices


def main(job: Job) -> None:
    estimator, trials, grids = (
        build_estimator(job.settings),
        job.table("trials"),
        job.table("grids"),
    )
    model, task, simulator = playable(estimator), estimator.task, Simulator.of(grids, job.settings)
    blocks = to_blocks(trials, task.height)[: job.settings["count"]]
    tables: dict[str, list[pd.DataFrame]] = {"choices": [], "fits": [], "maps": []}
    for name, agent in job.settings["kinds"].items():
        slopes = special_cases.slopes_of(agent, task)
        played = special_cases.play_as(
            name, slopes, simulator, model, blocks, estimator.length_scales
        )
        fits = estimator.fit_table(played)
        fitted = stored_parameters(fits)
        fits["on_best"] = special_cases.on_best_tile(model, task, played, fitted)
        fits["typical"] = special_cases.typical(fits)
        example = played[fits["typical"].argmax()]
        own = with_choices(trials.drop(columns="true_type", errors="ignore"), played, task.height)
        tables["choices"].append(
            search.describe(own, grids, job.settings)[0].assign(condition=name)
        )
        tables["fits"].append(fits.assign(condition=name))
        tables["maps"].append(
            special_cases.choice_maps(name, model, task, example, fitted[example.participant])
        )
    job.write(**{name: pd.concat(parts).assign(data=SIMULATED) for name, parts in tables.items()})


if __name__ == "__main__":
    run(main)
