"""A digest of the code behind a step. Snakemake does not notice edits to imported modules.

It reads syntax trees, so comments, docstrings, layout and file times change nothing. Nor does the
text inside a `raise` of ours, so a step must never put an error's message into a result.
"""

import ast
import hashlib
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from humansearch.io.files import write_bytes
from humansearch.runner.record import short_digest

PACKAGE_PARENT = Path(__file__).parents[2]
# Once we are installed, every library lies beside these.
OUR_PACKAGES = ("humansearch", "benchmarks")
TASKS = "humansearch.tasks"
# What our own files came to, by their bytes. Parsing them all would delay every dry run.
KEPT = Path(".snakemake/fingerprints")
# What a file comes to also depends on how it is read.
READER = Path(__file__).read_bytes() + sys.version.encode()
# The libraries that can change a number or a picture, by the name that is imported: each one's
# distribution, and those that it computes with. JAX takes its LAPACK from SciPy.
JAX = ("jax", "jaxlib", "numpy", "scipy")
MATPLOTLIB = ("matplotlib", "numpy", "pillow")
LIBRARIES = {
    "arviz_stats": ("arviz-stats", "numpy", "scipy", "xarray"),
    "jax": JAX,
    "matplotlib": MATPLOTLIB,
    "numpy": ("numpy",),
    "numpyro": ("numpyro", *JAX),
    "pandas": ("pandas", "numpy"),
    "PIL": ("pillow",),
    "scipy": ("scipy", "numpy"),
    "seaborn": ("seaborn", "pandas", "scipy", *MATPLOTLIB),
    "sklearn": ("scikit-learn", "numpy", "scipy"),
    "statsmodels": ("statsmodels", "numpy", "pandas", "scipy"),
    "xarray": ("xarray", "numpy", "pandas"),
}

# A module's tree, or a digest of it, and the modules that it may import.
Parsed = tuple[str, list[str]]


def fingerprint(
    *modules: str, root: Path, package: str | None = None, public: Mapping[str, str] = {}
) -> str:
    """Returns a digest of a user's `modules` and all that they import from under `root`, or only
    from its `package`. It also covers the modules of ours that they import, the module of each
    of our `public` names that they use, and the versions of the libraries behind all these."""

    def read(module: str) -> Parsed | None:
        path = _file_of(module, root)
        if not path or package not in (None, module.partition(".")[0]):
            return None
        tree, imported = _parse(path, root)
        return ast.dump(tree), imported  # with its errors' text, which a notebook must reload

    parsed = _reached(modules, read)
    trees = {name: tree for name, (tree, _) in parsed.items()}
    used = [module for name, module in public.items() if any(name in t for t in trees.values())]
    used += sorted(_imports(parsed))
    # Any other library is known by its distribution, if that has the name that is imported.
    others = {name.partition(".")[0] for name in used} - {*trees, *sys.stdlib_module_names, ""}
    versions = [libraries_of(*used), *map(_installed, sorted(others - {*OUR_PACKAGES}))]
    return short_digest(repr((sorted(trees.items()), of_ours(*used), versions)))


@cache
def of_ours(*modules: str) -> str:
    """Returns a digest of these modules of ours, and of all of ours that they import."""
    parsed = _reached(modules, _read_ours)
    return short_digest(repr(sorted((name, tree) for name, (tree, _) in parsed.items())))


def every_module() -> list[str]:
    """For a step that runs the study itself."""
    files = (PACKAGE_PARENT / "humansearch").rglob("[!_]*.py")
    return [".".join(file.relative_to(PACKAGE_PARENT).with_suffix("").parts) for file in files]


@cache
def libraries_of(*modules: str) -> str:
    """Returns the installed versions of the LIBRARIES that these modules are or use, directly or
    through others of ours, as in "numpy 2.4.0, pandas 3.1.0". It imports none of them."""
    imported = {*modules, *_imports(_reached(modules, _read_ours))}
    packages = {module.partition(".")[0] for module in imported}
    used = {name for package in packages for name in LIBRARIES.get(package, ())}
    return ", ".join(filter(None, map(_installed, sorted(used))))


@cache
def _installed(distribution: str) -> str | None:
    with suppress(metadata.PackageNotFoundError):
        return f"{distribution} {metadata.version(distribution)}"
    return None


def _reached(modules: Iterable[str], read: Callable[[str], Parsed | None]) -> dict[str, Parsed]:
    parsed: dict[str, Parsed] = {}
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        if name and name not in parsed and (found := read(name)):
            parsed[name] = found
            waiting += [*found[1], name.rpartition(".")[0]]
    return parsed


def _imports(parsed: Mapping[str, Parsed]) -> set[str]:
    return {name for _, imported in parsed.values() for name in imported}


@cache  # so every job of a run has the same code
def _read_ours(module: str) -> Parsed | None:
    if module.partition(".")[0] not in OUR_PACKAGES:
        return None
    if not (path := _file_of(module, PACKAGE_PARENT)):
        return None
    kept = KEPT / hashlib.sha256(READER + path.read_bytes()).hexdigest()
    words = kept.read_text(encoding="utf-8").split() if kept.is_file() else []
    if not words:
        tree, imported = _parse(path, PACKAGE_PARENT)
        words = [short_digest(ast.dump(_without_messages(tree))), *imported]
        if KEPT.parent.is_dir():  # a notebook's folder is left alone
            write_bytes(" ".join(words).encode(), kept)
    digest, *imported = words
    return digest, list({name.replace("*", kind) for name in imported for kind in _task_kinds()})


def _parse(path: Path, root: Path) -> tuple[ast.Module, list[str]]:
    tree = ast.parse(path.read_bytes(), str(path))
    folders = path.relative_to(root).parts[:-1]
    imported = []
    for node in ast.walk(tree):
        match node:
            case ast.Module() | ast.ClassDef() | ast.FunctionDef():
                node.body = [each for each in node.body if not _is_docstring(each)]
            case ast.Import():
                imported += [alias.name for alias in node.names]
            case ast.ImportFrom():
                above = folders[: len(folders) + 1 - node.level] if node.level else ()
                base = [*above, *filter(None, [node.module])]
                imported += [".".join(base), *(".".join([*base, each.name]) for each in node.names)]
            # It may import that module of any task.
            case ast.Call(func=ast.Name(id="task_module"), args=[_, ast.Constant(value=str(name))]):
                imported.append(f"{TASKS}.*.{name}")
    return tree, imported


def _without_messages(tree: ast.Module) -> ast.Module:
    """Which error is raised, and when, still count."""
    blank = _Blank()
    for node in ast.walk(tree):
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
            node.exc.args = [*map(blank.visit, node.exc.args)]
    return tree


class _Blank(ast.NodeTransformer):
    """Empties every string and f-string."""

    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.Constant(value=str()) | ast.JoinedStr():
                return ast.Constant("")
        return self.generic_visit(node)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


@cache
def _task_kinds() -> list[str]:
    folder = PACKAGE_PARENT.joinpath(*TASKS.split("."))
    return [path.parent.name for path in folder.glob("*/settings.py")]


def _file_of(module: str, root: Path) -> Path | None:
    stem = root.joinpath(*module.split("."))
    paths = (stem / "__init__.py", stem.with_suffix(".py"), root / f"{module}.py")
    return next((path for path in paths if path.is_file()), None)
