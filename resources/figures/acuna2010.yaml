- defaults: {source: Acuña & Schrater 2010, target: bandits, dataset: simulated}
  figures:
    - {figure: "1", title: Kinds of structure in a sequential task, reason: "A diagram, with no data or simulation."}
    - {figure: "2", title: The three graphical models, reason: "A diagram; docs/bandits.md gives their equations."}
    - figure: "3"
      name: structure_beliefs
      title: A structure learner in each environment
      caption: >-
        The first agent's four tasks of 50 trials. Brighter is more probable. A rate that the
        believed structure does not use goes back to its uniform prior.
      draw: bandits.bandit_model.beliefs
      tables: {example: simulated/bandits/example.csv}
    - figure: "4"
      name: structure_switch
      title: The belief in coupling changes the choice
      caption: Our copy of the paper has lost the counts. These ones fit its caption.
      draw: bandits.bandit_model.switching
      tables: {curves: simulated/bandits/switching.csv}

- defaults: {source: Acuña & Schrater 2010, target: bandits, dataset: "{dataset}", batch: bandit_choices}
  figures:
    - figure: "5"
      name: evidence_and_confidence
      title: Choices on diagnostic trials, by evidence and confidence
      caption: >-
        A diagnostic trial is one on which the four models disagree. Evidence is the log odds ratio
        of the arms' rewards, and confidence the log ratio of their pulls, better arm over worse.
        Rates have exact 95% intervals, which treat trials as independent.
      draw: bandits.evidence_maps
      tables: {maps: "{dataset}/bandits/maps.csv", rates: "{dataset}/bandits/rates.csv"}
    - figure: "6"
      name: by_belief
      title: Choices on diagnostic trials, by the belief in coupling
      caption: Each point is a tenth of the belief's range with at least 10 trials. Bars are ± one standard error.
      draw: bandits.by_belief
      tables: {bins: "{dataset}/bandits/by_belief.csv"}
    - figure: "7"
      name: kinds_of_trial
      title: Under-exploring, over-exploring and task-learning trials
      caption: >-
        The independent model misses the first two kinds by definition, and the greedy one predicts
        the first. On a task-learning trial the paper's fixed models agree, and structure learning
        differs. Q-learning is fitted to these very choices, unless it is held out. Bars are exact
        95% intervals.
      draw: bandits.by_kind
      tables: {rates: "{dataset}/bandits/rates.csv"}
      options: {kinds: [all, under_exploring, over_exploring, task_learning]}
      show:
        "{dataset}/bandits/rates.csv": Every prediction rate

- defaults: {source: humansearch, target: bandits, dataset: "{dataset}", batch: bandit_choices}
  figures:
    - figure: S28
      name: bandit_selection
      title: An extension that compares the bandit models by likelihood
      caption: >-
        Each Bayesian model has a softmax, a lapse rate and stickiness. The number beside a bar is
        the protected probability that the model is the most common.
      draw: selection_bars.shares
      tables: {selection: "{dataset}/bandits/selection.csv"}
      show:
        "{dataset}/bandits/selection.csv": Group model selection
    - figure: S29
      name: bandit_pooling
      title: The extension's parameters, pooled over people
      caption: >-
        Each dot is a person's posterior median. Black is the population's median person, with a 95%
        interval. Stickiness is the log odds that are added to the arm last pulled. Where choices are
        near chance, gain and lapse trade off, and the approximation can be far from NUTS.
      draw: bandits.pooled
      tables:
        population: "{dataset}/bandits/population.csv"
        people: "{dataset}/bandits/pooled_people.csv"

- defaults: {source: humansearch, target: bandits, dataset: simulated}
  figures:
    - figure: S30
      name: bandit_recovery
      title: When does the paper's analysis find structure learning?
      caption: >-
        Small cohorts play the paper's design. Only the first kind of agent learns structure, so any
        share above zero in another row is a false finding. Bars are exact 95% intervals.
      draw: bandits.bandit_model.recovery
      tables: {summary: simulated/bandits/recovery.csv, cohorts: simulated/bandits/cohorts.csv}
      show:
        simulated/bandits/recovery.csv: Cohorts in which each test finds structure learning
    - figure: S36
      name: structure_certainty
      title: How soon a structure learner is sure, and how soon its prior is swamped
      caption: >-
        Learners play the experiment's blocks, whose tasks end at random. Once the evidence outweighs
        9 to 1, any prior belief in coupling from 10% to 90% leads to the same conclusion. Bands are
        exact 95% intervals.
      draw: bandits.bandit_model.certainty
      tables: {curves: simulated/bandits/certainty.csv}
    - figure: S31
      name: bandit_gains
      title: What learning the structure earns over each fixed model
      caption: >-
        Over one block of tasks, with no lapses. The models meet the same tasks and the same luck.
        Bars are 95% intervals.
      draw: bandits.bandit_model.gains
      tables: {gains: simulated/bandits/gains.csv}
      show:
        simulated/bandits/gains.csv: Rewards and gains
