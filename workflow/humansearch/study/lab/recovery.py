"""Recovery at a study's own size: agents play people's rounds from their fits, and are fitted."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from humansearch.analysis.comparison import Tables, with_aic_winners
from humansearch.data.seeds import generator
from humansearch.inference.fit import stored_parameters
from humansearch.inference.recover import cross_fit
from humansearch.inference.simulate import Simulator
from humansearch.models.catalogue import build_estimator, playable
from humansearch.models.planning import tracking
from humansearch.models.planning.learners import Learners
from humansearch.models.planning.play import play
from humansearch.study.bandits import likelihoods
from humansearch.tasks.grids import stand_ins
from humansearch.tasks.rounds import Block

Settings = Mapping[str, Any]
Recovered = dict[str, pd.DataFrame]


def some_people(trials: pd.DataFrame, most: int) -> pd.DataFrame:
    """Evenly spaced, since ids often run through the conditions in order."""
    people = trials["participant"].unique()
    places = np.linspace(0, len(people) - 1, most).round().astype(int)
    return trials[trials["participant"].isin(people[places])]


def on_grids(
    trials: pd.DataFrame, blocks: list[Block], fits: Tables, settings: Settings
) -> Recovered:
    """The first model's parameters are recovered. The grids are fresh draws from the GP."""
    estimators = {name: build_estimator(each, name) for name, each in settings["models"].items()}
    (name, main), *_ = estimators.items()
    grids = stand_ins(main.task, trials, main.length_scales, settings["seed"])
    simulator, stored = Simulator.of(grids, settings), stored_parameters(fits[name])
    twins = simulator.play(playable(main), blocks, [stored[b.participant] for b in blocks], "twins")
    columns = [*fits[name].filter(regex="^weight_"), "temperature"]
    return {
        "parameters": _pairs(fits[name], main.fit_table(twins), columns),
        "models": cross_fit(estimators, fits, simulator, blocks),
    }


def on_bandits(trials: pd.DataFrame, fits: Tables, settings: Settings) -> Recovered:
    """The first model's parameters are recovered."""
    learners, models, seed = Learners.of(settings["planning"]), settings["models"], settings["seed"]
    schedule = _schedule(trials, seed)
    parts: list[pd.DataFrame] = []
    for made, spec in models.items():
        own = fits[made].set_index("participant").loc[schedule["participant"].unique()]
        names = likelihoods.model_of(spec).names
        agent = {"model": spec["values"], "lapse": 0} | {n: own[n].to_numpy() for n in names}
        # A stage of their own, or the twin of a simulated person would repeat that person's luck.
        twins = play(learners, agent, schedule, seed, "bandit twins")
        values = tracking.with_values(twins, learners)
        found = {name: likelihoods.fit(values, each, folds=0)[0] for name, each in models.items()}
        if not parts:
            parameters = _pairs(fits[made], found[made], names)
        table = pd.concat(found, names=["fitted"]).reset_index("fitted").assign(generating=made)
        parts.append(table[["participant", "aic", "converged", "generating", "fitted"]])
    return {"parameters": parameters, "models": with_aic_winners(pd.concat(parts))}


def _schedule(trials: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each task's true rates; where they are unknown, a draw from each arm's posterior."""
    counts = tracking.with_beliefs(trials, 0).groupby(tracking.TASK)[tracking.COUNTS].last()
    drawn = [
        generator(seed, f"rates of round {number}", who).beta(1 + own[::2], 1 + own[1::2])
        for (who, number), own in zip(counts.index, counts.to_numpy(), strict=True)
    ]
    rates = trials[tracking.TASK].join(pd.DataFrame(drawn, counts.index), on=tracking.TASK)
    known = trials.reindex(
        columns=["participant", "round", "trial", "condition", "rate_1", "rate_2"]
    )
    return known.fillna({"rate_1": rates[0], "rate_2": rates[1]}).reset_index(drop=True)


def _pairs(fits: pd.DataFrame, twins: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    made, found = (
        table.melt("participant", list(columns), "parameter", name)
        for table, name in ((fits, "generating"), (twins, "recovered"))
    )
    return made.merge(found)
