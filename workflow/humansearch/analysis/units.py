"""The rewards' centre and scale, the grids' length-scales, and chance: as given, or from the data.

Every estimate follows the rewards' own units, so a + b·r in place of each reward r changes no fit.
"""

import numpy as np
import pandas as pd

from humansearch.analysis.landscape import Landscape, landscape_of
from humansearch.io import NO_CONDITION
from humansearch.io.user_missing import strays
from humansearch.settings.data import ANY_CONDITION, ASSUMED, GIVEN, Sample, Used

ROUND = ["participant", "round"]
# A round's first tiles, and so many rows and columns of a true grid, say enough about its grid.
FIRST_TILES, MOST_LINES = 32, 11
# With so many rewards, true grids may differ from them by so much in slope, and by this share of
# their span in level, beyond what noise explains.
FEWEST_COMPARED, MOST_SLOPE, MOST_SHIFT = 10, 0.2, 0.03
SEEN, TRUE = "the rewards that people saw", "the true grids"


def units_of(sample: Sample, trials: pd.DataFrame, games: pd.DataFrame | None) -> dict[str, Used]:
    """Both tables hold units; see data/levels.py."""
    given = {"reward_centre": sample.task.reward_centre, "reward_scale": sample.task.reward_scale}
    wanted = given | (
        {} if sample.is_bandit else {"length_scale": sample.true_length_scales or None}
    )
    found = {}
    if None in wanted.values():
        found = _of_bandit(trials) if sample.is_bandit else _of_grids(sample, trials, games)
    return {
        name: found[name] if value is None else Used(value=value, origin=GIVEN)
        for name, value in wanted.items()
    }


def chance_of(
    sample: Sample, trials: pd.DataFrame, games: pd.DataFrame | None
) -> tuple[pd.Series, Used]:
    """What each participant would have earned at random, or NaN if that cannot be known."""
    conditions = trials.groupby("participant")["condition"].first()
    if games is not None:
        chance = games.groupby("participant")["reward"].mean()
        origin = (
            f"the mean of each person's true grids, from {chance.min():.4g} to {chance.max():.4g}"
        )
        return chance, Used(value=chance.mean(), origin=origin)
    if (centre := sample.task.reward_centre) is not None:
        return pd.Series(centre, conditions.index), Used(
            value=centre, origin="the centre that you gave"
        )
    known = {}
    for condition, tiles in _seen_tiles(trials).groupby("condition"):
        found = landscape_of(tiles, max(sample.grid.width, sample.grid.height))
        if not np.isnan(found.margin):
            # Nothing guided a round's first tile, so its mean holds where the GP's does not.
            known[condition] = min(
                found.mean - found.margin, tiles.groupby("grid")["reward"].first().mean()
            )
    origin = f"a low estimate, from {SEEN}"
    unknown = "too few rounds to estimate it, so nobody was left out for earning too little"
    used = (
        Used(value=_by_condition(known), origin=origin)
        if known
        else Used(value=None, origin=unknown)
    )
    return conditions.map(known).astype(float), used


def mismatch(trials: pd.DataFrame, games: pd.DataFrame, place: str) -> str:
    """Why the true grids cannot be those that people saw, allowing for noise; or nothing."""
    keys = [*ROUND, "x", "y"]
    both = (
        trials[[*keys, "reward"]]
        .dropna()
        .merge(games[[*keys, "reward"]], on=keys, suffixes=("", "_true"))
    )
    seen, true = both["reward"], both["reward_true"]
    odd = games.loc[strays(games["reward"]), "reward"]
    if len(odd := odd[~odd.isin(seen)]):
        return (
            f"{place} has a reward of {odd.iloc[0]:g}, which looks like a code. Give every tile's."
        )
    if len(both) < FEWEST_COMPARED or not true.std():
        return ""
    from scipy import stats  # half a second to import, which other fits need not wait for

    line = stats.linregress(true, seen)
    shift = abs((seen - true).mean()) - 4 * (seen - true).sem()
    if abs(line.slope - 1) - 4 * line.stderr < MOST_SLOPE and shift < MOST_SHIFT * np.ptp(true):
        return ""
    return (
        f"{place} does not hold the rewards that people saw. On the tiles that they chose, it has "
        f"{true.min():g} to {true.max():g}, with a mean of {true.mean():.4g}, where they saw "
        f"{seen.min():g} to {seen.max():g}, with a mean of {seen.mean():.4g}; the two correlate at "
        f"{line.rvalue:.2f}. Give the grids in the units that people saw, with the trials' x, y "
        "and rounds, or leave out --grids."
    )


