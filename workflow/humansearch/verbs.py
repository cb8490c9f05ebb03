"""The public verbs. Each takes a model, a task and people's trials, returns tables, and touches no
file.

A model is an object, one of ours by name, or FILE.py:NAME. `grids` is a table of participant,
round, x and y, with the tiles' features if the task has any, and their `reward` if it is known.
`within` names a factor that varies within a person, whose levels are fitted apart.
"""

import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import pandas as pd
from pydantic import ValidationError

from humansearch.analysis.estimates import estimates_of
from humansearch.data import OWN_FILE, SIMULATED, accounts, own
from humansearch.data.levels import as_people, as_units
from humansearch.errors import StudyError, StudyWarning
from humansearch.inference import intervals as profiling
from humansearch.inference import recover as recovering
from humansearch.inference import regressors as tracing
from humansearch.inference.fit import Estimator
from humansearch.inference.folds import Scheme
from humansearch.inference.hierarchical import posterior
from humansearch.inference.hierarchical.sample import pool_of
from humansearch.inference.simulate import Simulator
from humansearch.models.catalogue import model_of
from humansearch.models.interface import Model
from humansearch.models.own import adopted
from humansearch.pipeline.code import code_of
from humansearch.pipeline.config_check import over_defaults
from humansearch.pipeline.pooling import pool_setup
from humansearch.pipeline.scope import Scope
from humansearch.settings.data import ANY_CONDITION, Bandit, Grid, Sample, plain_name
from humansearch.settings.models import FactoryEntry
from humansearch.settings.section import explained, suggestion
from humansearch.settings.setups import Sampling
from humansearch.tasks.grid import GridTask
from humansearch.tasks.rounds import Block
from humansearch.tasks.task import Task

_defaults = cache(over_defaults)


class _People(NamedTuple):
    """Its tables hold units; see data/levels.py."""

    trials: pd.DataFrame
    grids: pd.DataFrame | None
    blocks: list[Block]
    simulated: bool
    within: str

    def units(self, table: pd.DataFrame) -> pd.DataFrame:
        return _as_units(table, self.within)

    def marked(self, table: pd.DataFrame, simulated: bool = False) -> pd.DataFrame:
        table = as_people(table, self.within)
        return table.assign(data=SIMULATED) if simulated or self.simulated else table


def estimate(
    model: Model | str,
    task: Task,
    trials: pd.DataFrame,
    *,
    grids: pd.DataFrame | None = None,
    within: str = "",
) -> pd.DataFrame:
    """Each person's best parameters, with the loss, AIC and BIC."""
    people = _people(task, trials, grids, within)
    return people.marked(_estimator(model, task).fit_table(people.blocks))


def cross_validate(
    model: Model | str,
    task: Task,
    trials: pd.DataFrame,
    *,
    folds: Scheme = "each",
    grids: pd.DataFrame | None = None,
    within: str = "",
) -> pd.DataFrame:
    """The loss on held-out rounds: "each" in turn, only the "last", or so many folds of them."""
    if folds not in ("each", "last") and not (isinstance(folds, int) and folds > 1):
        raise StudyError(f"`folds` is 'each', 'last' or a whole number above 1, not {folds!r}.")
    people = _people(task, trials, grids, within)
    table = _estimator(model, task).cross_validate(people.blocks, folds)
    if alone := sorted(set(people.trials["participant"]) - set(table["participant"])):
        raise StudyError(
            f"Participant {alone[0]} has no other choices to be predicted from. Leave them out."
        )
    return people.marked(table)


def intervals(
    model: Model | str,
    task: Task,
    trials: pd.DataFrame,
    fits: pd.DataFrame,
    *,
    grids: pd.DataFrame | None = None,
    within: str = "",
) -> pd.DataFrame:
    """95% profile-likelihood intervals around `fits`."""
    people = _people(task, trials, grids, within)
    return people.marked(
        profiling.intervals(_estimator(model, task), people.blocks, people.units(fits))
    )


def regressors(
    model: Model | str,
    task: Task,
    trials: pd.DataFrame,
    fits: pd.DataFrame,
    *,
    grids: pd.DataFrame | None = None,
    within: str = "",
) -> pd.DataFrame:
    """Each choice, with its probability and what the model believed of the option chosen."""
    people = _people(task, trials, grids, within)
    return people.marked(
        tracing.regressors(
            _estimator(model, task), people.trials, people.blocks, people.units(fits)
        )
    )


