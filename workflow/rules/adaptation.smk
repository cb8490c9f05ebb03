from humansearch.pipeline.adaptation import FILTERS, FOLDER, Adaptation

adapting = Adaptation(config)
EFFECT_TABLES = ("effects", "collapses", "memory", "map", "measures")


rule adaptation:
    """Chapter 6 of the thesis: particle filters, and the blocks of each of adaptation.datasets."""
    input:
        study.files_of("adaptation"),


rule filter_agents:
    """Each particle-filter model plays every condition."""
    output:
        **{name: f"{FOLDER}/{name}.csv" for name in ("rounds", "curves", "clouds")},
    log:
        "results/logs/filter_agents.log",
    priority: 1
    params:
        **job("adaptation.agents", lambda w: adapting.agent_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule filter_map:
    """Every prior, threshold and jitter of the map, at one particle count."""
    output:
        rounds="results/simulated/adaptation/map/{particles}.csv",
    log:
        "results/logs/filter_map_{particles}.log",
    wildcard_constraints:
        particles=r"[1-9]\d{0,3}",
    params:
        **job("adaptation.agents", lambda w: adapting.map_settings(int(w.particles))),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule filter_effects:
    """Progress, adaptation, garden paths and transfer, for each model and each cell of the map."""
    input:
        **adapting.map_tables(),
        rounds=f"{FOLDER}/rounds.csv",
    output:
        **{name: f"{FOLDER}/{name}.csv" for name in EFFECT_TABLES},
    log:
        "results/logs/filter_effects.log",
    params:
        **job("adaptation.effects", lambda w: adapting.effect_settings()),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule filter_cohort:
    """Particle filters in the places of chapter 6's participants, and their grids."""
    output:
        trials="results/{dataset}/trials.csv",
        grids="results/{dataset}/grids.csv",
        exclusions="results/{dataset}/exclusions.csv",
    log:
        "results/logs/{dataset}/filter_cohort.log",
    wildcard_constraints:
        dataset=study.datasets_pattern(SIMULATED, agents=FILTERS),
    params:
        **job("adaptation.cohort", lambda w: adapting.cohort_settings(w.dataset)),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule block_types:
    """Each person's strategy type, from the general model's fit to their first block."""
    input:
        trials="results/{dataset}/trials.csv",
        grids="results/{dataset}/grids.csv",
        people="results/{dataset}/strategies/people.csv",
    output:
        types="results/{dataset}/blocks/types.csv",
    log:
        "results/logs/{dataset}/block_types.log",
    params:
        **job("adaptation.types", lambda w: adapting.type_settings(w.dataset)),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule blocks:
    """Contrasts between conditions, transfer, local bias and adaptation by type, in each block."""
    input:
        choices="results/{dataset}/strategies/choices.csv",
        people="results/{dataset}/strategies/people.csv",
        grids="results/{dataset}/grids.csv",
        types="results/{dataset}/blocks/types.csv",
    output:
        choices="results/{dataset}/blocks/choices.csv",
        findings="results/{dataset}/blocks/findings.csv",
        summary="results/{dataset}/blocks/summary.csv",
    log:
        "results/logs/{dataset}/blocks.log",
    params:
        **job("adaptation.blocks", lambda w: adapting.block_settings(w.dataset)),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN
