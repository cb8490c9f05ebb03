"""The general model that a config describes."""

from collections.abc import Mapping
from typing import Any

from humansearch.io.user_code import load
from humansearch.models.general.custom import Custom
from humansearch.models.general.evolution import EvolvedModel
from humansearch.models.general.fit import ScaleSearch
from humansearch.models.general.model import GeneralModel
from humansearch.models.gp.learners import Integration
from humansearch.seeds import generator
from humansearch.settings.setups import Code, Setup
from humansearch.tasks.grid.task import GridTask


def build(
    *,
    free_length_scale: bool,
    parameters: int | None,
    signed_weights: bool = GeneralModel.signed,
    optimiser: str = "newton",
    scale_search: Mapping[str, Any] = {},
    integration: Mapping[str, Any] = {},
    custom: Mapping[str, Mapping[str, str]] = {},
    seed: int = 0,
    **fields: Any,
) -> GeneralModel:
    """From the config's keys. Those in `fields` have the names of the model's own arguments."""
    # A length-scale that is fitted is not also integrated out.
    if integration and not free_length_scale:
        draws = integration["method"] == "slice"
        key = int(generator(seed, "slice sampling").integers(2**31)) if draws else 0
        fields["integration"] = Integration(**integration, seed=key)
    kind = GeneralModel if optimiser == "newton" else EvolvedModel
    return kind(
        custom=tuple(
            Custom(name, code["place"], load(Code(**code))) for name, code in custom.items()
        ),
        signed=signed_weights,
        free_length_scale=free_length_scale,
        scale_search=ScaleSearch(**scale_search),
        counted_parameters=parameters,
        **fields,
    )


def general_model(setup: Setup) -> GeneralModel:
    """For the analyses that are about this model, and no other."""
    model = build(**setup.options)
    model.check(GridTask.of(setup))
    return model
