"""The shareable data in the Psych-DS layout, the private tables, and a config that judges them."""

import json
import shlex
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from humansearch.analysis.search import exclusions
from humansearch.errors import StudyError
from humansearch.experiment import tables
from humansearch.experiment.flow import POINTS_A_WIN
from humansearch.experiment.folder import Folder
from humansearch.experiment.plans import SCORED
from humansearch.experiment.settings import Arms, Experiment, Landscapes, Machines, OnGrids, Thesis
from humansearch.experiment.tables import FINISHED, Snapshot
from humansearch.io import SIMULATED, USER_FILE
from humansearch.io.shipped import ROOT, read_yaml
from humansearch.io.tables import as_csv

# The experiments behind each of the sources' three samples.
OF_GRIDS, OF_BLOCKS = ("E1", "E2", "E3", "E4"), ("E1", "control")
FIRST_GRIDS, FEWEST_TILES, FEWEST_JUDGED = 3, 3, 8
THESIS_TASK = {"width": 9, "height": 9, "reward_centre": 50, "reward_scale": 200}
SHARED = (
    "participant experiment cell state excluded points choices minutes followed quiz_attempts "
    "focus_losses median_milliseconds resumptions longest_gap_seconds automated"
)
PRIVATE = "participant experiment recruitment_id study_id session_id code state bonus comment data"


