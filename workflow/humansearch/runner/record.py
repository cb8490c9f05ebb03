"""The record that a job leaves of itself: what made its outputs, and what that cost."""

import hashlib
import json
import resource
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from humansearch.io.files import write_bytes

RESULTS = "results/"
# Jobs run side by side, so each writes a file here. The end of a run merges them into the tables.
PENDING = Path("results/logs/records")
# A step checks these against the digest that its settings pin, whatever their line ends.
PUBLIC_FILES = "resources/raw/"
COMPILING = "/jax/core/compile/backend_compile_duration"


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def sha256_of(path: str) -> str:
    """Of a file's bytes, or of a folder's files with their names."""
    if (folder := Path(path)).is_dir():
        files = sorted(folder.rglob("[!.]*"))
        named = [(str(file.relative_to(folder)), sha256_of(str(file))) for file in files]
        return hashlib.sha256(json.dumps(named).encode()).hexdigest()
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def inputs_digest(inputs: Mapping[str, str], sha256: Callable[[str], str] = sha256_of) -> str:
    """Of the inputs' names and contents, in their order. Where they lie plays no part."""
    named = [
        (name, sha256(path)) for name, path in inputs.items() if not path.startswith(PUBLIC_FILES)
    ]
    return short_digest(json.dumps(named))


@contextmanager
def recorded(
    rule: str, inputs: Mapping[str, str], outputs: Mapping[str, str], basis: Mapping[str, str]
) -> Iterator[None]:
    """Records the work inside, once it has succeeded. `basis` holds the job's commit, code,
    settings and libraries, and the time at which they were `planned`."""
    durations: Counter[str] = Counter()
    if jax := sys.modules.get("jax"):
        jax.monitoring.register_event_duration_secs_listener(
            lambda event, seconds, **_: durations.update({event: seconds})
        )
    made_from = sorted({path for path in inputs.values() if path.startswith(RESULTS)})
    shared = {
        "rule": rule,
        **basis,
        "inputs": inputs_digest(inputs),
        "made_from": " ".join(made_from),
    }
    yield
    if not (paths := list(outputs.values())):
        return
    # macOS counts in bytes, and Linux in KiB.
    unit = 2**20 if sys.platform == "darwin" else 2**10
    cost = {
        "rule": rule,
        "output": paths[0],
        "cpu_seconds": round(time.process_time(), 2),
        "compile_seconds": round(durations[COMPILING], 2),
        "peak_mib": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit),
    }
    if _edited_since(float(basis["planned"])):
        shared["code"] = "edited during the run"  # so it is remade
    rows = [{"output": path, "sha256": sha256_of(path), **shared} for path in paths]
    name = short_digest(paths[0])
    write_bytes(json.dumps({"outputs": rows, "cost": cost}).encode(), PENDING / f"{name}.json")


def _edited_since(planned: float) -> bool:
    """Whether this job may have imported other code than was fingerprinted."""
    ours = (module for name, module in list(sys.modules.items()) if name.startswith("humansearch"))
    files = (Path(file) for module in ours if (file := getattr(module, "__file__", None)))
    # A time in the future comes from another clock, and not from an edit.
    return any(not file.exists() or planned < file.stat().st_mtime <= time.time() for file in files)
