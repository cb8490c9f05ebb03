"""A printed result against what its printed inputs give. resources/published.yaml has both."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import product
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
import yaml
from pydantic import BaseModel, ConfigDict, model_validator

from humansearch.analysis.statistics import p_value
from humansearch.analysis.verdicts import SIGNIFICANCE
from humansearch.errors import StudyError
from humansearch.study.published.arithmetic import TESTS, Forms, Recomputed

AGREES, DIFFERS, UNKNOWN = "yes", "no", "cannot tell"
ONE_SIDED = "as a one-sided test"
COLUMNS = ["claim", "section", "what", "printed", "recomputed", "agrees", "note"]


class Statistic(BaseModel):
    """Numbers are text, since their last digit says how they were rounded."""

    model_config = ConfigDict(extra="forbid", frozen=True)
    what: str
    test: str = ""
    numbers: list[str] = []
    sizes: list[str] = []
    value: str = ""
    p: str = ""

    @model_validator(mode="after")
    def _known(self) -> Self:
        if self.test and self.test not in TESTS:
            raise ValueError(f"test must be one of {', '.join(TESTS)}")
        return self

    @property
    def inputs(self) -> str:
        terms = " + ".join(self.numbers + self.sizes).replace("+ -", "− ")
        return TESTS[self.test].inputs.format(n=self.numbers, s=self.sizes, terms=terms)

    def forms(self, numbers: Iterable[float]) -> Forms:
        test = TESTS[self.test]
        found = test.forms(list(numbers), [float(each) for each in self.sizes])
        halved = {
            f"{ONE_SIDED} {form}".strip(): each._replace(p=each.p / 2)
            for form, each in found.items()
        }
        return found | halved if test.sided else found


class PrintedStatistic(Statistic):
    section: str
    claim: str = ""
    printed: str = ""
    assuming: str = ""
    note: str = ""
    slip: Statistic | None = None
    support: list[Statistic] = []


class Span(NamedTuple):
    """One form's result from the inputs as printed, and its extremes as they are unrounded."""

    form: str
    centre: Recomputed
    low: Recomputed
    high: Recomputed


def read(path: Path) -> list[PrintedStatistic]:
    # BaseLoader leaves every number as text, so 0.10 keeps its last zero.
    document = yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader)
    return [PrintedStatistic.model_validate(each) for each in document]


def last_digit(printed: str) -> float:
    return 10.0 ** int(Decimal(printed).as_tuple().exponent)


def spans(statistic: Statistic) -> list[Span]:
    """Each result is monotone in each input, so its extremes are at the corners."""
    ends = [float(each) + last_digit(each) * np.array([-0.5, 0.5]) for each in statistic.numbers]
    corners = [statistic.forms(corner) for corner in product(*ends)]
    found = []
    for form, centre in statistic.forms(map(float, statistic.numbers)).items():
        results = np.array([each[form] for each in corners])
        found.append(Span(form, centre, Recomputed(*results.min(0)), Recomputed(*results.max(0))))
    return found


def could_print(printed: str, low: float, high: float) -> bool:
    """Whether something from `low` to `high` gives these digits if rounded, rounded twice, or cut
    short. Nothing printed fits anything."""
    if not printed:
        return True
    if printed.startswith("<"):
        return low < float(printed[1:])
    if printed.startswith("-"):
        return could_print(printed[1:], -high, -low)
    value, unit = float(printed), last_digit(printed)
    return high >= value - 0.55 * unit and low < value + unit


def _fits(statistic: Statistic, low: Recomputed, high: Recomputed) -> bool:
    return all(map(could_print, (statistic.value, statistic.p), low, high))


def matching(statistic: Statistic) -> Span | None:
    """The most usual form of the test that gives what was printed."""
    return next((each for each in spans(statistic) if _fits(statistic, each.low, each.high)), None)


