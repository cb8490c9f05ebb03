"""Whether our optima can be set beside the published ones."""

from pathlib import Path

from humansearch.runner.messages import warn
from humansearch.settings.data import Dataset


def comparable(published: Path, dataset: Dataset) -> bool:
    """The `published` folds can be matched only with the mirror, and with every finisher."""
    if published.is_file() and not (dataset.select or dataset.people_per_condition):
        return True
    warn(f"skipping the published optima. They need {published} and all 80 finishers.")
    return False
