from humansearch.pipeline import bandits as bandit_settings

banditry = bandit_settings.Bandits(config)
OWN, SHARED = "results/{dataset}/bandits", bandit_settings.FOLDER


rule bandits:
    """Acuña & Schrater's study, on simulations and on each of bandits.datasets."""
    input:
        study.files_of("bandits"),


rule bandit_trials:
    """A bandit dataset's validated trial table."""
    input:
        raw=lambda w: study.sources.raw_path(study.dataset(w.dataset)["source"]),
    output:
        trials="results/{dataset}/trials.csv",
        exclusions="results/{dataset}/exclusions.csv",
    log:
        "results/logs/{dataset}/bandit_trials.log",
    wildcard_constraints:
        dataset=study.datasets_pattern(PUBLIC, agents=BANDIT),
    params:
        **job("bandits.trials", lambda w: study.trial_settings(w.dataset)),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule bandit_cohort:
    """Agents in the places of the paper's participants."""
    output:
        trials="results/{dataset}/trials.csv",
        exclusions="results/{dataset}/exclusions.csv",
    log:
        "results/logs/{dataset}/bandit_cohort.log",
    wildcard_constraints:
        dataset=study.datasets_pattern(SIMULATED, agents=BANDIT),
    params:
        **job("bandits.cohort", lambda w: banditry.cohort_settings(w.dataset)),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule bandit_values:
    """The belief in coupling, and each Bayesian model's values, before every choice."""
    input:
        trials="results/{scope}/trials.csv",
    output:
        values="results/{scope}/bandits/values.csv",
        people="results/{scope}/bandits/people.csv",
    log:
        "results/logs/{scope}/bandit_values.log",
    params:
        **job("bandits.values", lambda w: banditry.planning()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule bandit_predictions:
    """The arm that each model predicts, with Q-learning fitted to its prediction rate."""
    input:
        values="results/{dataset}/bandits/values.csv",
    output:
        predictions="results/{dataset}/bandits/predictions.csv",
        fits="results/{dataset}/bandits/q_learning_by_rate.csv",
    log:
        "results/logs/{dataset}/bandit_predictions.log",
    params:
        **job("bandits.predictions", lambda w: {}),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule bandit_measures:
    """Prediction rates on each kind of trial, and choices by evidence, confidence and belief."""
    input:
        predictions="results/{dataset}/bandits/predictions.csv",
    output:
        **{name: f"{OWN}/{name}.csv" for name in ("measures", "rates", "maps", "by_belief")},
    log:
        "results/logs/{dataset}/bandit_measures.log",
    params:
        **job("bandits.measures", lambda w: {}),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule bandit_fits:
    """Each model by likelihood, whole and with tasks held out. One job shares their compiled code."""
    input:
        values="results/{scope}/bandits/values.csv",
    output:
        **banditry.fit_outputs(),
    log:
        "results/logs/{scope}/bandit_fits.log",
    params:
        **job("bandits.fits", lambda w: banditry.fit_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule bandit_selection:
    """Group selection among those models."""
    input:
        **banditry.selection_inputs(),
    output:
        selection="results/{scope}/bandits/selection.csv",
    log:
        "results/logs/{scope}/bandit_selection.log",
    params:
        **job("fits.selection", lambda w: {"labels": banditry.fit_settings()["labels"]}),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule bandit_pool:
    """The Bayesian models' gain, lapse and stickiness, pooled over people."""
    input:
        values="results/{dataset}/bandits/values.csv",
    output:
        population="results/{dataset}/bandits/population.csv",
        people="results/{dataset}/bandits/pooled_people.csv",
    log:
        "results/logs/{dataset}/bandit_pool.log",
    params:
        **job("bandits.pool", lambda w: banditry.pool_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule bandit_recovery:
    """The paper's analysis, on small cohorts of one kind of agent."""
    output:
        cohorts="results/simulated/bandits/recovery/{kind}.csv",
    log:
        "results/logs/bandit_recovery_{kind}.log",
    params:
        **job("bandits.recovery", lambda w: banditry.recovery_settings(w.kind)),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule bandit_false_positives:
    """How often that analysis finds structure learning, in each kind of agent."""
    input:
        **{f"kinds.{kind}": f"{SHARED}/recovery/{kind}.csv" for kind in banditry.recovery_labels()},
    output:
        cohorts="results/simulated/bandits/cohorts.csv",
        summary="results/simulated/bandits/recovery.csv",
    log:
        "results/logs/bandit_false_positives.log",
    params:
        **job("bandits.false_positives", lambda w: {"labels": banditry.recovery_labels()}),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule bandit_rewards:
    """What learning the structure earns over each fixed model."""
    output:
        gains="results/simulated/bandits/gains.csv",
    log:
        "results/logs/bandit_rewards.log",
    priority: 1
    params:
        **job("bandits.rewards", lambda w: banditry.reward_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule bandit_illustrations:
    """The structure learner on its own: Figures 3 and 4, and the claims about the model."""
    output:
        **{name: f"{SHARED}/{name}.csv" for name in ("example", "switching", "measures")},
    log:
        "results/logs/bandit_illustrations.log",
    params:
        **job("bandits.illustrations", lambda w: banditry.illustration_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN
