import numpy as np
import pytest

from conftest import default_config, public_file
from humansearch.errors import StudyError
from humansearch.study.datasets import schulz2019
from humansearch.study.datasets.grids import matched
from humansearch.study.datasets.sources import Source, digest_of
from humansearch.tasks.grid.task import GridTask
from synthetic import schulz_files

FILES, USED = schulz_files(4)
TEXT = FILES["kwgdata.csv"]
TASK = GridTask(8, 8, 25, 50)


@pytest.fixture
def read(tmp_path):
    def through(reader, text):
        (tmp_path / "file").write_text(text, encoding="utf-8", newline="")
        return reader(tmp_path / "file")

    return through


@pytest.fixture
def published(read):
    return {
        name.lower(): read(schulz2019.read_grids, FILES[f"kernel{name}.json"])[0]
        for name in ("Rough", "Smooth")
    }


@pytest.mark.parametrize(
    "text",
    [TEXT.replace(",", ";"), "\ufeff" + TEXT.replace("\n", "\r\n\r\n"), TEXT.upper()],
    ids=["semicolons", "Windows with empty rows", "upper case"],
)
def test_a_resaved_file_reads_the_same(read, text):
    assert digest_of(*read(schulz2019.read, text)) == digest_of(*read(schulz2019.read, TEXT))


def test_a_title_above_the_header_changes_only_the_rows_numbers(read):
    titled = "Search data, by round\n\n" + TEXT
    assert read(schulz2019.read, titled)[0].equals(read(schulz2019.read, TEXT)[0])
    with pytest.raises(StudyError, match="row 135"):
        read(schulz2019.read, titled.rsplit(",", 2)[0])


def test_a_damaged_file_is_named_with_its_row(read):
    with pytest.raises(StudyError, match=r"row 133: .*its round reads ''"):
        read(schulz2019.read, TEXT.rsplit(",", 2)[0])
    with pytest.raises(StudyError, match="not a JSON file of grids"):
        read(schulz2019.read_grids, FILES["kernelRough.json"][:-9])


def test_each_round_is_matched_to_the_grid_that_made_it(read, published):
    grids = matched(TASK, read(schulz2019.read, TEXT)[0], published)
    for key, grid in grids.groupby(["participant", "round"]):
        np.testing.assert_allclose(grid["reward"], USED[key], atol=1e-9)


def test_rewards_that_fit_no_grid_are_refused(read, published):
    trials = read(schulz2019.read, TEXT)[0]
    trials.loc[trials["participant"] == "3", "reward"] += 60
    with pytest.raises(StudyError, match="Participant 3, round 1: no published smooth grid"):
        matched(TASK, trials, published)


def test_the_real_file_has_the_published_sample_and_no_exact_age():
    entry = default_config()["sources"]["schulz2019"]
    trials = Source(entry["reader"], entry["digest"]).read(public_file(entry["file"]))[0]
    people = trials.groupby("agegroup")["participant"].nunique()
    assert people.to_dict() == {"7-8": 55, "9-11": 55, ">18": 50}
    assert (~trials["revealed"]).sum() == 160 * 8 * 25
    assert "age" not in trials
