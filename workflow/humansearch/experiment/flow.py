"""What a participant sees at a step, and what their action does. Nothing here stores anything."""

from dataclasses import dataclass
from string import Template
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from humansearch.experiment.plans import PRACTICE, SCORED, TRAINING, Step, task_of
from humansearch.experiment.settings import Arms, Experiment, Machines, OnGrids, Texts, Thesis

Screen = dict[str, Any]
VANISH_MILLISECONDS, LEVER_MILLISECONDS, POINTS_A_WIN = 1500, 200, 100
TITLES = {
    PRACTICE: "Practice",
    TRAINING: "Training",
    SCORED: "The game",
    "room_break": "A break",
    "debriefing": "About this study",
}


class Refusal(Exception):
    """Its message is for the participant. `status` is HTTP's."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class Action(Request):
    kind: Literal["next", "choose", "answer", "finish"]
    option: Annotated[int, Field(ge=0, le=10_000)] | None = None
    answers: Annotated[list[Annotated[int, Field(ge=0, le=100)]], Field(max_length=100)] | None = (
        None
    )
    followed: bool | None = None
    comment: Annotated[str, Field(max_length=2000)] = ""


class Progress(BaseModel):
    """`options` and `rewards` are those of the present step. The totals are of scored games."""

    step: int = 0
    options: list[int] = []
    rewards: list[int] = []
    points: int = 0
    choices: int = 0

    def onward(self) -> "Progress":
        return self.model_copy(update={"step": self.step + 1, "options": [], "rewards": []})


@dataclass(frozen=True)
class Flow:
    experiment: Experiment
    texts: Texts

    def screen(self, step: Step, progress: Progress, code: str) -> Screen:
        """It holds no unseen reward, no length of a game of machines, and no condition."""
        match step["kind"]:
            case "instructions":
                return {
                    "kind": "text",
                    "title": "How to play",
                    "paragraphs": self._instructions(step["rounds"]),
                }
            case "text":
                return {
                    "kind": "text",
                    "title": TITLES[step["name"]],
                    "paragraphs": getattr(self.texts, step["name"]),
                }
            case "quiz":
                questions = [each.model_dump(exclude={"right"}) for each in self.texts.quiz]
                return {
                    "kind": "quiz",
                    "questions": questions,
                    "reminders": [self.texts.returns, self.texts.goal],
                }
            case "grid":
                return self._grid(step, progress)
            case "machines":
                return self._machines(step, progress)
            case "done":
                return {
                    "kind": "done",
                    "code": self.experiment.completion_code or code,
                    "url": self.experiment.completion_url,
                }
        return {"kind": "questions"}

    def after(
        self, step: Step, progress: Progress, action: Action
    ) -> tuple[Progress, dict[str, Any]]:
        """And what the participant learns: a `reward`, or which of their answers were `wrong`."""
        playing = step["kind"] in ("grid", "machines") and len(progress.options) < self._length(
            step
        )
        expected = {"quiz": "answer", "questions": "finish", "done": ""}.get(step["kind"], "next")
        if action.kind != ("choose" if playing else expected):
            raise Refusal(409, "That action does not belong to this screen.")
        if playing:
            return self._chosen(step, progress, action.option)
        if action.kind == "answer":
            if len(given := action.answers or []) != len(self.texts.quiz):
                raise Refusal(400, "Give one answer to each question.")
            wrong = [n for n, each in enumerate(self.texts.quiz) if given[n] + 1 != each.right]
            return (progress if wrong else progress.onward()), {"wrong": wrong}
        if action.kind == "finish" and action.followed is None:
            raise Refusal(400, "Say whether you followed the instructions.")
        return progress.onward(), {}

    def _length(self, step: Step) -> int:
        return (
            self.experiment.choices if isinstance(self.experiment, OnGrids) else len(step["wins"])
        )

    def _chosen(
        self, step: Step, progress: Progress, option: int | None
    ) -> tuple[Progress, dict[str, Any]]:
        turn, on_grid = len(progress.options), step["kind"] == "grid"
        pay = step["rewards"] if on_grid else [POINTS_A_WIN * each for each in step["wins"][turn]]
        if option is None or option >= len(pay):
            raise Refusal(400, f"Choose an option from 0 to {len(pay) - 1}.")
        reward, scored = (
            pay[option] + (step["noise"][turn] if "noise" in step else 0),
            step["phase"] == SCORED,
        )
        return Progress(
            step=progress.step,
            options=[*progress.options, option],
            rewards=[*progress.rewards, reward],
            points=progress.points + reward * scored,
            choices=progress.choices + scored,
        ), {"reward": reward}

    def _instructions(self, rounds: int) -> list[str]:
        own, texts = self.experiment, self.texts
        if isinstance(own, OnGrids):
            shown = texts.rewards_stay if own.rewards_stay else texts.rewards_vanish
            paragraphs = [
                *texts.grids,
                shown,
                *[texts.returns] * own.mention_returns,
                texts.pattern,
                texts.goal,
            ]
            values: dict[str, object] = {"grids": rounds, "choices": own.choices}
        else:
            paragraphs, (*keys, last) = (
                texts.machines + [texts.rooms] * isinstance(own, Machines),
                self._keys,
            )
            values = {"keys": f"{', '.join(keys)} or {last}"}
        return [Template(each).safe_substitute(values) for each in paragraphs]

    @property
    def _keys(self) -> list[str]:
        arms = (
            len(next(iter(self.experiment.rates.values())))
            if isinstance(self.experiment, Arms)
            else 2
        )
        return ["F", "J"] if arms == 2 else [str(arm + 1) for arm in range(arms)]

    def _grid(self, step: Step, progress: Progress) -> Screen:
        own, texts = self.experiment, self.texts
        assert isinstance(own, OnGrids)
        task, shown = task_of(own), {tile: step["rewards"][tile] for tile in step.get("shown", ())}
        if own.rewards_stay:
            shown |= dict(zip(progress.options, progress.rewards, strict=True))
        reminders = [texts.goal, texts.returns] if isinstance(own, Thesis) and own.training else []
        if step["phase"] == TRAINING:
            reminders.insert(0, texts.training_shown if step["shown"] else texts.training_hidden)
        names = {
            PRACTICE: "Practice grid",
            TRAINING: "Training grid {round} of {rounds}",
            SCORED: "Grid {round} of {rounds}",
        }
        return {
            "kind": "grid",
            "title": names[step["phase"]].format(**step),
            "width": task.width,
            "height": task.height,
            "greys": [round(255 * each) for each in step["brightness"]],
            "shown": {str(tile): reward for tile, reward in shown.items()},
            "vanish_milliseconds": None if own.rewards_stay else VANISH_MILLISECONDS,
            "turns_left": own.choices - len(progress.options),
            "points": sum(progress.rewards),
            "reminders": reminders,
        }

    def _machines(self, step: Step, progress: Progress) -> Screen:
        pulls = list(zip(progress.options, progress.rewards, strict=True))
        return {
            "kind": "machines",
            "title": "Game {round} of {rounds}".format(**step),
            "colour": step["colour"],
            "machines": [
                {
                    "key": key,
                    "pulls": progress.options.count(arm),
                    "points": sum(r for a, r in pulls if a == arm),
                }
                for arm, key in enumerate(self._keys)
            ],
            "over": len(pulls) == self._length(step),
            "lever_milliseconds": LEVER_MILLISECONDS,
            "points": progress.points,
            "pulls": progress.choices,
        }
