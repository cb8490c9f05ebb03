"""What a cluster's scheduler reserves for a job."""

from typing import Any


def _needs(megabytes: int, minutes: int) -> dict[str, Any]:
    """It grows with the input, and with each retry."""
    return {
        "mem_mb": lambda wildcards, input, attempt: attempt * int(megabytes + 20 * input.size_mb),
        "runtime": lambda wildcards, attempt: attempt * minutes,
        "jax": "cpu",
    }


LIGHT = _needs(2000, 20)
HEAVY = _needs(4000, 240)


def on_device(device: str) -> dict[str, Any]:
    """Returns the resources of a job that computes on the config's `device`. Slurm's plugin turns
    `gpu` into a request for one."""
    return HEAVY | {"gpu": 1, "jax": "cuda"} if device == "gpu" else HEAVY
