"""One module's figures, and the values that each shows."""

import importlib
import inspect
from pathlib import Path
from typing import Any

from humansearch.figures.images import saved, styled
from humansearch.figures.settings import Appearance
from humansearch.figures.values import values_drawn
from humansearch.io.files import write_bytes
from humansearch.io.tables import write_table
from humansearch.runner.job import Job
from humansearch.study.report.codes import options_in_words, table_in_words
from humansearch.study.report.drawing import Drawing


def main(
    job: Job,
    drawn_by: str,
    figures: list[Drawing],
    model_labels: dict[str, str],
    appearance: Appearance,
) -> None:
    module = importlib.import_module(drawn_by)
    tables = {path: table_in_words(table) for path, table in job.tables("tables").items()}
    for entry in figures:
        draw = getattr(module, entry.function)
        arguments: dict[str, Any] = {name: tables[path] for name, path in entry.tables.items()}
        if "model_labels" in inspect.signature(draw).parameters:
            arguments["model_labels"] = model_labels
        with styled(job.inputs["style"], appearance):
            figure = draw(**arguments, **options_in_words(entry.options))
            values = values_drawn(figure).assign(data=entry.data)
            files = saved(figure, appearance, entry.stamp, job.outputs[f"png.{entry.name}"])
        write_table(values, Path(job.outputs[f"csv.{entry.name}"]))
        # One that an earlier config asked for would now pass for this drawing.
        for extension in {"pdf", "svg"} - set(files):
            Path(job.outputs[f"png.{entry.name}"]).with_suffix(f".{extension}").unlink(
                missing_ok=True
            )
        for extension, content in files.items():
            write_bytes(content, Path(job.outputs[f"{extension}.{entry.name}"]))
