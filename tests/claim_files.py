"""The claims that the project ships, judged on measures that a test has made."""

import yaml

from conftest import ROOT
from humansearch.analysis.ledger import ledger, records_of


def load(name):
    return yaml.safe_load((ROOT / f"resources/{name}.yaml").read_text(encoding="utf-8"))


def verdicts_of(file, **measures):
    """`measures` are by dataset."""
    records = records_of(load(f"claims/{file}"), load("designs"))
    return ledger(records, measures).set_index("id")["verdict"]
