"""Tables of only the people whom the thesis's rules leave in."""

import pandas as pd


def of_people(table: pd.DataFrame, people: pd.DataFrame) -> pd.DataFrame:
    """The table's rows for these people, under the conditions that `describe` gave them."""
    return people[["participant", "condition"]].merge(table.drop(columns="condition"))
