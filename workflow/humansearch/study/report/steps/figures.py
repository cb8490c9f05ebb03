"""The figures of one batch, each as PNG and PDF."""

import importlib
import inspect
from pathlib import Path
from typing import Any

import matplotlib.style

from humansearch.figures.images import saved
from humansearch.figures.style import stamp
from humansearch.io.files import write_bytes
from humansearch.runner.job import Job
from humansearch.settings.setups import Drawing
from humansearch.study.report.codes import options_in_words, table_in_words


def main(job: Job, figures: list[Drawing], model_labels: dict[str, str]) -> None:
    matplotlib.style.use(["default", job.inputs["style"]])
    tables = {path: table_in_words(table) for path, table in job.tables("tables").items()}
    for entry in figures:
        draw = getattr(importlib.import_module(entry.module), entry.function)
        arguments: dict[str, Any] = {name: tables[path] for name, path in entry.tables.items()}
        if "model_labels" in inspect.signature(draw).parameters:
            arguments["model_labels"] = model_labels
        figure = draw(**arguments, **options_in_words(entry.options))
        stamp(figure, entry.stamp)
        for extension, content in saved(figure).items():
            write_bytes(content, Path(job.outputs[f"{extension}.{entry.name}"]))
