- defaults: {source: Collignon 2019, target: strategies, dataset: simulated, batch: method}
  figures:
    - figure: "3.1"
      name: kernels
      title: Functions drawn from three kernels
      caption: Four draws from each prior.
      draw: illustrations.line_samples
      tables: {samples: illustrations/lines.csv}
      options: {name: kernels}
    - figure: "3.2"
      name: belief
      title: What the GP believes after two observations
      caption: Its hyperparameters are integrated out. White dots are the tiles observed.
      draw: illustrations.heat_maps
      tables: {maps: illustrations/maps.csv}
      options: {name: belief}
    - figure: "3.3"
      name: line_scales
      title: The length-scale, on a line
      caption: Four draws from each squared-exponential prior.
      draw: illustrations.line_samples
      tables: {samples: illustrations/lines.csv}
      options: {name: scales}
    - figure: "3.4"
      name: grid_scales
      title: The length-scale, on a grid
      caption: One draw from each squared-exponential prior.
      draw: illustrations.heat_maps
      tables: {maps: illustrations/maps.csv}
      options: {name: draws, one_scale: true}
    - figure: "3.5"
      name: optimisation
      title: One step of Bayesian optimisation
      caption: >-
        In the middle row, a vertical line marks the point that each acquisition function would
        choose.
      draw: illustrations.optimisation_steps
      tables: {steps: illustrations/steps.csv}
    - figure: "3.6"
      name: local_component
      title: The local component
      caption: >-
        The white dot is the previous tile. The model uses a sharpness of 0.5, which the thesis
        calls a temperature. Each panel has its own scale.
      draw: illustrations.heat_maps
      tables: {maps: illustrations/maps.csv}
      options: {name: local}
    - figure: "3.7"
      name: choice_rules
      title: Softmax against ε-greedy
      caption: >-
        Choice probabilities after five observations (white dots), from the GP's mean or from the
        best tile seen. Each panel has its own scale.
      draw: illustrations.heat_maps
      tables: {maps: illustrations/maps.csv}
      options: {name: rules}