def simulate(
    model: Model | str,
    task: Task,
    trials: pd.DataFrame,
    parameters: pd.DataFrame | Mapping[str, float],
    *,
    seed: int | None = None,
    grids: pd.DataFrame | None = None,
    within: str = "",
) -> pd.DataFrame:
    """Agents play the rounds of `trials`, with each participant's row of `parameters`, or all with
    the same."""
    people, estimator = _people(task, trials, grids, within), _estimator(model, task)
    rows = (
        estimator.stored(people.units(parameters), people.blocks)
        if isinstance(parameters, pd.DataFrame)
        else [parameters] * len(people.blocks)
    )
    played = _simulator(task, people, seed).play(estimator.model, people.blocks, rows, "simulate")
    return people.marked(task.with_choices(people.trials, played), simulated=True)


def recover(
    models: Mapping[str, Model | str],
    task: Task,
    trials: pd.DataFrame,
    *,
    seed: int | None = None,
    grids: pd.DataFrame | None = None,
    within: str = "",
) -> dict[str, pd.DataFrame]:
    """Each model is fitted, plays from its fits, and is fitted to the play of each. `parameters`
    pairs the first model's with those recovered, and `models` marks the winners by AIC."""
    people = _people(task, trials, grids, within)
    estimators = {name: _estimator(model, task) for name, model in models.items()}
    fits = {name: each.fit_table(people.blocks) for name, each in estimators.items()}
    found = recovering.recover(estimators, _simulator(task, people, seed), people.blocks, fits)
    return {name: people.marked(each, simulated=True) for name, each in found.items()}


def pool(
    model: Model | str,
    task: Task,
    trials: pd.DataFrame,
    *,
    covariates: Sequence[str] = (),
    nuts: bool = False,
    seed: int | None = None,
    grids: pd.DataFrame | None = None,
    within: str = "",
) -> dict[str, pd.DataFrame]:
    """A hierarchical fit, as the tables `population` and `people`. `covariates` are columns that
    hold one value for each person."""
    config, people = _defaults(), _people(task, trials, grids, within, covariates)
    changes = {
        "regressors": list(map(plain_name, covariates)),
        "seed": config.seed if seed is None else seed,
    }
    settings, sampler = (
        pool_setup(config, not isinstance(task, GridTask)).changed(changes),
        config.hierarchical,
    )
    pooled, design = pool_of(
        _estimator(model, task), settings, people.trials, people.grids, people.within
    )
    for text in design.warnings:
        warnings.warn(text, StudyWarning, stacklevel=2)
    sampling = Sampling(
        approximate_draws=sampler.approximate_draws, nuts=sampler.nuts if nuts else None
    )
    fit = posterior.fit(pooled, design, sampling, prior=False)
    estimates = estimates_of(fit, pooled.link)
    marks = {"method": fit.attrs["method"], "reliable": bool(fit.attrs["reliable"])}
    tables = {"population": estimates.population(), "people": estimates.people()}
    return {name: people.marked(table.assign(**marks)) for name, table in tables.items()}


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
    task: Task,
    trials: pd.DataFrame,
    grids: pd.DataFrame | None,
    within: str,
    covariates: Sequence[str] = (),
) -> _People:
    """Checked as a user's file is."""
    if not isinstance(task, Task) or not isinstance(trials, pd.DataFrame):
        raise StudyError(
            "Give a model, then a GridTask or a BanditTask, then a DataFrame of trials."
        )
    keys = (Grid if isinstance(task, GridTask) else Bandit).model_fields
    file = {"path": "The table", "covariates": list(covariates), "within": within}
    entry = {
        "source": OWN_FILE,
        "file": file,
        "task": {key: getattr(task, key) for key in keys},
        "true_length_scales": _scales(task),
    }
    try:
        sample = Sample.model_validate(entry)
    except ValidationError as error:
        raise StudyError(" ".join(explained(error))) from None
    intake = own.read(sample, trials)
    skipped = (intake.rows["outcome"] != accounts.USED).any()
    for text in [*[accounts.in_words(intake.rows)] * int(skipped), *intake.notices()]:
        warnings.warn(text, StudyWarning, stacklevel=3)
    units = as_units(intake.trials, sample.within)
    grids = None if grids is None else _as_units(grids, sample.within)
    return _People(units, grids, task.blocks(units, grids), intake.simulated, sample.within)


def _as_units(table: pd.DataFrame, within: str) -> pd.DataFrame:
    for name in filter(None, ["participant", within]):
        if name not in table:
            raise StudyError(f"The table of parameters, or of grids, needs a column `{name}`.")
    return as_units(table.astype({"participant": str}), within)


def _simulator(task: Task, people: _People, seed: int | None) -> Simulator:
    seed, grids = _defaults().seed if seed is None else seed, people.grids
    if isinstance(task, GridTask) and grids is not None and "reward" in grids:
        return Simulator(task, task.payoffs(task.complete(people.trials, grids)), seed)
    return Simulator(task, task.payoffs(task.stand_ins(people.trials, seed)), seed)
