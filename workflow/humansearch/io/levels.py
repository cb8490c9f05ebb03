"""A factor that varies within a person.

Each person's each level is a unit, which the verbs fit as they would a person, under an id that
joins the two. Tables are stored, and people are counted, with the two apart.
"""

import pandas as pd

# It reads as "7 in spatial" in a message, and no id holds the invisible separator.
JOINT = "\u2063 in "


def as_units(table: pd.DataFrame, within: str) -> pd.DataFrame:
    if within not in table or "participant" not in table:
        return table
    return table.assign(participant=table["participant"] + JOINT + table[within].astype(str))


def as_people(table: pd.DataFrame, within: str) -> pd.DataFrame:
    """A table without units comes back as it is."""
    if not within or "participant" not in table or table.empty:
        return table
    if not table["participant"].str.contains(JOINT, regex=False).all():
        return table
    person, _, level = (own for _, own in table["participant"].str.rpartition(JOINT).items())
    table = table.assign(participant=person).drop(columns=within, errors="ignore")
    table.insert(table.columns.get_loc("participant") + 1, within, level)
    return table


def person_and_level(unit: str) -> tuple[str, str]:
    person, _, level = unit.partition(JOINT)
    return person, level
