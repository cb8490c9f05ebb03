"""The network's lead over the extended model, by the kind of move."""

import pandas as pd

from humansearch.analysis import statistics
from humansearch.runner.job import Job

MOVES = {
    "same": "The same tile again",
    "known": "Another known tile",
    "neighbour": "A new neighbouring tile",
    "far": "A new tile further off",
}


def main(job: Job) -> None:
    table = job.table("move_gains")
    gains = table.pivot(index="participant", columns="move", values="gain").fillna(0)
    shares = table.groupby("move")["choices"].sum() / table["choices"].sum()
    rows = []
    for move, label in MOVES.items():
        if move in gains:
            found = statistics.mean(gains[move])
            rows.append((label, shares[move], found.value, found.low, found.high))
    columns = ["move", "share_of_choices", "network_gain", "low", "high"]
    job.write(by_move=pd.DataFrame(rows, columns=columns))
