"""The command that runs the study's Snakefile, from a checkout or from an installed package."""

import sys

from humansearch.io.shipped import ROOT


def snakemake_command(*arguments: str) -> list[str]:
    """Takes Snakemake's own arguments, and returns the whole command, for any working folder."""
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(ROOT / "Snakefile")]
    # The default one needs a solver that Apple silicon lacks, and a user's profile may not say so.
    return [*command, "--scheduler", "greedy", *arguments]
