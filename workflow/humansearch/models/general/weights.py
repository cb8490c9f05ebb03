"""What follows from the general model's θ."""

import pandas as pd


def with_weights(table: pd.DataFrame) -> pd.DataFrame:
    """A table of fits, with each θ's share as a weight, and the temperature. Someone whose θ is all
    zero chose at random, and has no weights."""
    theta = table.filter(regex="^theta_")
    total = theta.abs().sum(axis="columns")
    weights = theta.div(total.where(total > 0), axis="index")
    weights.columns = theta.columns.str.replace("theta_", "weight_", n=1)
    return table.assign(random=total == 0, **weights, temperature=1 / total.where(total > 0))
