"""The command's arguments."""

import argparse
import re
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

MOST_STEPS = 100


def parser() -> argparse.ArgumentParser:
    top = _Parser("humansearch", description="Models of how people explore.")
    top.add_argument("--version", action="version", version=version("humansearch"))
    commands = top.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="run the replication here; it takes Snakemake's arguments")
    fit = commands.add_parser("fit", help="fit your own trials, and write a report")
    simulate = commands.add_parser("simulate", help="have a model's agents play your rounds")
    plan = commands.add_parser("plan", help="simulate the next study, at several sizes")
    _experiment(commands.add_parser("experiment", help="run the experiments in a browser"))
    _fit(fit.add_argument)
    _simulate(simulate.add_argument)
    _plan(plan.add_argument)
    for each in (fit, simulate):
        each.add_argument("--grids", metavar="FILE", help="the true grids: round, x, y and reward")
        each.add_argument(
            "--schedule",
            metavar="FILE",
            help="what arms pay: trial and rate_1 …, or reward_1 … in points",
        )
    for each in (fit, plan):
        each.add_argument("--out", type=Path, required=True, metavar="DIR", help="where results go")
        each.add_argument("--cores", type=int, help="(default: all)")
        each.add_argument(
            "--profile", metavar="DIR", help="a Snakemake profile, such as profiles/slurm"
        )
    for each in (fit, simulate, plan):
        each.add_argument("--seed", type=int)
        each.add_argument(
            "--config", metavar="FILE", help="other settings, as in config/config.yaml"
        )
    return top


def _fit(add: Callable[..., Any]) -> None:
    add(
        "trials",
        nargs="+",
        help="tables or workbooks of participant, round, trial, x, y (or arm) and reward",
    )
    add("--grid", type=_grid, metavar="WIDTHxHEIGHT", help="the task is a grid of this size")
    add("--bandit", action="store_true", help="the task is a bandit")
    add(
        "--columns",
        nargs="+",
        action=_Pairs,
        metavar="OURS=YOURS",
        help="other column names; OURS= if you have none",
    )
    add(
        "--name-pattern",
        metavar="PATTERN",
        help="columns in the files' names, as in 'sub-{participant}_run-{round}.csv'",
    )
    add("--sheets", metavar="COLUMN", help="what a workbook's sheets are, such as participant")
    add("--in-order", action="store_true", help="the rows' order is the trials'")
    add("--spellings", choices=["same", "different"], help="whether ids such as p1 and P1 are one")
    add(
        "--where",
        nargs="+",
        action="extend",
        metavar="TEST",
        help="keep only these rows, as in phase=test 'round>=2' id!=7",
    )
    add(
        "--revealed",
        nargs="+",
        action="extend",
        metavar="TEST",
        help="the rows that were shown and not chosen, as in trial=0",
    )
    add(
        "--missing",
        nargs="+",
        action="extend",
        default=[],
        metavar="[COLUMN=]CODE",
        help="codes for no value",
    )
    add("--within", metavar="COLUMN", help="a factor that varies within a person")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, if it is unclear")
    add("--origin", type=int, help="the first tile's coordinate (default: 0)")
    add(
        "--length-scale",
        nargs="+",
        action=_Scales,
        metavar="[CONDITION=]TILES",
        help="of the grids (default: estimated for each condition)",
    )
    add(
        "--reward-centre",
        "--reward-center",
        type=float,
        help="the reward expected (default: estimated)",
    )
    add("--reward-scale", type=float, help="the span of the rewards (default: from the data)")
    add(
        "--features",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="columns of --tiles, from 0 to 1",
    )
    add("--tiles", metavar="FILE", help="a table of x, y and the features")
    add("--arms", nargs="+", action=_Words, metavar="ARM", help="each arm's code (default: 1 2)")
    add(
        "--rewards",
        nargs="+",
        action=_Two,
        metavar="REWARD",
        help="a loss and a win (default: 0 1)",
    )
    add("--points", action="store_true", help="the bandit pays amounts")
    add(
        "--hierarchical",
        nargs="?",
        const=True,
        default=False,
        choices=["approximate", "nuts"],
        help="pool people",
    )
    add(
        "--covariates",
        nargs="+",
        action="extend",
        default=[],
        metavar="COLUMN",
        help="pool, with these regressors",
    )
    add("--exclude", action="store_true", help="apply the thesis's exclusion rules")
    add(
        "--components",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE.py:FUNCTION",
        help="your own components",
    )
    add(
        "--models",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="ours by name, or yours as FILE.py:NAME; the first is featured",
    )
    add("--only", choices=["fits", "crossval"], help="stop after these")


