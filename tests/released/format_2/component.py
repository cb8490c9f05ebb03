import jax.numpy as jnp


def far_from_worst(history, belief):
    """Each tile's distance from the tile of the lowest reward so far."""
    seen = jnp.where(history.earlier(), history.rewards, jnp.inf)  # trials × trials
    worst = history.tiles[jnp.argmin(seen, axis=1)]  # one tile for each trial
    distances = jnp.asarray(history.task.euclidean_distances())  # tiles × tiles
    return distances[worst] * history.started()  # trials × tiles, and 0 with nothing seen
