"""A map from standard normals to each person's posterior, as if their likelihood were quadratic.

The sampler works in these coordinates, which are centred where a person's choices say much and
non-centred where they say little. The approximation takes them at face value.

A floor at zero gives a posterior two pieces: a narrow peak above it, and the population's own
broad tail below, where the likelihood is flat. No linear map covers both. So the latents are
drawn one at a time, each by inverting the distribution function of its two Gaussian pieces.
"""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.scipy.linalg import solve_triangular
from jax.scipy.special import log_ndtr, ndtri
from jax.scipy.stats import norm
from jaxtyping import Array, Bool, Float, Int
from scipy import stats

# Below this, exp underflows.
LOWEST_LOG = -700.0
# A trajectory is thrown far off if it lands where the map crosses the valley between two pieces,
# or on a wall of the likelihood that the summary does not have. So both gradients are capped, in
# standard coordinates. Values are not: HMC with exact energies keeps its target under any force
# that depends on position alone.
STRONGEST = 8.0
# Where the map's slope is over STEEP, its pull on the standard coordinate is at most HARDEST. A cap
# on the slope alone would let one person's pull throw the whole population.
STEEP, HARDEST = 1.5, 4.0


class Summaries(NamedTuple):
    """Each person's log likelihood as a quadratic, up to a constant."""

    precision: Float[Array, "people latents latents"]
    shift: Float[Array, "people latents"]

    def at(self, values: Float[Array, "people latents"]) -> Float[Array, "people"]:
        return ((self.shift - _times(self.precision, values) / 2) * values).sum(axis=-1)


class Moved(NamedTuple):
    latents: Float[Array, "people latents"]
    log_jacobian: Float[Array, "people"]
    log_weight: Float[Array, "people"]  # population × summary, over the density of the draw
    steep: Bool[Array, "people"]  # whether the map's gradient was capped


class Piece(NamedTuple):
    """The density exp(shift·x − precision·x² / 2)."""

    shift: Float[Array, "people"]
    precision: Float[Array, "people"]

    @property
    def height(self) -> Float[Array, "people"]:
        """How many SDs its mean is above zero."""
        return self.shift * jax.lax.rsqrt(self.precision)

    @property
    def log_mass(self) -> Float[Array, "people"]:
        return (self.height**2 - jnp.log(self.precision / (2 * jnp.pi))) / 2


class Transport(NamedTuple):
    """Its arrays are in `order`. Later latents are treated as unfloored while an earlier one is
    drawn, so those that are most often zero should come first."""

    prior: Float[Array, "latents latents"]  # the population's precision
    summaries: Summaries
    # Upper triangular, so its last rows whiten the last latents by themselves.
    whitening: Float[Array, "people latents latents"]
    floored: Array | None
    order: Int[Array, "latents"]

    @classmethod
    def of(
        cls, prior: Array, summaries: Summaries, floored: tuple[bool, ...], order: Array
    ) -> "Transport":
        prior = prior[order][:, order]
        precision, shift = map(jnp.asarray, summaries)
        ordered = Summaries(precision[:, order][..., order], shift[:, order])
        factor = jnp.linalg.cholesky((prior + ordered.precision)[:, ::-1, ::-1])
        identity = jnp.broadcast_to(jnp.eye(len(order)), factor.shape)
        whitening = solve_triangular(factor, identity, lower=True)[:, ::-1, ::-1]
        floors = jnp.array(floored)[order] if any(floored) else None
        return cls(prior, ordered, whitening, floors, order)

    def __call__(
        self, mean: Float[Array, "people latents"], standard: Float[Array, "*people latents"]
    ) -> Moved:
        """`mean` is each person's under the population."""
        mean = mean[:, self.order]
        standard = jnp.broadcast_to(standard, mean.shape)
        move = self._linear if self.floored is None else self._in_turn
        latents, values, log_density, steep = move(mean @ self.prior, standard)
        apart = latents - mean
        log_prior = (
            jnp.linalg.slogdet(self.prior / (2 * jnp.pi))[1] - (apart @ self.prior * apart).sum(-1)
        ) / 2
        return Moved(
            latents[:, jnp.argsort(self.order)],
            norm.logpdf(standard).sum(axis=-1) - log_density,
            log_prior + self.summaries.at(values) - log_density,
            steep,
        )

    def eased(
        self, gradients: Float[Array, "people latents"], values: Float[Array, "people latents"]
    ) -> Float[Array, "people latents"]:
        """The likelihood's gradients at `values`, within STRONGEST of the summaries' own."""
        gradients, values = gradients[:, self.order], values[:, self.order]
        excess = gradients - self.summaries.shift + _times(self.summaries.precision, values)
        excess = jnp.where(values == 0, 0, excess)  # nothing moves on the floor
        length = jnp.linalg.norm(_times(self.whitening, excess), axis=-1, keepdims=True)
        cut = 1 - STRONGEST / jnp.maximum(length, STRONGEST)
        return (gradients - cut * excess)[:, jnp.argsort(self.order)]

    def _linear(self, pull: Array, standard: Array) -> tuple[Array, ...]:
        whitened = _times(self.whitening, pull + self.summaries.shift)
        latents = _times(self.whitening.mT, whitened + standard)
        scales = jnp.diagonal(self.whitening, axis1=1, axis2=2)
        return (
            latents,
            latents,
            (norm.logpdf(standard) - jnp.log(scales)).sum(axis=-1),
            jnp.zeros(len(latents), bool),
        )

    def _in_turn(self, pull: Array, standard: Array) -> tuple[Array, ...]:
        own = self.summaries.precision

        def draw(shifts: tuple[Array, Array], turn: tuple) -> tuple[tuple, tuple]:
            (from_prior, from_choices), (index, floored, normal) = shifts, turn
            later = self.whitening * (jnp.arange(pull.shape[1]) > index)[:, None]
            rest = _times(later, from_prior + from_choices)

            def piece(shift: Array, precision: Array) -> Piece:
                link = _times(later, precision)
                return Piece(
                    shift[:, index] - (link * rest).sum(axis=-1),
                    precision[..., index] - (link**2).sum(axis=-1),
                )

            above = piece(from_prior + from_choices, self.prior[index] + own[:, index])
            below = piece(
                from_prior + ~floored * from_choices, self.prior[index] + ~floored * own[:, index]
            )
            latent, log_density, steep = _two_pieces(below, above, normal)
            value = jnp.where(floored & (latent < 0), 0, latent)
            shifts = (
                from_prior - self.prior[index] * latent[:, None],
                from_choices - own[:, index] * value[:, None],
            )
            return shifts, (latent, value, log_density, steep)

        turns = (jnp.arange(pull.shape[1]), self.floored, standard.T)
        latents, values, log_densities, steep = jax.lax.scan(
            draw, (pull, self.summaries.shift), turns
        )[1]
        return latents.T, values.T, log_densities.sum(axis=0), steep.any(axis=0)


