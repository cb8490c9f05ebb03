"""The pooled model as a competent user would first write it, sampled with NumPyro's defaults."""

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
import numpyro.distributions as dist
from jaxtyping import Array, Bool, Float
from numpyro.infer import MCMC, NUTS

from humansearch.inference.hierarchical.approximation import Draws
from humansearch.inference.hierarchical.population import Population, Priors


def model(
    advantages: Float[Array, "people components choices tiles"],
    counted: Bool[Array, "people choices"],
    design: Float[Array, "people regressors"],
    priors: Priors,
    signed: bool,
    centred: bool,
) -> None:
    """The scores are precomputed, in NumPyro's usual float32, and are 0 on the tile chosen."""
    people, size = advantages.shape[:2]
    gumbel = dist.Gumbel(priors.floored_mode, priors.floored_scale)
    centre_prior = dist.Normal(0, priors.centre_sd) if signed else gumbel
    spread_prior = dist.Gamma(priors.spread_shape, priors.spread_shape / priors.spread_mean)
    effect_prior = dist.Normal(0, priors.effect_sd).expand([design.shape[1], size])
    centre = numpyro.sample("centre", centre_prior.expand([size]).to_event())
    effects = numpyro.sample("effects", effect_prior.to_event())
    spreads = numpyro.sample("spreads", spread_prior.expand([size]).to_event())
    root = numpyro.sample("root", dist.LKJCholesky(size, priors.correlation_concentration))
    mean, factor = centre + design @ effects, spreads[:, None] * root
    with numpyro.plate("people", people):
        if centred:
            latents = numpyro.sample("latents", dist.MultivariateNormal(mean, scale_tril=factor))
        else:
            normals = numpyro.sample("normals", dist.Normal().expand([size]).to_event())
            latents = numpyro.deterministic("latents", mean + normals @ factor.T)
    theta = latents if signed else jnp.maximum(latents, 0)
    logits = jnp.einsum("pk,pkct->pct", theta.astype(jnp.float32), advantages)
    log_probabilities = -jax.nn.logsumexp(logits, axis=-1).astype(float)
    numpyro.factor("choices", jnp.where(counted, log_probabilities, 0).sum())


def sample(arguments: tuple, warm_up: int, draws: int, seed: int) -> tuple[Draws, int]:
    """One chain, and its divergences."""
    chain = MCMC(NUTS(model), num_warmup=warm_up, num_samples=draws, progress_bar=False)
    chain.run(jax.random.key(seed), *arguments)
    found = jax.device_get(chain.get_samples(group_by_chain=True))
    population = Population(
        found["centre"][:, :, None],
        found["effects"],
        found["spreads"],
        found["root"],
        jnp.ones((1, draws, 1)),
    )
    return Draws(population, found["latents"]), int(np.sum(chain.get_extra_fields()["diverging"]))
