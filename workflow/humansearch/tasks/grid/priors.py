"""How people are pooled on a grid, unless a config says otherwise."""

from humansearch.settings.pooling import PoolSetup

POOLING = PoolSetup(stretch=12)
# A stored fit then holds draws from the prior, which the predictive checks play.
STORES_PRIOR = True
