"""The counts, tables of results and pictures in README.md and docs/."""

import os
from pathlib import Path

from humansearch.analysis.verdicts import NOT_RUN
from humansearch.errors import StudyError
from humansearch.io.files import write_bytes
from humansearch.runner.job import Job
from humansearch.study.report.manual import Results


def main(job: Job, root: Path, small: bool, labels: dict[str, str]) -> None:
    if not (root / "docs").is_dir():
        raise StudyError("There are no docs to refresh here. Run this in a checkout.")
    if small or (job.table("claims")["verdict"] == NOT_RUN).any():
        raise StudyError("The docs report the whole study. Run `make docs`, with all the data.")
    folder, images = Path(job.inputs["claims"]).parent, root / "docs/images"
    results = Results(folder, job.document("designs")["datasets"], labels)
    pages = {
        page: results.filled(page.read_text(encoding="utf-8"), os.path.relpath(images, page.parent))
        for page in (root / "README.md", *root.glob("docs/*.md"))
    }
    for page, text in pages.items():
        write_bytes(text.encode(), page)
    for name, figure in results.pictures.items():
        write_bytes(figure.read_bytes(), images / name)
