lab = study.lab
ON_GRID = study.datasets_pattern(OWN_FILE)
ON_BANDIT = study.datasets_pattern(OWN_FILE, agents=BANDIT)


rule lab:
    """A report for each dataset that is a file of your own."""
    input:
        OWN_REPORTS,


rule own_trials:
    """A user's file as a checked trial table, with who and what was left out."""
    input:
        raw=lambda w: lab(w).entry["file"]["path"],
    output:
        trials="results/{dataset}/trials.csv",
        exclusions="results/{dataset}/exclusions.csv",
        missed="results/{dataset}/missed.csv",
        warnings="results/{dataset}/warnings.csv",
    log:
        "results/logs/{dataset}/own_trials.log",
    wildcard_constraints:
        dataset=f"{ON_GRID}|{ON_BANDIT}",
    params:
        **job("lab.trials", lambda w: lab(w).reading("path")),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule own_features:
    """A user's tile features, for every round."""
    input:
        raw=lambda w: lab(w).entry["file"]["tiles"],
        trials="results/{dataset}/trials.csv",
    output:
        features="results/{dataset}/features.csv",
    log:
        "results/logs/{dataset}/own_features.log",
    params:
        **job("lab.features", lambda w: lab(w).reading("tiles")),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule lab_people:
    """Each person's intervals, and their trial-by-trial values."""
    input:
        unpack(lambda w: study.scope(w.scope).observed()),
        fits="results/{scope}/fits/general.csv",
    output:
        intervals="results/{scope}/intervals.csv",
        regressors="results/{scope}/regressors.csv",
    log:
        "results/logs/{scope}/lab_people.log",
    wildcard_constraints:
        scope=ON_GRID + r"(?:/chunks/\d+)?",
    params:
        **job("lab.people", lambda w: study.scope(w.scope).fit_settings("general")),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule lab_bandit_people:
    """The same for a bandit, under the first of bandits.fit."""
    input:
        values="results/{scope}/bandits/values.csv",
        fits=lambda w: next(iter(lab(w).fits().values())),
    output:
        intervals="results/{scope}/intervals.csv",
        regressors="results/{scope}/regressors.csv",
    log:
        "results/logs/{scope}/lab_bandit_people.log",
    wildcard_constraints:
        scope=ON_BANDIT + r"(?:/chunks/\d+)?",
    params:
        **job("lab.bandit_people", lambda w: lab(w).bandit_model()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule lab_last_round:
    """One model, with each person's last round predicted from the others."""
    input:
        unpack(lambda w: study.scope(w.scope).observed()),
    output:
        scores="results/{scope}/last_round/{model}.csv",
    log:
        "results/logs/{scope}/last_round_{model}.log",
    params:
        **job("lab.last_round", lambda w: study.scope(w.scope).fit_settings(w.model)),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule lab_selection:
    """Group selection among the general model and lab.rivals."""
    input:
        unpack(lambda w: lab(w).selection_inputs()),
    output:
        selection="results/{dataset}/selection.csv",
    log:
        "results/logs/{dataset}/lab_selection.log",
    params:
        **job("fits.selection", lambda w: {"labels": lab(w).labels}),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule lab_recovery:
    """Agents play people's rounds from their fits, and are fitted in turn."""
    input:
        unpack(lambda w: study.scope(w.dataset).observed() | lab(w).fits()),
    output:
        parameters="results/{dataset}/recovery/parameters.csv",
        models="results/{dataset}/recovery/models.csv",
    log:
        "results/logs/{dataset}/lab_recovery.log",
    params:
        **job("lab.recovery", lambda w: lab(w).recovery_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule lab_clusters:
    """Strategy clusters, if there are enough people."""
    input:
        fits="results/{dataset}/fits/general.csv",
    output:
        centres="results/{dataset}/types/centres.csv",
        members="results/{dataset}/types/members.csv",
    log:
        "results/logs/{dataset}/lab_clusters.log",
    params:
        **job("lab.clusters", lambda w: lab(w).cluster_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule lab_report:
    """One page on a user's data."""
    input:
        unpack(lambda w: lab(w).report_inputs()),
        regressors="results/{dataset}/regressors.csv",
        template=str(ROOT / "workflow/report/lab.html.jinja"),
        base=str(ROOT / "workflow/report/base.html.jinja"),
        parts=str(ROOT / "workflow/report/parts.html.jinja"),
        style=str(ROOT / "workflow/report/style.mplstyle"),
    output:
        page="results/{dataset}/report.html",
    log:
        "results/logs/{dataset}/lab_report.log",
    params:
        **job("lab.report", lambda w: lab(w).report_settings()),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN
