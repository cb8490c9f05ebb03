"""Files as labs have them. Every value here is invented."""

import csv
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from humansearch.errors import StudyError
from humansearch.io import accounts, user_trials
from humansearch.io.user_data import read_user_trials
from own_files import BANDIT, GRID, entry, read, true_games

HEADER = "participant,round,trial,x,y,reward"


def lines(*rows):
    return "\n".join(rows) + "\n"


def counts(intake):
    return intake.rows.groupby("outcome")["rows"].sum().to_dict()


@pytest.mark.parametrize("closed", ['"', ""])
@pytest.mark.parametrize("gap", [0, 2])
def test_a_lone_quote_is_refused_with_its_row(tmp_path, closed, gap):
    rows = [f"a,1,{n},0,3,50," for n in range(1, 6)]
    rows[1], rows[2 + gap] = rows[1] + '"', rows[2 + gap] + closed
    with pytest.raises(StudyError, match=r"row 3 has a quote"):
        read(tmp_path, lines(HEADER + ",note", *rows))


def test_a_jspsych_log_keeps_its_cells_of_several_lines_and_counts_its_other_rows(tmp_path):
    screens = pd.DataFrame({"participant": "007", "stimulus": ['<p class="a">Hi,\nthere</p>', "+"]})
    log = pd.concat([screens, GRID.astype(object).assign(stimulus="[1,2]")])
    intake = read(tmp_path, log.to_csv(index=False, quoting=csv.QUOTE_ALL))
    assert_frame_equal(intake.trials, read(tmp_path, GRID).trials)
    assert counts(intake) == {"used": 7, "skipped": 2}
    assert (
        "Read 9 rows: 7 used, 0 missed, 2 skipped (no trial and no choice: 2)"
        in accounts.in_words(intake.rows)
    )


def test_a_fixation_row_that_shares_its_trial_number_is_no_missed_trial(tmp_path):
    intake = read(tmp_path, pd.concat([GRID[list(GRID)[:3]], GRID]))
    assert counts(intake) == {"used": 7, "skipped": 7} and intake.missed.empty


@pytest.mark.parametrize(
    "content",
    [
        GRID[:3].to_csv(index=False) + GRID[3:].iloc[:, ::-1].to_csv(index=False),
        GRID.rename_axis("X").to_csv(),
        GRID.to_csv(sep="\t", index_label=False, quoting=csv.QUOTE_NONNUMERIC),
        GRID.assign(revealed=["FALSE", "NA", "", "0", "no", "#NULL!", "False"]).to_csv(index=False),
        GRID.to_csv(index=False) + "Total,,,,,337\n",
        GRID.to_csv(index=False) + "Total,8,11,21,18,337\n",
    ],
    ids=["joined in another order", "X and x", "write.table", "blank flags", "a total", "totals"],
)
def test_what_r_spss_and_joining_leave_behind_is_read_past(tmp_path, content):
    assert_frame_equal(read(tmp_path, content).trials, read(tmp_path, GRID).trials)


def test_psychopy_files_are_read_as_they_are(tmp_path):
    for person, table in BANDIT.groupby("participant"):
        keys = table["arm"].map({1: "left", 2: "['f']"})
        trials = table[["round", "trial", "reward"]].assign(
            **{"key_resp.keys": keys, "phase": "main"}
        )
        others = pd.DataFrame(
            {"phase": ["", "practice", "main"], "key_resp.keys": ["", "left", "None"]}
        )
        others = others.assign(round=[None, 1, 1], trial=[None, 1, 99], reward=[None, 1, None])
        log = pd.concat([others, trials]).rename(columns={"trial": "trials.thisN"})
        log.assign(**{"": ""}).to_csv(tmp_path / f"{person}.csv", index=False, encoding="utf-8-sig")
    options = {"columns": {"arm": "key_resp.keys", "trial": "trials.thisN"}, "arms": ["left", "f"]}
    intake = user_trials.read(entry(tmp_path / "*.csv", True, where={"Phase": ["main"]}, **options))
    assert_frame_equal(intake.trials, read(tmp_path, BANDIT, bandit=True).trials)
    assert counts(intake) == {"used": 7, "missed": 3, "skipped": 6}
    assert intake.rows["file"].nunique() == 3 and "named after it" in intake.warnings[0]


