"""Rule `lab_last_round`."""

import pandas as pd

from humansearch.inference.fit import leave_last_round_out
from humansearch.models.catalogue import build_estimator
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    estimator = build_estimator(job.settings, job.outputs["scores"])
    # Both the last round and the others must hold a choice.
    blocks = [
        block
        for block in estimator.task.blocks(job.table("trials"), job.optional("grids"))
        if block.rounds.chosen[-1].any() and block.rounds.chosen[:-1].any()
    ]
    empty = pd.DataFrame(columns=["participant", "nll"])
    job.write(scores=estimator.predict(*leave_last_round_out(blocks)) if blocks else empty)


if __name__ == "__main__":
    run(main)
