import re

from checkout import Checkout, write
from synthetic import wu_file

TRIALS = "results/wu2018/trials.csv"
RAW = "resources/raw/wu2018/fullExperiment.csv"
# It asks for a dataset as the report does, and is far quicker.
REST = """
rule rest:
    input: lambda _: ["absent"] if sources.suffice("schulz2019") else []
    output: touch("rest")
"""


def test_without_data_the_rest_is_planned_and_a_later_run_picks_it_up(root, tmp_path, dead_address):
    checkout = Checkout(root, tmp_path, dead_address, mirrored=False)
    output = checkout.run("-n")
    advice = f"Download {dead_address} and save it as my mirror/wu2018/fullExperiment.csv"
    (missing,) = re.findall(r"missing, so their claims read 'not run': (.*)\.", output)
    assert {"wu2018", "wu2018_short", "wu2018_all"} <= set(missing.split(", "))
    assert advice in output and "could not be reached (Connection refused)" in output
    assert "Waiting" not in output and output.count("Missing: ") == 1
    assert "rule report:" in output
    assert "rule fetch:" not in output
    planned = checkout.planned("--config", "strategies={datasets: [thesis_sim, schulz2019]}")
    assert {"cohort", "strategy_measures", "figures_paths_on_thesis_sim"} <= planned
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

    raw = checkout.folder / RAW
    raw.write_text(wu_file().replace("\n1,0,1,", "\n1,0,0,"))
    assert "cut off or altered" in checkout.run("--force", "--", TRIALS, fails=True)
    assert not raw.exists()
    checkout.run("--", TRIALS)
    assert checkout.results() == expected


def test_a_file_that_was_fetched_outlasts_a_forced_rerun_with_no_network(
    root, tmp_path, dead_address
):
    checkout = Checkout(root, tmp_path, dead_address, mirrored=False)
    write(checkout.folder, {RAW: wu_file()})
    checkout.run("--forceall", "--", RAW)
    assert (checkout.folder / RAW).read_text() == wu_file()


def test_a_refusal_fails_the_run_once_the_rest_is_made_but_being_offline_does_not(
    root, tmp_path, server, dead_address
):
    checkout = Checkout(root, tmp_path, server.address, mirrored=False)
    with (checkout.folder / "Snakefile").open("a") as file:
        file.write(REST)
    server.status, server.refusals = 429, [(429, "1"), (429, "3600")]
    end = checkout.run("--", "rest", fails=True).partition("Warning: These datasets")[2]
    assert (checkout.folder / "rest").exists() and server.requests == 2
    assert "answered 429 Too Many Requests and asked for a wait of 3600 s" in end
    assert "The study is incomplete" in end
    for file in ("kwgdata.csv", "kernelRough.json", "kernelSmooth.json"):
        assert f"Download {server.address} and save it as my mirror/schulz2019/{file}" in end

    config = checkout.folder / "tiny.yaml"
    config.write_text(config.read_text().replace(server.address, dead_address))
    end = checkout.run("--", "rest").partition("Nothing to be done")[2]
    assert "could not be reached" in end and "kernelSmooth.json" in end


def test_a_misspelt_key_stops_the_run_before_any_job(root, tmp_path, dead_address):
    checkout = Checkout(root, tmp_path, dead_address)
    assert "Unknown key 'sede'" in checkout.run("--config", "sede=2", fails=True)
    assert not (checkout.folder / "results").exists()
