"""A digest of the code behind a step. Snakemake does not notice edits to imported modules."""

import ast
import hashlib
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from humansearch.io.files import write_bytes

PACKAGE_PARENT = Path(__file__).parents[2]
TASKS = "humansearch.tasks"
# What our own files came to, by their bytes. Parsing them all would delay every dry run.
KEPT = Path(".snakemake/fingerprints")
# What a file comes to also depends on how it is read.
READER = Path(__file__).read_bytes() + sys.version.encode()


def fingerprint(
    *modules: str,
    root: Path = PACKAGE_PARENT,
    package: str | None = None,
    public: Mapping[str, str] = {},
) -> str:
    """Covers `modules` and all that they import from under `root`, or only from its `package`.
    Where they use one of our `public` names, it covers that name's module too.

    It reads syntax trees, so comments, docstrings, layout and file times change nothing.
    """
    trees: dict[str, str] = {}
    # Our own files are read once in a run, whose every job then has the same code.
    waiting, read = list(modules), _read_once if package == "humansearch" else _read
    while waiting:
        name = waiting.pop()
        if (
            name not in trees
            and package in (None, name.partition(".")[0])
            and (found := read(name, root))
        ):
            trees[name], imported = found
            waiting += [*_with_each_task(imported), name.rpartition(".")[0]]
    used = [
        of_ours(module)
        for name, module in public.items()
        if any(name in tree for tree in trees.values())
    ]
    digests = {name: _digest(tree) for name, tree in trees.items()}
    return hashlib.sha256(repr((sorted(digests.items()), used)).encode()).hexdigest()[:16]


@cache
def of_ours(*modules: str) -> str:
    # Once we are installed, every library lies beside our package.
    return fingerprint(*modules, package="humansearch")


def _read(module: str, root: Path) -> tuple[str, tuple[str, ...]] | None:
    """Its tree, and the modules that it may import."""
    if not (path := _file_of(module, root)):
        return None
    tree, imported = ast.parse(path.read_bytes(), str(path)), []
    folders = path.relative_to(root).parts[:-1]
    statements: list[Any] = [tree]
    for node in statements:
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [
                each
                for each in node.body
                if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
            ]
        elif isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            above = folders[: len(folders) + 1 - node.level] if node.level else ()
            base = [*above, *filter(None, [node.module])]
            imported += [".".join(base), *(".".join([*base, each.name]) for each in node.names)]
        for block in ("body", "orelse", "finalbody", "handlers", "cases"):
            statements += getattr(node, block, ())
    imported += [
        f"{TASKS}.*.{node.args[1].value!s}"
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") == "task_module"
        and isinstance(node.args[1], ast.Constant)
    ]
    return ast.dump(tree), tuple(imported)


def _with_each_task(modules: Sequence[str]) -> list[str]:
    """A call of `task_module` may import that module of any task."""
    return [name.replace("*", kind) for name in modules for kind in _task_kinds()]


@cache
def _task_kinds() -> list[str]:
    folder = PACKAGE_PARENT.joinpath(*TASKS.split("."))
    return sorted(path.parent.name for path in folder.glob("*/settings.py"))


@cache
def _read_once(module: str, root: Path) -> tuple[str, tuple[str, ...]] | None:
    """With a digest in place of the tree."""
    if not (path := _file_of(module, root)):
        return None
    kept = KEPT / hashlib.sha256(READER + path.read_bytes()).hexdigest()
    words = kept.read_text(encoding="utf-8").split() if kept.is_file() else []
    if not words and (found := _read(module, root)):
        words = [_digest(found[0]), *found[1]]
        if KEPT.parent.is_dir():  # a notebook's folder is left alone
            write_bytes(" ".join(words).encode(), kept)
    return words[0], tuple(words[1:])


def _file_of(module: str, root: Path) -> Path | None:
    if not module:
        return None
    stem = root.joinpath(*module.split("."))
    paths = (stem / "__init__.py", stem.with_suffix(".py"), root / f"{module}.py")
    return next((path for path in paths if path.is_file()), None)


@cache
def _digest(tree: str) -> str:
    return hashlib.sha256(tree.encode()).hexdigest()
