"""The cohort's cases run and agree with their baselines. Their speed is not tested here."""

import pytest
import yaml
from snakemake.utils import update_config

from conftest import ROOT, default_config
from humansearch.analysis.cohort import simulate_cohort
from humansearch.errors import StudyError
from humansearch.models.catalogue import build_general
from humansearch.pipeline.benchmarks import Benchmarks
from humansearch.pipeline.study import Study
from humansearch.study.benchmarks import cohort_cases

SMALL = """
datasets: {thesis_sim: {people_per_condition: 1, gp: {hyperparameters: fixed}}}
cohort: {choices: 6}
benchmarks: {agents: 5, repeats: 1, slice_rounds: 1, slice_samples: 5}
"""


@pytest.fixture(scope="module")
def bench():
    config = default_config()
    update_config(config, yaml.safe_load(SMALL))
    study = Study(config, ROOT)
    settings = study.strategies("thesis_sim").cohort_settings()
    tables = simulate_cohort(build_general(settings["model"], 1), settings)
    return cohort_cases.CohortBench(
        tables["trials"], tables["truth"], Benchmarks(study).settings("simulate")
    )


def test_each_case_reports_its_work_and_its_agreement(bench):
    assert bench.simulate()["agreement"] == "all 90 choices are the same"
    assert bench.integrated_gp()["work"] == "1 rounds"


def test_other_choices_earn_no_timing(bench, monkeypatch):
    right = cohort_cases.plain_agents.Agent.play
    monkeypatch.setattr(cohort_cases.plain_agents.Agent, "play", lambda *given: right(*given)[::-1])
    with pytest.raises(StudyError, match="differ from the baseline"):
        bench.simulate()
