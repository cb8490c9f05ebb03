"""How each person searched, and whom the thesis's rules leave out."""

from humansearch.analysis import search
from humansearch.errors import StudyError
from humansearch.runner.job import Job
from humansearch.settings.search import FullExplore
from humansearch.tasks.grid.settings import Grid


def main(
    job: Job, grid: Grid, full_explore: FullExplore, goal: str, fewest_tiles: int, screened: bool
) -> None:
    grids = job.table("grids")
    choices, people = search.describe(
        job.table("trials"), grids, (grid.width, grid.height), full_explore, goal
    )
    excluded = search.exclusions(choices, people[:0] if screened else people, grids, fewest_tiles)
    for row in excluded.itertuples():
        print(f"Left out participant {row.participant}: {row.reason} ({row.detail}).")
    people = people[~people["participant"].isin(excluded["participant"])]
    if not people["accumulates"].any():
        raise StudyError(
            f"{job.inputs['trials']}: nobody is left whose goal is '{goal}'. Check "
            "strategies.exploiting_goal."
        )
    kept = choices[choices["participant"].isin(people["participant"])]
    job.write(choices=kept, people=people, exclusions=excluded)
