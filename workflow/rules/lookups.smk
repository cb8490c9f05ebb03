# From a job's wildcards to its inputs and settings. Snakemake's lint keeps functions apart from rules.
from humansearch.runner.code import digest
from humansearch.lab.report.wiring import Lab
from humansearch.study.per_job import each, looked_up, only_if, per_job, wildcard

this = per_job(scope, wildcard)


def world(wildcards):
    return scope(wildcards).world()


def general(wildcards):
    return scope(wildcards).setup("general")


def templates(page, *parts):
    names = {"template": page, "base": "base", "parts": "parts"} | {f"part.{name}": name for name in parts}
    files = {key: f"{name}.html.jinja" for key, name in names.items()} | {"css": "page.css", "script": "page.js"}
    return {key: str(ROOT / "workflow/report" / name) for key, name in files.items()}


def published_grids(wildcards):
    return scope(wildcards).entry.published_grids.items()


def lab(wildcards):
    return Lab(scope(wildcards))


def setup(wildcards):
    return scope(wildcards).setup(wildcards.model)


def measured(wildcards):
    own = scope(wildcards)
    names = ("ranks", "members") if CLUSTERED in own.entry.fit else ()
    clusters = {name: own.table("clusters", CLUSTERED, name) for name in names}
    return own.model_tables(own.entry.fit, own.entry.cross_validate) | tables(own.dataset, "people") | clusters


def diagnosed(wildcards):
    readings = SAMPLE.with_variants(SAMPLE.readings())
    folds = {f"folds.{each.name} {model}": each.table("crossval", model) for each in readings for model in CONTESTANTS}
    refits = {f"refits.{each.name}": each.table("fits", "general") for each in SAMPLE.with_variants(REFITS)}
    return SAMPLE.model_tables(CONTESTANTS) | folds | refits


def strategy_tables(wildcards):
    own = scope(wildcards)
    names = {name: name for name in ("choices", "people", "last_round", "null")}
    names |= {f"twins.{name}": f"twins/{name}" for name in ("people", "fits")}
    names |= {f"types.{name}": f"types/{name}" for name in TYPE_TABLES}
    if own.entry.source == SIMULATED:  # checks of the method need running only once
        names |= {"agents": "agents/fits", "evolved": "twins/evolved"}
    return {key: own.path(f"strategies/{name}.csv") for key, name in names.items()} | own.model_tables(MODELS)


def development_tables(wildcards):
    own, last = scope(wildcards), DEVELOPMENT.models[-1]
    varied = {f"fits.{last}.{each.variant}": each.table("fits", last) for each in own.with_variants(DEVELOPMENT.variants)[1:]}
    return own.model_tables(DEVELOPMENT.models) | varied | tables(own.dataset, "people")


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


def mapped(wildcards):
    agents = {"agents": FILTERS.map.agents}
    return {name: FILTERS.filter(cell, agents) for name, cell in cells(FILTERS.map, int(wildcards.particles)).items()}


def agent(name):
    return BANDITS.agents[name].changed({"label": ""})


def pooled_bandits(wildcards):
    return lab(wildcards).pooled_bandits


# Tables that were read from a user's files are no inputs, since their dates mean nothing. Their
# digests rerun the rule.
def already_read(*names):
    def folder(wildcards):
        return scope(wildcards).entry.already_read

    return job("humansearch.lab.report.steps.read", folder=folder, digests=lambda w: [digest(f"{folder(w)}/{name}.csv") for name in names])


def screened(wildcards):
    return bool((file := scope(wildcards).entry.file) and file.screened)


def true_grids(wildcards):
    """A user's own, with any features of their tiles."""
    own = scope(wildcards)
    return lab(wildcards).games() | own.observed() if lab(wildcards).games() else {}