@dataclass
class Export:
    """`files` holds what is to be written under `out`, and `notes` what to tell the user."""

    folder: Folder
    found: Snapshot
    out: Path
    simulated: bool
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    _parts: dict[str, list[pd.DataFrame]] = field(default_factory=lambda: defaultdict(list))

    @classmethod
    def of(cls, folder: Folder, found: Snapshot, out: Path, simulated: bool) -> "Export":
        """Scripted players never share an export with people."""
        scripted = found.people["data"] == SIMULATED
        made = cls(folder, found, out, simulated or bool(scripted.all()))
        if (people := found.people[scripted == made.simulated]).empty:
            raise StudyError(
                f"Nobody{' scripted' * simulated} has joined {folder.path} yet, so there is "
                "nothing to export."
            )
        if made.simulated:
            made.notes.append("These are scripted players. Every table is marked as simulated.")
        elif scripted.any():
            made.notes.append(
                f"Left out: {scripted.sum()} scripted players. --simulated exports them alone."
            )
        groups = people.groupby("experiment", sort=False)
        people = pd.concat([made._add(str(name), own) for name, own in groups]).sort_values(
            "person"
        )
        made._parts["study-people"].append(people[SHARED.split()].round(1))
        made.files["private/participants.csv"] = as_csv(people[PRIVATE.split()])
        made._write(people)
        return made

    def _add(self, name: str, people: pd.DataFrame) -> pd.DataFrame:
        experiment, finishers = (
            self.folder.settings.experiments[name],
            people[people["state"] == FINISHED],
        )
        trials = tables.trials_of(self.found, experiment, people).assign(experiment=name)
        scored, reasons = trials["phase"] == SCORED, pd.Series(dtype=str)
        finished = trials["participant"].isin(finishers["participant"])
        if isinstance(experiment, OnGrids):
            grids = tables.grids_of(self.found, experiment, people)
            best = (
                grids.groupby(["participant", "round"])["reward"].max().groupby("participant").sum()
            )
            share = people["points"] / people["participant"].map(best) / experiment.choices
            bonus = experiment.most_bonus * share.clip(0, 1)
            if isinstance(experiment, Thesis) and len(finishers):
                reasons = _excluded(trials[scored & finished], grids, finishers)
        else:
            bonus = experiment.bonus_per_win * people["points"] / POINTS_A_WIN
        study, excluded = self._study(name, experiment), trials["participant"].isin(reasons.index)
        for part, rows in (
            ("practice", ~scored),
            ("unfinished", scored & ~finished),
            ("excluded", scored & excluded),
        ):
            self._parts[f"study-{study}_part-{part}"].append(trials[rows])
        kept = trials[scored & finished & ~excluded].drop(columns="phase")
        if isinstance(experiment, OnGrids):
            self._parts[f"study-{study}_part-tiles"].append(grids.drop(columns="stand_in"))
        if study != "grids":
            self._parts[f"study-{study}"].append(kept)
        else:
            first = (kept["round"] <= FIRST_GRIDS) & (name in OF_GRIDS)
            self._parts["study-grids"].append(kept[first].assign(condition=name))
            self._parts["study-blocks" if name in OF_BLOCKS else "study-grids_part-later"].append(
                kept if name in OF_BLOCKS else kept[~first]
            )
        people = people.assign(
            excluded=people["participant"].map(reasons),
            bonus=bonus.round(2).where(people["state"] == FINISHED),
        )
        lines = [
            f"{row.recruitment_id},{row.bonus:.2f}\n"
            for row in people[people["bonus"] > 0].itertuples()
        ]
        if lines and not self.simulated:
            self.files[f"private/bonuses-{name}.txt"] = "".join(lines).encode()
        return people

    def _study(self, name: str, experiment: Experiment) -> str:
        if isinstance(experiment, Thesis) and name in (*OF_GRIDS, *OF_BLOCKS):
            return "grids"
        return name if isinstance(experiment, Machines) and name == "bandits" else f"own{name}"

    def _write(self, people: pd.DataFrame) -> None:
        mark = SIMULATED if self.simulated else "people"
        shared = {
            name: pd.concat(own).assign(data=mark)
            for name, parts in self._parts.items()
            if (own := [*filter(len, parts)])
        }
        self.files |= {
            f"shareable/data/{name}_data.csv": as_csv(table) for name, table in shared.items()
        }
        meanings = read_yaml(Path(__file__).parent / "variables.yaml")
        description = {
            "@context": "https://schema.org/",
            "@type": "Dataset",
            "name": self.folder.settings.title + " (simulated)" * self.simulated,
            "description": (
                f"Choices of {'scripted players' if self.simulated else 'people'} in browser "
                "experiments, collected with humansearch."
            ),
            "variableMeasured": [
                {
                    "@type": "PropertyValue",
                    "name": name,
                    "description": meanings["rate" if name.startswith("rate_") else name],
                }
                for name in dict.fromkeys(column for table in shared.values() for column in table)
            ],
        }
        self.files["shareable/dataset_description.json"] = json.dumps(
            description, indent=1, ensure_ascii=False
        ).encode()
        kept = (people["state"] == FINISHED) & people["excluded"].isna()
        self.notes.append(
            f"Of {len(people)} who joined, {kept.sum()} are kept, "
            f"{people['excluded'].notna().sum()} "
            f"excluded and {(people['state'] != FINISHED).sum()} unfinished."
        )
        self._config(shared)
        for name, experiment in self.folder.settings.experiments.items():
            if f"study-own{name}" in shared:
                words = [self._path(f"own{name}"), *self._options(name, experiment), "--out", name]
                self.notes.append(f"To fit {name}: humansearch fit {shlex.join(words)}")

    def _path(self, study: str) -> str:
        return str((self.out / f"shareable/data/study-{study}_data.csv").resolve())

    def _options(self, name: str, experiment: Experiment) -> list[str]:
        tiles = ["--grids", self._path(f"own{name}_part-tiles")]
        match experiment:
            case Landscapes():
                scales = [
                    f"{condition}={scale:g}"
                    for condition, scale in experiment.length_scales.items()
                ]
                return [
                    "--grid",
                    f"{experiment.width}x{experiment.height}",
                    "--length-scale",
                    *scales,
                    *tiles,
                ]
            case Thesis():
                return ["--grid", "9x9", "--reward-scale", "200", *tiles]
            case Arms():
                return [
                    "--bandit",
                    "--arms",
                    *(str(n + 1) for n in range(len(next(iter(experiment.rates.values()))))),
                ]
        return ["--bandit"]

    def _config(self, shared: dict[str, pd.DataFrame]) -> None:
        """Each dataset takes the settings of the simulated one that stands in for it."""
        defaults, tiles = read_yaml(ROOT / "config/config.yaml"), self._path("grids_part-tiles")
        on_grids = {"task": THESIS_TASK, "reward_noise_sd": 0}
        entries: dict[str, tuple[str, dict[str, Any], dict[str, Any]]] = {
            "grids": (
                "strategies",
                on_grids | {"gp": defaults["datasets"]["thesis_sim"]["gp"]},
                {"games": tiles},
            ),
            "blocks": (
                "adaptation",
                on_grids | {"task": THESIS_TASK | {"features": ["brightness"]}},
                {"games": tiles, "tiles": tiles},
            ),
            "bandits": ("bandits", {"task": {"arms": 2}}, {}),
        }
        config: dict[str, Any] = {"datasets": {}, "replications": {}}
        for study, (section, entry, file) in entries.items():
            if f"study-{study}" not in shared:
                continue
            if (count := shared[f"study-{study}"]["participant"].nunique()) < (
                2 if study == "bandits" else FEWEST_JUDGED
            ):
                self.notes.append(
                    f"study-{study} is not judged yet: it has too few people ({count})."
                )
                continue
            name, file = (
                f"new_{study}",
                file | {"path": self._path(study), "simulated": self.simulated, "screened": True},
            )
            config["datasets"][name] = {"source": USER_FILE, "file": file, **entry}
            config["replications"][name], config[section] = (
                study,
                {"datasets": [*defaults[section]["datasets"], name]},
            )
            if study == "grids" and count < 4 * (
                usual := defaults[section]["clusters"]["largest_k"]
            ):
                config[section]["clusters"] = {
                    "largest_k": max(4, min(usual, count // 4)),
                    "folds": min(count, 10),
                }
        if config["datasets"]:
            self.files["config.yaml"] = yaml.safe_dump(
                json.loads(json.dumps(config)), sort_keys=False
            ).encode()
            self.notes.append(
                "To judge the claims: humansearch run replication --configfile "
                f"{shlex.quote(str(self.out / 'config.yaml'))}"
            )


def _excluded(trials: pd.DataFrame, grids: pd.DataFrame, people: pd.DataFrame) -> pd.Series:
    """By all the thesis's rules, decided once, on all of a person's scored grids."""
    earned = trials.groupby("participant", as_index=False)["reward"].agg(mean_reward="mean")
    found = exclusions(trials, earned.assign(accumulates=True), grids, FEWEST_TILES).set_index(
        "participant"
    )["reason"]
    admitted = people.loc[~people["followed"].astype(bool), "participant"]
    return found.combine_first(
        pd.Series("said that they did not follow the instructions", admitted, str)
    )
