"""The NumPyro model: people's latent values are drawn from a mixture of correlated Gaussians.

With one type it is ordinary partial pooling. Each person's type is summed out.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
import numpyro.distributions as dist
from jax.custom_batching import custom_vmap
from jax.flatten_util import ravel_pytree
from jax.scipy.linalg import cho_solve
from jaxtyping import Array, Bool, Float, Int
from numpyro import handlers
from numpyro.infer.util import constrain_fn, potential_energy

from humansearch.inference.hierarchical.anchors import Anchors
from humansearch.inference.hierarchical.transport import Moved, Summaries, Transport, even_normals
from humansearch.settings.pooling import Priors

# Points at which a person is integrated out, where a bound at zero leaves no closed form.
BOUNDED_POINTS = 8
# Log odds that stand for certainty.
SURE = 1e6


class Likelihood(Protocol):
    """A pytree, such as `Choices`."""

    def evaluate(
        self, latents: Float[Array, "people points latents"]
    ) -> tuple[Float[Array, "people points"], Float[Array, "people points latents"]]: ...


# The priors are traced, so that changing them compiles nothing new.
jax.tree_util.register_pytree_node(
    Priors, lambda priors: ([dict(priors)], None), lambda _, held: Priors.model_construct(**held[0])
)


class Population(NamedTuple):
    centres: Float[Array | np.ndarray, "*draws types latents"]
    effects: Float[Array | np.ndarray, "*draws regressors latents"]
    spreads: Float[Array | np.ndarray, "*draws latents"]
    correlation_factor: Float[Array | np.ndarray, "*draws latents latents"]
    shares: Float[Array | np.ndarray, "*draws types"]

    @property
    def factor(self) -> Float[Array, "*draws latents latents"]:
        return jnp.asarray(self.spreads[..., None] * self.correlation_factor)

    @property
    def correlation(self) -> Float[Array, "*draws latents latents"]:
        return jnp.asarray(self.correlation_factor @ self.correlation_factor.mT)

    def new_people(
        self, design: Float[Array, "people regressors"], key: Array
    ) -> Float[Array, "people latents"]:
        """A draw of latents for each row of the `design`."""
        kind = jax.random.categorical(key, jnp.log(self.shares), shape=(len(design),))
        normals = jax.random.normal(jax.random.fold_in(key, 1), (len(design), len(self.spreads)))
        means = jnp.asarray(self.means(design))[jnp.arange(len(design)), kind]
        return means + normals @ self.factor.T

    def means(
        self, design: Float[Array, "people regressors"]
    ) -> Float[Array, "people types latents"]:
        return self.centres + (design @ self.effects)[:, None]

    def log_joint(
        self, design: Float[Array, "people regressors"], latents: Float[Array, "people latents"]
    ) -> Float[Array, "people types"]:
        """Of each person's latents and each type."""
        normal = dist.MultivariateNormal(jnp.zeros(len(self.spreads)), scale_tril=self.factor)
        return normal.log_prob(latents[:, None] - self.means(design)) + jnp.log(self.shares)


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class Hierarchy:
    """A `nonnegative` latent reaches the likelihood as zero if it is negative. `order` has
    the most often zero first. It chooses coordinates, and does not change the model."""

    design: Float[Any, "people regressors"]
    priors: Priors
    nonnegative: tuple[bool, ...] = field(metadata={"static": True})
    order: Int[Any, "latents"]
    anchors: Anchors
    types: int = field(default=1, metadata={"static": True})

    @property
    def latents(self) -> int:
        return len(self.nonnegative)

    def values(self, latents: Float[Array, "*any latents"]) -> Float[Array, "*any latents"]:
        return jnp.where(jnp.array(self.nonnegative) & (latents < 0), 0, latents)

    def population(self) -> Population:
        priors, size = self.priors, self.latents
        # Once everybody is at zero, no data can say how far below it the centre lies. A short
        # left tail keeps the sampler out of that plain.
        kinds = [
            dist.Normal(0, priors.centre_sd),
            dist.Gumbel(priors.floored_mode, priors.floored_scale),
        ]
        centres: dist.Distribution = kinds[self.nonnegative[0]]
        if len(set(self.nonnegative)) > 1:
            kind = dist.Categorical(logits=SURE * (np.eye(2)[np.array(self.nonnegative, int)] - 1))
            centres = dist.MixtureGeneral(kind, [each.expand([size]) for each in kinds])
        effects = dist.Normal(0, priors.effect_sd).expand([self.design.shape[1], size])
        spreads = dist.Gamma(priors.spread_shape, priors.spread_shape / priors.spread_mean)
        shares = dist.Dirichlet(jnp.full(self.types, priors.share_concentration, float))
        return Population(
            numpyro.sample("centres", centres.expand([self.types, size]).to_event()),
            numpyro.sample("effects", effects.to_event()),
            numpyro.sample("spreads", spreads.expand([size]).to_event()),
            self._correlation_factor() if size > 1 else jnp.eye(1),
            numpyro.sample("shares", shares) if self.types > 1 else jnp.ones(1),
        )

    def _correlation_factor(self) -> Float[Array, "latents latents"]:
        """The data say nothing of a latent that is nearly always zero. As an early row of
        the factor, it would bend every later row's coordinates, so it is sampled as the last. The
        prior is the same in any order."""
        prior = dist.LKJCholesky(self.latents, self.priors.correlation_concentration)
        factor = jnp.asarray(numpyro.sample("correlation", prior))
        if not any(self.nonnegative):
            return factor
        root = factor[jnp.argsort(self.order[::-1])]
        return jnp.linalg.cholesky(root @ root.T)

    def origin(self) -> dict[str, Array]:
        """A value for each site of `population`, on NumPyro's unconstrained scale."""
        size = self.latents
        sites = {
            "centres": jnp.zeros((self.types, size)),
            "effects": jnp.zeros((self.design.shape[1], size)),
            "spreads": jnp.zeros(size),
        }
        if size > 1:
            sites["correlation"] = jnp.zeros(size * (size - 1) // 2)
        if self.types > 1:
            sites["shares"] = jnp.zeros(self.types - 1)
        return sites

    def sites(self, place: Float[Array, "parameters"]) -> tuple[dict[str, Array], Float[Array, ""]]:
        """`origin`'s sites from one vector, and the log Jacobian."""
        sites, nonnegative = ravel_pytree(self.origin())[1](place), jnp.array(self.nonnegative)
        names = ("centres", "effects")
        angles, turns = (jnp.where(nonnegative, sites[name], 0) for name in names)
        *moved, stretch = self.anchors.centres_and_effects(angles, turns, jnp.exp(sites["spreads"]))
        for name, values in zip(names, moved, strict=True):
            sites[name] = jnp.where(nonnegative, values, sites[name])
        return sites, jnp.where(nonnegative, stretch, 0).sum()

    def place_of(
        self, centres: Float[np.ndarray, "types latents"], spreads: Float[np.ndarray, "latents"]
    ) -> Float[np.ndarray, "parameters"]:
        """With no effects or correlations, and even shares."""
        centres = np.where(self.nonnegative, np.arcsinh(centres / spreads), centres)
        sites = self.origin() | {"centres": centres, "spreads": np.log(spreads)}
        return np.asarray(ravel_pytree(sites)[0])

    def energy(
        self, model: Callable, arguments: tuple, place: Float[Array, "parameters"], **others: Array
    ) -> Float[Array, ""]:
        sites, log_jacobian = self.sites(place)
        return potential_energy(model, arguments, {}, sites | others) - log_jacobian

    def population_at(self, place: Float[Array, "parameters"]) -> Population:
        """The population's parameters, from the sampler's vector of them."""
        constrained = constrain_fn(self.population, (), {}, self.sites(place)[0])
        return handlers.substitute(self.population, constrained)()

    def transport(self, population: Population, summaries: Summaries) -> Transport:
        precision = cho_solve((population.factor, True), jnp.eye(self.latents))
        return Transport.of(precision, summaries, self.nonnegative, self.order)

    def log_evidence(
        self, population: Population, transport: Transport
    ) -> Float[Array, "people types"]:
        """Of each person's summary and each type."""
        points = np.zeros((1, self.latents))
        if any(self.nonnegative):
            points = even_normals(BOUNDED_POINTS, self.latents)

        def of_type(mean: Float[Array, "people latents"]) -> Float[Array, "people"]:
            log_weights = jax.vmap(lambda point: transport(mean, point).log_weight)
            return jax.nn.logsumexp(log_weights(jnp.array(points)), axis=0, b=1 / len(points))

        return jax.vmap(of_type, 1, 1)(population.means(self.design)) + jnp.log(population.shares)

    def place(
        self, population: Population, summaries: Summaries, standard: Float[Array, "people latents"]
    ) -> Moved:
        """Everybody's latents, from `standard`."""
        transport, means = self.transport(population, summaries), population.means(self.design)
        if self.types > 1:
            means *= jax.nn.softmax(self.log_evidence(population, transport))[..., None]
        return transport(means.sum(axis=1), standard)

    def summarised_model(self, summaries: Summaries) -> None:
        """With summaries for likelihoods, the people integrate out."""
        population = self.population()
        evidence = self.log_evidence(population, self.transport(population, summaries))
        numpyro.factor("choices", jax.nn.logsumexp(evidence, axis=1).sum())

    def steered_model(self, likelihood: Likelihood, summaries: Summaries) -> None:
        """Its density is the exact posterior's, in coordinates that the summaries choose. Its
        gradient is not that density's own wherever a person's force is capped, so it serves only a
        sampler that accepts by the density, and no optimiser."""
        population = self.population()
        flat = dist.ImproperUniform(dist.constraints.real, (), summaries.shift.shape)
        moved = self.place(population, summaries, numpyro.sample("standard", flat))
        people = jax.nn.logsumexp(population.log_joint(self.design, moved.latents), axis=1)
        numpyro.factor("people", (people + moved.log_jacobian).sum())
        # Differentiable once, through the gradient that `evaluate` finds in the same pass.
        values = self.values(moved.latents)
        held = jax.lax.stop_gradient(values)
        exact, force, _ = self.forces(likelihood, population, summaries, values)
        numpyro.factor("choices", exact.sum() + ((values - held) * force).sum())

    def forces(
        self,
        likelihood: Likelihood,
        population: Population,
        summaries: Summaries,
        values: Float[Array, "people latents"],
    ) -> tuple[Float[Array, "people"], Float[Array, "people latents"], Bool[Array, "people"]]:
        """Each person's log likelihood, its gradient once capped, and whether the cap changed
        it. No gradient passes through them."""
        population, values = jax.lax.stop_gradient((population, values))
        exact, gradients = _at_one_point(likelihood, values)
        force = self.transport(population, summaries).eased(gradients, values)
        return exact, force, (force != gradients).any(axis=-1)


@custom_vmap
def _at_one_point(
    likelihood: Likelihood, values: Float[Array, "people latents"]
) -> tuple[Float[Array, "people"], Float[Array, "people latents"]]:
    exact, gradients = likelihood.evaluate(values[:, None])
    return exact[:, 0], gradients[:, 0]


@_at_one_point.def_vmap
def _for_each_chain(
    size: int, batched: Any, likelihood: Likelihood, values: Float[Array, "chains people latents"]
) -> tuple[tuple[Array, Array], tuple[bool, bool]]:
    """Chains become points, so that they share each read of a person's scores."""
    exact, gradients = likelihood.evaluate(values.swapaxes(0, 1))
    return (exact.T, gradients.swapaxes(0, 1)), (True, True)
