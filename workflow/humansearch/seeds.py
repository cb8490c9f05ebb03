"""All randomness comes from the configured seed, folded with a stage and a participant."""

import hashlib
import json

import numpy as np


def generator(seed: int, stage: str, participant: str = "") -> np.random.Generator:
    digest = hashlib.sha256(json.dumps([stage, participant]).encode()).digest()
    return np.random.default_rng([seed, int.from_bytes(digest)])
