"""What a fitting method takes and returns."""

from typing import NamedTuple, Protocol

from jaxtyping import Array, Bool, Float

from humansearch.models.likelihood import ChoiceModel, Parameters
from humansearch.tasks.grid import GridTask
from humansearch.tasks.rounds import Rounds


class Fit(NamedTuple):
    parameters: Parameters
    at_bound: dict[str, Bool[Array, ""]]
    converged: Bool[Array, ""]


class Fitter(Protocol):
    """A model, and a way to fit it to one person's rounds."""

    @property
    def model(self) -> ChoiceModel: ...

    @property
    def n_parameters(self) -> int: ...

    def fit(self, task: GridTask, rounds: Rounds, true_length_scale: Float[Array, ""]) -> Fit: ...
