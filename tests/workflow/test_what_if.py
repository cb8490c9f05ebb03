"""The commands of docs/what-if.md, on a copy of the tiny study."""

import copy
import re
import shlex
import shutil

import pytest
import yaml

JUDGED = ["verdict moved", "same verdict, other result", "same verdict, same result"]
KNOWN = {
    # Every fitted length-scale is then below the true 2, and far below the published 1.14.
    "capped": {"label": "Capped", "general": {"scale_search": {"highest": 0.3}}},
    # Everything is fitted again, to the same optimum.
    "null_change": {"label": "Null change", "general": {"l1": 1 + 1e-9}},
}


@pytest.fixture(scope="module")
def manual(root):
    return (root / "docs/what-if.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def commands(manual):
    """The arguments for a user's variant, and for a shipped one. As the page says, the baseline's
    config goes first."""
    mine, shipped = map(shlex.split, re.findall(r"```sh\nsnakemake (.*)\n```", manual))
    mine.insert(mine.index("--configfile") + 1, "tiny.yaml")
    return [[*options, "--", target] for target, *options in (mine, shipped)]


@pytest.fixture(scope="module")
def tried(study, manual, commands, tmp_path_factory):
    """The copy, after the page's example. Its `printed` is that run's alone."""
    tried = copy.copy(study)
    tried.folder, tried.printed = tmp_path_factory.mktemp("what_if") / "copy", ""
    shutil.copytree(study.folder, tried.folder)
    (example,) = map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL))
    example["variants"] |= KNOWN
    (tried.folder / "mine.yaml").write_text(yaml.safe_dump(example))
    tried.run(*commands[0])
    return tried


def test_only_the_variants_jobs_run_and_the_baseline_stays(study, tried, commands):
    written = re.findall(r"^    output: (\S+)", tried.printed, re.MULTILINE)
    assert written and all(re.search("/variants/|/what_if/", path) for path in written)
    assert not any("gp_ucb" in path or "wu2018_all" in path for path in written)
    after = tried.results()
    changed = {path for path, content in study.results().items() if after[path] != content}
    assert changed == set()
    # The report prints the config, and the pictures count jobs. Nothing else reads the variants.
    planned = tried.planned("--configfile", "tiny.yaml", "mine.yaml", "--", "all", "what_if")
    assert planned <= {"what_if", "dag", "report", "all"}


def test_the_baselines_verdicts_are_those_of_claims_csv(tried, manual):
    rows = tried.table("what_if/l1_30.csv").set_index("id")
    claims = tried.table("claims.csv").set_index("id")
    judged = rows[rows["outcome"].isin(JUDGED)]
    assert len(judged) > 50 and set(claims.index[claims["evidence"] == "original data"]) <= {
        *rows.index
    }
    assert judged["baseline_verdict"].equals(claims.loc[judged.index, "verdict"])
    assert judged["baseline_result"].equals(claims.loc[judged.index, "ours"])
    assert all(f"`{column}`" in manual for column in rows)
    assert all(f"| {outcome} |" in manual for outcome in rows["outcome"])
    assert re.search("^What if: .*", manual, re.MULTILINE)[0] in tried.printed
    left = (rows["outcome"] == "not judged again").sum()
    assert f"Not judged again: {left} outside chapter 5" in tried.printed
    assert "This is a small run" in tried.printed


def test_a_cap_on_the_length_scale_moves_its_verdict_and_a_null_change_none(tried):
    rows = tried.table("what_if/capped.csv").set_index("id")
    reach = rows.loc["undergeneralise_smooth"]
    assert (reach["outcome"], reach["variant_verdict"]) == ("verdict moved", "partly")
    assert f"{reach['claim']} (undergeneralise_smooth)" in tried.printed
    assert rows.loc["step_smooth", "outcome"] == "same verdict, same result"

    outcomes = set(tried.table("what_if/null_change.csv")["outcome"])
    assert outcomes == {"same verdict, same result", "cannot move", "not judged again"}
    assert "none moved" in (tried.folder / "results/what_if/null_change.txt").read_text("utf-8")


def test_a_shipped_variant_agrees_with_the_sensitivity_analysis(tried, commands):
    assert "What if: Signed weights" in tried.run(*commands[1])
    rows = tried.table("what_if/signed.csv").query("dataset == 'wu2018' and outcome in @JUDGED")
    expected = tried.table("sensitivity/verdicts.csv").query("setting == 'Signed weights'")
    expected = expected.set_index("id").loc[rows["id"]]
    assert rows["variant_verdict"].tolist() == expected["verdict"].tolist()
    assert (rows["outcome"] == "verdict moved").tolist() == expected["changed"].tolist()


def test_a_refusal_has_no_traceback(tried):
    assert "There is no variant to try" in tried.run("--", "what_if", fails=True)
