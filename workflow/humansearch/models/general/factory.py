"""The general model that a config describes."""

from humansearch.io.user_code import load
from humansearch.models.general.custom import Custom
from humansearch.models.general.evolution import EvolvedModel
from humansearch.models.general.fit import ScaleSearch
from humansearch.models.general.model import GeneralModel
from humansearch.models.gp.learners import Integration
from humansearch.seeds import generator
from humansearch.settings.setups import GeneralSpec, Setup
from humansearch.tasks.grid.task import GridTask


def build(spec: GeneralSpec) -> GeneralModel:
    """A length-scale that is fitted is not also integrated out."""
    entry, gp, general, integration = spec.entry, spec.gp, spec.general, None
    if gp.hyperparameters != "fixed" and not entry.free_length_scale:
        key = (
            int(generator(spec.seed, "slice sampling").integers(2**31))
            if gp.hyperparameters == "slice"
            else 0
        )
        integration = Integration(gp.hyperparameters, gp.points, **dict(gp.prior), seed=key)
    return (GeneralModel if general.optimiser == "newton" else EvolvedModel)(
        components=tuple(entry.components),
        noise_variance=gp.noise_variance,
        uncertainty=general.uncertainty,
        probability_floor=general.probability_floor,
        integration=integration,
        custom=tuple(Custom(name, code.place, load(code)) for name, code in spec.custom.items()),
        local=general.local,
        l1=general.l1,
        signed=general.signed_weights,
        free_length_scale=entry.free_length_scale,
        scale_search=ScaleSearch(**dict(general.scale_search)),
        counted_parameters=entry.parameters,
    )


def general_model(setup: Setup) -> GeneralModel:
    """For the analyses that are about this model, and no other."""
    assert isinstance(setup.spec, GeneralSpec)
    model = build(setup.spec)
    model.check(GridTask.of(setup))
    return model
