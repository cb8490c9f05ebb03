"""Fitting a model to each person, whole or with one round held out. Tables out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import jax
import numpy as np
import pandas as pd
from jaxtyping import Array, Float

from humansearch.data.seeds import generator
from humansearch.errors import StudyError
from humansearch.inference import criteria
from humansearch.models.general.evolution import EvolutionFitter
from humansearch.models.interface import Fit, Fitter
from humansearch.models.likelihood import ChoiceModel, Parameters, choice_losses
from humansearch.solvers.batching import map_in_chunks, progress
from humansearch.tasks.grid import GridTask
from humansearch.tasks.rounds import Block, Rounds


@dataclass(frozen=True)
class Estimator:
    """`length_scales` maps each condition to its true length-scale."""

    fitter: Fitter | EvolutionFitter
    task: GridTask
    length_scales: Mapping[str, float]
    seed: int
    label: str = "fitting"

    def fit_people(self, trials: pd.DataFrame, grids: pd.DataFrame | None = None) -> pd.DataFrame:
        """One row for each participant. `grids` holds the task's features, if it has any."""
        return self.fit_table(self.task.blocks(trials, grids))

    def fit_table(self, blocks: Sequence[Block]) -> pd.DataFrame:
        fits = self.fit_blocks(blocks)
        table = self._scores(blocks, fits)
        n_parameters = self.fitter.n_parameters
        table["aic"] = criteria.aic(table["nll"], n_parameters)
        table["bic"] = criteria.bic(table["nll"], n_parameters, table["n_choices"])
        return table.join(_parameter_table(fits))

    def cross_validate(
        self, trials: pd.DataFrame, within: Sequence[str] = (), grids: pd.DataFrame | None = None
    ) -> pd.DataFrame:
        """One row for each round, scored by a fit to the person's other rounds.

        Only rounds that share its values in the columns `within` train a round's fit.
        """
        return self.predict(*leave_one_round_out(self.task.blocks(trials, grids, within)))

    def predict(self, training: Sequence[Block], held_out: Sequence[Block]) -> pd.DataFrame:
        fits = self.fit_blocks(training)
        table = self._scores(held_out, fits)
        table.insert(1, "round", [block.round_numbers[0] for block in held_out])
        table["training_nll"] = self.losses(training, [fit.parameters for fit in fits])
        return table.join(_parameter_table(fits))

    def fit_blocks(self, blocks: Sequence[Block]) -> list[Fit]:
        cases = [(block.rounds, float(self.length_scales[block.condition])) for block in blocks]
        if not isinstance(self.fitter, EvolutionFitter):
            return map_in_chunks(_fit, (self.fitter, self.task), cases, self.label)
        fits = []
        with progress(len(blocks), self.label) as bar:
            for block, case in zip(blocks, cases, strict=True):
                rng = generator(self.seed, f"evolution {block.round_numbers}", block.participant)
                fits.append(self.fitter.fit_with(rng, self.task, *case))
                bar.update()
        return fits

    def log_probabilities(
        self, block: Block, parameters: Parameters
    ) -> Float[np.ndarray, "rounds entries tiles"]:
        """Of every tile before every entry, without the probability floor."""
        return np.asarray(
            _log_probabilities(self.fitter.model, self.task, parameters, block.rounds)
        )

    def losses(
        self, blocks: Sequence[Block], parameters: Sequence[Parameters]
    ) -> Float[np.ndarray, "blocks"]:
        cases = [(each, block.rounds) for each, block in zip(parameters, blocks, strict=True)]
        nll = np.array(map_in_chunks(_nll, (self.fitter.model, self.task), cases, self.label))
        failed = {blocks[index].participant for index, ok in enumerate(np.isfinite(nll)) if not ok}
        if failed:
            raise StudyError(
                f"{self.label}: the likelihood is not a number for participant "
                f"{', '.join(sorted(failed))}. Check their rewards, or raise gp.noise_variance."
            )
        return nll

    def _scores(self, blocks: Sequence[Block], fits: Sequence[Fit]) -> pd.DataFrame:
        table = pd.DataFrame(
            {
                "participant": [block.participant for block in blocks],
                "condition": [block.condition for block in blocks],
                "n_choices": [int(block.rounds.chosen.sum()) for block in blocks],
                "nll": self.losses(blocks, [fit.parameters for fit in fits]),
            }
        )
        table["chance_nll"] = table["n_choices"] * np.log(self.task.n_tiles)
        table["pseudo_r2"] = criteria.pseudo_r2(table["nll"], table["chance_nll"])
        return table


def leave_one_round_out(blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """The training rounds and the held-out round of each fold."""
    training: list[Block] = []
    held_out: list[Block] = []
    for block in blocks:
        positions = _positions(block)
        training += [block.select([p for p in positions if p != out]) for out in positions]
        held_out += [block.select([out]) for out in positions]
    return training, held_out


def leave_last_round_out(blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """Both sides keep each block's shape, and so reuse the code compiled for a whole fit."""
    training = [block.masked(_positions(block)[:-1]) for block in blocks]
    return training, [block.masked(_positions(block)[-1:]) for block in blocks]


def _positions(block: Block) -> range:
    if len(block.round_numbers) < 2:
        raise StudyError(
            f"Participant {block.participant} has no other round to predict round "
            f"{block.round_numbers[0]} from. Cross-validation needs at least two."
        )
    return range(len(block.round_numbers))


def _fit(fitter: Fitter, task: GridTask, rounds: Rounds, length_scale: Float[Array, ""]) -> Fit:
    return fitter.fit(task, rounds, length_scale)


def _nll(model: ChoiceModel, task: GridTask, parameters: Parameters, rounds: Rounds) -> Array:
    return choice_losses(model, task, parameters, rounds).sum()


@jax.jit
def _log_probabilities(
    model: ChoiceModel, task: GridTask, parameters: Parameters, rounds: Rounds
) -> Float[Array, "rounds entries tiles"]:
    return jax.nn.log_softmax(model.logits(task, parameters, rounds))


def stored_parameters(fits: pd.DataFrame) -> dict[str, Parameters]:
    """Each participant's row of a fits table, ready to be evaluated again."""
    return fits.set_index("participant").select_dtypes("number").astype(float).to_dict("index")


def with_weights(table: pd.DataFrame) -> pd.DataFrame:
    """Adds what follows from θ. Someone whose θ is all zero chose at random, and has no weights."""
    theta = table.filter(regex="^theta_")
    total = theta.abs().sum(axis="columns")
    weights = theta.div(total.where(total > 0), axis="index")
    weights.columns = theta.columns.str.replace("theta_", "weight_", n=1)
    return table.assign(random=total == 0, **weights, temperature=1 / total.where(total > 0))


def _parameter_table(fits: Sequence[Fit]) -> pd.DataFrame:
    table = pd.DataFrame([fit.parameters for fit in fits], dtype=float)
    if table.columns.str.startswith("theta_").any():
        table = with_weights(table)
    table["converged"] = [bool(fit.converged) for fit in fits]
    bounds_hit = [" ".join(name for name, hit in fit.at_bound.items() if hit) for fit in fits]
    return table.assign(at_bound=[bool(names) for names in bounds_hit], bounds_hit=bounds_hit)