def _two_pieces(
    below: Piece, above: Piece, normal: Float[Array, "people"]
) -> tuple[Float[Array, "people"], Float[Array, "people"], Bool[Array, "people"]]:
    """The point whose quantile is that of `normal`, the log density there, and if it is too
    steep."""
    tails = log_ndtr(jnp.stack([-below.height, above.height, normal, -normal]))
    log_below, log_above = below.log_mass + tails[0], above.log_mass + tails[1]
    log_total = jnp.logaddexp(log_below, log_above)
    # Compared in the smaller tail, which keeps its precision.
    is_below = jnp.where(
        normal < 0, tails[2] < log_below - log_total, tails[3] > log_above - log_total
    )
    piece = Piece(*(jnp.where(is_below, *pair) for pair in zip(below, above, strict=True)))
    outward = _normal_quantile(jnp.where(is_below, tails[2], tails[3]) + log_total - piece.log_mass)
    log_slope = norm.logpdf(normal) + log_total - piece.log_mass - norm.logpdf(outward)
    steep = log_slope > np.log(STEEP)
    outward = _with_pull_within(outward, jnp.where(steep, HARDEST * jnp.exp(-log_slope), jnp.inf))
    latent = (piece.height + jnp.where(is_below, outward, -outward)) * jax.lax.rsqrt(
        piece.precision
    )
    return latent, (piece.shift - piece.precision * latent / 2) * latent - log_total, steep


@jax.custom_vjp
def _with_pull_within(values: Float[Array, "people"], limits: Float[Array, "people"]) -> Array:
    """The values themselves. A gradient that passes back through them is clipped."""
    return values


_with_pull_within.defvjp(
    lambda values, limits: (values, limits),
    lambda limits, pull: (pull.clip(-limits, limits), None),
)


@jax.custom_jvp
def _normal_quantile(log_probability: Float[Array, "people"]) -> Float[Array, "people"]:
    upper = log_probability > -np.log(2)
    bounded = jnp.clip(log_probability, LOWEST_LOG, -1e-300)
    quantile = ndtri(jnp.where(upper, -jnp.expm1(bounded), jnp.exp(bounded)))
    # Further out, the tail's asymptote: log Φ(x) = −x²/2 − log(−x) + a constant.
    further = quantile**2 + 2 * (bounded - log_probability)
    further = -jnp.sqrt(further - jnp.log(further / quantile**2))
    return jnp.where(log_probability < LOWEST_LOG, further, jnp.where(upper, -quantile, quantile))


@_normal_quantile.defjvp
def _quantile_slope(primals: tuple[Array], tangents: tuple[Array]) -> tuple[Array, Array]:
    quantile = _normal_quantile(*primals)
    return quantile, tangents[0] * jnp.exp(primals[0] - norm.logpdf(quantile))


def _times(matrices: Array, vectors: Array) -> Array:
    """For such small matrices, a product and a sum are faster than a batched `@`."""
    return (matrices * vectors[..., None, :]).sum(axis=-1)


def even_normals(count: int, size: int) -> Float[np.ndarray, "count size"]:
    """Fixed, even points of mean 0 and variance 1; uncorrelated too, if there are enough."""
    half = stats.qmc.Halton(size, rng=0).random(count // 2)
    points = np.concatenate([stats.norm.ppf(half), -stats.norm.ppf(half)])
    if count < 2 * size:
        return points / points.std(axis=0)
    return points @ np.linalg.inv(np.linalg.cholesky(points.T @ points / count)).T
