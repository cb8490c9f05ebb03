"""A digest of the code behind a step. Snakemake does not notice edits to imported modules."""

import ast
import hashlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

PACKAGE_PARENT = Path(__file__).parents[2]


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
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        if (
            name not in trees
            and package in (None, name.partition(".")[0])
            and (path := _find(name, root))
        ):
            trees[name], imported = _parse(path.read_text(encoding="utf-8"), str(path))
            waiting += [*imported, name.rpartition(".")[0]]
    used = [
        of_ours(module)
        for name, module in public.items()
        if any(name in tree for tree in trees.values())
    ]
    return hashlib.sha256(repr((sorted(trees.items()), used)).encode()).hexdigest()[:16]


@cache
def of_ours(*modules: str) -> str:
    # Once we are installed, every library lies beside our package.
    return fingerprint(*modules, package="humansearch")


def _find(module: str, root: Path) -> Path | None:
    if not module:
        return None
    stem = root.joinpath(*module.split("."))
    return next((p for p in (stem.with_suffix(".py"), stem / "__init__.py") if p.is_file()), None)


@cache
def _parse(source: str, filename: str) -> tuple[str, tuple[str, ...]]:
    tree = ast.parse(source, filename)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [
                each
                for each in node.body
                if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
            ]
    return ast.dump(tree), tuple(_imports(tree))


def _imports(tree: ast.Module) -> Iterator[str]:
    """Absolute imports only; ruff forbids relative ones."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
