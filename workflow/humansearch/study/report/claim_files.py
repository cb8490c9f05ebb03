"""The files of claims, which are data under resources/claims/."""

from pathlib import Path

from humansearch.io.shipped import read_yaml


class ClaimFile:
    """What the rules need of one. collignon2019_chapter5.yaml explains the fields."""

    def __init__(self, path: Path) -> None:
        document = read_yaml(path)
        datasets = set()
        for claim in document["claims"]:
            named = claim.get("dataset", document["dataset"])
            datasets |= {named} if isinstance(named, str) else set(named)
        # The table of measures of each dataset that its claims are judged on.
        self.measures = {
            name: f"results/{name}/{document['measures']}" for name in sorted(datasets)
        }
        self.target: str = document["target"]
        self.under_each_reading: list[str] = document.get("under_each_reading", [])
        self.leads: str = document.get("leads", "")
        self.direct: dict[str, str] = document.get("direct", {})


def claim_files(folder: Path) -> dict[str, ClaimFile]:
    return {path.stem: ClaimFile(path) for path in sorted(folder.glob("*.yaml"))}
