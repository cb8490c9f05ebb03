"""What the command refuses before any job starts."""

import sys

import pytest

from humansearch import cli
from humansearch.errors import StudyError
from humansearch.front.output import Output
from own_files import GRID

FIT = "fit data.csv --out out "


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (FIT, "either --grid"),
        (FIT + "--grid 8x6", "row 3, column x"),
        (FIT + "--grid 90x60", "task.width: it should be less than or equal to 50"),
        (FIT + "--bandit --origin 0", "--origin does not apply"),
        (FIT + "--grid 9x6 --features shade", "Give both"),
        (FIT + "--grid 9x6 --columns subject=id", "no column 'subject' to map"),
        (FIT + "--grid 9x6 --covariates age", "lacks the column age"),
        (FIT + "--grid 9x6 --length-scale rough=1", "no column condition"),
        (FIT + "--grid 9x6 --components absent.py:f", "there is no file"),
        (FIT + "--grid 9x6 --models genral", "Did you mean 'general'"),
        (FIT + "--grid 9x6 --models structure", "'structure' is not available"),
        (FIT + "--grid 9x6 --models mine.py", "as FILE.py:NAME"),
        (FIT + "--grid 9x6 --models absent.py:Mine", "there is no file"),
        (FIT + "--grid 9x6 --models mine.py:general", "named general already"),
        ("fit absent.csv --out out --bandit", "cannot be read"),
        ("plan --out out --parameter rewrad", "Did you mean 'reward'"),
        ("plan --out out --participants 1:100000:1", "plan.participants"),
    ],
)
def test_a_mistake_gets_a_message_and_writes_nothing(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["humansearch", *arguments.split()])
    GRID.to_csv("data.csv", index=False)
    with pytest.raises(SystemExit, match=message):
        cli.main()
    assert not (tmp_path / "out").exists()


def test_only_our_own_unedited_files_are_replaced_or_removed(tmp_path):
    source, output = tmp_path / "source", Output(tmp_path / "out")
    source.write_text("first")
    output.publish(dict.fromkeys(["kept", "stale", "edited"], source), "fit")
    for name in ("edited", "theirs"):
        (output.folder / name).write_text("mine")
        with pytest.raises(StudyError, match=f"{name} is in the way"):
            output.publish({"kept": source, name: source}, "fit")
    source.write_text("second")
    output.publish({"kept": source}, "fit")
    found = {path.name: path.read_text() for path in output.folder.iterdir() if path.is_file()}
    assert found == {"kept": "second", "edited": "mine", "theirs": "mine"}
