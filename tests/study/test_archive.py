from pathlib import Path

from humansearch.study.archive.contents import with_trials

# Each file's headings, and what it was made from.
FILES = {
    "mine/trials.csv": ("participant,trial,x", []),
    "mine/games.csv": ("participant,round,x,y,reward", []),
    "mine/choices.csv": ("participant,trial,step", ["mine/trials.csv"]),
    "mine/twins.csv": ("participant,arm", ["mine/fits.csv"]),
    "mine/fits.csv": ("participant,nll", ["mine/trials.csv"]),
    "open/trials.csv": ("participant,trial,x", []),
    "figures/paths.csv": ("panel,x,y", ["mine/choices.csv"]),
    "figures/weights.csv": ("panel,x,y", ["mine/fits.csv", "open/trials.csv"]),
}


def test_what_repeats_restricted_trials_is_left_out_and_summaries_stay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = {}
    for name, (headings, sources) in FILES.items():
        path = Path("results", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(headings + "\n")
        records[str(path)] = {"made_from": " ".join(f"results/{each}" for each in sources)}
    kept = set(records) - set(with_trials(records, ["mine"]))
    assert kept == {
        "results/mine/fits.csv",
        "results/open/trials.csv",
        "results/figures/weights.csv",
    }
