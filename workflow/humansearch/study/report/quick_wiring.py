"""What `make quick` judges and draws: all of chapter 5 that needs only the thesis's own people."""

from humansearch.study.wiring import Study

TARGET = "wu2018"
# Their rounds of 40 choices, and of 20.
DATASETS = ("wu2018", "wu2018_short")


class QuickContents:
    def __init__(self, study: Study) -> None:
        self.claims = [name for name, file in study.claims.items() if file.target == TARGET]
        self.measures = {
            f"measures.{name}/{dataset}": path
            for name in self.claims
            for dataset, path in study.claims[name].measures.items()
            if dataset in DATASETS
        }
        self.entries = [entry for entry in study.figures.entries if entry.target == TARGET]
        folders = {*DATASETS, "illustrations"}
        drawn = [
            entry
            for entry in self.entries
            if entry.draw and {path.split("/")[0] for path in entry.tables.values()} <= folders
        ]
        self.pictures = study.figures.pictures(drawn)
