"""Our particle filter makes the plain one's choices. Its speed is not tested here."""

import numpy as np
import pytest

from benchmarks.filter_case import FilterBench
from benchmarks.plain_filter import PlainFilter
from humansearch.errors import StudyError
from humansearch.study.adaptation import agents, effects
from humansearch.study.adaptation.particles.experiment import Experiment
from humansearch.study.adaptation.wiring import filter_world
from humansearch.study.config_check import over_defaults


@pytest.fixture(scope="module")
def bench():
    config = over_defaults({"cohort": {"rounds": 2, "choices": 6}})
    changes = {"agents": 3, "particles": 8, "prior": "incorrect", "threshold": 0.5, "jitter": 0.1}
    return FilterBench(Experiment(filter_world(config)), config.particle_filter.filter(changes), 1)


@pytest.mark.parametrize("batched", [False, True])
def test_the_same_luck_gives_the_same_choices(bench, batched):
    assert bench.against_numpy(batched)["agreement"] == "3 of 3 agents make all 36 choices alike"


def test_other_choices_earn_no_timing(bench, monkeypatch):
    monkeypatch.setattr(PlainFilter, "_jittered", lambda self, particles, luck: particles)
    with pytest.raises(StudyError, match="only"):
        bench.against_numpy(False)


def test_an_agent_plays_the_same_in_any_company(bench):
    def tiles(names):
        runs = bench.experiment.play({"m": bench.model}, "Location First", names)
        return np.concatenate([run.moves.tiles for _, run in runs])

    np.testing.assert_array_equal(tiles([*"abcdefghij"])[[9, 2]], tiles(["j", "c"]))


def test_collapsed_sets_are_counted(bench):
    schemes = {"static": {"threshold": 1, "jitter": 0}, "none": {"threshold": 0}, "jitter": {}}
    models = {name: bench.model.changed(changes) for name, changes in schemes.items()}
    rounds = agents.simulate(bench.experiment, models, trace=False)["rounds"]
    collapsed = effects.collapses(rounds).set_index("model")["collapsed_at_end"]
    assert collapsed["static"] > 0
    assert collapsed[["none", "jitter"]].tolist() == [0, 0]