def _result(statistic: Statistic, outcome: Recomputed) -> str:
    test = TESTS[statistic.test]
    value = [] if np.isnan(outcome.value) else [f"{test.symbol}{outcome.value:{test.digits}}"]
    return ", ".join(value + ([] if np.isnan(outcome.p) else [p_value(outcome.p)]))


def _range(statistic: Statistic, span: Span) -> str:
    """Of the result, or of p where that is all."""
    ends = [Recomputed(end.value) if statistic.value else end for end in (span.low, span.high)]
    return "anything from {} to {}".format(*(_result(statistic, end) for end in ends))


def _printed(entry: PrintedStatistic) -> str:
    if entry.printed:
        return entry.printed
    p = []
    if entry.p:
        p.append(f"p < {entry.p[1:]}" if entry.p.startswith("<") else f"p = {entry.p}")
    if not entry.value:
        return ", ".join([entry.inputs, *p])
    return ", ".join([TESTS[entry.test].symbol + entry.value, *p, f"from {entry.inputs}"])


def _agreement(entry: PrintedStatistic, span: Span) -> list[str]:
    notes = [f"Assuming {entry.assuming}."] if entry.assuming else []
    if span.form:
        notes.append(f"It agrees {span.form}.")
    if span.form.startswith(ONE_SIDED):
        notes.append(f"With two sides, {p_value(min(2 * span.centre.p, 1))}.")
    if not _fits(entry, span.centre, span.centre):
        notes.append(f"The inputs are rounded, and allow {_range(entry, span)}.")
    return notes


def _slip(entry: PrintedStatistic, slip: Statistic) -> str:
    printed = entry.model_dump(include=set(Statistic.model_fields))
    slipped = Statistic(**printed | slip.model_dump(exclude_unset=True))
    if not (span := matching(slipped)):
        raise StudyError(f"The slip under '{entry.what}' does not give the printed result.")
    exactly = _fits(slipped, span.centre, span.centre)
    gives = _result(slipped, span.centre) if exactly else _range(slipped, span)
    return f"The gap is consistent with a slip: {slip.what} gives {gives}."


def _disagreement(entry: PrintedStatistic) -> list[str]:
    usual, *others = spans(entry)
    notes = ["We do not get the printed result from the printed inputs."]
    notes += [
        f"It would be {_result(entry, each.centre)} {each.form}."
        for each in others
        if not each.form.startswith(ONE_SIDED)
    ]
    if entry.numbers:
        notes.append(f"Their rounding allows {_range(entry, usual)}.")
    if entry.slip:
        notes.append(_slip(entry, entry.slip))
    if entry.p:
        ps = (float(entry.p.lstrip("<")), usual.low.p, usual.high.p)
        if len({p < SIGNIFICANCE for p in ps}) == 1:
            notes.append(
                "The printed p and ours are on the same side of .05, so the conclusion stands."
            )
    if entry.support:
        results = [
            f"{each.what} ({each.inputs}) gives {_result(each, spans(each)[0].centre)}"
            for each in entry.support
        ]
        notes.append(f"The conclusion keeps other support: {'; '.join(results)}.")
    return notes


def compare(entry: PrintedStatistic) -> tuple[str, str, list[str]]:
    """What we get, whether it agrees, and the sentences that explain it."""
    if not entry.test:
        return "cannot be recomputed", UNKNOWN, []
    if span := matching(entry):
        return _result(entry, span.centre), AGREES, _agreement(entry, span)
    ours = _result(entry, spans(entry)[0].centre)
    # A mismatch that rests on a guess of ours is not the author's.
    if entry.assuming:
        return "cannot be recomputed", UNKNOWN, [f"Assuming {entry.assuming}, it would be {ours}."]
    return ours, DIFFERS, _disagreement(entry)


def table(entries: Iterable[PrintedStatistic]) -> pd.DataFrame:
    rows = []
    for entry in entries:
        ours, agrees, notes = compare(entry)
        note = " ".join([*notes, entry.note]).strip()
        rows.append((entry.claim, entry.section, entry.what, _printed(entry), ours, agrees, note))
    return pd.DataFrame(rows, columns=COLUMNS)
