import numpy as np
import pandas as pd
import pytest

from humansearch.errors import StudyError
from humansearch.io import trials
from humansearch.io.tables import read_table, write_table
from humansearch.seeds import generator
from humansearch.study.datasets import validation
from humansearch.tasks.grid.settings import Grid
from synthetic import TASK, person, rounds_of


def validate(table):
    validation.validate(table, Grid(width=TASK.width, height=TASK.height), ["rough"], "my data.csv")


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("x", 6, "x is 6; expected 0 to 5"),
        ("y", 5, "y is 5; expected 0 to 4"),
        ("x", -1, "x is -1"),
        ("reward", np.nan, "reward is nan"),
        ("condition", "bumpy", "condition is bumpy"),
    ],
)
def test_a_bad_value_is_named_with_its_file_and_row(column, value, message):
    table = person(0)
    validate(table)
    table.loc[3, column] = value
    with pytest.raises(StudyError, match=f"(?s)my data.csv.*round 1, trial 3: {message}"):
        validate(table)


def test_a_repeated_trial_is_refused():
    table = person(0)
    with pytest.raises(StudyError, match=r"round 1, trial 2.*one row for each"):
        validate(pd.concat([table, table.iloc[[2]]], ignore_index=True))


def test_selection_logs_everybody_it_drops():
    people = [
        person(0, participant=name).assign(goal=goal)
        for name, goal in [("10", "a"), ("2", "a"), ("3", "b")]
    ]
    kept, excluded = trials.select(pd.concat(people), {"goal": "a"}, people_per_condition=1)
    assert set(kept["participant"]) == {"2"}
    assert excluded["participant"].tolist() == ["3", "10"]
    assert excluded["reason"].iloc[0] == "goal is not a"
    with pytest.raises(StudyError, match="no trial whose goal is 'c'"):
        trials.select(pd.concat(people), {"goal": "c"}, None)


def test_ids_and_numbers_survive_a_file_exactly(tmp_path):
    table = pd.DataFrame({"participant": ["007", "7", "NA"], "nll": [0.1 + 0.2, np.nan, 1 / 3]})
    write_table(table, tmp_path / "table.csv")
    pd.testing.assert_frame_equal(read_table(tmp_path / "table.csv"), table, check_exact=True)


def test_order_comes_from_the_columns_and_short_rounds_are_padded():
    table = person(0, lengths=(20, 13))
    rounds = rounds_of(table)
    np.testing.assert_equal(rounds_of(table.sample(frac=1, random_state=0)), rounds)
    assert rounds.observed.sum(axis=1).tolist() == [21, 14]
    assert rounds.chosen.sum(axis=1).tolist() == [20, 13]


def test_a_stream_depends_on_seed_stage_and_participant():
    keys = [(1, "a", "7"), (2, "a", "7"), (1, "b", "7"), (1, "a", "007"), (1, "a7", "")]
    assert len({generator(*key).random() for key in keys}) == len(keys)
    assert generator(*keys[0]).random() == generator(*keys[0]).random()