def _of_bandit(trials: pd.DataFrame) -> dict[str, Used]:
    """People pull the better arms more, so each arm of each round counts once."""
    centre = trials.groupby([*ROUND, "arm"])["reward"].mean().mean()
    origin = f"the mean of {SEEN}, with each arm of each round counted once"
    return {"reward_centre": Used(value=centre, origin=origin), "reward_scale": _span(trials, SEEN)}


def _of_grids(sample: Sample, trials: pd.DataFrame, games: pd.DataFrame | None) -> dict[str, Used]:
    source, layout = SEEN if games is None else TRUE, (sample.grid.width, sample.grid.height)
    tiles = _seen_tiles(trials) if games is None else _true_tiles(trials, games, layout)
    by_condition = dict(list(tiles.groupby("condition")))
    found = pd.DataFrame(
        [landscape_of(own, max(layout)) for own in by_condition.values()],
        list(by_condition),
        Landscape._fields,
    )
    if games is None:
        rounds = [own["grid"].nunique() for own in by_condition.values()]
        origin = f"the prior mean of a Gaussian process, by the marginal likelihood of {SEEN}"
        centre = Used(value=np.average(found["mean"], weights=rounds), origin=origin)
    else:
        centre = Used(value=games["reward"].mean(), origin=f"the mean of {TRUE}")
    scales, origin = found["length_scale"], f"the marginal likelihood of {source}"
    if scales.isna().all():
        scales, origin = (
            scales.fillna(1),
            f"{ASSUMED}, as no round has two tiles that paid differently",
        )
    elif scales.isna().any():
        silent = ", ".join(scales.index[scales.isna()])
        scales, origin = (
            scales.fillna(scales.median()),
            f"{origin}; for {silent}, the others' median",
        )
    return {
        "reward_centre": centre,
        "reward_scale": _span(trials if games is None else games, source),
        "length_scale": Used(value=_by_condition(scales.to_dict()), origin=origin),
    }


def _span(table: pd.DataFrame, source: str) -> Used:
    if span := table["reward"].max() - table["reward"].min():
        return Used(value=span, origin=f"the highest less the lowest of {source}")
    return Used(value=1, origin=f"{ASSUMED}, as all rewards are the same")


def _by_condition(values: dict[str, float]) -> dict[str, float]:
    return {ANY_CONDITION: values[NO_CONDITION]} if list(values) == [NO_CONDITION] else values


def _seen_tiles(trials: pd.DataFrame) -> pd.DataFrame:
    """A return to a tile says nothing more of its neighbours."""
    tiles = trials.dropna(subset="reward").drop_duplicates([*ROUND, "x", "y"])
    return (
        tiles.assign(grid=tiles.groupby(ROUND, sort=False).ngroup())
        .groupby("grid")
        .head(FIRST_TILES)
    )


def _true_tiles(trials: pd.DataFrame, games: pd.DataFrame, layout: tuple[int, int]) -> pd.DataFrame:
    """Each different grid once. Of a large one, lines whose gaps run from narrow to wide."""
    for name, side in zip("xy", layout, strict=True):
        if side > MOST_LINES:
            games = games[
                games[name].isin(((side - 1) * np.linspace(0, 1, MOST_LINES) ** 2).round())
            ]
    tiles = (
        trials[[*ROUND, "condition"]].drop_duplicates().merge(games[[*ROUND, "x", "y", "reward"]])
    )
    by_round = tiles.groupby(ROUND, sort=False)
    contents = tiles["reward"].to_numpy().reshape(by_round.ngroups, -1)
    grids = np.unique(contents, axis=0, return_inverse=True)[1].repeat(contents.shape[1])
    return tiles.assign(grid=grids).drop_duplicates(["condition", "grid", "x", "y"])
