"""An extension, which thesis 6.4.4 sketches: the particle sets of past grids are kept in store."""

from collections.abc import Sequence

import numpy as np
from scipy.special import log_softmax

from humansearch.models.gp.kernels import Kernel
from humansearch.study.adaptation.particles.filter import Cloud


def recalled(store: Sequence[Cloud], share: float, rng: np.random.Generator) -> Cloud:
    """The last set in store, with a share of its particles swapped for ones from all of them.

    Each past grid is as likely to be the source, and within it a particle is drawn by its weight.
    The number of particles stays the same, so memory buys no more hypotheses at a time.
    """
    kernels, log_weights = np.array(store[-1].kernels), np.array(store[-1].log_weights)
    count = len(log_weights)
    places = rng.permutation(count)[: round(share * count)]
    stored = np.concatenate([np.array(cloud.kernels) for cloud in store], axis=-1)
    odds = np.exp(np.concatenate([cloud.log_weights for cloud in store]))
    kernels[..., places] = stored[..., rng.choice(len(odds), len(places), p=odds / odds.sum())]
    log_weights[places] = -np.log(count)
    return Cloud(Kernel(*kernels), log_softmax(log_weights))
