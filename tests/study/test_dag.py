"""The pictures of the workflow, against Snakemake's own graph. No other job runs here."""

import fnmatch
import re
import subprocess
import sys
from collections import Counter, defaultdict
from itertools import combinations, pairwise
from random import Random
from xml.etree import ElementTree

import pytest

from checkout import Checkout, write
from humansearch.io.shipped import read_yaml
from humansearch.study.dag.layout import lay_out

SVG = "{http://www.w3.org/2000/svg}"


def boxes(path):
    """Each box's class, its place, and its texts by class."""
    for group in ElementTree.parse(path).iter(f"{SVG}g"):
        texts = defaultdict(str)
        for text in group.iter(f"{SVG}text"):
            texts[text.get("class")] += f" {text.text}"
        place = [int(group[0].get(name)) for name in ("x", "y", "width", "height")]
        yield group[0].get("class"), place, {kind: text.strip() for kind, text in texts.items()}


def assert_legible(path):
    places = [place for _, place, _ in boxes(path)]
    assert ElementTree.parse(path).getroot().get("width") == "900"
    assert min(map(float, re.findall(r"([\d.]+)px", path.read_text("utf-8")))) >= 11
    assert all(x >= 0 and x + width <= 900 for x, _, width, _ in places)
    for (x, y, width, height), (x2, y2, width2, height2) in combinations(places, 2):
        assert x + width < x2 or x2 + width2 < x or y + height < y2 or y2 + height2 < y


@pytest.fixture(scope="module")
def folder(tmp_path_factory, root):
    """Outside the checkout, with the shipped config. Empty files stand for the public ones."""
    folder = tmp_path_factory.mktemp("dag")
    sources = read_yaml(root / "config/config.yaml")["sources"]
    write(folder / "resources/raw", {source["file"]: "" for source in sources.values()})
    return folder


@pytest.fixture(scope="module")
def run(folder):
    def run(*arguments):
        command = [sys.executable, "-m", "humansearch", "run", *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert not done.returncode, done.stderr
        return done.stdout + done.stderr

    return run


@pytest.fixture(scope="module")
def drawn(folder, run):
    assert "Warning" not in run("dag")
    return folder / "results/dag"


def test_nothing_else_is_made(drawn):
    assert not list(drawn.parent.glob("*/trials.csv")) and not (drawn.parent / "claims").exists()


def test_the_readme_shows_todays_overview(drawn, root):
    assert len(list(boxes(drawn / "overview.svg"))) <= 20
    assert (drawn / "overview.svg").read_bytes() == (
        root / "docs/images/overview.svg"
    ).read_bytes(), "Run `snakemake dag`, and copy results/dag/overview.svg to docs/images/."


def test_every_rule_is_in_its_files_picture(drawn, root):
    for file in root.glob("workflow/rules/*.smk"):
        text = file.read_text("utf-8")
        if "**job(" in text and file.stem != "dag":
            picture = drawn / f"{file.stem}.svg"
            assert_legible(picture)
            words = set(
                re.findall(r"\w+", " ".join(ElementTree.parse(picture).getroot().itertext()))
            )
            assert set(re.findall(r"^use rule \w+ as ([a-z]\w*)", text, re.MULTILINE)) <= words


def test_the_jobs_and_what_they_take_are_snakemakes(drawn, run):
    graph = run("--dag")
    rule_of = dict(re.findall(r'(\d+)\[label = "(\w+)', graph))
    counts = Counter(rule for rule in rule_of.values() if rule not in ("all", "dag"))
    edges = {(rule_of[a], rule_of[b]) for a, b in re.findall(r"(\d+) -> (\d+)", graph)}
    seen = set()
    for path in set(drawn.glob("*.svg")) - {drawn / "overview.svg"}:
        solid = [texts for kind, _, texts in boxes(path) if kind == "box"]
        named = [
            {rule for name in texts["heading"].split(", ") for rule in fnmatch.filter(counts, name)}
            for texts in solid
        ]
        here = set().union(*named)
        for texts, rules in zip(solid, named, strict=True):
            assert int(texts["aside"].split()[0]) == sum(counts[rule] for rule in rules)
            taken = re.findall(r"\w+", re.sub(r"From \w+:", "", texts.get("takes", "")))
            assert set(taken) == {a for a, b in edges if b in rules} - here - {"dag"}
        seen |= here
    assert seen == set(counts)


def test_they_are_redrawn_when_the_graph_changes_and_not_otherwise(drawn, run):
    assert "Nothing to be done" in run("-n", "dag", "--config", "seed=7")
    assert "rule dag:" in run("-n", "dag", "--config", "adaptation={datasets: []}")


def test_with_a_users_config_and_no_public_data(root, tmp_path, dead_address):
    checkout = Checkout(root, tmp_path, dead_address, mirrored=False, whole=True)
    checkout.run("dag")
    drawn = checkout.folder / "results/dag"
    for path in drawn.glob("*.svg"):
        assert_legible(path)
    kinds = {
        texts["heading"]: kind for path in drawn.glob("*.svg") for kind, _, texts in boxes(path)
    }
    assert kinds["Your own data"] == kinds["gather"] == kinds["lab_report"] == "box"
    assert kinds["sensitivity"] == "on-request"


@pytest.mark.parametrize("seed", range(3))
def test_any_graph_is_laid_out_within_the_width(seed):
    random = Random(seed)
    widths = {name: random.choice([100, 200]) for name in "abcdefghij"}
    arrows = sorted({tuple(random.sample(sorted(widths), 2)) for _ in range(14)})  # with cycles
    layout = lay_out(widths, arrows, 600)
    row_of = {item: number for number, row in enumerate(layout.rows) for item in row}
    for arrow in arrows:
        route = layout.routes[arrow]
        assert {route[0], route[-1]} == set(arrow)
        assert all(row_of[lower] == row_of[upper] + 1 for upper, lower in pairwise(route))
    for row in layout.rows:
        sides = [layout.centres[x] + side * widths.get(x, 0) / 2 for x in row for side in (-1, 1)]
        assert [0, *sides, 600] == sorted([0, *sides, 600])


def test_arrows_that_need_not_cross_do_not():
    layout = lay_out(dict.fromkeys("abcxyz", 100), [("a", "z"), ("b", "y"), ("c", "x")], 600)
    upper, lower = layout.rows
    assert [dict(zip("abc", "zyx", strict=True))[box] for box in upper] == lower
