"""Strategy types: a Gaussian mixture over the general model's parameters (thesis 5.3.3)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.model_selection import RepeatedKFold
from tqdm import trange

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure, under
from humansearch.analysis.mixtures import Start, fit_mixtures
from humansearch.errors import StudyError
from humansearch.seeds import generator
from humansearch.settings.clusters import Mixtures

MAXIMISER = "Maximiser"
LOCAL_EXPLORER = "Local explorer"
SCHOLAR = "Scholar"
GREEDY_LOCAL = "Greedy local"
KINDS = (MAXIMISER, SCHOLAR, LOCAL_EXPLORER, GREEDY_LOCAL)
# Half of the uncertainty weight of the thesis's Scholars; its other centres have none.
SCHOLAR_FROM = 0.15
# The thesis's mark of a sure assignment.
SURE_ABOVE = 0.7


@dataclass(frozen=True)
class Clustering:
    seed: int
    largest_k: int
    folds: int
    repeats: int
    fold_starts: int
    final_starts: int

    @classmethod
    def of(cls, own: Mixtures, seed: int) -> "Clustering":
        return cls(seed, own.largest_k, own.folds, own.repeats, own.fold_starts, own.final_starts)

    def summarise(
        self, features: pd.DataFrame, floor: float, other_floors: Iterable[float], compared: int
    ) -> dict[str, pd.DataFrame]:
        """`ranks` at each floor; `members` and `centres` at the chosen K and the compared one."""
        ranks = self.rank_ks(features, *sorted({floor, *other_floors}))
        ranks["main"] = ranks["covariance_floor"] == floor
        chosen = int(chosen_k(ranks[ranks["main"]]).value)
        assignments = [self.assign(features, k, floor) for k in sorted({chosen, compared})]
        tables = {"ranks": ranks}
        for name, parts in zip(("members", "centres"), zip(*assignments, strict=True), strict=True):
            table = pd.concat(parts, ignore_index=True)
            tables[name] = table.assign(
                chosen=table["k"] == chosen, compared=table["k"] == compared
            )
        return tables

    def rank_ks(self, features: pd.DataFrame, *floors: float) -> pd.DataFrame:
        """For each floor, repeat of the cross-validation and K: the held-out loss, and its rank."""
        smallest_training_set = len(features) * (self.folds - 1) // self.folds
        if len(features) < self.folds or smallest_training_set < max(self.largest_k, 2):
            raise StudyError(
                f"{len(features)} people are too few for {self.folds} folds and up to "
                f"{self.largest_k} clusters. Lower folds or largest_k in the clusters' settings."
            )
        values = features.to_numpy()
        states = generator(self.seed, "cluster folds").integers(
            2**31, size=self.folds * self.repeats + 1
        )
        splits = RepeatedKFold(n_splits=self.folds, n_repeats=self.repeats, random_state=states[-1])
        rows, folds = [], list(splits.split(values))
        for k in trange(1, self.largest_k + 1, desc="cluster folds", delay=10, mininterval=10):
            starts = [
                Start.of(values[train], k, self.fold_starts, state)
                for (train, _), state in zip(folds, states, strict=False)
            ]
            for floor in floors:
                for index, mixture in enumerate(fit_mixtures(starts, floor)):
                    rows.append(
                        (
                            floor,
                            index // self.folds,
                            k,
                            -mixture.log_densities(values[folds[index][1]]).sum(),
                        )
                    )
        keys = ["covariance_floor", "repeat", "k"]
        losses = (
            pd.DataFrame(rows, columns=[*keys, "held_out_nll"]).groupby(keys, as_index=False).sum()
        )
        losses["rank"] = losses.groupby(keys[:2])["held_out_nll"].rank()
        return losses[["repeat", "k", "held_out_nll", "rank", "covariance_floor"]]

    def assign(
        self, features: pd.DataFrame, k: int, floor: float
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Each person's cluster, and each cluster's centre."""
        values = features.to_numpy()
        state = int(generator(self.seed, "cluster fit").integers(2**31))
        (mixture,) = fit_mixtures([Start.of(values, k, self.final_starts, state)], floor)
        centres = pd.DataFrame(mixture.means, columns=features.columns)
        kinds, names = name_clusters(centres)
        probabilities = mixture.probabilities(values)
        nearest = probabilities.argmax(axis=1)
        members = features.index.to_frame(index=False).assign(
            k=k,
            cluster=names[nearest],
            kind=kinds[nearest],
            most_local=nearest == centres["weight_local"].argmax(),
            probability=probabilities.max(axis=1),
            distance=np.linalg.norm(values - mixture.means[nearest], axis=1),
        )
        centres = centres.assign(k=k, cluster=names, people=np.bincount(nearest, minlength=k))
        return members, centres.sort_values("cluster")


