"""The sources' claims, as a direct replication judges them."""

from humansearch.analysis.ledger import DIRECT, OTHER_PEOPLE, REHEARSAL, Record


def direct_records(document: Record, dataset: str, simulated: bool) -> list[Record]:
    """Its claims about people, for a dataset that repeats the source's own experiments."""
    who = "Scripted players, who are simulated" if simulated else "New participants"
    shared = {
        "source": document["source"],
        "dataset": dataset,
        "evidence": REHEARSAL if simulated else DIRECT,
        "judged_on": f"{who} ({dataset})",
        # The caveats are about other studies' designs.
        "caveat": "",
        "unfair": "",
        "table": f"{dataset}/{document['direct']['measures']}",
    }
    records: list[Record] = []
    for claim in document["claims"]:
        on_others = claim["rule"] != "not_testable" and document["evidence"] == OTHER_PEOPLE
        if on_others or "direct" in claim:
            record = {"measure": f"direct.{claim['id']}"} | claim | claim.get("direct", {})
            if among := record.get("among"):
                record["measure"] = f"{among}.{record['measure']}"
                beside = record.get("beside", {})
                record["beside"] = {f"{among}.{name}": beside[name] for name in beside}
            records.append(record | shared | {"id": f"{claim['id']}.{dataset}"})
    return records
