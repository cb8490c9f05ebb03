import re

from checkout import Checkout
from synthetic import wu_file

TRIALS = "results/wu2018/trials.csv"


def test_without_data_the_rest_is_planned_and_a_later_run_picks_it_up(root, tmp_path, dead_address):
    checkout = Checkout(root, tmp_path, dead_address, mirrored=False)
    output = checkout.run("-n")
    advice = f"Download {dead_address} and save it as my mirror/wu2018/fullExperiment.csv"
    missing = re.findall(r"missing, so their claims read 'not run': (.*?)\. ", output)
    assert {"wu2018", "wu2018_short", "wu2018_all"} in [set(names.split(", ")) for names in missing]
    assert advice in output
    assert "rule report:" in output
    assert "rule fetch:" not in output
    planned = checkout.planned("--config", "strategies={datasets: [thesis_sim, schulz2019]}")
    assert {"cohort", "strategy_measures", "figures_cohort"} <= planned
    assert not {"fetch", "development"} & planned

    for target in (TRIALS, "wu2018"):
        assert advice in checkout.run("--", target, fails=True).partition("Error:")[2]

    checkout.mirrored.write_text(wu_file())
    assert {"fetch", "fit", "judge", "report"} <= checkout.planned()


def test_the_report_says_what_is_missing_and_how_to_get_it(study):
    page = (study.folder / "results/without_wu/report.html").read_text(encoding="utf-8")
    assert "and save it as my mirror/wu2018/fullExperiment.csv" in page
    claims = study.table("without_wu/claims.csv").query("verdict != 'not testable'")
    assert set(claims.query("dataset == 'wu2018'")["verdict"]) == {"not run"}
    assert "not run" not in set(claims.query("dataset == 'schulz2019'")["verdict"])
    figures = study.table("without_wu/figures.csv")
    assert (figures["path"].isna() == figures["reason"].notna()).all()


def test_a_download_altered_later_is_removed_and_fetched_again(root, tmp_path, server):
    checkout = Checkout(root, tmp_path, server.address, mirrored=False)
    server.body = wu_file().encode()
    checkout.run("--", TRIALS)
    expected = checkout.results()

    raw = checkout.folder / "resources/raw/wu2018/fullExperiment.csv"
    raw.write_text(wu_file().replace("\n1,0,1,", "\n1,0,0,"))
    assert "cut off or altered" in checkout.run("--", TRIALS, fails=True)
    assert not raw.exists()
    checkout.run("--", TRIALS)
    assert checkout.results() == expected


def test_a_misspelt_key_stops_the_run_before_any_job(root, tmp_path, dead_address):
    checkout = Checkout(root, tmp_path, dead_address)
    assert "Unknown key 'sede'" in checkout.run("--config", "sede=2", fails=True)
    assert not (checkout.folder / "results").exists()