def test_a_fault_in_one_of_many_files_names_that_file(tmp_path):
    for person, table in GRID.groupby("participant"):
        (tmp_path / person).mkdir()
        table.drop(columns="participant").replace({"x": {2: 99}}).to_csv(
            tmp_path / person / "log.csv"
        )
    with pytest.raises(StudyError, match=r"/7/log.csv, row 3, column x"):
        user_trials.read(entry(tmp_path / "*/log.csv"))
    found = user_trials.read(entry(tmp_path / "*/log.csv", missing=[99]))
    assert set(found.trials["participant"]) == {"007/log", "7/log", "NA/log"}


def test_a_workbook_with_notes_and_a_sheet_for_each_person(tmp_path):
    with pd.ExcelWriter(tmp_path / "data.xlsx") as book:
        pd.DataFrame({"notes": ["Run in May"]}).to_excel(book, sheet_name="Read me")
        for person, table in GRID.assign(reward=GRID["reward"] + 0.125).groupby("participant"):
            table.drop(columns="participant").to_excel(book, sheet_name=person, startrow=2)
    intake = user_trials.read(entry(tmp_path / "data.xlsx", sheets="participant"))
    expected = read(tmp_path, GRID).trials
    assert_frame_equal(intake.trials, expected.assign(reward=expected["reward"] + 0.125))
    assert counts(intake) == {"used": 7, "skipped": 1}


def test_a_table_without_rounds_is_one_round(tmp_path):
    table = BANDIT.drop(columns="round").assign(trial=range(7))
    assert read(tmp_path, table, bandit=True).trials["round"].tolist() == [1] * 7


def test_a_code_for_a_missed_choice(tmp_path):
    table = BANDIT.assign(arm=[1, -999, 2, 1, 1, 2, 1])
    with pytest.raises(StudyError, match=r"row 3, column arm.*--missing arm=-999"):
        read(tmp_path, table, bandit=True)
    assert counts(read(tmp_path, table, bandit=True, missing=["-999"])) == {"used": 6, "missed": 1}


def test_a_bandits_conditions_share_one_fit_and_it_says_so(tmp_path):
    intake = read(tmp_path, BANDIT.assign(condition=list("aaaabbb")), bandit=True)
    assert not intake.within and "--within condition" in intake.warnings[0]


def test_a_missing_code_empties_labels_but_never_an_id(tmp_path):
    table = GRID.assign(condition=["NA"] * 3 + ["B"] * 4, sex=["f"] * 5 + ["NA"] * 2)
    intake = read(tmp_path, table, covariates=["sex"], missing=["NA"])
    people = intake.trials.drop_duplicates("participant").set_index("participant")
    assert people.at["007", "condition"] == "(missing)" and pd.isna(people.at["NA", "sex"])
    assert [text.partition(".")[0] for text in intake.warnings] == [
        "The condition is missing for 007",
        "The sex is missing for NA",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"covariates": ["age"]}, "row 6, column age: it reads '25 years'"),
        ({"columns": {"y": "x"}}, "x would serve as both x and y"),
        ({"where": {"age": [3]}}, "no row's age is 3"),
        ({"within": "trial"}, "another name"),
    ],
)
def test_an_option_that_cannot_be_meant_is_refused(tmp_path, options, message):
    with pytest.raises(StudyError, match=message):
        read(tmp_path, GRID.assign(age=[21, 21, 21, 34, "25 years", 40, 40]), **options)


def test_rounds_may_be_numbered_within_each_level(tmp_path):
    table = pd.concat([GRID.assign(Task="b"), GRID.assign(Task="a")])
    with pytest.raises(StudyError, match="--within"):
        read(tmp_path, table)
    trials = read(tmp_path, table, within="Task").trials
    assert (
        trials[["participant", "task"]][:4].to_numpy().tolist()
        == [["7", "a"]] * 2 + [["7", "b"]] * 2
    )


def test_the_rows_of_someone_who_is_excluded_are_accounted_for(tmp_path):
    table = pd.DataFrame(
        {"participant": np.repeat(["a", "b"], 5), "trial": [*range(5)] * 2, "y": 0}
    )
    table.assign(x=[*range(5), *[0] * 5], reward=[40, 90] * 5).to_csv(tmp_path / "t.csv")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tables = read_user_trials(entry(tmp_path / "t.csv", exclude=True), fewest_tiles=3).tables
    assert tables["rows"].set_index("outcome")["rows"].to_dict() == {"used": 5, "skipped": 5}
    assert tables["exclusions"]["participant"].tolist() == ["b"]
    assert "fewer than 3 different tiles" in tables["exclusions"]["reason"].item()


