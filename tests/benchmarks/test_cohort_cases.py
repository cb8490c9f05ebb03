"""The cohort's cases run and agree with their baselines. Their speed is not tested here."""

import re

import pytest
import yaml

from benchmarks import cohort_cases
from humansearch.errors import StudyError
from humansearch.models.general.factory import general_model
from humansearch.study.config_check import over_defaults
from humansearch.study.scope import Scope
from humansearch.study.strategies.cohort import simulate_cohort

SMALL = """
datasets: {thesis_sim: {people_per_condition: 1, gp: {hyperparameters: fixed}}}
cohort: {choices: 6}
benchmarks: {agents: 5, repeats: 1, slice_rounds: 1, slice_samples: 5}
"""


@pytest.fixture(scope="module")
def bench():
    scope = Scope(over_defaults(yaml.safe_load(SMALL)), "thesis_sim")
    setup, world = scope.setup("general"), scope.world()
    tables = simulate_cohort(general_model(setup), world, scope.config.cohort, 1)
    return cohort_cases.CohortBench(tables["trials"], tables["truth"], setup, world, scope.config)


def test_each_case_reports_its_work_and_its_agreement(bench):
    assert bench.simulate()["agreement"] == "all 90 choices are the same"
    ours, theirs = map(float, re.findall(r"\d\.\de-\d+", bench.integrated_gp()["agreement"]))
    assert ours < 1e-3 < theirs < 0.1


def test_other_choices_earn_no_timing(bench, monkeypatch):
    right = cohort_cases.plain_agents.Agent.play
    monkeypatch.setattr(cohort_cases.plain_agents.Agent, "play", lambda *given: right(*given)[::-1])
    with pytest.raises(StudyError, match="differ from the baseline"):
        bench.simulate()
