"""Strategy types: a Gaussian mixture over the general model's parameters (thesis 5.3.3)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from jaxtyping import Float
from sklearn import config_context
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import RepeatedKFold
from tqdm import tqdm

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure, under
from humansearch.data.seeds import generator
from humansearch.errors import StudyError
from humansearch.settings.strategies import Mixtures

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
        ranks = pd.concat([self.rank_ks(features, each) for each in sorted({floor, *other_floors})])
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

    def rank_ks(self, features: pd.DataFrame, floor: float) -> pd.DataFrame:
        """For each repeat of the cross-validation and each K: the held-out loss, and its rank."""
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
        rows = []
        folds = tqdm(list(splits.split(values)), "cluster folds", delay=10, mininterval=10)
        for index, (train, test) in enumerate(folds):
            for k in range(1, self.largest_k + 1):
                mixture = fit_mixture(values[train], k, floor, self.fold_starts, states[index])
                rows.append((index // self.folds, k, -mixture.score_samples(values[test]).sum()))
        losses = pd.DataFrame(rows, columns=["repeat", "k", "held_out_nll"])
        losses = losses.groupby(["repeat", "k"], as_index=False).sum()
        rank = losses.groupby("repeat")["held_out_nll"].rank()
        return losses.assign(rank=rank, covariance_floor=floor)

    def assign(
        self, features: pd.DataFrame, k: int, floor: float
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Each person's cluster, and each cluster's centre."""
        values = features.to_numpy()
        state = int(generator(self.seed, "cluster fit").integers(2**31))
        mixture = fit_mixture(values, k, floor, self.final_starts, state)
        centres = pd.DataFrame(mixture.means_, columns=features.columns)
        kinds, names = name_clusters(centres)
        probabilities = mixture.predict_proba(values)
        nearest = probabilities.argmax(axis=1)
        members = features.index.to_frame(index=False).assign(
            k=k,
            cluster=names[nearest],
            kind=kinds[nearest],
            most_local=nearest == centres["weight_local"].argmax(),
            probability=probabilities.max(axis=1),
            distance=np.linalg.norm(values - mixture.means_[nearest], axis=1),
        )
        centres = centres.assign(k=k, cluster=names, people=np.bincount(nearest, minlength=k))
        return members, centres.sort_values("cluster")


def fit_mixture(
    values: Float[np.ndarray, "people features"], k: int, floor: float, starts: int, state: int
) -> GaussianMixture:
    # The checks would take a tenth of the time, over thousands of small fits.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return GaussianMixture(k, reg_covar=floor, n_init=starts, random_state=state).fit(values)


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
    return Measure(best, text, len(by_k), reliable=bool(lead.mean() > 2 * lead.sem()))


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
