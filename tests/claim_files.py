"""The claims that the project ships, judged on measures that a test has made."""

from conftest import ROOT
from humansearch.analysis.ledger import ledger, records_of
from humansearch.io.shipped import read_yaml


def load(name):
    return read_yaml(ROOT / f"resources/{name}.yaml")


def all_records():
    designs, files = load("designs"), ROOT.glob("resources/claims/*.yaml")
    return [record for path in files for record in records_of(read_yaml(path), designs)]


def verdicts_of(file, **measures):
    """`measures` are by dataset."""
    records = records_of(load(f"claims/{file}"), load("designs"))
    return ledger(records, measures).set_index("id")["verdict"]
