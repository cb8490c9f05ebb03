"""Rule `own_trials`."""

import pandas as pd

from humansearch.data import own, trials
from humansearch.errors import StudyError
from humansearch.study.job import Job, run
from humansearch.study.lab.exclusions import by_thesis_rules


def main(job: Job) -> None:
    dataset = job.settings["dataset"]
    intake = own.read(dataset)
    table, unselected = trials.select(
        intake.trials, dataset["select"], dataset["people_per_condition"]
    )
    excluded = [intake.exclusions, unselected]
    if dataset["file"]["exclude"]:
        excluded.append(by_thesis_rules(table, dataset["task"], job.settings["fewest_tiles"]))
        table = table[~table["participant"].isin(excluded[-1]["participant"])]
        if table.empty:
            raise StudyError(
                f"{job.inputs['raw']}: --exclude leaves nobody. Check --reward-centre."
            )
    for warning in intake.warnings:
        print(f"Warning: {warning}")
    job.write(
        trials=table,
        exclusions=trials.in_standard_order(pd.concat(excluded)),
        missed=intake.missed,
        warnings=pd.DataFrame({"text": intake.warnings}),
    )


if __name__ == "__main__":
    run(main)
