from humansearch.pipeline.benchmarks import Benchmarks

TIMED = config["benchmarks"]
UCB_MODELS = ["gp_ucb", "gp_ucb_local"]
CASES = Benchmarks(study)
# So that no other job disturbs a timing. On a cluster there is no total, and Slurm reserves one.
EVERY_CORE = workflow.resource_settings.cores or 1


rule benchmarks:
    """Speed against plain baselines, and our optima against the published ones."""
    input:
        **{f"cases.{case}": f"results/benchmarks/{case}.csv" for case in CASES.tables},
        calibration="results/benchmarks/calibration.csv",
        published_optima=lambda w: study.if_comparable("results/benchmarks/published_optima.csv"),
    output:
        table="results/benchmarks.csv",
    log:
        "results/logs/benchmarks.log",
    params:
        **job("benchmarks.table", lambda w: {}),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule time_case:
    """One fast path and its baseline, each on one thread, in the same process."""
    input:
        unpack(lambda w: CASES.inputs(w.case)),
    output:
        timing="results/benchmarks/{case}.csv",
    log:
        "results/logs/time_{case}.log",
    wildcard_constraints:
        case="|".join(CASES.names),
    threads: EVERY_CORE
    params:
        **job("benchmarks.time_case", lambda w: CASES.settings(w.case)),
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule time_pooling:
    """Our sampler and the textbook one, each on one thread, in the same process."""
    input:
        trials=study.scope(TIMED["dataset"]).trials,
    output:
        timing="results/benchmarks/hierarchical.csv",
    log:
        "results/logs/time_hierarchical.log",
    threads: EVERY_CORE
    params:
        **job("benchmarks.time_pooling", lambda w: CASES.pooling_settings()),
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule time_filter:
    """Our particle filter against two plain ones, and against itself at larger sizes."""
    output:
        timing="results/benchmarks/particle_filter.csv",
    log:
        "results/logs/time_particle_filter.log",
    threads: EVERY_CORE
    params:
        **job("benchmarks.time_filter", lambda w: CASES.filter_settings()),
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule time_planner:
    """Our planner on every decision of a dataset, and a NumPy one on a sample of them."""
    input:
        trials=f"results/{TIMED['bandit_dataset']}/trials.csv",
    output:
        timing="results/benchmarks/structure_planner.csv",
    log:
        "results/logs/time_structure_planner.log",
    threads: EVERY_CORE
    params:
        **job("benchmarks.time_planner", lambda w: CASES.planner_settings()),
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule calibration:
    """Simulation-based calibration of NUTS and of the approximation, on a small model."""
    input:
        trials=study.scope(TIMED["cohort"]).trials,
        grids=study.scope(TIMED["cohort"]).path("grids.csv"),
    output:
        summary="results/benchmarks/calibration.csv",
        ranks="results/benchmarks/calibration_ranks.csv",
    log:
        "results/logs/calibration.log",
    params:
        **job("benchmarks.calibration", lambda w: CASES.calibration_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule published_optima:
    """The training loss of our fits against that of Wu et al.'s parameters, fold by fold."""
    input:
        published=str(study.sources.mirror / TIMED["published_fits"]),
        trials=study.scope(TIMED["crossval_dataset"]).trials,
        **study.scope(TIMED["crossval_dataset"]).model_tables([], UCB_MODELS),
    output:
        summary="results/benchmarks/published_optima.csv",
        folds="results/benchmarks/published_folds.csv",
    log:
        "results/logs/published_optima.log",
    params:
        **job(
            "benchmarks.published_optima",
            lambda w: study.scope(TIMED["crossval_dataset"]).settings_of(UCB_MODELS),
        ),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN
