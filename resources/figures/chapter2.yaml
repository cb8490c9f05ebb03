- defaults: {source: Collignon 2019, target: strategies, dataset: simulated, batch: method}
  figures:
    - figure: "2.1"
      name: task
      title: The task after five choices
      caption: >-
        Each number is a tile's reward. Rewards fall exponentially with the distance from a hidden
        peak.
      draw: illustrations.heat_maps
      tables: {maps: illustrations/maps.csv}
      options: {name: board, numbers: true, one_scale: true}
    - {figure: "2.9", title: Experiment 2's instructions, reason: A screenshot of instructions.}
    - {figure: "2.10", title: Experiment 2's questionnaire, reason: A screenshot of instructions.}
    - {figure: "2.13", title: Experiment 3's instructions, reason: A screenshot of instructions.}

- defaults: {source: Collignon 2019, target: strategies, dataset: "{dataset}", batch: search}
  figures:
    - figure: "2.2"
      name: score_by_exploration
      title: Score against exploration
      caption: >-
        One mark is one participant. A score is a reward over the best on its grid. At a share of 1,
        a participant never returned to a known tile.
      draw: behaviour.reward_by_exploration
      tables: {people: "{dataset}/strategies/profiles.csv"}
      options: {earned: score}
      show:
        "{dataset}/strategies/contrasts.csv": Contrasts between conditions
    - figure: "2.3"
      name: full_explore
      title: A Full-Explore participant
      caption: >-
        Of those told to accumulate, the one with the median share of new tiles. The line joins the choices, from
        the first tile (square); a dot grows with the visits to its tile. Where the grid is not
        public, only the tiles seen are coloured.
      draw: paths.examples
      tables:
        trials: "{dataset}/strategies/choices.csv"
        people: "{dataset}/strategies/profiles.csv"
        grids: "{dataset}/grids.csv"
      options:
        picks:
          - {where: {strategy: Full-Explore, accumulates: true}, by: explore_ratio, quantile: 0.5}
    - figure: "2.5"
      name: explore_exploit
      title: An Explore-Exploit participant
      caption: As Figure 2.3.
      draw: paths.examples
      tables:
        trials: "{dataset}/strategies/choices.csv"
        people: "{dataset}/strategies/profiles.csv"
        grids: "{dataset}/grids.csv"
      options:
        picks:
          - {where: {strategy: Explore-Exploit, accumulates: true}, by: score, quantile: 0.5}
    - figure: "2.7"
      name: learning_by_strategy
      title: Score over the rounds, by strategy
      caption: Bands are one standard error across participants.
      draw: behaviour.learning_curves
      tables:
        trials: "{dataset}/strategies/choices.csv"
        people: "{dataset}/strategies/profiles.csv"
      options: {where: {accumulates: true}}
      options_for: {thesis_sim: {where: {condition: E1}}}
    - figure: "2.8"
      name: steps_by_strategy
      title: Step distances against chance
      caption: >-
        The Euclidean distance from the previous tile; 0 is a repeat of it. Chance is its mean
        distance to all other tiles. Bands are one standard error across participants.
      draw: behaviour.step_distances
      tables:
        choices: "{dataset}/strategies/choices.csv"
        people: "{dataset}/strategies/profiles.csv"
      options: {hue: strategy, where: {accumulates: true}}
      options_for: {thesis_sim: {where: {condition: E1}}}
    - figure: "2.14"
      name: learning_by_condition
      title: Score of Explore-Exploit participants, by condition
      caption: >-
        Bands are one standard error across participants. Simulated experiments differ only in their
        mix of types.
      draw: behaviour.learning_curves
      tables:
        trials: "{dataset}/strategies/choices.csv"
        people: "{dataset}/strategies/profiles.csv"
      options: {hue: condition, where: {strategy: Explore-Exploit, accumulates: true}}
      options_for: {thesis_sim: {where: {strategy: Explore-Exploit, condition: [E1, E2, E3]}}}

- defaults: {source: Collignon 2019, target: strategies, dataset: thesis_sim, batch: cohort}
  figures:
    - figure: "2.4"
      name: full_explore_again
      title: Another Full-Explore participant
      caption: As Figure 2.3, for the one with the highest score.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
        grids: thesis_sim/grids.csv
      options: {picks: [{where: {strategy: Full-Explore}, by: score, quantile: 1}]}
    - figure: "2.6"
      name: explore_exploit_again
      title: Another Explore-Exploit participant
      caption: As Figure 2.3, for the one at the upper quartile of scores.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
        grids: thesis_sim/grids.csv
      options: {picks: [{where: {strategy: Explore-Exploit}, by: score, quantile: 0.75}]}
    - figure: "2.11"
      name: learning_e2
      title: Score by strategy in Experiment 2
      caption: As Figure 2.7.
      draw: behaviour.learning_curves
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
      options: {where: {condition: E2}}
    - figure: "2.12"
      name: steps_e1_e2
      title: Step distances in Experiments 1 and 2
      caption: As Figure 2.8. The simulated experiments differ only in their mix of types.
      draw: behaviour.step_distances
      tables:
        choices: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
      options: {hue: condition, where: {strategy: Explore-Exploit, condition: [E1, E2]}}
    - figure: "2.15"
      name: steps_e2_e3
      title: Step distances in Experiments 2 and 3
      caption: As Figure 2.8. The simulated experiments differ only in their mix of types.
      draw: behaviour.step_distances
      tables:
        choices: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
      options: {hue: condition, where: {strategy: Explore-Exploit, condition: [E2, E3]}}
    - figure: "2.16"
      name: example_e4
      title: A participant of Experiment 4
      caption: As Figure 2.3.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
        grids: thesis_sim/grids.csv
      options: {picks: [{where: {condition: E4}, by: score, quantile: 0.5}]}
