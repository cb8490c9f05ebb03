"""The structure learner's dynamic programme in tuned NumPy, one decision at a time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from jaxtyping import Float, Int
from scipy.special import betaln, expit


@dataclass(frozen=True)
class PlainPlanner:
    """It divides nothing, updates a whole depth with each call, and indexes by stored arrays."""

    horizon: int
    discount: float

    @cached_property
    def _depths(self) -> list[tuple[Int[np.ndarray, "states"], ...]]:
        """For each depth: the states' rows in the three tables, and two of their children."""
        side = self.horizon + 1
        a, b, c = np.indices((side,) * 3).reshape(3, -1)
        order = np.lexsort((a, a + b, a + b + c))
        a, b, c = a[order], b[order], c[order]
        place = np.argsort(order).reshape((side,) * 3)
        depths: list[tuple] = []
        for depth in reversed(range(self.horizon)):
            x, y, z = (each[a + b + c <= depth] for each in (a, b, c))
            d = depth - x - y - z
            rows = (x * side + y, z * side + d, (x + d) * side + y + z)
            depths.append((*rows, place[x, y + 1, z], place[x, y, z + 1]))
        return depths

    def values(self, counts: Int[np.ndarray, "4"], log_odds: float) -> Float[np.ndarray, "2"]:
        side, (s1, f1, s2, f2) = self.horizon + 1, counts
        first = expit(-log_odds) * self._paths(s1, f1)
        second, together = self._paths(s2, f2), expit(log_odds) * self._paths(s1 + f2, f1 + s2)
        # One pull of either arm leads to a pair of neighbouring rows, so the pairs are summed once.
        later = np.zeros(side**3 // 6 + side**2)
        for one, two, both, after_b, after_c in self._depths:
            by_first = first[side:].take(one) * second.take(two)
            by_first += together[side:].take(both)
            by_first += (later[:-1] + later[1:]).take(after_b)
            by_second = first.take(one) * second[side:].take(two)
            by_second += together[1:].take(both)
            by_second += later.take(after_c)
            by_second += later[: len(one)]
            later = np.maximum(by_first, by_second)
            later *= self.discount
        return np.concatenate([by_first, by_second])

    def _paths(self, successes: int, failures: int) -> Float[np.ndarray, "rows"]:
        more = np.arange(self.horizon + 1)
        logs = betaln(1 + successes + more[:, None], 1 + failures + more)
        return np.exp(logs - logs[0, 0]).ravel()