def features_of(fits: pd.DataFrame) -> pd.DataFrame:
    """The weights, which people who chose at random lack.

    The thesis's sixth feature, its τ, is on its bound for nearly everybody. Our temperature is
    another quantity, whose spread would swamp the weights.
    """
    return fits[~fits["random"]].set_index(["participant", "condition"]).filter(regex="^weight_")


def kind_of(centre: pd.Series) -> str:
    weights = centre.filter(regex="^weight_")
    if weights.get("weight_uncertainty", 0) >= SCHOLAR_FROM:
        return SCHOLAR
    if weights.idxmax() == "weight_greedy":
        return GREEDY_LOCAL
    roaming = weights["weight_local"] + weights.get("weight_novelty", 0)
    return MAXIMISER if weights["weight_reward"] > roaming else LOCAL_EXPLORER


def name_clusters(centres: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each centre's kind, and a unique name: clusters of one kind are numbered by reward weight."""
    kinds = centres.apply(kind_of, axis="columns")
    place = centres["weight_reward"].groupby(kinds).rank(ascending=False, method="first")
    names = kinds.where(~kinds.duplicated(keep=False), kinds + " " + place.astype(int).astype(str))
    return kinds.to_numpy(), names.to_numpy()


def chosen_k(ranks: pd.DataFrame) -> Measure:
    """The K of the best mean rank; unreliable within two standard errors of the next best."""
    by_k = ranks.pivot(index="repeat", columns="k", values="rank")
    best, second = by_k.mean().sort_values(kind="stable").index[:2]
    lead = by_k[second] - by_k[best]
    text = (
        f"K = {best}, ahead of K = {second} by {lead.mean():.2f} ranks "
        f"(Monte Carlo error {lead.sem():.2f})"
    )
    clear = lead.mean() > 2 * lead.sem()
    reason = "the best number of clusters leads the next by under two Monte Carlo errors"
    return Measure(best, text, len(by_k)).doubted(reason, not clear)


def at_each_floor(
    name: str, measure: Callable[[pd.DataFrame], Measure], table: pd.DataFrame
) -> dict[str, Measure]:
    """The thesis gives no covariance floor, so each of the others is another reading."""
    found: dict[str, Measure] = {}
    for (floor, main), own in table.groupby(["covariance_floor", "main"]):
        named = {name: measure(own)}
        found |= named if main else under(f"Covariance floor {statistics.number(floor)}", named)
    return found


def measures(
    ranks: pd.DataFrame, members: pd.DataFrame, people: pd.DataFrame
) -> dict[str, Measure]:
    """`members` holds one K. The `most_local` measures do not depend on the clusters' names."""
    members = members.merge(people[["participant", "full_explore", "mean_reward"]])
    members["local_explorers"] = members["kind"] == LOCAL_EXPLORER
    reward, most_local = members["mean_reward"], members["most_local"]
    found = {
        **at_each_floor("chosen_k", chosen_k, ranks),
        "certainty": statistics.mean(members["probability"]),
        "exceptions": statistics.count(most_local != members["full_explore"]),
        "reward_t": statistics.student_t(
            reward[members["kind"] == MAXIMISER], reward[members["local_explorers"]]
        ),
        "most_local_reward_t": statistics.student_t(reward[~most_local], reward[most_local]),
    }
    for suffix, group in statistics.by_condition(members):
        for name in ("local_explorers", "most_local"):
            found[name + suffix] = statistics.count(group[name])
    return {f"clusters.{name}": measure for name, measure in found.items()}
