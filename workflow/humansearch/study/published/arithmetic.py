"""What follows from a few printed numbers, under each usual form of a test.

Each function takes the numbers that were rounded, and then the sizes, which are exact.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

Numbers = Sequence[float]


class Recomputed(NamedTuple):
    value: float = np.nan
    p: float = np.nan


# By the form of the test, in words. The usual form comes first, and has none.
Forms = dict[str, Recomputed]


def _table(sizes: Numbers) -> list[list[float]]:
    return [[hits, total - hits] for hits, total in (sizes[:2], sizes[2:])]


def counts(_: Numbers, sizes: Numbers) -> Forms:
    return {
        form: Recomputed(*stats.chi2_contingency(_table(sizes), correction=not form)[:2])
        for form in ("", "without Yates's correction")
    }


def proportions(shares: Numbers, sizes: Numbers) -> Forms:
    (one, other), (first, second) = shares, sizes
    return counts([], [round(one * first), first, round(other * second), second])


def fisher(_: Numbers, sizes: Numbers) -> Forms:
    return {"": Recomputed(p=stats.fisher_exact(_table(sizes)).pvalue)}


def means(numbers: Numbers, sizes: Numbers) -> Forms:
    groups = (*numbers[:2], sizes[0], *numbers[2:], sizes[1])
    return {
        form: Recomputed(*stats.ttest_ind_from_stats(*groups, equal_var=not form))
        for form in ("", "by Welch's test")
    }


def student(numbers: Numbers, degrees: Numbers) -> Forms:
    """Later degrees of freedom are others that the test may have had."""
    forms = {"": degrees[0]} | {f"with {df:g} degrees of freedom": df for df in degrees[1:]}
    return {form: Recomputed(p=2 * stats.t.sf(abs(numbers[0]), df)) for form, df in forms.items()}


def chi_squared(numbers: Numbers, degrees: Numbers) -> Forms:
    return {"": Recomputed(p=stats.chi2.sf(numbers[0], degrees[0]))}


def anova(numbers: Numbers, sizes: Numbers) -> Forms:
    groups, people = sizes
    return {"": Recomputed(p=stats.f.sf(numbers[0], groups - 1, people - groups))}


def pearson(numbers: Numbers, sizes: Numbers) -> Forms:
    r, df = numbers[0], sizes[0] - 2
    return student([r * np.sqrt(df / (1 - r**2))], [df])


def _normal(z: float) -> Forms:
    return {"": Recomputed(p=2 * stats.norm.sf(abs(z)))}


def kendall(numbers: Numbers, sizes: Numbers) -> Forms:
    n = sizes[0]
    return _normal(numbers[0] / np.sqrt(2 * (2 * n + 5) / (9 * n * (n - 1))))


def mann_whitney(_: Numbers, sizes: Numbers) -> Forms:
    """By the normal approximation, without ties. U is a count, so it is among the sizes."""
    u, first, second = sizes
    spread = np.sqrt(first * second * (first + second + 1) / 12)
    return _normal(max(abs(first * second / 2 - u) - 0.5, 0) / spread)


def slope(numbers: Numbers, _: Numbers) -> Forms:
    return _normal(numbers[0] / numbers[1])


def cohen(numbers: Numbers, sizes: Numbers) -> Forms:
    return {"": Recomputed(abs(numbers[0]) * np.sqrt(1 / sizes[0] + 1 / sizes[1]))}


def share(_: Numbers, sizes: Numbers) -> Forms:
    return {"": Recomputed(sizes[0] / sizes[1])}


def total(numbers: Numbers, sizes: Numbers) -> Forms:
    return {"": Recomputed(sum(numbers) + sum(sizes))}


class Test(NamedTuple):
    """`inputs` words them, from `n`umbers and `s`izes. A `sided` test may have had one tail."""

    forms: Callable[[Numbers, Numbers], Forms]
    inputs: str
    symbol: str = ""
    sided: bool = False
    digits: str = ".2f"


TWO_COUNTS = "{s[0]} of {s[1]} against {s[2]} of {s[3]}"
TESTS = {
    "counts": Test(counts, TWO_COUNTS, "χ² = "),
    "proportions": Test(proportions, "{n[0]} of {s[0]} against {n[1]} of {s[1]}", "χ² = "),
    "fisher": Test(fisher, TWO_COUNTS),
    "means": Test(means, "{n[0]} (SD {n[1]}) against {n[2]} (SD {n[3]})", "t = ", True),
    "t": Test(student, "t({s[0]}) = {n[0]}", sided=True),
    "bare_t": Test(student, "t = {n[0]}", sided=True),
    "chi_squared": Test(chi_squared, "χ²({s[0]}) = {n[0]}"),
    "f": Test(anova, "F = {n[0]}"),
    "r": Test(pearson, "r = {n[0]}", sided=True),
    "tau": Test(kendall, "Kendall's τ = {n[0]}", sided=True),
    "u": Test(mann_whitney, "U = {s[0]}", sided=True),
    "slope": Test(slope, "b = {n[0]}, SE {n[1]}", sided=True),
    "d": Test(cohen, "t = {n[0]}", "d = "),
    "share": Test(share, "{s[0]} of {s[1]}", digits=".3f"),
    "total": Test(total, "{terms}", digits="g"),
}
