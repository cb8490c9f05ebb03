"""Pooling over people."""

from typing import Annotated

from pydantic import Field

from humansearch.settings.section import Draws, OpenShare, Positive, Replicates, Section


class Nuts(Section):
    chains: Annotated[int, Field(ge=1, le=64)]
    """The other counts are for each of them"""
    warm_up: Replicates
    """Draws before any is kept"""
    draws: Draws
    """Draws that are kept"""
    most_draws: Draws
    """Chains that have not mixed go on up to this"""
    target_acceptance: OpenShare
    """Under this, the warm-up halves the step, once in each 25 draws"""
    retries: Annotated[int, Field(ge=0, le=5)]
    """Fresh starts with half the step, after a divergence"""


class Priors(Section):
    centre_sd: Positive
    """Of a latent's centre ([the model](../docs/hierarchical.md#the-model))"""
    floored_mode: float
    """The Gumbel prior on the centre of a weight that is floored at zero"""
    floored_scale: Positive
    """Its scale"""
    effect_sd: Positive
    """Of a regressor's effect"""
    spread_shape: Positive
    """The gamma prior on an SD between people"""
    spread_mean: Positive
    """Its mean"""
    correlation_concentration: Positive
    """Of the LKJ prior"""
    share_concentration: Positive
    """Of the Dirichlet prior on the types' shares"""
