"""Writing a file safely."""

import os
from pathlib import Path


def write_bytes(content: bytes, path: Path) -> None:
    """Write all or nothing: a job can be killed, or outlive the run that started it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_changed(content: bytes, path: Path) -> None:
    """Left alone, an unchanged file reruns nothing."""
    if not path.is_file() or path.read_bytes() != content:
        write_bytes(content, path)