def test_padding_counts_towards_the_limit(tmp_path):
    table = pd.DataFrame({"round": np.repeat(range(200), 6), "trial": [*range(6)] * 200})
    with pytest.raises(StudyError, match=r"with its padding.*5,500,000"):
        read(
            tmp_path,
            table.assign(participant="a", x=0, y=0, reward=1),
            task={"width": 50, "height": 50},
        )


def test_one_schedule_holds_for_everybody_and_must_be_whole(tmp_path):
    trials, path = read(tmp_path, BANDIT, bandit=True).trials, tmp_path / "schedule.csv"
    path.write_text("Trial;Rate 1;Rate 2\n1;0,2;0,8\n2;0,3;0,7\n3;0,4;0,6\n")
    games = true_games(entry("", True, games=str(path)), trials)["games"]
    assert np.allclose(games["rate_1"], 0.1 + trials["trial"] / 10)
    path.write_text("trial,rate_1,rate_2\n1,0.2,0.8\n")
    with pytest.raises(StudyError, match="no row for participant NA, round 1, trial 2"):
        true_games(entry("", True, games=str(path)), trials)


@st.composite
def tables(draw):
    names = draw(
        st.lists(
            st.text("aB7 é,;\"'", min_size=1, max_size=4).map("p{}q".format),
            min_size=1,
            max_size=3,
            unique=True,
        )
    )
    keys = pd.MultiIndex.from_product(
        [names, range(1, 3), range(draw(st.integers(1, 4)))], names=list(GRID)[:3]
    )
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    values = {name: rng.integers(6, size=len(keys)) for name in "xy"}
    return keys.to_frame(index=False).assign(**values, reward=rng.integers(400, size=len(keys)) / 4)


@settings(max_examples=40)
@given(
    table=tables(),
    separator=st.sampled_from(",;\t|"),
    decimal=st.sampled_from(".,"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252", "xlsx"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    case=st.sampled_from([str.upper, str.title, str]),
    title=st.sampled_from(["", "Our study\n\n"]),
    order=st.permutations(range(6)),
)
def test_a_table_in_any_form_reads_back_the_same(
    tmp_path_factory, table, separator, decimal, ending, encoding, quoting, case, title, order
):
    folder, theirs = tmp_path_factory.mktemp("form"), table.iloc[::-1, order].rename(columns=case)
    if encoding == "xlsx":
        theirs.to_excel(folder / "data.xlsx", startrow=len(title))
        found = user_trials.read(entry(folder / "data.xlsx"))
    else:
        text = title + theirs.to_csv(index=False, sep=separator, decimal=decimal, quoting=quoting)
        found = read(folder, text.replace("\n", ending).encode(encoding))
    back = found.trials[list(table)].sort_values(list(table)[:3], ignore_index=True)
    assert_frame_equal(back, table.sort_values(list(table)[:3], ignore_index=True))
    assert counts(found) == {"used": len(table)}


@settings(max_examples=120)
@given(
    damage=st.lists(
        st.tuples(st.integers(0, 10_000), st.sampled_from(['"', ",", "", "NA", "-", " "])),
        min_size=1,
        max_size=3,
    )
)
def test_a_damaged_table_is_refused_or_every_line_is_accounted_for(tmp_path_factory, damage):
    header, *rows = GRID.assign(note="ok").to_csv(index=False).splitlines()
    for place, mark in damage:
        cells = rows[place % len(rows)].split(",")
        cells[place // len(rows) % len(cells)] = mark
        rows[place % len(rows)] = ",".join(cells)
    try:
        intake = read(tmp_path_factory.mktemp("damaged"), lines(header, *rows))
    except StudyError as error:
        assert "my data.csv" in str(error)
    else:
        assert intake.rows["rows"].sum() == len(rows)
        assert counts(intake)["used"] == len(intake.trials) >= len(rows) - len(damage)


@pytest.mark.parametrize(
    ("people", "rounds", "trials", "side", "message"),
    [
        (2, 96, 40, 50, "9,840,000, and the limit is 4,000,000"),
        (1, 5, 1000, 8, "5,010,005, and the limit is 4,000,000"),
        (1, 1001, 2, 8, "has 1,001 rounds"),
        (900, 10, 2, 50, "rounds × tiles come to 22,500,000"),
    ],
)
def test_a_study_that_would_need_too_much_memory_is_refused(people, rounds, trials, side, message):
    keys = pd.MultiIndex.from_product(map(range, (people, rounds, trials)), names=list(GRID)[:3])
    table = keys.to_frame(index=False).assign(x=0, y=0, reward=1)
    with pytest.raises(StudyError, match=message):
        user_trials.read(entry("", task={"width": side, "height": side}), [table])
