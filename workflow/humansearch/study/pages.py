"""HTML pages, from the templates in workflow/report."""

import base64
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
import yaml
from pydantic_core import to_jsonable_python

from humansearch.analysis.summary import for_reading
from humansearch.data.tables import write_bytes
from humansearch.study.job import Job

PACKAGES = (
    "humansearch",
    "snakemake",
    "jax",
    "numpyro",
    "arviz-stats",
    "numpy",
    "scipy",
    "pandas",
    "scikit-learn",
    "statsmodels",
    "matplotlib",
    "seaborn",
)


def write_page(job: Job, settings: Any, **context: Any) -> None:
    """The job's `template`, as its `page`. Everything that it prints is escaped."""
    template = Path(job.inputs["template"])
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(template.parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.filters |= {
        "base64": lambda content: base64.b64encode(content).decode(),
        "readable": lambda table: for_reading(table, {}),
        "yaml": lambda value: yaml.safe_dump(
            value, sort_keys=False, allow_unicode=True, default_flow_style=None
        ),
    }
    versions = {"Python": platform.python_version()} | {name: version(name) for name in PACKAGES}
    page = environment.get_template(template.name).render(
        settings=to_jsonable_python(settings), versions=versions, **context
    )
    write_bytes(page.encode(), Path(job.outputs["page"]))