def _simulate(add: Callable[..., Any]) -> None:
    add("folder", type=Path, metavar="DIR", help="a folder that fit made")
    add("--model", "--models", metavar="NAME", help="(default: the one that its report features)")
    add(
        "--parameters",
        nargs="+",
        action=_Numbers,
        default={},
        metavar="NAME=VALUE",
        help="in place of everybody's fits",
    )
    add("--out", type=Path, metavar="DIR", help="(default: DIR/simulated)")


def _plan(add: Callable[..., Any]) -> None:
    add(
        "--from",
        dest="pilot",
        metavar="DIR",
        help="a folder that fit made, for the task, model and people",
    )
    add("--model", metavar="NAME", help="one that the pilot has fitted (default: its first)")
    for name, what in (
        ("participants", "in each group"),
        ("rounds", "a person"),
        ("choices", "a round"),
    ):
        add(
            f"--{name}",
            nargs="+",
            action=_Range,
            metavar="N",
            help=f"{what}: numbers, or FIRST:LAST:STEP",
        )
    add("--difference", type=float, metavar="D", help="in SDs between people")
    add("--parameter", metavar="NAME", help="the component or parameter that differs")
    add(
        "--paired",
        action=argparse.BooleanOptionalAction,
        help="the same people do both levels (default: as in the pilot)",
    )
    add("--correlation", type=float, metavar="R", help="between a person's levels")
    add("--grid", type=_grid, metavar="WIDTHxHEIGHT")
    add("--length-scale", type=float, metavar="TILES")
    add("--replicates", type=int, help="simulated experiments at each size")


def _experiment(parser: argparse.ArgumentParser) -> None:
    helps = {
        "new": "write a folder of settings and texts",
        "serve": "serve its experiments",
        "status": "count its people",
        "export": "write its data, its bonuses, and a config that judges it",
        "rehearse": "have scripted players take part",
    }
    actions = parser.add_subparsers(dest="action", required=True)
    add = {name: actions.add_parser(name, help=text).add_argument for name, text in helps.items()}
    for each in add.values():
        each("folder", type=Path, metavar="DIR")
    add["serve"]("--host", default="127.0.0.1", help="(default: this computer only)")
    add["serve"]("--port", type=int, default=8000, help="(default: 8000; 0 takes any free one)")
    add["serve"]("--preview", action="store_true", help="record nobody")
    add["export"]("--out", type=Path, metavar="DIR", help="(default: DIR/export)")
    add["export"](
        "--simulated", action="store_true", help="the scripted players, and not the people"
    )
    add["rehearse"](
        "--players",
        dest="count",
        type=int,
        default=10,
        metavar="N",
        help="in each experiment (default: 10)",
    )
    add["rehearse"](
        "--only",
        dest="names",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="these experiments",
    )


def _grid(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*(\d+)(?:\s*[xX×*,]\s*(\d+))?\s*", text)):
        raise argparse.ArgumentTypeError(f"write WIDTHxHEIGHT, such as 8x8, not '{text}'")
    return int(found[1]), int(found[2] or found[1])


class _Once(argparse.Action):
    """An option that takes one value, so that a second would drop the first."""

    def __call__(self, parser: Any, namespace: Any, value: Any, option_string: Any = None) -> None:
        if vars(self).setdefault("first", value) != value:
            parser.error(f"{option_string} is given twice, and takes one value. Keep one.")
        setattr(namespace, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.register("action", None, _Once)


class _Words(argparse.Action):
    """Values parted by spaces or by commas. Given again, the option adds to them."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        words = vars(self).setdefault("words", [])
        words += [word.strip() for value in values for word in self.parts(value)]
        try:
            setattr(namespace, self.dest, self.read(words))
        except ValueError:
            parser.error(
                f"{option_string} cannot read '{' '.join(words)}'. Give each value once; see --help"
            )

    def parts(self, value: str) -> list[str]:
        return value.split(",")

    def read(self, words: list[str]) -> Any:
        return words


class _Pairs(_Words):
    def parts(self, value: str) -> list[str]:
        """A heading or a condition may have a comma of its own."""
        parts = value.split(",")
        return parts if all("=" in part for part in parts) else [value]

    def read(self, words: list[str]) -> Any:
        pairs = dict(word.split("=", 1) for word in words)
        if len(pairs) < len(set(words)):
            raise ValueError("a name has two values")
        return pairs


class _Numbers(_Pairs):
    def read(self, words: list[str]) -> Any:
        return {name: float(value) for name, value in super().read(words).items()}


class _Scales(_Numbers):
    def read(self, words: list[str]) -> Any:
        return float(words[0]) if len(words) == 1 and "=" not in words[0] else super().read(words)


class _Two(_Words):
    def read(self, words: list[str]) -> Any:
        first, second = words
        return [first, second]


class _Range(_Words):
    def read(self, words: list[str]) -> Any:
        numbers: list[int] = []
        for word in words:
            first, last, step = map(int, word.split(":") if ":" in word else (word, word, "1"))
            numbers += range(first, last + 1, step)[:MOST_STEPS]
        return numbers
