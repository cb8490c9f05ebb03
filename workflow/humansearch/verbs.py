"""The public verbs. Each takes a model, a task and people's trials, returns tables, and touches no
file.

A model is an object, one of ours by name, or FILE.py:NAME. `grids` is a table of participant,
round, x and y, with the tiles' features if the task has any, and their `reward` if it is known.
`within` names a factor that varies within a person, whose levels are fitted apart.
"""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import pandas as pd
from pydantic import ValidationError

from humansearch.analysis.estimates import estimates_of
from humansearch.analysis.intake import UserData, read_user_trials
from humansearch.errors import StudyError, StudyWarning
from humansearch.inference import intervals as profiling
from humansearch.inference import recover as recovering
from humansearch.inference import regressors as tracing
from humansearch.inference.fit import Estimator
from humansearch.inference.folds import Scheme
from humansearch.inference.hierarchical import posterior
from humansearch.inference.hierarchical.sample import pool_of
from humansearch.inference.parameters import checked, for_everybody
from humansearch.inference.simulate import Simulator
from humansearch.io import IN_MEMORY, SIMULATED, USER_FILE, accounts
from humansearch.io.levels import as_people, as_units
from humansearch.lab.options import as_list
from humansearch.models.full import FullModel
from humansearch.models.interface import Model
from humansearch.models.registry import model_of
from humansearch.models.user_model import adopted
from humansearch.runner.code import code_of
from humansearch.settings.data import ANY_CONDITION, ASSUMED, Sample, plain_name
from humansearch.settings.models import FactoryEntry
from humansearch.settings.section import explained, suggestion
from humansearch.settings.setups import Sampling
from humansearch.study.config_check import over_defaults
from humansearch.study.pooling.wiring import pool_setup
from humansearch.study.scope import Scope
from humansearch.tasks.bandit.settings import Bandit
from humansearch.tasks.grid.settings import Grid
from humansearch.tasks.grid.task import GridTask
from humansearch.tasks.rounds import Block
from humansearch.tasks.task import Task

_defaults = cache(over_defaults)


