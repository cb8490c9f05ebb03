"""One zip file for a journal or Zenodo: results, config, pinned versions and checksums."""

import hashlib
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import yaml

from humansearch.errors import StudyError
from humansearch.io.files import write_bytes
from humansearch.runner import provenance
from humansearch.runner.job import Job
from humansearch.study.archive.contents import files_behind, with_trials

ABOUT = """The results of humansearch, made at the commit {commit}.

Open results/report.html. results/provenance.csv says what made each file.
config.yaml holds every setting, and envs/ the pinned versions of the libraries.
To check the files, run: sha256sum --check SHA256SUMS
To make them again, check out that commit and run: snakemake --configfile config.yaml

The files below are left out, so the report's links to them lead nowhere. They hold trials or grids
whose authors gave no licence to pass them on, or your own participants' trials, or they are the
values of a figure drawn straight from those. Each person's fitted parameters and summaries are
included, and so are the figures, a few of which draw some people's choices.
{left_out}
"""


def main(job: Job, path: Path, config: dict[str, Any], restricted: list[str]) -> None:
    """The trials of the `restricted` datasets stay out of it."""
    records = files_behind(job.inputs["report"])
    if deleted := [name for name in records if not Path(name).exists()]:
        raise StudyError(
            f"{len(deleted)} of the report's results have been deleted. To make them again, run: "
            f"snakemake {' '.join(deleted)}"
        )
    left_out = with_trials(records, restricted)
    kept = [Path(name) for name in records if name not in left_out]
    # The report shows the timings, which no rule makes.
    kept += Path("results").glob("timings.*")
    files = {str(each): each.read_bytes() for each in kept}
    files |= {f"envs/{each.name}": each.read_bytes() for each in job.paths("envs").values()}
    files[str(provenance.TABLE)] = provenance.as_csv(records.values(), provenance.COLUMNS)
    files["config.yaml"] = yaml.safe_dump(config, sort_keys=False, allow_unicode=True).encode()
    commits = " and ".join(sorted({record["commit"] for record in records.values()}))
    files["README.txt"] = ABOUT.format(commit=commits, left_out="\n".join(left_out)).encode()
    write_bytes(_zipped(files), path)
    print(
        f"Wrote {path}. Its README.txt lists the {len(left_out)} files of trials that it leaves "
        "out."
    )


def _zipped(files: Mapping[str, bytes]) -> bytes:
    sums = "".join(f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in files)
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in {**files, "SHA256SUMS": sums.encode()}.items():
            archive.writestr(name, content)
    return packed.getvalue()
