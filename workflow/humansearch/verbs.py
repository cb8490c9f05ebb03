"""The public verbs. Each takes a model, a task and people's trials, returns tables, and touches no
file.

A model is an object, one of ours by name, or FILE.py:NAME. `grids` is a table of participant,
round, x and y, with the tiles' features if the task has any, and their `reward` if it is known.
"""

import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import pandas as pd
from pydantic import ValidationError

from humansearch.analysis.estimates import Estimates
from humansearch.data import OWN_FILE, SIMULATED, own
from humansearch.errors import StudyError
from humansearch.inference import intervals as profiling
from humansearch.inference import recover as recovering
from humansearch.inference import regressors as tracing
from humansearch.inference.fit import Estimator
from humansearch.inference.folds import Scheme
from humansearch.inference.hierarchical import posterior
from humansearch.inference.hierarchical.design import design_of
from humansearch.inference.hierarchical.pool import Pool
from humansearch.inference.simulate import Simulator
from humansearch.models.catalogue import model_of
from humansearch.models.interface import Model
from humansearch.models.own import adopted
from humansearch.pipeline.code import code_of
from humansearch.pipeline.config_check import explained, over_defaults
from humansearch.pipeline.pooling import pool_setup
from humansearch.pipeline.scope import Scope
from humansearch.settings.data import ANY_CONDITION, Grid, Sample
from humansearch.settings.models import FactoryEntry
from humansearch.settings.section import suggestion
from humansearch.settings.setups import Sampling
from humansearch.tasks.grid import GridTask
from humansearch.tasks.rounds import Block
from humansearch.tasks.task import Task

_defaults = cache(over_defaults)


