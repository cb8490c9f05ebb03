"""A user's Snakemake profile, for a command that runs Snakemake in another folder.

It uses functions of Snakemake's that are not public. tests/runner/test_profiles.py tries them.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from configargparse import ConfigFileParserException
from snakemake.cli import get_profile_dir
from snakemake.common import get_appdirs
from snakemake.exceptions import WorkflowError
from snakemake.profiles import ProfileConfigFileParser
from snakemake_interface_executor_plugins.registry import ExecutorPluginRegistry

from humansearch.errors import StudyError
from humansearch.io.shipped import ROOT, shipped


def profile_arguments(name: str) -> list[str]:
    """Takes a profile's name, folder or file, and returns Snakemake's arguments.

    Snakemake would let our own profile override the user's. Here ours only fills its gaps.
    """
    if name == "none":  # Snakemake's word for "ignore $SNAKEMAKE_PROFILE"
        return ["--profile", name]
    file = _find(name)
    theirs = _read(file)
    executor = theirs.get("executor", "local")
    if not ExecutorPluginRegistry().is_installed(executor):
        raise StudyError(
            f"{file} asks for the executor {executor}, which is not installed. "
            f"Try `pip install snakemake-executor-plugin-{executor}`."
        )
    arguments = ["--profile", str(file), "--workflow-profile", "none"]
    for key, value in _read(_find(str(ROOT / "profiles/default"))).items():
        # On one machine `jobs` is another word for `cores`, which would override it.
        if key in theirs or (key == "cores" and "jobs" in theirs):
            continue
        values = value if isinstance(value, list) else [value]
        arguments += [f"--{key}"] if value == "True" else [f"--{key}", *map(str, values)]
    return arguments


def _find(name: str) -> Path:
    for candidate in (shipped(str(Path(name).expanduser())), str(ROOT / "profiles" / name)):
        if found := get_profile_dir(candidate):
            return found[1].absolute()
    folders = get_appdirs()
    raise StudyError(
        f"There is no profile {name!r}. Give a folder that holds config.yaml or profile.yaml, or "
        f"the name of one in {folders.user_config_dir} or {folders.site_config_dir}. "
        "Ours for a cluster is profiles/slurm."
    )


def _read(file: Path) -> Mapping[str, Any]:
    try:
        with file.open(encoding="utf-8") as stream:
            return ProfileConfigFileParser().parse(stream)
    except (ConfigFileParserException, WorkflowError) as error:
        raise StudyError(f"{file} is not a Snakemake profile. {error}") from None
