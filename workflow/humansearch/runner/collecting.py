"""Python's garbage collector, in a process of our own."""

import atexit
import gc


def collect_seldom() -> None:
    """Importing, tracing and planning make many objects and little garbage."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # or exiting would first walk every object
