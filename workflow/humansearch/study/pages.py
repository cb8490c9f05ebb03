"""HTML pages, from the templates in workflow/report."""

import base64
import platform
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
import yaml
from pydantic_core import to_jsonable_python

from humansearch.analysis.summary import for_reading
from humansearch.io.files import write_bytes
from humansearch.runner import provenance
from humansearch.runner.job import Job
from humansearch.runner.provenance import EDITED

PACKAGES = (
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
    """Fills the job's `template` from `context`, and writes it as its `page`, with the `settings`
    at the foot. Everything that it prints is escaped."""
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
    page = environment.get_template(template.name).render(
        settings=to_jsonable_python(settings), versions=_versions(job), **context
    )
    write_bytes(page.encode(), Path(job.outputs["page"]))


def _versions(job: Job) -> dict[str, str]:
    """What made the page's results, by their records. The rest is what draws the page."""
    records = [*provenance.behind(job.inputs.values()).values(), *filter(None, [job.basis])]
    recorded = defaultdict(set)
    for record in records:
        recorded["commit"].add(record["commit"])
        for library in filter(None, record["libraries"].split(", ")):
            name, _, number = library.partition(" ")
            recorded[name].add(number)
    versions = {"humansearch": version("humansearch"), "commit": provenance.commit()}
    versions |= {"Python": platform.python_version()} | {name: version(name) for name in PACKAGES}
    recorded["commit"] -= {
        each.removesuffix(EDITED) for each in recorded["commit"] if EDITED in each
    }
    return versions | {
        name: " and ".join(sorted(recorded[name])) for name in sorted(recorded) if recorded[name]
    }
