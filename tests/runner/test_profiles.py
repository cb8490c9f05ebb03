"""A lab's --profile, as Snakemake's own parser then reads it in another folder."""

import pytest
from snakemake.cli import parse_args

import humansearch
from humansearch.errors import StudyError
from humansearch.lab.engine import arguments_of
from humansearch.lab.options import WorkflowOptions
from humansearch.runner.command import snakemake_command


@pytest.fixture
def profile(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    monkeypatch.delenv("SNAKEMAKE_PROFILE", raising=False)
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "settings/snakemake/mycluster/config.v9+.yaml").parent.mkdir(parents=True)
    file.write_text("jobs: 7\nlatency-wait: 33")
    return file


def parsed(monkeypatch, **options):
    arguments = snakemake_command(*arguments_of(WorkflowOptions(**options)), "--", "plan")[3:]
    with monkeypatch.context() as patch:
        patch.chdir("settings")
        return parse_args(arguments)[1]


@pytest.mark.parametrize(
    "name",
    ["mycluster", "settings/snakemake/mycluster", "settings/snakemake/mycluster/config.v9+.yaml"],
)
def test_it_is_found_and_gets_the_settings_that_we_need(profile, monkeypatch, name):
    found = parsed(monkeypatch, profile=name)
    assert (found.jobs, found.cores, found.latency_wait, found.targets) == (7, None, 33, ["plan"])
    assert found.nolock and found.rerun_incomplete


def test_cores_come_from_the_option_then_their_profile_then_ours(profile, monkeypatch):
    profile.write_text("latency-wait: 33")
    assert parsed(monkeypatch, profile="mycluster").cores >= 1
    assert parsed(monkeypatch, profile="mycluster", cores=97).cores == 97
    profile.write_text("cores: 99")
    assert parsed(monkeypatch, profile="mycluster").cores == 99


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("myclustre", "", "no profile 'myclustre'.*settings/snakemake"),
        ("settings", "", "no profile 'settings'"),
        ("mycluster", "executor: absent", "executor absent, which is not installed"),
        ("mycluster", "jobs: [", "is not a Snakemake profile"),
    ],
)
def test_a_bad_one_is_refused_before_anything_is_written(profile, tmp_path, name, text, words):
    profile.write_text(text)
    with pytest.raises(StudyError, match=words):
        humansearch.plan(out="out", profile=name)
    with pytest.raises(StudyError, match=words):
        humansearch.fit("resources/example/trials.csv", out="out", profile=name)
    assert not (tmp_path / "out").exists()
