"""All randomness comes from the configured seed, folded with a stage and a participant."""

import hashlib
import json

import numpy as np


def generator(seed: int, stage: str, participant: str = "") -> np.random.Generator:
    """A random stream that depends only on the seed, the stage's name and the participant."""
    digest = hashlib.sha256(json.dumps([stage, participant]).encode()).digest()
    return np.random.default_rng([seed, int.from_bytes(digest)])
