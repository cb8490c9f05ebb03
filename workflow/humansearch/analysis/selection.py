"""Group model selection, as a table."""

from collections.abc import Mapping

import pandas as pd

from humansearch.analysis.comparison import Tables, by_person
from humansearch.inference.selection import select, winners

HELD_OUT, EACH_ROUND = "Held out", "Each round held out"


def selection_table(
    fits: Tables, held_out: Tables, labels: Mapping[str, str], each_round: Tables | None = None
) -> pd.DataFrame:
    """From each model's tables of fits and of held-out folds, a row for each criterion and model.
    AIC, BIC and held-out choices each stand for the evidence, summed over a person's levels and
    folds. Where `each_round` was held out in turn, `held_out` is the last of them."""
    evidence = {name.upper(): -by_person(fits, name) / 2 for name in ("aic", "bic")}
    evidence |= {
        HELD_OUT: -by_person(held_out, "nll"),
        EACH_ROUND: -by_person(each_round or {}, "nll"),
    }
    parts = []
    for criterion, table in evidence.items():
        if table.empty:
            continue
        found = select(log_evidence=table.to_numpy())
        columns = {
            "criterion": criterion,
            "model": table.columns.map(labels),
            "people": len(table),
            "best_for": [f"{wins} of {len(table)}" for wins in winners(-table).sum()],
            "expected_share": found.frequency.round(3),
            "protected_exceedance": found.protected.round(3),
        }
        parts.append(pd.DataFrame(columns))
    return pd.concat(parts)


def for_readers(selection: pd.DataFrame) -> pd.DataFrame:
    """A `selection_table` whose two held-out criteria, if it has both, can be told apart."""
    if (selection["criterion"] == EACH_ROUND).any():
        return selection.replace({"criterion": {HELD_OUT: "Last round held out"}})
    return selection
