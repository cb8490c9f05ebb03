"""The `humansearch` command."""

import argparse
import os
import re
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

from humansearch.data.shipped import shipped
from humansearch.errors import StudyError
from humansearch.front import engine
from humansearch.front.fitting import FitOptions, fit_file
from humansearch.front.planning import PlanOptions, plan_study

MOST_STEPS = 100


def main() -> None:
    if sys.argv[1:2] == ["run"]:
        os.execv(sys.executable, [*engine.SNAKEMAKE, *map(shipped, sys.argv[2:])])
    options = vars(_parser().parse_args())
    command, out = options.pop("command"), options.pop("out")
    options["snakemake"] = _for_snakemake(options)
    try:
        if command == "fit":
            path = Path(shipped(options.pop("trials")))
            names = fit_file(path, out, FitOptions(**options))
            print(
                f"Wrote {out / names[0]}" + ("" if options["only"] else f" and {out / names[-1]}")
            )
        else:
            plan_study(out, PlanOptions(**options))
            print(f"Wrote {out / 'plan.html'}")
    except StudyError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to go on.")


def _for_snakemake(options: dict[str, Any]) -> list[str]:
    cores, profile = options.pop("cores"), options.pop("profile")
    arguments = ["--cores", str(cores)] if cores else []
    if profile:
        found = Path(shipped(profile))
        arguments += ["--workflow-profile", str(found.resolve()) if found.exists() else profile]
    return arguments


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("humansearch", description="Models of how people explore.")
    parser.add_argument("--version", action="version", version=version("humansearch"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="run the replication here; it takes Snakemake's arguments")

    fit = commands.add_parser("fit", help="fit your own trials, and write a report")
    add = fit.add_argument
    add("trials", help="a table of participant, round, trial, x, y (or arm) and reward")
    add("--grid", type=_grid, metavar="WIDTHxHEIGHT", help="the task is a grid of this size")
    add("--bandit", action="store_true", help="the task is a two-armed bandit")
    add("--columns", nargs="+", action=_Pairs, metavar="OURS=YOURS", help="other column names")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, if it is unclear")
    add("--origin", type=int, help="the first tile's coordinate (default: 0)")
    add(
        "--length-scale",
        nargs="+",
        action=_Scales,
        metavar="[CONDITION=]TILES",
        help="(default: 2)",
    )
    add("--reward-centre", "--reward-center", type=float, help="the reward expected (default: 50)")
    add("--reward-scale", type=float, help="the span of the rewards (default: 100)")
    add("--features", nargs="+", default=(), metavar="NAME", help="columns of --tiles, from 0 to 1")
    add("--tiles", metavar="FILE", help="a table of x, y and the features")
    add("--arms", nargs="+", action=_Two, metavar="ARM", help="the two arms' codes (default: 1 2)")
    add(
        "--rewards",
        nargs="+",
        action=_Two,
        metavar="REWARD",
        help="a loss and a win (default: 0 1)",
    )
    add(
        "--hierarchical",
        nargs="?",
        const="approximate",
        default=False,
        choices=["approximate", "nuts"],
        help="pool people",
    )
    add("--covariates", nargs="+", default=(), metavar="COLUMN", help="pool, with these regressors")
    add("--exclude", action="store_true", help="apply the thesis's exclusion rules")
    add(
        "--components",
        nargs="+",
        default=(),
        metavar="FILE.py:FUNCTION",
        help="your own components",
    )
    add(
        "--models",
        nargs="+",
        default=(),
        metavar="NAME",
        help="ours by name, or yours as FILE.py:NAME; the first is featured",
    )
    add("--only", choices=["fits"], help="stop after the fits")

    plan = commands.add_parser("plan", help="simulate the next study, at several sizes")
    add = plan.add_argument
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
    add("--difference", type=float, metavar="D", help="between the groups, in SDs of log θ")
    add("--parameter", metavar="COMPONENT", help="the component in which they differ")
    add("--grid", type=_grid, metavar="WIDTHxHEIGHT")
    add("--length-scale", type=float, metavar="TILES")
    add("--replicates", type=int, help="simulated experiments at each size")

    for each in (fit, plan):
        each.add_argument("--out", type=Path, required=True, metavar="DIR", help="where results go")
        each.add_argument("--seed", type=int)
        each.add_argument(
            "--config", metavar="FILE", help="other settings, as in config/config.yaml"
        )
        each.add_argument("--cores", type=int, help="(default: all)")
        each.add_argument(
            "--profile", metavar="DIR", help="a Snakemake profile, such as profiles/slurm"
        )
    return parser


def _grid(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*(\d+)(?:\s*[xX×*,]\s*(\d+))?\s*", text)):
        raise argparse.ArgumentTypeError(f"write WIDTHxHEIGHT, such as 8x8, not '{text}'")
    return int(found[1]), int(found[2] or found[1])


class _Words(argparse.Action):
    """Values parted by spaces or by commas."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        words = [word.strip() for value in values for word in value.split(",")]
        try:
            setattr(namespace, self.dest, self.read(words))
        except ValueError:
            parser.error(f"{option_string} cannot read '{' '.join(values)}'; see --help")

    def read(self, words: list[str]) -> Any:
        raise NotImplementedError


class _Pairs(_Words):
    def read(self, words: list[str]) -> Any:
        return dict(word.split("=", 1) for word in words)


class _Scales(_Pairs):
    def read(self, words: list[str]) -> Any:
        if len(words) == 1 and "=" not in words[0]:
            return float(words[0])
        return {name: float(value) for name, value in super().read(words).items()}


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
