"""The models that can be named in a config, each with its way of being fitted."""

from collections.abc import Mapping
from typing import Any

from humansearch.data.conditions import ByCondition
from humansearch.data.seeds import generator
from humansearch.data.user_code import load
from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator
from humansearch.models.general.custom import Custom
from humansearch.models.general.custom_check import check
from humansearch.models.general.evolution import EvolutionFitter
from humansearch.models.general.fit import GeneralFitter, ScaleSearch
from humansearch.models.general.model import GeneralModel
from humansearch.models.gp.learners import Integration
from humansearch.models.interface import Fitter
from humansearch.models.ucb import UcbModel
from humansearch.models.ucb_fit import UcbFitter
from humansearch.tasks.grid import GridTask


def build_estimator(settings: Mapping[str, Any], label: str = "fitting") -> Estimator:
    fitter, task = build_fitter(settings["model"], settings["seed"]), GridTask(**settings["task"])
    for component in _custom(settings["model"]):
        check(component, task)
    scales = ByCondition(settings["true_length_scales"])
    return Estimator(fitter, task, scales, settings["seed"], label)


def build_fitter(spec: Mapping[str, Any], seed: int = 0) -> Fitter | EvolutionFitter:
    """`spec` is a model's entry in the config, merged with the settings of its family."""
    if spec["family"] == "ucb":
        ucb = UcbModel(
            spec["learner"],
            spec["local"],
            float(spec["noise_variance"]),
            spec["clip_utility"],
            spec["probability_floor"],
            spec.get("bonus", True),
        )
        return UcbFitter(ucb, spec["starts"])

    search = ScaleSearch(**spec["scale_search"]) if spec["free_length_scale"] else None
    exact = GeneralFitter(
        build_general(spec, seed),
        float(spec["l1"]),
        spec["signed_weights"],
        search,
        spec.get("parameters"),
    )
    return exact if spec["optimiser"] == "newton" else EvolutionFitter(exact)


def build_general(spec: Mapping[str, Any], seed: int) -> GeneralModel:
    """A length-scale that is fitted is not also integrated out."""
    method, integration = spec["hyperparameters"], None
    if method != "fixed" and not spec["free_length_scale"]:
        key = int(generator(seed, "slice sampling").integers(2**31)) if method == "slice" else 0
        integration = Integration(method, spec["points"], **spec["prior"], seed=key)
    return GeneralModel(
        tuple(spec["components"]),
        float(spec["noise_variance"]),
        spec["uncertainty"],
        spec["probability_floor"],
        integration,
        _custom(spec),
        spec["local"],
    )


def _custom(spec: Mapping[str, Any]) -> tuple[Custom, ...]:
    own = spec.get("custom", {})
    return tuple(Custom(name, each["path"], load(**each)) for name, each in own.items())


def playable(estimator: Estimator) -> GeneralModel:
    model = estimator.fitter.model
    if not isinstance(model, GeneralModel):
        raise StudyError("Only models of the family 'general' can be simulated.")
    return model
