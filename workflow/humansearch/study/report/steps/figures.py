"""The `figures_*` rules: the figures of one batch, each as PNG and PDF."""

import importlib
import inspect
from pathlib import Path

import matplotlib.style

from humansearch.data.tables import write_bytes
from humansearch.figures.images import METADATA, saved
from humansearch.figures.style import stamp
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    matplotlib.style.use(["default", job.inputs["style"]])
    tables = job.tables("tables")
    for entry in job.settings["figures"]:
        draw = getattr(importlib.import_module(entry["module"]), entry["draw"].split(".")[-1])
        arguments = {name: tables[path] for name, path in entry["tables"].items()}
        if "model_labels" in inspect.signature(draw).parameters:
            arguments["model_labels"] = job.settings["model_labels"]
        figure = draw(**arguments, **entry["options"])
        stamp(figure, entry["stamp"])
        for extension in METADATA:
            write_bytes(saved(figure, extension), Path(job.outputs[f"{extension}.{entry['name']}"]))


if __name__ == "__main__":
    run(main)
