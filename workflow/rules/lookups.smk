# From a job's wildcards to its inputs and settings. Snakemake's lint keeps functions apart from rules.
from humansearch.runner.code import digest
from humansearch.lab.report.wiring import Lab
from humansearch.runner.per_job import each, looked_up, only_if, per_job, wildcard

this = per_job(scope, wildcard)
GENERAL_FITS = "results/{dataset}/fits/general.csv"


def world(wildcards):
    return scope(wildcards).world()


def templates(page, *parts):
    names = {"template": page, "base": "base", "parts": "parts"} | {f"part.{name}": name for name in parts}
    files = {key: f"{name}.html.jinja" for key, name in names.items()} | {"css": "page.css", "script": "page.js"}
    return {key: str(ROOT / "workflow/report" / name) for key, name in files.items()}


def lab(wildcards):
    return Lab(scope(wildcards))


def setup(wildcards):
    return scope(wildcards).setup(wildcards.model)


def pooling(wildcards):
    return Pooling(scope(wildcards))


def pooled_model(name):
    return {"setup": lambda w: pooling(w).setup(name(w)), "pooling": lambda w: pooling(w).pooling(name(w))}


def pooled_models(purpose):
    return {
        "setups": lambda w: pooling(w).setups(purpose(pooling(w).plan)),
        "labels": lambda w: pooling(w).labels(purpose(pooling(w).plan)),
        "stretch": GRID_STRETCH,
    }


def pooled_bandits(wildcards):
    return lab(wildcards).pooled_bandits


# Tables that were read from a user's files are no inputs, since their dates mean nothing. Their
# digests rerun the rule.
def already_read(*names):
    def folder(wildcards):
        return scope(wildcards).entry.already_read

    return job("humansearch.lab.report.steps.read", folder=folder, digests=lambda w: [digest(f"{folder(w)}/{name}.csv") for name in names])