- defaults: {source: Collignon 2019, target: strategies, dataset: thesis_sim, batch: cohort}
  figures:
    - figure: "3.8"
      name: half_path
      title: An agent playing ε-greedy, ε = 0.5
      caption: The agent whose fit is nearest the mean weights, drawn as in Figure 2.3.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/agents/choices.csv
        people: thesis_sim/strategies/agents/fits.csv
        grids: thesis_sim/grids.csv
      options: {picks: [{where: {condition: epsilon_greedy_0.5, typical: true}}]}
    - figure: "3.9"
      name: half_weights
      title: The general model fitted to agents playing ε-greedy, ε = 0.5
      caption: The sizes of an agent's five weights sum to 1.
      draw: parameters.weight_histograms
      tables: {fits: thesis_sim/strategies/agents/fits.csv}
      options: {where: {condition: epsilon_greedy_0.5}, title: "Agents playing ε-greedy, ε = 0.5"}
    - figure: "3.10"
      name: half_example_weights
      title: One agent's fitted weights (ε-greedy, ε = 0.5)
      caption: The agent of Figure 3.8.
      draw: parameters.example_weights
      tables: {people: thesis_sim/strategies/agents/fits.csv}
      options: {picks: [{where: {condition: epsilon_greedy_0.5, typical: true}}]}
    - figure: "3.11"
      name: half_choice
      title: From scores to probabilities (ε-greedy, ε = 0.5)
      caption: >-
        The fit to the agent of Figure 3.8, at its first round's 15th choice. White dots are the
        tiles seen.
      draw: illustrations.heat_maps
      tables: {maps: thesis_sim/strategies/agents/maps.csv}
      options: {name: epsilon_greedy_0.5 choice}
    - figure: "3.12"
      name: half_components
      title: Each component's scores (ε-greedy, ε = 0.5)
      caption: At the choice of Figure 3.11, before weighting.
      draw: illustrations.heat_maps
      tables: {maps: thesis_sim/strategies/agents/maps.csv}
      options: {name: epsilon_greedy_0.5 components}
    - figure: "3.13"
      name: third_path
      title: An agent playing ε-greedy, ε = 0.3
      caption: As Figure 3.8.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/agents/choices.csv
        people: thesis_sim/strategies/agents/fits.csv
        grids: thesis_sim/grids.csv
      options: {picks: [{where: {condition: epsilon_greedy_0.3, typical: true}}]}
    - figure: "3.14"
      name: third_weights
      title: The general model fitted to agents playing ε-greedy, ε = 0.3
      caption: As Figure 3.9.
      draw: parameters.weight_histograms
      tables: {fits: thesis_sim/strategies/agents/fits.csv}
      options: {where: {condition: epsilon_greedy_0.3}, title: "Agents playing ε-greedy, ε = 0.3"}
    - figure: "3.15"
      name: third_example_weights
      title: One agent's fitted weights (ε-greedy, ε = 0.3)
      caption: The agent of Figure 3.13.
      draw: parameters.example_weights
      tables: {people: thesis_sim/strategies/agents/fits.csv}
      options: {picks: [{where: {condition: epsilon_greedy_0.3, typical: true}}]}
    - figure: "3.16"
      name: third_choice
      title: From scores to probabilities (ε-greedy, ε = 0.3)
      caption: >-
        The fit to the agent of Figure 3.13, at its first round's 15th choice. White dots are the
        tiles seen.
      draw: illustrations.heat_maps
      tables: {maps: thesis_sim/strategies/agents/maps.csv}
      options: {name: epsilon_greedy_0.3 choice}
    - figure: "3.17"
      name: line_path
      title: An agent playing line search
      caption: As Figure 3.8.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/agents/choices.csv
        people: thesis_sim/strategies/agents/fits.csv
        grids: thesis_sim/grids.csv
      options: {picks: [{where: {condition: line_search, typical: true}}]}
    - figure: "3.18"
      name: line_weights
      title: The general model fitted to agents playing line search
      caption: As Figure 3.9.
      draw: parameters.weight_histograms
      tables: {fits: thesis_sim/strategies/agents/fits.csv}
      options: {where: {condition: line_search}, title: "Agents playing line search"}
    - figure: "3.19"
      name: ucb_path
      title: An agent playing GP-UCB, β = 0.8
      caption: As Figure 3.8.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/agents/choices.csv
        people: thesis_sim/strategies/agents/fits.csv
        grids: thesis_sim/grids.csv
      options: {picks: [{where: {condition: gp_ucb, typical: true}}]}
    - figure: "3.20"
      name: ucb_weights
      title: The general model fitted to agents playing GP-UCB, β = 0.8
      caption: As Figure 3.9.
      draw: parameters.weight_histograms
      tables: {fits: thesis_sim/strategies/agents/fits.csv}
      options: {where: {condition: gp_ucb}, title: "Agents playing GP-UCB, β = 0.8"}
    - figure: "3.22"
      name: explore_exploit_twin
      title: An Explore-Exploit participant, and an agent from their fit
      caption: The one with the highest score, drawn as in Figure 2.3.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
        grids: thesis_sim/grids.csv
        twins: thesis_sim/strategies/twins/choices.csv
      options: {picks: [{where: {strategy: Explore-Exploit}, by: score, quantile: 1}]}
    - figure: "3.23"
      name: explore_exploit_twin_weights
      title: Their weights, and those recovered from the agent
      caption: The pair of Figure 3.22.
      draw: parameters.example_weights
      tables:
        people: thesis_sim/strategies/profiles.csv
        twins: thesis_sim/strategies/twins/fits.csv
      options: {picks: [{where: {strategy: Explore-Exploit}, by: score, quantile: 1}]}
    - figure: "3.24"
      name: full_explore_twin
      title: A Full-Explore participant, and an agent from their fit
      caption: The one with the median score, drawn as in Figure 2.3.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
        grids: thesis_sim/grids.csv
        twins: thesis_sim/strategies/twins/choices.csv
      options: {picks: [{where: {strategy: Full-Explore}, by: score, quantile: 0.5}]}
    - figure: "3.25"
      name: full_explore_twin_weights
      title: Their weights, and those recovered from the agent
      caption: The pair of Figure 3.24.
      draw: parameters.example_weights
      tables:
        people: thesis_sim/strategies/profiles.csv
        twins: thesis_sim/strategies/twins/fits.csv
      options: {picks: [{where: {strategy: Full-Explore}, by: score, quantile: 0.5}]}

