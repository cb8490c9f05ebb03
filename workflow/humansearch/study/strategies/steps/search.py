"""Rule `search`."""

from humansearch.analysis import search
from humansearch.errors import StudyError
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    grids = job.table("grids")
    choices, people = search.describe(job.table("trials"), grids, job.settings)
    excluded = search.exclusions(choices, people, grids, job.settings["fewest_tiles"])
    for row in excluded.itertuples():
        print(f"Left out participant {row.participant}: {row.reason} ({row.detail}).")
    people = people[~people["participant"].isin(excluded["participant"])]
    if not people["accumulates"].any():
        raise StudyError(
            f"{job.inputs['trials']}: nobody is left whose goal is "
            f"'{job.settings['exploiting_goal']}'. Check strategies.exploiting_goal."
        )
    kept = choices[choices["participant"].isin(people["participant"])]
    job.write(choices=kept, people=people, exclusions=excluded)


if __name__ == "__main__":
    run(main)
