"""The comparisons that verdicts are made of, each with the words that report it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from humansearch.analysis.measure import Measure

SIGNIFICANCE = 0.05


class Clause(NamedTuple):
    """The words say what is so, whether or not that is what the rule wanted."""

    holds: bool
    subject: str
    predicate: str


class Scale(NamedTuple):
    """What the judged number is called, and whether it is shown as a percentage."""

    name: str
    percent: bool = False

    def shown(self, *values: float) -> list[str]:
        """With enough digits that two values read as equal only if they are."""
        scaled = [value * (100 if self.percent else 1) for value in values]
        for digits in range(3, 18):
            texts = [
                np.format_float_positional(each + 0.0, digits, fractional=False, trim="-")
                for each in scaled
            ]
            if len(set(texts)) >= len(set(scaled)):
                break
        return [f"{text}%" for text in texts] if self.percent else texts

    def range_in_words(self, low: float, high: float, *beside: float) -> str:
        """With enough digits to tell its ends from the values `beside` it."""
        first, last, *_ = self.shown(low, high, *beside)
        if np.isinf(high):
            return f"at least {first}"
        if np.isinf(low):
            return f"at most {last}"
        return f"exactly {first}" if low == high else f"within {first} to {last}"


def within(scale: Scale, value: float, low: float, high: float) -> Clause:
    holds = bool(low <= value <= high)
    ours = scale.shown(value, low, high)[0]
    wanted = scale.range_in_words(low, high, value)
    return Clause(holds, f"our {scale.name}, {ours},", f"{_is(holds)} {wanted}")


def on_side(scale: Scale, value: float, pivot: float, direction: float) -> Clause:
    holds = bool((value - pivot) * direction > 0)
    ours, limit = scale.shown(value, pivot)
    return Clause(holds, f"our {scale.name}, {ours},", f"{_is(holds)} {side_of(direction)} {limit}")


def significant(p: float, one_sided: bool, wanted: bool = True) -> Clause:
    p = p / (2 if one_sided else 1)
    found = bool(p < SIGNIFICANCE)
    ours = "< 0.001" if p < 0.001 else Scale("p").shown(p, SIGNIFICANCE)[0]
    name = "one-sided p" if one_sided else "p"
    return Clause(found == wanted, f"our {name}, {ours},", f"{_is(found)} below {SIGNIFICANCE:g}")


def negligible(ours: Measure) -> Clause:
    holds = bool(-ours.half_sd < ours.low and ours.high < ours.half_sd)
    low, high, _, limit = Scale("").shown(ours.low, ours.high, -ours.half_sd, ours.half_sd)
    return Clause(
        holds,
        f"our interval, {low} to {high},",
        f"{_is(holds)} inside ±{limit} (half an SD between people)",
    )


def joined(found: Iterable[Clause]) -> str:
    """Each subject and each statement once."""
    by_subject: dict[str, dict[str, None]] = {}
    for each in found:
        by_subject.setdefault(each.subject, {})[each.predicate] = None
    return "; and ".join(f"{who} {', and '.join(said)}" for who, said in by_subject.items())


def side_of(direction: float) -> str:
    return "above" if direction > 0 else "below"


def _is(holds: bool) -> str:
    return "is" if holds else "is not"
