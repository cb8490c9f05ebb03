- defaults: {source: Collignon 2019, target: strategies, dataset: "{dataset}", batch: types}
  figures:
    - figure: "4.1"
      name: map_by_condition
      title: A map of the fitted parameters, by condition
      caption: >-
        t-SNE of the five weights. Only nearness means anything on such a
        map.
      draw: clusters.embedding
      tables: {people: "{dataset}/strategies/profiles.csv"}
      options: {hue: condition}
    - figure: "4.2"
      name: choice_of_k
      title: How many clusters
      caption: >-
        Left: Gaussian mixtures ranked by held-out likelihood; bars are one Monte Carlo standard
        error. Right: how surely participants are assigned when the thesis's number of clusters is
        imposed.
      draw: clusters.choice_of_k
      tables:
        ranks: "{dataset}/strategies/types/ranks.csv"
        members: "{dataset}/strategies/types/members.csv"
    - figure: "4.3"
      name: centres
      title: Cluster centres
      caption: >-
        With the thesis's number of clusters imposed, and each named by the rule in docs/methods.md.
        Stability is the mean Jaccard overlap with the clusters of bootstrap samples; Hennig (2007)
        takes 0.5 or less as dissolved.
      draw: clusters.centres
      tables: {centres: "{dataset}/strategies/types/centres.csv"}
      show:
        "{dataset}/strategies/types/stability.csv": Bootstrap stability
    - figure: "4.8"
      name: map_by_cluster
      title: The same map, by cluster
      caption: As Figure 4.1. The clusters were fitted to the parameters, not to the map.
      draw: clusters.embedding
      tables: {people: "{dataset}/strategies/profiles.csv"}
      options: {hue: cluster}
    - figure: "4.9"
      name: shares
      title: The clusters' shares in each condition
      caption: The numbers count participants.
      draw: clusters.shares
      tables: {people: "{dataset}/strategies/profiles.csv"}
    - figure: "4.10"
      name: learning_by_cluster
      title: Score over the rounds, by cluster
      caption: >-
        Bands are one standard error across participants. The tests use everybody, each less their
        condition's mean; those of score and new tiles use only those told to accumulate.
      draw: behaviour.learning_curves
      tables:
        trials: "{dataset}/strategies/choices.csv"
        people: "{dataset}/strategies/profiles.csv"
      options: {hue: cluster, where: {accumulates: true}}
      options_for: {thesis_sim: {where: {condition: E1}}}
      show:
        "{dataset}/strategies/type_tests.csv": ANOVA and Tukey's test

- defaults: {source: Collignon 2019, target: strategies, dataset: thesis_sim, batch: cohort}
  figures:
    - figure: "4.4"
      name: maximisers
      title: Two Maximisers
      caption: >-
        Two agents that were built as this type, from different experiments and of median score,
        drawn as in Figure 2.3.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
        grids: thesis_sim/grids.csv
      options:
        picks:
          - &maximiser {where: {true_type: Maximiser}, by: score, quantile: 0.5, apart: true}
          - *maximiser
    - figure: "4.5"
      name: scholars
      title: Two Scholars
      caption: As Figure 4.4.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
        grids: thesis_sim/grids.csv
      options:
        picks:
          - &scholar {where: {true_type: Scholar}, by: score, quantile: 0.5, apart: true}
          - *scholar
    - figure: "4.6"
      name: local_explorers
      title: Two Local explorers
      caption: As Figure 4.4.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
        grids: thesis_sim/grids.csv
      options:
        picks:
          - &local_explorer {where: {true_type: Local explorer}, by: score, quantile: 0.5, apart: true}
          - *local_explorer
    - figure: "4.7"
      name: greedy_locals
      title: Two Greedy locals
      caption: As Figure 4.4.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
        grids: thesis_sim/grids.csv
      options:
        picks:
          - &greedy_local {where: {true_type: Greedy local}, by: score, quantile: 0.5, apart: true}
          - *greedy_local
    - figure: "4.11"
      name: learning_by_cluster_e2
      title: Score by cluster in Experiment 2
      caption: As Figure 4.10.
      draw: behaviour.learning_curves
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
      options: {hue: cluster, where: {condition: E2}}
    - figure: "4.12"
      name: learning_by_cluster_e3
      title: Score by cluster in Experiment 3
      caption: As Figure 4.10.
      draw: behaviour.learning_curves
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
      options: {hue: cluster, where: {condition: E3}}
    - figure: "4.13"
      name: learning_by_cluster_e4
      title: Score by cluster in Experiment 4
      caption: As Figure 4.10.
      draw: behaviour.learning_curves
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
      options: {hue: cluster, where: {condition: E4}}

- defaults: {source: humansearch, target: strategies, dataset: "{dataset}", batch: types}
  figures:
    - figure: "S14"
      name: criteria
      title: BIC and silhouette, at each covariance floor
      caption: The floor is the variance added to each cluster in every direction.
      draw: clusters.criteria
      tables: {criteria: "{dataset}/strategies/types/criteria.csv"}
    - figure: "S15"
      name: null_test
      title: Clusters in populations that have none
      caption: >-
        Each dot is a simulated population whose √θ is one Gaussian, with the sample's mean and
        covariance. It is clustered on its true weights, and again after playing the task and being
        fitted.
      draw: clusters.null_test
      tables: {"null": "{dataset}/strategies/null.csv"}
      agents: beside
