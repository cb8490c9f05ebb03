"""The rules that turn a published statement and our measurement into a verdict.

The tolerances belong to the kind of claim, never to one claim.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from humansearch.analysis.measure import Measure

REPLICATED = "replicated"
PARTLY = "partly"
NOT_REPLICATED = "not replicated"
INCONCLUSIVE = "inconclusive"
NOT_TESTABLE = "not testable"
NOT_RUN = "not run"
VERDICTS = (REPLICATED, PARTLY, NOT_REPLICATED, INCONCLUSIVE, NOT_TESTABLE, NOT_RUN)
DECISIVE = VERDICTS[:3]

SIGNIFICANCE = 0.05
SHARE_TOLERANCE = 0.10
WEIGHT_TOLERANCE = 0.10
RELATIVE_TOLERANCE = 0.25


@dataclass(frozen=True)
class Statement:
    """What was published, as far as a rule needs it. NaN stands for "not given".

    `value` lists several if the source's experiments gave several. `at` is "least" or "most" if
    the claim's words, such as "nearly everybody", set a limit on one side only. `difference`
    is the published estimate behind a `value` that is a t.
    """

    rule: str
    value: float | Sequence[float] = np.nan
    of: float = 1
    sign: float = np.nan
    against: float = np.nan
    one_sided: bool = False
    at: str = ""
    difference: float = np.nan

    @property
    def span(self) -> tuple[float, float]:
        return float(np.min(self.value)) / self.of, float(np.max(self.value)) / self.of

    @property
    def has_value(self) -> bool:
        return not np.isnan(self.span[0])

    @property
    def null(self) -> float:
        """The value that would mean "no such effect", if the claim has one."""
        return 0 if self.rule in ("effect", "trend") else self.against

    def admits(self, value: float, absolute: float = 0, relative: float = 0) -> bool:
        lowest, highest = self.span
        above = self.at == "most" or value >= lowest - absolute - relative * abs(lowest)
        below = self.at == "least" or value <= highest + absolute + relative * abs(highest)
        return above and below


def judge(said: Statement, ours: Measure) -> str:
    if not ours.reliable:
        return INCONCLUSIVE
    if np.isnan(ours.value):  # the group that the claim describes is empty
        return NOT_REPLICATED
    if too_imprecise(said, ours):
        return INCONCLUSIVE
    in_full, in_direction = RULES[said.rule](said, ours)
    return REPLICATED if in_full else PARTLY if in_direction else NOT_REPLICATED


def in_words(said: Statement) -> str:
    """When the claim counts as replicated."""
    if said.rule not in RULES:
        return ""
    low, high = (f"{end:.0%}" if said.rule == "count" else f"{end:g}" for end in said.span)
    value = (low if low == high else f"{low} to {high}") + {
        "least": ", or higher",
        "most": ", or lower",
    }.get(said.at, "")
    near = f"within {RELATIVE_TOLERANCE:.0%} of {value}"
    side = (
        "above"
        if (said.sign if not np.isnan(said.sign) else said.span[0] - said.null) > 0
        else "below"
    )
    test = f"p < {SIGNIFICANCE:g}" + " (one-sided)" * said.one_sided
    exactly = said.span[0] in (0, 1)
    return (
        "Replicated if "
        + {
            "count": (
                "our share is "
                f"{'exactly' if exactly else f'within {100 * SHARE_TOLERANCE:g} points of'} "
                f"{value}."
            ),
            "weight": f"our value is within {WEIGHT_TOLERANCE:g} of {value}.",
            "size": f"our value is {near}"
            + f", and {side} {said.against:g}" * (not np.isnan(said.against))
            + ".",
            "exact": f"our result is {value}.",
            "effect": f"our effect is {side} zero with {test}"
            + f", and {near}" * said.has_value
            + ".",
            "trend": f"our effect is {near}.",
            "no_effect": (
                f"our test does not reach {test}, and its interval rules out half an SD between "
                "people."
            ),
            "side": f"our value is {side} {said.against:g}.",
        }[said.rule]
    )


def too_imprecise(said: Statement, ours: Measure) -> bool:
    """Whether our interval leaves room both for the claim and for its opposite.

    Where no size was published, an effect of half an SD between people stands in for it.
    """
    if said.rule == "no_effect":
        return not _significant(said, ours) and not _negligible(ours)
    if not ours.low <= said.null * ours.unit <= ours.high:
        return False
    if not np.isnan(said.difference):
        return ours.low <= said.difference <= ours.high
    if said.has_value:
        lowest, highest = (end * ours.unit for end in said.span)
        return ours.low <= highest and lowest <= ours.high
    if said.rule == "side":
        return True
    ruled_out = max(said.sign * ours.low, said.sign * ours.high) < ours.half_sd
    return not _significant(said, ours) and not ruled_out


def _significant(said: Statement, ours: Measure) -> bool:
    return ours.p / (2 if said.one_sided else 1) < SIGNIFICANCE


def _negligible(ours: Measure) -> bool:
    return -ours.half_sd < ours.low and ours.high < ours.half_sd


def _same_size(said: Statement, ours: Measure) -> bool:
    return said.admits(ours.value, relative=RELATIVE_TOLERANCE)


def _same_side(said: Statement, ours: Measure, pivot: float) -> bool:
    direction = said.span[0] - pivot if np.isnan(said.sign) else said.sign
    return (ours.value - pivot) * direction > 0


def _count(said: Statement, ours: Measure) -> tuple[bool, bool]:
    share = said.span[0]
    if share > 0 and ours.value == 0 and said.at != "most":
        return False, False
    # One exception breaks "nobody" or "everybody".
    tolerance = 0 if share in (0, 1) else SHARE_TOLERANCE
    # "A sixth" names a size, where "few" and "nobody" name a direction.
    near = bool(said.at) or not tolerance or share / 2 <= ours.value <= share * 2
    return said.admits(ours.value, tolerance), near and _same_side(said, ours, 0.5)


def _weight(said: Statement, ours: Measure) -> tuple[bool, bool]:
    return said.admits(ours.value, WEIGHT_TOLERANCE), False


def _size(said: Statement, ours: Measure) -> tuple[bool, bool]:
    same_side = _same_side(said, ours, said.against)
    return _same_size(said, ours) and (same_side or np.isnan(said.against)), same_side


def _exact(said: Statement, ours: Measure) -> tuple[bool, bool]:
    return said.admits(ours.value), _same_side(said, ours, said.against)


def _effect(said: Statement, ours: Measure) -> tuple[bool, bool]:
    found = _same_side(said, ours, 0) and _significant(said, ours)
    return found and (not said.has_value or _same_size(said, ours)), found


def _trend(said: Statement, ours: Measure) -> tuple[bool, bool]:
    return _same_size(said, ours), _same_side(said, ours, 0)


def _no_effect(said: Statement, ours: Measure) -> tuple[bool, bool]:
    return _negligible(ours) and not _significant(said, ours), _negligible(ours)


def _side(said: Statement, ours: Measure) -> tuple[bool, bool]:
    return _same_side(said, ours, said.against), False


# Each rule answers: did the claim hold in full, and did it hold in direction?
RULES: dict[str, Callable[[Statement, Measure], tuple[bool, bool]]] = {
    "count": _count,
    "weight": _weight,
    "size": _size,
    "exact": _exact,
    "effect": _effect,
    "trend": _trend,
    "no_effect": _no_effect,
    "side": _side,
}
