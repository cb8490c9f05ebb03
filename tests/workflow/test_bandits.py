"""One small run of `bandits`."""

import pandas as pd
import pytest

from checkout import UNUSED_ADDRESS, Checkout

pytestmark = pytest.mark.slow
SMALL = """
bandits:
  datasets: [acuna_sim]
  planning: {horizon: 6, gittins_horizon: 20}
  design: {tasks: 2, stopping: 0.1}
  fit: [structure, coupled]
  pooling: {models: [coupled]}
  cohort: {agents: 4}
  recovery: {kinds: [structure], cohorts: 2, agents: 2}
  reward_agents: 4
  example_agents: 4
other_seeds: {count: 1, claims: [acuna2010_model]}
"""


def test_every_figure_is_drawn_and_every_table_says_simulated(root, tmp_path):
    checkout = Checkout(root, tmp_path, UNUSED_ADDRESS, changes=SMALL)
    checkout.run("--", "bandits")
    results = checkout.folder / "results"
    drawn = {path.name.partition("_")[0] for path in results.glob("figures/**/*.png")}
    assert drawn == {*"34567", "S28", "S29", "S30", "S31", "S36"}
    tables = {*results.glob("simulated/**/*.csv"), *results.glob("acuna_sim/**/*.csv")}
    assert len(tables) > 20
    for path in tables - {results / "acuna_sim/exclusions.csv"}:
        assert set(pd.read_csv(path)["data"]) == {"simulated"}, path
    assert "greedy" in set(checkout.table("acuna_sim/bandits/rates.csv")["model"])
    people = checkout.table("claims/acuna2010_people.csv")
    assert set(people["verdict"]) == {"not testable"}

    assert "verdicts change with the seed" in checkout.run("--", "seeds")
    seeds = checkout.table("seeds.csv").set_index("id")
    own = checkout.table("claims/acuna2010_model.csv").set_index("id")
    assert seeds["seed_1"].equals(own["verdict"].rename("seed_1"))
    assert (seeds["lowest"] < seeds["highest"]).any()  # the other seed was really used
