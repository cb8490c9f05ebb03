"""From a config's entry to a model. Its module is imported by name, so a step imports only those it
uses."""

from humansearch.errors import StudyError
from humansearch.io.user_code import described, load
from humansearch.models.full import FullModel
from humansearch.models.user_model import adopted
from humansearch.settings.models import FactoryEntry
from humansearch.settings.setups import Setup
from humansearch.tasks.task import Task


def model_of(setup: Setup, task: Task) -> FullModel:
    code, spec, factory = setup.factory, setup.spec, load(setup.factory)
    if not isinstance(spec, FactoryEntry):
        return adopted(factory(spec), task)
    try:
        made = factory(**spec.options) if callable(factory) or spec.options else factory
    except Exception as error:
        raise StudyError(
            f"The model {code.name} ({code.place}) cannot be made. {described(error, code.place)}"
        ) from None
    model = adopted(made, task, code.name, code.place)
    return model.with_floor(setup.probability_floor) if setup.probability_floor else model
