"""The distributions that a first set of particles is drawn from."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from jaxtyping import Float

from humansearch.models.gp.kernels import Kernel
from humansearch.study.adaptation.particles.filter import HIGHEST, LOWEST, Cloud

Draw = Callable[[np.random.Generator, float, float, tuple], Float[np.ndarray, "*shape"]]
# Each takes two numbers, which config/README.md names.
FAMILIES: dict[str, Draw] = {
    "folded_normal": lambda rng, mean, sd, size: np.abs(rng.normal(mean, sd, size)),
    "gamma": lambda rng, shape, scale, size: rng.gamma(shape, scale, size),
    "uniform": lambda rng, low, high, size: rng.uniform(low, high, size),
    "log_uniform": lambda rng, low, high, size: low * (high / low) ** rng.random(size),
}


def first_cloud(
    prior: Mapping[str, Sequence[Any]], terms: int, particles: int, rng: np.random.Generator
) -> Cloud:
    parts = []
    for name, low, high in zip(Kernel._fields, LOWEST, HIGHEST, strict=True):
        family, first, second = prior[name]
        parts.append(FAMILIES[family](rng, first, second, (terms, particles)).clip(low, high))
    return Cloud(Kernel(*parts), np.full(particles, -np.log(particles)))  # type: ignore[arg-type]
