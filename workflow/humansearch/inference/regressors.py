"""What the general model held about each chosen tile, just before it was chosen."""

from collections.abc import Sequence

import jax.numpy as jnp
import numpy as np
import pandas as pd
from jax import vmap
from jaxtyping import Array, Float

from humansearch.models.general.model import GeneralModel
from humansearch.models.likelihood import Parameters, choice_losses
from humansearch.solvers.batching import map_in_chunks
from humansearch.tasks.grid import GridTask, History, at_chosen_tiles
from humansearch.tasks.rounds import Block, Rounds


def regressors(
    model: GeneralModel,
    task: GridTask,
    trials: pd.DataFrame,
    blocks: Sequence[Block],
    fits: Sequence[Parameters],
) -> pd.DataFrame:
    """`trials` are in the blocks' order. The mean and its uncertainty, an SD, are in rewards."""
    cases = [(block.rounds, fit) for block, fit in zip(blocks, fits, strict=True)]
    found = map_in_chunks(_values, (model, task), cases, "regressors")
    mean, sd, probability = np.concatenate(
        [own[:, block.rounds.chosen] for own, block in zip(found, blocks, strict=True)], axis=1
    )
    choices = trials.loc[~trials["revealed"], ["participant", "round", "trial", "x", "y", "reward"]]
    return choices.assign(
        mean=mean,
        uncertainty=sd,
        prediction_error=choices["reward"] - mean,
        choice_probability=probability,
    )


def _values(
    model: GeneralModel, task: GridTask, rounds: Rounds, fit: Parameters
) -> Float[Array, "3 rounds entries"]:
    learner = model.learner(fit["length_scale"])
    belief = vmap(lambda one: learner.beliefs(History.of(task, one)))(rounds)
    mean, variance = (at_chosen_tiles(part, rounds) for part in belief)
    in_rewards = [task.reward_centre + task.reward_scale * mean, task.reward_scale * variance**0.5]
    return jnp.stack([*in_rewards, jnp.exp(-choice_losses(model, task, fit, rounds))])
