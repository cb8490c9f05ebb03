"""Text that may be one value, spelled in several ways."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from fractions import Fraction

# A number with no zero in front, since 007 is a name and not 7.
UNPADDED = re.compile(r"[+-]?(0|[1-9]\d{0,99})(\.\d{1,99})?(e[+-]?\d{1,3})?")


def meaning(text: str) -> Hashable:
    """The same for p0 and P0, and for 100000 and 1e+05."""
    folded = text.casefold()
    return Fraction(folded) if UNPADDED.fullmatch(folded) else folded


def as_in(labels: Collection[str]) -> Callable[[str], str]:
    """From any spelling of one of these labels to the label. Other text stays as it is."""
    exact, by_meaning = set(labels), {meaning(each): each for each in labels}
    return lambda text: text if text in exact else by_meaning.get(meaning(text), text)


def alike(texts: Iterable[str]) -> list[list[str]]:
    """The texts that share a meaning, with the plainest first."""
    groups = defaultdict(list)
    for text in sorted(texts, key=lambda text: ("+" in text, len(text), text.swapcase())):
        groups[meaning(text)].append(text)
    return [group for group in groups.values() if len(group) > 1]


def is_one_word(spellings: Iterable[str]) -> bool:
    """As smooth, Smooth and SMOOTH are, and 1 and 1.0. But a and A may be two, like Hl and hL."""
    return all(
        isinstance(meaning(text), Fraction)
        or (
            sum(map(str.isalpha, text)) > 2
            and text in (text.lower(), text.upper(), text.title(), text.capitalize())
        )
        for text in spellings
    )