class _People(NamedTuple):
    """Its tables hold units; see data/levels.py."""

    task: Task  # with nothing left open
    trials: pd.DataFrame
    features: pd.DataFrame | None
    games: pd.DataFrame | None
    blocks: list[Block]
    found: UserData

    def estimator(self, model: Any) -> Estimator:
        example = self.task.under(self.blocks[0].condition)
        return Estimator(_model(model, example), self.task)

    def simulator(self, seed: int | None) -> Simulator:
        seed, task = _defaults().seed if seed is None else seed, self.task
        if self.games is not None:
            return Simulator(task, task.payoffs(self.games), seed)
        if unknown := [n for n, each in self.found.used.items() if each.origin.startswith(ASSUMED)]:
            raise StudyError(
                f"These trials' rewards do not show the {' or the '.join(unknown)}, so agents "
                f"have nothing to play. Give the task its {', '.join(self.found.used)}."
            )
        return Simulator(task, task.stand_ins(self.trials, seed), seed)

    def fits(self, estimator: Estimator, table: pd.DataFrame) -> pd.DataFrame:
        within = self.found.within
        for name in filter(None, ["participant", within]):
            if not isinstance(table, pd.DataFrame) or name not in table:
                raise StudyError(f"The table of parameters needs a column `{name}`.")
        units = as_units(table.astype({"participant": str}), within)
        units = units[units["participant"].isin(self.trials["participant"])]
        if "condition" in units and units["participant"].duplicated().any():  # one level's trials
            conditions = self.trials.groupby("participant")["condition"].first()
            units = units[units["condition"].astype(str) == units["participant"].map(conditions)]
        return checked(estimator.model, units)

    def marked(self, table: pd.DataFrame, simulated: bool = False) -> pd.DataFrame:
        table = as_people(table, self.found.within)
        return table.assign(data=SIMULATED) if simulated or self.found.simulated else table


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
    return people.marked(people.estimator(model).fit_table(people.blocks))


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
    table = people.estimator(model).cross_validate(people.blocks, folds)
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
    people = _people(task, trials, grids, within, fits=fits)
    estimator = people.estimator(model)
    return people.marked(
        profiling.intervals(estimator, people.blocks, people.fits(estimator, fits))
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
    people = _people(task, trials, grids, within, fits=fits)
    estimator = people.estimator(model)
    return people.marked(
        tracing.regressors(estimator, people.trials, people.blocks, people.fits(estimator, fits))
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
    people = _people(task, trials, grids, within, fits=parameters, playing=True)
    estimator, simulator = people.estimator(model), people.simulator(seed)
    if isinstance(parameters, pd.DataFrame):
        fits = people.fits(estimator, parameters)
    else:
        fits = for_everybody(estimator, simulator, people.blocks, parameters)
    played = simulator.play(
        estimator.model, people.blocks, estimator.stored(fits, people.blocks), "simulate"
    )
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
    estimators = {name: people.estimator(model) for name, model in models.items()}
    fits = {name: each.fit_table(people.blocks) for name, each in estimators.items()}
    found = recovering.recover(estimators, people.simulator(seed), people.blocks, fits)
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
    covariates = as_list(covariates)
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
        people.estimator(model), settings, people.trials, people.features, people.found.within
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


def _model(model: Any, example: Task) -> FullModel:
    if not isinstance(model, str):
        return adopted(model() if isinstance(model, type) else model, example)
    config, on_grid = _defaults(), isinstance(example, GridTask)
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
    return model_of(setup, example)


def _people(
    task: Task,
    trials: pd.DataFrame,
    grids: pd.DataFrame | None,
    within: str,
    covariates: Sequence[str] = (),
    fits: object = None,
    playing: bool = False,
) -> _People:
    """Read as a user's file is. What the task leaves open is as it was in `fits`, or is
    estimated."""
    if not isinstance(task, Task) or not isinstance(trials, pd.DataFrame):
        raise StudyError(
            "Give a model, then a GridTask or a BanditTask, then a DataFrame of trials."
        )
    given, task = task, _as_fitted(task, fits) if isinstance(fits, pd.DataFrame) else task
    sample, frames = _sample(task, grids, within, covariates)
    try:
        found = read_user_trials(
            sample, _defaults().strategies.fewest_tiles, [trials], frames, other_grids=playing
        )
    except StudyError as error:
        advice = (
            " A verb has no such options: change the DataFrame or the task, or use humansearch.fit."
        )
        raise StudyError(f"{error}{advice * ('--' in str(error))}") from None
    rows, notices = found.tables["rows"], found.notices()
    borrowed = None in given.units and None not in task.units
    if borrowed and not playing and task.scaled(found.tables["trials"]["reward"]).abs().max() > 2:
        raise StudyError(
            "These trials' rewards are in other units than those of the fits, whose centre was "
            "{:.5g} and whose scale was {:.5g}. Give the task its own.".format(*task.units)
        )
    if borrowed or playing:  # the trials then need not suit the units
        notices = [text for text in notices if "--reward-" not in text]
    for text in [accounts.in_words(rows)] * (len(rows) > 1) + notices:
        warnings.warn(text, StudyWarning, stacklevel=3)
    values: dict[str, Any] = {name: each.value for name, each in found.used.items()}
    task = replace(task, **values)
    tables = {name: as_units(own, found.within) for name, own in found.tables.items()}
    blocks = task.blocks(tables["trials"], tables.get("features"))
    return _People(
        task, tables["trials"], tables.get("features"), tables.get("games"), blocks, found
    )


def _sample(
    task: Task, grids: pd.DataFrame | None, within: str, covariates: Sequence[str]
) -> tuple[Sample, dict[str, pd.DataFrame]]:
    """And the DataFrames that it names, beside the trials."""
    frames = {}
    if grids is not None:
        if not isinstance(task, GridTask) or not isinstance(grids, pd.DataFrame):
            raise StudyError(
                "`grids` is a DataFrame, for a GridTask. A bandit's rates go in its trials."
            )
        paid = "reward" in (plain_name(str(name)) for name in grids)
        frames = {
            key: grids for key, wanted in (("tiles", task.features), ("games", paid)) if wanted
        }
    keys = (Grid if isinstance(task, GridTask) else Bandit).model_fields
    file = {"covariates": covariates, "within": within} | dict.fromkeys(
        ["path", *frames], IN_MEMORY
    )
    scales = getattr(task, "length_scale", None)
    if not isinstance(scales, Mapping):
        scales = {} if scales is None else {ANY_CONDITION: scales}
    entry = {
        "source": USER_FILE,
        "file": file,
        "task": {key: getattr(task, key) for key in keys},
        "true_length_scales": scales,
    }
    try:
        return Sample.model_validate(entry), frames
    except ValidationError as error:
        raise StudyError(" ".join(explained(error))) from None


def _as_fitted(task: Task, fits: pd.DataFrame) -> Task:
    """A fit to other people, or to more of them, had other estimates than these trials would
    give."""
    known: dict[str, Any] = {}
    for name in ("reward_centre", "reward_scale"):
        if name in fits and getattr(task, name) is None:
            if fits[name].nunique() != 1:
                raise StudyError(
                    f"These fits differ in their {name}. Give the task one, and refit."
                )
            known[name] = float(fits[name].dropna().iloc[0])
    if "task_length_scale" in fits and getattr(task, "length_scale", 1) is None:
        scales = fits["task_length_scale"]
        conditions = fits.get("condition", [ANY_CONDITION] * len(fits))
        pairs = dict(zip(map(str, conditions), scales, strict=True))
        known["length_scale"] = scales.iloc[0] if scales.nunique() == 1 else pairs
    return replace(task, **known)