class _People(NamedTuple):
    trials: pd.DataFrame
    blocks: list[Block]
    simulated: bool

    def marked(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.assign(data=SIMULATED) if self.simulated else table


def estimate(
    model: Model | str, task: Task, trials: pd.DataFrame, *, grids: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Each person's best parameters, with the loss, AIC and BIC."""
    people = _people(task, trials, grids)
    return people.marked(_estimator(model, task).fit_table(people.blocks))


def cross_validate(
    model: Model | str,
    task: Task,
    trials: pd.DataFrame,
    *,
    folds: Scheme = "each",
    grids: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """The loss on held-out rounds: "each" in turn, only the "last", or so many folds of them."""
    if folds not in ("each", "last") and not (isinstance(folds, int) and folds > 1):
        raise StudyError(f"`folds` is 'each', 'last' or a whole number above 1, not {folds!r}.")
    people = _people(task, trials, grids)
    table = _estimator(model, task).cross_validate(people.blocks, folds)
    if alone := sorted(set(people.trials["participant"]) - set(table["participant"])):
        raise StudyError(
            f"Participant {alone[0]} has no choices in another round to be predicted from. Leave "
            "them out."
        )
    return people.marked(table)


def intervals(
    model: Model | str,
    task: Task,
    trials: pd.DataFrame,
    fits: pd.DataFrame,
    *,
    grids: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """95% profile-likelihood intervals around `fits`."""
    people = _people(task, trials, grids)
    return people.marked(
        profiling.intervals(_estimator(model, task), people.blocks, _by_name(fits))
    )


def regressors(
    model: Model | str,
    task: Task,
    trials: pd.DataFrame,
    fits: pd.DataFrame,
    *,
    grids: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """Each choice, with its probability and what the model believed of the option chosen."""
    people = _people(task, trials, grids)
    return people.marked(
        tracing.regressors(_estimator(model, task), people.trials, people.blocks, _by_name(fits))
    )


def simulate(
    model: Model | str,
    task: Task,
    trials: pd.DataFrame,
    parameters: pd.DataFrame | Mapping[str, float],
    *,
    seed: int | None = None,
    grids: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """Agents play the rounds of `trials`, with each participant's row of `parameters`, or all with
    the same."""
    (table, blocks, _), estimator = _people(task, trials, grids), _estimator(model, task)
    rows = (
        estimator.stored(_by_name(parameters), blocks)
        if isinstance(parameters, pd.DataFrame)
        else [parameters] * len(blocks)
    )
    played = _simulator(task, table, grids, seed).play(estimator.model, blocks, rows, "simulate")
    return task.with_choices(table, played).assign(data=SIMULATED)


def recover(
    models: Mapping[str, Model | str],
    task: Task,
    trials: pd.DataFrame,
    *,
    seed: int | None = None,
    grids: pd.DataFrame | None = None,
) -> dict[str, pd.DataFrame]:
    """Each model is fitted, plays from its fits, and is fitted to the play of each. `parameters`
    pairs the first model's with those recovered, and `models` marks the winners by AIC."""
    table, blocks, _ = _people(task, trials, grids)
    estimators = {name: _estimator(model, task) for name, model in models.items()}
    fits = {name: each.fit_table(blocks) for name, each in estimators.items()}
    found = recovering.recover(estimators, _simulator(task, table, grids, seed), blocks, fits)
    return {name: each.assign(data=SIMULATED) for name, each in found.items()}


def pool(
    model: Model | str,
    task: Task,
    trials: pd.DataFrame,
    *,
    covariates: Sequence[str] = (),
    nuts: bool = False,
    seed: int | None = None,
    grids: pd.DataFrame | None = None,
) -> dict[str, pd.DataFrame]:
    """A hierarchical fit, as the tables `population` and `people`. `covariates` are columns that
    hold one value for each person."""
    config, (table, blocks, simulated) = _defaults(), _people(task, trials, grids, covariates)
    settings = pool_setup(config, bandit=not isinstance(task, GridTask)).changed(
        {} if seed is None else {"seed": seed}
    )
    design, sampler = (
        design_of(table, list(map(own.plain_name, covariates)), {}),
        config.hierarchical,
    )
    pooled = Pool.of(_estimator(model, task), settings, blocks, design.matrix)
    fit = posterior.fit(
        pooled,
        design,
        Sampling(approximate_draws=sampler.approximate_draws, nuts=sampler.nuts if nuts else None),
    )
    estimates, marks = (
        Estimates(fit, pooled.link),
        {"method": fit.attrs["method"], "reliable": bool(fit.attrs["reliable"])},
    )
    marks |= {"data": SIMULATED} if simulated else {}
    return {
        "population": estimates.population().assign(**marks),
        "people": estimates.people().assign(**marks),
    }


def _estimator(model: Any, task: Task) -> Estimator:
    example = task.under(next(iter(_scales(task))))
    if not isinstance(model, str):
        return Estimator(adopted(model() if isinstance(model, type) else model, example), task)
    config, on_grid = _defaults(), isinstance(task, GridTask)
    known, scope = (
        config.models if on_grid else config.bandits.models,
        Scope(config, "wu2018" if on_grid else "acuna_sim"),
    )
    if ":" in model:
        setup = scope.setup(next(iter(known))).model_copy(
            update={"factory": code_of(model), "spec": FactoryEntry(factory=model)}
        )
    elif model in known:
        setup = scope.setup(model)
    else:
        raise StudyError(f"There is no model '{model}' for this task. {suggestion(model, known)}")
    return Estimator(model_of(setup, example), task)


def _scales(task: Task) -> dict[str, float]:
    scale = getattr(task, "length_scale", 1)
    return dict(scale) if isinstance(scale, Mapping) else {ANY_CONDITION: scale}


def _people(
    task: Task, trials: pd.DataFrame, grids: pd.DataFrame | None, covariates: Sequence[str] = ()
) -> _People:
    """Checked as a user's file is."""
    if not isinstance(task, Task) or not isinstance(trials, pd.DataFrame):
        raise StudyError(
            "Give a model, then a GridTask or a BanditTask, then a DataFrame of trials."
        )
    grid = {key: getattr(task, key) for key in Grid.model_fields if isinstance(task, GridTask)}
    file = {"path": "The table", "covariates": list(covariates)}
    entry = {
        "source": OWN_FILE,
        "file": file,
        "task": grid or {"arms": 2},
        "true_length_scales": _scales(task),
    }
    try:
        sample = Sample.model_validate(entry)
    except ValidationError as error:
        raise StudyError(" ".join(explained(error))) from None
    intake = own.read(sample, trials)
    for text in intake.notices():
        warnings.warn(text, stacklevel=3)
    blocks = task.blocks(intake.trials, None if grids is None else _by_name(grids))
    return _People(intake.trials, blocks, intake.simulated)


def _by_name(table: pd.DataFrame) -> pd.DataFrame:
    if "participant" not in table:
        raise StudyError("The table of parameters, or of grids, needs a column `participant`.")
    return table.astype({"participant": str})


def _simulator(
    task: Task, trials: pd.DataFrame, grids: pd.DataFrame | None, seed: int | None
) -> Simulator:
    seed = _defaults().seed if seed is None else seed
    if isinstance(task, GridTask) and grids is not None and "reward" in grids:
        return Simulator(task, task.payoffs(task.complete(trials, _by_name(grids))), seed)
    return Simulator(task, task.payoffs(task.stand_ins(trials, seed)), seed)
