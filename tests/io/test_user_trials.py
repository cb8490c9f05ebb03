import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from humansearch.errors import StudyError
from humansearch.io import user_trials
from humansearch.io.tables import read_table, write_table
from humansearch.tasks.grid.limits import LONGEST_ROUND
from humansearch.tasks.grid.task import GridTask
from own_files import BANDIT, GRID, entry, read, true_games

CLEAN = GRID.to_csv(index=False)
FORMS = {
    "tabs": GRID.to_csv(index=False, sep="\t"),
    "semicolons and decimal commas": GRID.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": GRID.to_csv(index=False, decimal=","),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": GRID.to_csv(index=False, sep="\t").encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "header case": GRID.rename(columns=str.upper).to_csv(index=False),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,,,,\n\n"),
    "title": "Reward by participant, round and trial\n\n" + CLEAN,
    "Excel's separator line": "sep=;\n" + GRID.to_csv(index=False, sep=";"),
    "row names": GRID.to_csv(quoting=2),
    "spaces": CLEAN.replace(",", " , "),
    "whole numbers as floats": GRID.astype({"x": float, "round": float}).to_csv(index=False),
    "joined files": GRID[:3].to_csv(index=False) + GRID[3:].to_csv(index=False),
    "shuffled": GRID.iloc[::-1, ::-1].to_csv(index=False),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, form):
    assert_frame_equal(read(tmp_path, FORMS[form]).trials, read(tmp_path, CLEAN).trials)


def test_ids_that_look_like_numbers_or_like_nothing_are_people(tmp_path):
    trials = read(tmp_path, CLEAN).trials
    assert_frame_equal(trials[list(GRID)], GRID.iloc[[3, 4, 5, 6, 0, 1, 2]].reset_index(drop=True))


def test_a_name_from_a_windows_file_keeps_its_accents(tmp_path):
    content = CLEAN.replace("NA", "Zoë").encode("cp1252")
    assert "Zoë" in set(read(tmp_path, content).trials["participant"])


def test_an_accent_typed_in_two_ways_makes_one_person(tmp_path):
    content = CLEAN.replace("NA", "Zo\u00eb", 1).replace("NA", "Zoe\u0308")
    assert read(tmp_path, content).trials["participant"].nunique() == 3


def changed(row, **cells):
    table = GRID.astype(object)
    table.loc[row - 2, list(cells)] = list(cells.values())
    return table


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (changed(3, x=9), "row 3, column x: it reads '9'. x must be from 0 to 8"),
        (changed(4, x=-1), "row 4, column x"),
        (changed(4, x=1.5), "row 4, column x.*whole number"),
        (changed(4, y=""), "row 4, column y"),
        (GRID.assign(x=GRID["x"] + 1, y=GRID["y"] + 1), "counted from 1: set --origin 1"),
        (GRID.rename(columns={"x": "y", "y": "x"}), "look swapped"),
        (changed(4, trial=1), "rows 2, 4: each is participant 007, round 1, trial 1"),
        (changed(5, reward="n/a"), "row 5, column reward: it reads 'n/a'"),
        (changed(5, reward="inf"), "row 5, column reward"),
        (changed(5, reward="1,5"), "unclear whether"),
        (changed(5, participant=""), "row 5, column participant"),
        (GRID.rename(columns={"trial": "n"}), "lacks the column trial.*has: participant, round, n"),
        (GRID.rename(columns={"participant": "id"}), "has id.*--columns participant=id"),
        (GRID.rename(columns={"participant": "n"}), "rows 2, 5, 7.*--columns participant=NAME"),
        (CLEAN.replace("99.25", "99,25"), "row 3 has more cells"),
        ("", "is empty"),
        (GRID.head(0), "holds no trials"),
        (b"PK\x03\x04\x00\x00\x08\x00", "Save it as CSV"),
    ],
)
def test_a_fault_is_named_with_its_file_and_row(tmp_path, content, message):
    with pytest.raises(StudyError, match=f"my data.csv.*{message}"):
        read(tmp_path, content)


def test_options_map_names_and_the_origin(tmp_path):
    theirs = GRID.assign(x=GRID["x"] + 1, y=GRID["y"] + 1).rename(columns={"reward": "Points won"})
    found = read(tmp_path, theirs, origin=1, columns={"reward": "points won"})
    assert_frame_equal(found.trials, read(tmp_path, CLEAN).trials)


