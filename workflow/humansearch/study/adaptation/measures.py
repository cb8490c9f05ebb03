"""The effects of each model, in the form that the ledger judges. 1 is present, and 0 absent."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure, under
from humansearch.study.adaptation.effects import (
    ABSENT,
    COMPOSITES,
    PRESENT,
    UNDECIDED,
    all_as_wanted,
    block_scores,
)
from humansearch.tasks.grid.sequences import BRIGHTNESS, BRIGHTNESS_FIRST, LOCATION, LOCATION_FIRST

SCHEMES = ("none", "static", "jitter")
THESIS_MODELS = tuple(f"{prior}_{s}" for prior in ("correct", "incorrect") for s in SCHEMES)
# The models that the thesis finds nearest to its people, in each condition.
ADAPTER, MISLED = "incorrect_jitter", "correct_static"
SIDES = {PRESENT: "above", ABSENT: "below", UNDECIDED: "reaching into"}
IN_WORDS = {
    "good_start": "mean score on the first grid",
    "progress": "gain from grid to grid",
    "adaptation": "median score after an early change of rule",
    "good_on_location": "mean score before a late change of rule",
    "late_adaptation": "median score after a late change",
    "history_cost": "loss against a filter with no past",
    "order_effect": "median score after an early change less after a late one",
    "direct_transfer": "gain over the control, straight after the first block",
    "long_transfer": "gain over the control, after the brightness grids",
}


def measures(
    effects: pd.DataFrame,
    rounds: pd.DataFrame,
    labels: Mapping[str, str],
    readings: Sequence[tuple[str, str]] = (),
) -> dict[str, Measure]:
    """`readings` pairs a model with the one of the thesis's that it is another reading of."""
    found = _measures(effects, rounds, labels)
    for reading, model in readings:
        swapped_effects, swapped_rounds = (
            t[t["model"] != model].replace({"model": {reading: model}}) for t in (effects, rounds)
        )
        other = _measures(swapped_effects, swapped_rounds, labels)
        moved = {n: each for n, each in other.items() if "." not in n or n.endswith(f".{model}")}
        found |= under(labels[reading].removeprefix("Other reading: ").capitalize(), moved)
    return found


def _measures(
    effects: pd.DataFrame, rounds: pd.DataFrame, labels: Mapping[str, str]
) -> dict[str, Measure]:
    found = {}
    for model, of_model in effects.groupby("model"):
        by_name = of_model.set_index("effect")
        for name, row in by_name.iterrows():
            if name in COMPOSITES:
                text = "; ".join(
                    f"{_described(part, by_name.loc[part])} (it must be {SIDES[state]})"
                    for part, state in COMPOSITES[str(name)].items()
                )
            else:
                text = _described(str(name), row)
            found[f"{name}.{model}"] = _flag(row["state"], text, row["agents"])
    if set(THESIS_MODELS) <= set(labels):
        found["only_adapter"] = _only(effects, "progress_and_adaptation", ADAPTER, labels)
        found["only_misled"] = _only(effects, "garden_path", MISLED, labels)
        found["best_matches_apart"] = _apart(rounds)
    return found


def memory_gains(rounds: pd.DataFrame, pairs: Sequence[tuple[str, str]]) -> pd.DataFrame:
    """What memory adds to Brightness First's L block, over the same agents without it."""
    late = rounds[(rounds["condition"] == BRIGHTNESS_FIRST) & (rounds["block"] == LOCATION)]
    scores = late.pivot_table("score", "participant", "model")
    rows = []
    for remembering, plain in pairs:
        both = scores[[remembering, plain]].dropna()
        gain = both[remembering] - both[plain]
        rows.append((remembering, *both.mean(), gain.mean(), gain.sem()))
    return pd.DataFrame(rows, columns=["model", "with_memory", "without", "gain", "error"])


def _flag(state: str, text: str, agents: int) -> Measure:
    reason = f"a 95% interval that would decide it reaches into our band ({text})"
    return Measure(float(state == PRESENT), text, agents).doubted(reason, state == UNDECIDED)


def _described(name: str, row: pd.Series) -> str:
    amount = f"{row['value']:.3f} [{row['low']:.3f}, {row['high']:.3f}]"
    band = f"{row['threshold'] - row['band']:.3f} to {row['threshold'] + row['band']:.3f}"
    return f"{IN_WORDS[name]} {amount}, {SIDES[row['state']]} our band of {band}"


def _only(effects: pd.DataFrame, effect: str, model: str, labels: Mapping[str, str]) -> Measure:
    """Whether this model, and no other of the six, shows the effect."""
    rows = effects[(effects["effect"] == effect) & effects["model"].isin(THESIS_MODELS)]
    states = dict(zip(rows["model"], rows["state"], strict=True))
    wanted = {name: PRESENT if name == model else ABSENT for name in THESIS_MODELS}
    named = {s: [labels[m] for m in states if states[m] == s] for s in (PRESENT, UNDECIDED)}
    text = f"shown by: {'; '.join(named[PRESENT]) or 'none of the six'}"
    if named[UNDECIDED]:
        text += f". Undecided: {'; '.join(named[UNDECIDED])}"
    return _flag(all_as_wanted(states, wanted), text, rows["agents"].min())


def _apart(rounds: pd.DataFrame) -> Measure:
    """Figure 6.9's two curves."""
    adapted = block_scores(rounds[rounds["model"] == ADAPTER], BRIGHTNESS_FIRST, BRIGHTNESS)
    misled = block_scores(rounds[rounds["model"] == MISLED], LOCATION_FIRST, BRIGHTNESS)
    test = statistics.student_t(adapted, misled)
    text = f"medians {adapted.median():.2f} and {misled.median():.2f}; means' {test.text}"
    return replace(test, text=text)
