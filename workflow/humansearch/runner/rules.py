"""What a rule is made of: its command, its params and the paths of its tables."""

import json
import re
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pydantic_core import to_json, to_jsonable_python

from humansearch.io.shipped import ROOT
from humansearch.runner.fingerprint import PACKAGE_PARENT, libraries_of, of_ours
from humansearch.runner.per_job import value_of
from humansearch.runner.provenance import commit
from humansearch.runner.record import short_digest

STARTED = time.time()
# A setting names a model by a `Code`, whose fingerprint is of code and not of a setting.
OF_A_MODEL = re.compile(r'"fingerprint":"[^"]*"')
RUNNER = "humansearch.runner.job"


def job(
    module: str,
    settings: Mapping[str, Any],
    marks: Callable[[Any], dict[str, Any]],
    also: Sequence[str],
    untracked: Mapping[str, Any],
    environment: str = "",
) -> dict[str, Any]:
    """Returns a rule's params. It reruns when its settings, code, inputs or libraries change.

    `module` holds the step's `main`. A setting may be a PerJob. Those that are
    `untracked` cannot change the result. `marks` gives the Job's other fields, from the wildcards.
    `also` lists modules that the step imports by name. An `environment` stands for the libraries,
    where jobs do not have those of this interpreter.
    """

    def resolved(values: Mapping[str, Any], wildcards: Any) -> dict[str, Any]:
        return {name: value_of(value, wildcards) for name, value in values.items()}

    def tracked(wildcards: Any) -> str:
        return to_json(resolved(settings, wildcards)).decode()

    def files(wildcards: Any, input: Any, output: Any) -> str:
        marked = marks(wildcards)
        # A moved checkout has the same settings.
        portable = (tracked(wildcards) + json.dumps(marked)).replace(f"{ROOT}/", "")
        of_models = "".join(OF_A_MODEL.findall(portable))
        basis = {
            "planned": str(STARTED),
            "commit": commit(),
            "code": short_digest(of_ours(RUNNER, module, *also) + of_models),
            "settings": short_digest(OF_A_MODEL.sub("", portable)),
            "libraries": environment or libraries_of(RUNNER, module, *also),
        }
        named = {"inputs": dict(input.items()), "outputs": dict(output.items()), "basis": basis}
        others = {"untracked": to_jsonable_python(resolved(untracked, wildcards))}
        return json.dumps(named | others | marked)

    return {"module": module, "settings": tracked, "files": files}


def tables(folder: str, *names: str) -> dict[str, str]:
    """Returns the paths of CSV files in one folder under results/, by name."""
    return {name: f"results/{folder}/{name}.csv" for name in names}


def summary(module: str) -> str:
    """Returns the first line of a step's docstring."""
    with (PACKAGE_PARENT / f"{module.replace('.', '/')}.py").open(encoding="utf-8") as file:
        return file.readline().strip('"\n')
