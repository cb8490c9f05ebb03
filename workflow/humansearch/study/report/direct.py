"""The sources' claims, as a direct replication judges them."""

from humansearch.analysis.ledger import DIRECT, OTHER_PEOPLE, REHEARSAL, Record


def direct_records(document: Record, dataset: str, simulated: bool) -> list[Record]:
    """Its claims about people, for a dataset that repeats the source's own experiments."""
    records: list[Record] = []
    for claim in document["claims"]:
        if "direct" in claim or (
            claim["rule"] != "not_testable" and document["evidence"] == OTHER_PEOPLE
        ):
            record = {"measure": f"direct.{claim['id']}"} | claim | claim.get("direct", {})
            if among := record.get("among"):
                record["measure"] = f"{among}.{record['measure']}"
                record["beside"] = {
                    f"{among}.{name}": label for name, label in record.get("beside", {}).items()
                }
            records.append(
                record
                | {
                    "id": f"{claim['id']}.{dataset}",
                    "source": document["source"],
                    "dataset": dataset,
                    "evidence": REHEARSAL if simulated else DIRECT,
                    "judged_on": f"Scripted players, who are simulated ({dataset})"
                    if simulated
                    else f"New participants ({dataset})",
                    # The caveats are about other studies' designs.
                    "caveat": "",
                    "unfair": "",
                    "table": f"{dataset}/{document['direct']['measures']}",
                }
            )
    return records
