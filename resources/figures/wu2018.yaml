- defaults: {source: Collignon 2019, target: wu2018, dataset: wu2018}
  figures:
    - figure: "5.1"
      name: example_grids
      title: Smooth and rough reward grids
      caption: >-
        Simulated: draws from a Gaussian process at each condition's length-scale, rescaled to run
        from 0 to 100. The grids that participants saw are not in the data file.
      dataset: simulated
      draw: illustrations.example_grids
      tables: {grids: illustrations/example_grids.csv}
    - figure: "5.2"
      name: gp_predictions
      title: What the length-scale does to predictions
      caption: >-
        Simulated: three observations of a function whose length-scale is 2, seen by a Gaussian
        process that assumes the true length-scale and by one that assumes a shorter one.
      dataset: simulated
      draw: illustrations.gp_predictions
      tables: {curves: illustrations/gp_curves.csv}
    - figure: "5.3"
      name: reward_by_exploration
      title: Reward against exploration
      caption: >-
        One mark is one person. At a share of 1, a person never returned to a known tile. Full-Explore
        people chose at least 37 new tiles among 40 choices in most rounds; the rest are Explore-Exploit.
      draw: behaviour.reward_by_exploration
      tables: {people: wu2018/people.csv}
    - figure: "5.4"
      name: learning_curves
      title: Reward over a round, by strategy
      caption: >-
        Each person's rounds are averaged first; bands are one standard error across people.
        The titles give the numbers of people.
      draw: behaviour.learning_curves
      options: {across: condition, earned: reward}
      tables: {trials: wu2018/trials.csv, people: wu2018/people.csv}
    - figure: "5.5"
      name: weights_smooth
      title: The general model's parameters on smooth grids
      caption: &weights Fitted at the true length-scale. The sizes of a person's five weights sum to 1.
      draw: parameters.weight_histograms
      tables: {fits: wu2018/fits/general.csv}
      options: {where: {condition: smooth}}
    - figure: "5.6"
      name: weights_rough
      title: The general model's parameters on rough grids
      caption: *weights
      draw: parameters.weight_histograms
      tables: {fits: wu2018/fits/general.csv}
      options: {where: {condition: rough}}
    - figure: "5.7"
      name: choice_of_k
      title: How many clusters
      caption: >-
        Left: Gaussian mixtures ranked by held-out likelihood; bars are one Monte Carlo standard
        error. Right: how surely people are assigned when the thesis's number of clusters is imposed.
      draw: clusters.choice_of_k
      tables: {ranks: wu2018/clusters/ranks.csv, members: wu2018/clusters/members.csv}
    - figure: "5.8"
      name: cluster_centres
      title: Cluster centres
      caption: >-
        With the thesis's number of clusters imposed. A cluster is named from its centre, by the rule
        in docs/methods.md. Clusters that earn the same name are numbered.
      draw: clusters.centres
      tables: {centres: wu2018/clusters/centres.csv}
    - figure: "5.9"
      name: example_local_rough
      title: An example from the more local cluster, rough grids
      caption: &example >-
        The person of this condition who is nearest the cluster's centre. The line joins their
        choices from the revealed tile (square); a dot grows with the visits to its tile.
        Only the tiles that they saw are coloured.
      draw: paths.examples
      tables: &examples {trials: wu2018/trials.csv, people: wu2018/clusters/members.csv}
      options: {picks: [{where: {condition: rough, compared: true, most_local: true}, by: distance}]}
    - figure: "5.10"
      name: example_other_rough
      title: An example from the less local cluster, rough grids
      caption: *example
      draw: paths.examples
      tables: *examples
      options: {picks: [{where: {condition: rough, compared: true, most_local: false}, by: distance}]}
    - figure: "5.11"
      name: example_local_smooth
      title: An example from the more local cluster, smooth grids
      caption: *example
      draw: paths.examples
      tables: *examples
      options: {picks: [{where: {condition: smooth, compared: true, most_local: true}, by: distance}]}
    - figure: "5.12"
      name: example_other_smooth
      title: An example from the less local cluster, smooth grids
      caption: *example
      draw: paths.examples
      tables: *examples
      options: {picks: [{where: {condition: smooth, compared: true, most_local: false}, by: distance}]}
    - figure: "5.13"
      name: length_scales
      title: Fitted length-scales
      caption: The length-scale that each person's choices imply, beside the one that made the grids.
      draw: parameters.length_scales
      tables: {fits: wu2018/fits/general_free_scale.csv, true_scale_fits: wu2018/fits/general.csv}
    - figure: "5.14"
      name: aic
      title: Models compared by AIC
      caption: &boxes >-
        One dot is one person. Boxes give the median and quartiles, and whiskers reach 1.5 times the
        interquartile range.
      draw: comparison.aic
      tables:
        general_free_scale: wu2018/fits/general_free_scale.csv
        gp_ucb_local: wu2018/fits/gp_ucb_local.csv
        gp_ucb: wu2018/fits/gp_ucb.csv
    - figure: "5.15"
      name: held_out
      title: Models compared on held-out rounds
      caption: As Figure 5.14. “General” uses the true length-scale.
      draw: comparison.held_out
      tables:
        general_free_scale: wu2018/crossval/general_free_scale.csv
        general: wu2018/crossval/general.csv
        gp_ucb_local: wu2018/crossval/gp_ucb_local.csv
        gp_ucb: wu2018/crossval/gp_ucb.csv
    - figure: "5.16"
      name: predictions_general
      title: Predictions for a person whom the general model predicts better
      caption: &maps >-
        Of the people on smooth grids whom that model predicts better on held-out rounds, the one
        with the median lead, in their first long round. Parameters are fitted to all their rounds;
        p is the probability given to the tile chosen. Darker dots are more recent.
      draw: comparison.prediction_maps
      tables: &predictions {predictions: wu2018/predictions.csv, trials: wu2018/trials.csv}
      options: {condition: smooth, favoured: general_free_scale, choices: [1, 10, 15, 19, 38]}
    - figure: "5.17"
      name: predictions_local_ucb
      title: Predictions for a person whom local GP-UCB predicts better
      caption: *maps
      draw: comparison.prediction_maps
      tables: *predictions
      options: {condition: smooth, favoured: gp_ucb_local, choices: [5, 12, 25, 33, 34]}