- defaults: {source: Collignon 2019, target: strategies, dataset: "{dataset}", batch: models}
  figures:
    - figure: "3.21"
      name: recovery
      title: Parameter recovery
      caption: >-
        An agent plays each participant's rounds with their fitted parameters, and is fitted in
        turn. Titles give Kendall's τ; dotted lines are perfect recovery.
      draw: recovery.parameters
      tables:
        fits: "{dataset}/strategies/profiles.csv"
        twins: "{dataset}/strategies/twins/fits.csv"
        correlations: "{dataset}/strategies/cross_recovery.csv"
      agents: only
    - figure: "3.26"
      name: twins_by_strategy
      title: Participants and their agents, by strategy
      caption: >-
        An agent is grouped by its participant's strategy. Bands are one standard error across
        participants.
      draw: behaviour.learning_curves
      tables:
        trials: "{dataset}/strategies/choices.csv"
        people: "{dataset}/strategies/profiles.csv"
        twins: "{dataset}/strategies/twins/choices.csv"
      options: {where: {accumulates: true}}
      agents: beside
      options_for: {thesis_sim: {where: {condition: E1}}}
    - figure: "3.27"
      name: ablations_by_aic
      title: The general model, its ablations and line search, by AIC
      caption: >-
        One dot is one participant. Boxes give the median and quartiles. Protected exceedance is the
        probability that a model is the most common one, allowing that all may be equally common.
      draw: comparison.long_scores
      tables: {scores: "{dataset}/strategies/scores.csv"}
      options: {column: aic}
      show:
        "{dataset}/strategies/selection.csv": Group model selection
    - figure: "3.28"
      name: ablations_held_out
      title: The same models on the held-out last round
      caption: As Figure 3.27. Values below −1 are drawn at −1.
      draw: comparison.long_scores
      tables: {scores: "{dataset}/strategies/scores.csv"}
      options: {column: last_round_r2}
    - figure: "3.29"
      name: transfer
      title: Explore-Exploit participants and their agents, from round to round
      caption: >-
        An agent starts each round afresh, so cannot improve from one to the next. Bands are one
        standard error across participants.
      draw: behaviour.learning_curves
      tables:
        trials: "{dataset}/strategies/choices.csv"
        people: "{dataset}/strategies/profiles.csv"
        twins: "{dataset}/strategies/twins/choices.csv"
      options: {where: {strategy: Explore-Exploit, accumulates: true}}
      agents: beside
    - figure: "3.30"
      name: poorly_predicted
      title: A poorly predicted participant
      caption: >-
        The one whose held-out last round the general model predicts worst, drawn as in Figure 2.3.
      draw: paths.examples
      tables:
        trials: "{dataset}/strategies/choices.csv"
        people: "{dataset}/strategies/profiles.csv"
        grids: "{dataset}/grids.csv"
      options: {picks: [{where: {}, by: last_round_r2}]}
    - figure: "3.31"
      name: straight_lines
      title: The three participants who walk in the straightest lines
      caption: >-
        By their share of steps that continue a line, drawn as in Figure 2.3. No simulated
        participant was built to do so.
      draw: paths.examples
      tables:
        trials: "{dataset}/strategies/choices.csv"
        people: "{dataset}/strategies/profiles.csv"
        grids: "{dataset}/grids.csv"
      options: {picks: [&straight {where: {}, by: straight, quantile: 1}, *straight, *straight]}
    - figure: "3.32"
      name: component_counts
      title: How many components a fit uses
      caption: Participants fitted as choosing at random are left out.
      draw: parameters.component_counts
      tables: {fits: "{dataset}/strategies/profiles.csv"}
      options: {where: {accumulates: true}}
    - figure: "3.33"
      name: weights
      title: The general model's parameters
      caption: The sizes of a participant's five weights sum to 1.
      draw: parameters.weight_histograms
      tables: {fits: "{dataset}/strategies/profiles.csv"}
      options: {where: {accumulates: true}}

- defaults: {source: humansearch, target: strategies, dataset: "{dataset}", batch: models}
  figures:
    - figure: "S10"
      name: beside_twins
      title: Participants beside agents simulated from their fits
      caption: >-
        Above, means at each choice, with one standard error. Below, one dot is one participant and
        their agent.
      draw: behaviour.beside_twins
      tables:
        choices: "{dataset}/strategies/choices.csv"
        twins: "{dataset}/strategies/twins/choices.csv"
        people: "{dataset}/strategies/profiles.csv"
      options: {where: {accumulates: true}}
      agents: beside
    - figure: "S11"
      name: cross_recovery
      title: The cross-recovery matrix
      caption: >-
        The weights sum to 1, so some negative values off the diagonal would appear even under
        perfect recovery.
      draw: recovery.cross_recovery
      tables: {correlations: "{dataset}/strategies/cross_recovery.csv"}
      agents: only
    - figure: "S12"
      name: model_recovery
      title: Model recovery
      caption: >-
        Each model plays with participants' own fits of it. A model whose fit has zero weights is
        rightly confused with its ablation.
      draw: recovery.confusion
      tables: {recovery: "{dataset}/strategies/model_recovery.csv"}
      agents: only
    - figure: "S13"
      name: weights_by_condition
      title: The weights in each condition
      caption: One dot is one participant; a line is the median.
      draw: parameters.weights_by_condition
      tables: {fits: "{dataset}/strategies/profiles.csv"}
      show:
        "{dataset}/strategies/weight_contrasts.csv": Contrasts between conditions

- defaults: {source: humansearch, target: strategies, dataset: schulz2019, batch: ages}
  figures:
    - figure: "S16"
      name: development
      title: Directed exploration by age, as heuristics join the model
      caption: >-
        Means with one standard error. β is the weight on the GP's SD over that on its mean. Every
        model fits its own length-scale.
      draw: strategies.development.by_age
      tables: {parameters: schulz2019/development/parameters.csv}
      show:
        "schulz2019/development/contrasts.csv": Children less adults
