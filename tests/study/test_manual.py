import re

import pandas as pd
import pytest
import yaml

from humansearch.errors import StudyError
from humansearch.io.files import write_bytes
from humansearch.io.tables import write_table
from humansearch.study.report.manual import BLOCK, Results

ROW = {
    "id": "a.x",
    "source": "Collignon 2019, 5.5",
    "claim": "C | D",
    "published": "27",
    "ours": "9 [4, 15], t(39) = -3.64, p < .001 (one-sided p < .001); by ranks: 8, U = 6.5. Note.",
    "evidence": "other human data",
    "verdict": "not replicated",
    "wording": "did not generalise",
    "judged_on": "Ten people",
    "caveat": None,
    "headline": True,
    "check": False,
    "recomputed": "",
    "readings": 3,
    "readings_agreeing": 2,
}


def page(block):
    return f"Before {{{{ this }}}}.\n\n<!-- results: {block} -->\nStale.\n<!-- end -->\n\nAfter.\n"


@pytest.fixture
def results(tmp_path):
    write_table(pd.DataFrame([ROW]), tmp_path / "claims.csv")
    for name in ("S1_null_test", "S2_other_null_test"):
        write_bytes(name.encode(), tmp_path / f"figures/x/{name}.png")
    return Results(tmp_path, {}, {})


def test_blocks_are_made_anew_and_the_prose_is_left_alone(results):
    filled = results.filled(page("{{ headlines() }}"), "images")
    assert filled.startswith("Before {{ this }}.\n\n<!-- results: {{ headlines() }} -->\n")
    assert filled.endswith("\n<!-- end -->\n\nAfter.\n")
    assert "Stale" not in filled
    assert r"| C \| D. *Published: 27* | Ten people | 9 [4, 15]; by ranks: 8. Note. |" in filled
    assert "**Did not generalise**, but it turns on how the source is read: 2 of 3" in filled
    assert results.filled(filled, "images") == filled


def test_a_picture_is_linked_and_gathered(results):
    filled = results.filled(page('{{ picture("x/null_test", "Words") }}'), "docs/images")
    assert "![Words](docs/images/null_test.png)" in filled
    assert results.pictures["null_test.png"].read_text() == "S1_null_test"


def test_a_claim_that_does_not_exist_is_named(results):
    with pytest.raises(StudyError, match="'gone'"):
        results.filled(page('{{ claims("a", "gone") }}'), "images")


def test_an_unclosed_block_swallows_no_prose(results):
    with pytest.raises(StudyError, match="has no <!-- end -->"):
        results.filled("<!-- results: a -->\nProse.\n" + page("b"), "images")


def test_the_docs_ask_only_for_claims_that_exist_and_hold_no_other_pictures(root):
    files = root.glob("resources/claims/*.yaml")
    known = {c["id"] for f in files for c in yaml.safe_load(f.read_text("utf-8"))["claims"]}
    text = "\n".join(p.read_text("utf-8") for p in (root / "README.md", *root.glob("docs/*.md")))
    asked = "".join(request for _, request in BLOCK.findall(text))
    ids = re.findall(r'"(\w+)"', "".join(re.findall(r"claims\(.*?\)", asked, re.DOTALL)))
    assert ids
    assert set(ids) <= known
    pictures = re.findall(r'picture\("(?:\w+/)?(\w+)"', asked)
    screens = {"task_grid", "task_machines"}
    assert {path.stem for path in root.glob("docs/images/*.png")} == {*pictures, *screens}


def test_every_departure_is_listed_with_its_reason(results, root):
    listed = yaml.safe_load((root / "resources/departures.yaml").read_bytes())
    assert all(list(each) == ["where", "source", "ours", "why"] for each in listed)
    filled = results.filled(page("{{ departures() }}"), "images")
    assert all(f"| {' | '.join(each.values())} |" in filled for each in listed)
