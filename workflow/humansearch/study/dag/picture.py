"""What one picture of the workflow shows. The rule hands these to its step."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Box:
    heading: str
    about: str = ""
    aside: str = ""
    takes: list[str] = field(default_factory=list)
    by_default: bool = True
    wide: bool = False


@dataclass(frozen=True)
class Picture:
    title: str
    about: str
    boxes: dict[str, Box]
    arrows: list[tuple[str, str]]
    notes: list[str]
