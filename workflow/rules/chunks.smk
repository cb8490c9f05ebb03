# Where a dataset sets `chunks`, the tables of separate people are made a chunk at a time.


rule chunk:
    """The trials of one chunk of a dataset's people."""
    input:
        trials="results/{dataset}/trials.csv",
    output:
        trials="results/{dataset}/chunks/{chunk}/trials.csv",
    log:
        "results/logs/{dataset}/chunks/{chunk}/chunk.log",
    wildcard_constraints:
        chunk=r"\d+",
    params:
        **job(
            "datasets.chunk",
            lambda w: {"chunk": int(w.chunk), "chunks": study.dataset(w.dataset)["chunks"]},
        ),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule gather:
    """One table of a dataset, joined from its chunks."""
    input:
        unpack(lambda w: study.scope(w.dataset).chunks(f"{w.table}.csv")),
    output:
        whole="results/{dataset}/{table}.csv",
    log:
        "results/logs/{dataset}/gather/{table}.log",
    wildcard_constraints:
        dataset=study.chunked_pattern(),
        table=r"(?:fits|crossval|last_round)/[^/]+|intervals|regressors|bandits/(?:values|people)",
    params:
        **job("datasets.gather", lambda w: {}),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


ruleorder: gather > fit
ruleorder: gather > crossval
ruleorder: gather > lab_people
ruleorder: gather > lab_last_round
ruleorder: gather > bandit_values
ruleorder: gather > bandit_fits
ruleorder: gather > lab_bandit_people