- defaults: {source: humansearch, target: wu2018, dataset: wu2018}
  figures:
    - figure: S1
      name: verdicts_by_setting
      title: How the verdicts move with the settings
      caption: >-
        The main claims, and every other claim about the long rounds whose verdict changes under
        some setting. results/sensitivity/verdicts.csv has the values.
      draw: wu2018.sensitivity.verdict_grid
      tables: {verdicts: sensitivity/verdicts.csv}
    - figure: S2
      name: winners_by_setting
      title: The best model for each person, under each setting
      caption: >-
        In the main settings each model has its authors' conventions: only Wu et al.'s have floors.
        The settings about floors treat all models alike. As in the thesis, the general model at the
        true length-scale does not compete by AIC.
      draw: wu2018.sensitivity.winners
      tables: {measures: sensitivity/measures.csv}
    - figure: S3
      name: paired_differences
      title: The general model against local GP-UCB, paired
      caption: Medians of each person's own difference, with 95% bootstrap intervals.
      draw: wu2018.sensitivity.paired_differences
      tables: {measures: sensitivity/measures.csv}
      options: {first: general_free_scale, second: gp_ucb_local}
    - figure: S4
      name: reward_weight
      title: Looking for the published reward weights
      caption: >-
        The mean reward weight under each setting, and then for the main fit under each scaling of
        the weights that the thesis's text could support. Dotted lines mark the published values.
      draw: wu2018.sensitivity.reward_weight
      tables: {weights: diagnosis/reward_weight.csv}
      show:
        diagnosis/reward_weight.csv: The same, with each setting's fit
        diagnosis/published_weights.csv: One set of weights for all, at each person's best temperature
    - figure: S5
      name: held_out_explanations
      title: Looking for the published held-out winners
      caption: >-
        The thesis's three-way contest, under each reading of its methods. In the last three rows,
        test rounds are allowed to leak into the fits, so those are not fair tests.
      draw: wu2018.sensitivity.held_out_explanations
      tables: {scenarios: diagnosis/held_out.csv}
      show:
        diagnosis/held_out.csv: The same, with the general model's lead in median pseudo-R²
        diagnosis/rank_tests.csv: The p values that the thesis's U statistics imply
    - figure: S6
      name: k_by_floor
      title: The number of clusters against the covariance floor
      caption: >-
        The floor is the variance added to each cluster in every direction. Bars are one Monte Carlo
        standard error.
      draw: clusters.k_by_floor
      tables: {ranks: wu2018/clusters/ranks.csv}
    - figure: S7
      name: wu_models
      title: Wu et al.'s own models, on people with either goal and rounds of either length
      caption: *boxes
      dataset: wu2018_all
      draw: comparison.held_out
      tables:
        gp_ucb_local: wu2018_all/crossval/gp_ucb_local.csv
        mean_tracker_local: wu2018_all/crossval/mean_tracker_local.csv
        gp_ucb: wu2018_all/crossval/gp_ucb.csv
    - figure: S8
      name: short_length_scales
      title: Fitted length-scales in the short rounds
      caption: As Figure 5.13, for the rounds of 20 choices.
      dataset: wu2018_short
      draw: parameters.length_scales
      tables:
        fits: wu2018_short/fits/general_free_scale.csv
        true_scale_fits: wu2018_short/fits/general.csv
    - figure: S9
      name: short_held_out
      title: Models compared on held-out short rounds
      caption: As Figure 5.15, for the rounds of 20 choices.
      dataset: wu2018_short
      draw: comparison.held_out
      tables:
        general_free_scale: wu2018_short/crossval/general_free_scale.csv
        general: wu2018_short/crossval/general.csv
        gp_ucb_local: wu2018_short/crossval/gp_ucb_local.csv
        gp_ucb: wu2018_short/crossval/gp_ucb.csv
