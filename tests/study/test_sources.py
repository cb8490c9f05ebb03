import io

import pandas as pd
import pytest

from humansearch.errors import StudyError
from humansearch.study.datasets import wu2018
from humansearch.study.datasets.location import Location
from humansearch.study.datasets.sources import Source, digest_of
from humansearch.study.datasets.steps.fetch import fetch
from synthetic import wu_file

TEXT = wu_file(4)
HEADER, *ROWS = TEXT.splitlines()
DAMAGED = {
    "empty": "",
    "header only": HEADER,
    "cut inside a row": TEXT[: len(TEXT) // 2],
    "cut between rows": "\n".join([HEADER, *ROWS[:2]]),
    "cut in a row's last field": "\n".join([HEADER, ROWS[-1], *ROWS[:-1]])[:-1],
    "one reward altered": TEXT.replace('zcollect"": [[', 'zcollect"": [[1', 1),
    "a condition altered": TEXT.replace("\n1,0,1,", "\n1,0,0,"),
    "an error page": "<html>Not here</html>",
}


@pytest.fixture
def source(tmp_path):
    (tmp_path / "clean.csv").write_text(TEXT)
    return Source("wu2018", digest_of(*wu2018.read(tmp_path / "clean.csv")))


@pytest.fixture
def location(tmp_path, server):
    (tmp_path / "mirror").mkdir()
    return Location("file.csv", server.address, str(tmp_path / "mirror"), 5, 1, 0.01)


@pytest.fixture
def destination(tmp_path):
    (tmp_path / "raw").mkdir()
    return tmp_path / "raw/file.csv"


def test_a_mirrored_file_is_used_without_the_network(source, location, server, destination):
    location.mirrored.write_text(TEXT)
    fetch(source, location, destination, "")
    assert destination.read_text() == TEXT
    assert server.requests == 0


def test_a_file_that_is_not_mirrored_is_downloaded(source, location, server, destination):
    server.body = TEXT.encode()
    fetch(source, location, destination, "")
    assert destination.read_text() == TEXT


@pytest.mark.parametrize("text", DAMAGED.values(), ids=DAMAGED)
def test_a_damaged_download_is_refused_and_not_kept(source, location, server, destination, text):
    server.body = text.encode()
    with pytest.raises(StudyError, match=f"^{server.address}.*was not used"):
        fetch(source, location, destination, "")
    assert not list(destination.parent.iterdir())


def test_a_damaged_mirror_is_refused_but_left_alone(source, location, destination):
    location.mirrored.write_text(DAMAGED["one reward altered"])
    with pytest.raises(StudyError, match="cut off or altered"):
        fetch(source, location, destination, "")
    assert location.mirrored.exists()
    assert not destination.exists()


def test_a_dropped_connection_leaves_nothing(source, location, server, destination):
    server.body, server.missing_bytes = TEXT.encode(), 100
    with pytest.raises(StudyError, match=r"download failed: .* broke off .* 2 tries"):
        fetch(source, location, destination, "")
    assert not list(destination.parent.iterdir())


def test_a_copy_that_we_have_needs_no_network_unless_it_is_bad(
    source, location, server, destination
):
    destination.write_text(TEXT)
    fetch(source, location, destination, "")
    assert server.requests == 0
    destination.write_text(DAMAGED["header only"])
    server.body = TEXT.encode()
    fetch(source, location, destination, "")
    assert destination.read_text() == TEXT


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "\r\n"),
        "\ufeff" + TEXT,
        pd.read_csv(io.StringIO(TEXT), keep_default_na=False)
        .rename(columns=str.upper)
        .to_csv(sep=";", index=False),
        "\n".join([HEADER, "", *reversed(ROWS), ",,,,", ""]),
    ],
    ids=["CR", "CRLF", "byte-order mark", "semicolons and capitals", "empty and reordered rows"],
)
def test_only_the_values_are_pinned(source, tmp_path, text):
    (tmp_path / "saved.csv").write_bytes(text.encode())
    trials, excluded = source.read(tmp_path / "saved.csv")
    assert len(trials) == 3 * (21 + 41 + 21 + 41)
    assert excluded.to_numpy().tolist() == [["4", "did not finish"]]


def test_the_real_file_has_the_documented_design(wu_trials):
    assert wu_trials["participant"].nunique() == 80
    assert not {"34", "45", "46", "67"} & set(wu_trials["participant"])
    sample = wu_trials.query("goal == 'accumulate' and horizon == 40 and not revealed")
    assert sample.groupby("condition").size().to_dict() == {"rough": 19 * 160, "smooth": 22 * 160}
