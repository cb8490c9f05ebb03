"""The models of a study that is being planned."""

from humansearch.data import SIMULATED
from humansearch.pipeline.scope import Scope
from humansearch.settings.config import Config
from humansearch.settings.data import ANY_CONDITION, Dataset, Grid
from humansearch.settings.setups import Setup


def planned_setups(config: Config) -> dict[str, Setup]:
    task, scales = Grid(**dict(config.plan.task)), {ANY_CONDITION: config.plan.length_scale}
    datasets = {"planned": Dataset(source=SIMULATED, task=task, true_length_scales=scales)}
    return Scope(config.model_copy(update={"datasets": datasets}), "planned").setups(
        ["general", *config.plan.rivals]
    )