def test_merged_spellings_of_a_condition_take_that_of_its_length_scale():
    table = GRID.assign(condition=np.where(GRID["participant"] == "7", "Smooth", "smooth"))
    dataset = entry("").changed({"true_length_scales": {"Smooth": 2}})
    assert set(user_trials.read(dataset, [table]).trials["condition"]) == {"Smooth"}


def test_a_missed_trial_is_counted_and_leaves_no_gap(tmp_path):
    missed, without = (read(tmp_path, t) for t in (changed(3, x="", y=""), GRID.drop(index=1)))
    assert missed.missed.to_numpy().tolist() == [["007", 1]]
    assert_frame_equal(missed.trials, without.trials)
    rounds = GridTask(9, 6).blocks(missed.trials)[-1].rounds
    assert rounds.options[0, :2].tolist() == [0, 4 * 6 + 4] and rounds.chosen.sum() == 2


def test_someone_who_never_chose_is_logged(tmp_path):
    table = GRID.astype(object)
    table.loc[table["participant"] == "7", ["x", "y"]] = ""
    assert read(tmp_path, table).exclusions.to_numpy().tolist() == [["7", "made no choice"]]


def test_someone_who_was_only_shown_tiles_is_logged_once_with_the_reason(tmp_path):
    table = GRID.assign(revealed=GRID["participant"] == "007")
    assert read(tmp_path, table).exclusions.to_numpy().tolist() == [["007", "made no choice"]]


@pytest.mark.parametrize("codes", [(0, 100), (-1, 1)])
def test_bandit_rewards_must_be_as_declared(tmp_path, codes):
    theirs = BANDIT.assign(reward=np.take(codes, BANDIT["reward"]))
    with pytest.raises(StudyError, match=f"seen are '{codes[0]}', '{codes[1]}'.*--rewards"):
        read(tmp_path, theirs, bandit=True)
    mapped = read(tmp_path, theirs, bandit=True, rewards=list(map(str, codes)))
    assert_frame_equal(mapped.trials, read(tmp_path, BANDIT, bandit=True).trials)


def test_a_round_past_the_limit_is_refused(tmp_path):
    long = GRID.iloc[[0] * (LONGEST_ROUND + 1)].assign(trial=range(LONGEST_ROUND + 1))
    with pytest.raises(StudyError, match="has 1,001 trials, and the limit is 1,000"):
        read(tmp_path, long)


def test_only_units_that_were_given_and_do_not_suit_get_a_warning(tmp_path):
    table = pd.concat(GRID.assign(round=GRID["round"] + 2 * n) for n in range(3))
    small, units = table.assign(reward=table["reward"] / 100), {"reward_scale": 100}
    assert not read(tmp_path, small).warnings and not read(tmp_path, table, task=units).warnings
    assert "Leave out --reward-scale" in read(tmp_path, small, task=units).warnings[0]


def test_one_layout_of_features_holds_for_every_round_and_must_be_whole(tmp_path):
    trials, path = read(tmp_path, CLEAN).trials, tmp_path / "tiles.csv"
    tiles = pd.MultiIndex.from_product([range(9), range(6)], names=["x", "y"]).to_frame(False)
    dataset = entry("", task={"features": ["shade"]}, tiles=str(path))
    tiles.assign(Shade=tiles["x"] / 8).to_csv(path, sep=";", decimal=",", index=False)
    found = true_games(dataset, trials)["features"]
    assert len(found) == 4 * 54 and (found["shade"] == found["x"] / 8).all()
    tiles.assign(shade=0)[1:].to_csv(path, index=False)
    with pytest.raises(StudyError, match=r"no row for .* tile \(0, 0\)"):
        true_games(dataset, trials)


@given(names=st.lists(st.text("'=+-@1a.", min_size=1, max_size=4), min_size=1, max_size=5))
def test_text_is_never_written_as_a_formula_and_reads_back_the_same(tmp_path_factory, names):
    path, names = tmp_path_factory.mktemp("table") / "table.csv", [*names, "=1+1", "-1+a"]
    write_table(pd.DataFrame({"participant": names}), path)
    for line in path.read_text().splitlines():
        assert line[0] not in "=+-@" or set(line[1:]) <= set("1.")
    assert read_table(path)["participant"].tolist() == names
