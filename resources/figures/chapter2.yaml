- defaults: {source: Collignon 2019, target: strategies, dataset: simulated}
  figures:
    - figure: "2.1"
      name: task
      title: The task after five choices
      caption: >-
        Simulated. Each number is a tile's reward, which its colour repeats. Rewards fall
        exponentially with the distance from a hidden peak.
      draw: strategies.illustrations.heat_maps
      tables: {maps: illustrations/maps.csv}
      options: {name: board, numbers: true, one_scale: true}
    - {figure: "2.9", title: Experiment 2's instructions, reason: A screenshot of instructions.}
    - {figure: "2.10", title: Experiment 2's questionnaire, reason: A screenshot of instructions.}
    - {figure: "2.13", title: Experiment 3's instructions, reason: A screenshot of instructions.}

- defaults: {source: Collignon 2019, target: strategies, dataset: "{dataset}"}
  figures:
    - figure: "2.2"
      name: score_by_exploration
      title: Score against exploration
      caption: >-
        One mark is one participant. A score is a reward as a share of the best on its grid. At a
        share of 1, a participant never returned to a known tile. Full-Explore participants almost
        never return to a tile; the rest are Explore-Exploit. Where goals differ, only those told to
        accumulate reward are shown.
      draw: behaviour.reward_by_exploration
      tables: {people: "{dataset}/strategies/profiles.csv"}
      options: {earned: score, where: {accumulates: true}}
      show:
        "{dataset}/strategies/contrasts.csv": Contrasts between conditions
    - figure: "2.3"
      name: full_explore
      title: A Full-Explore participant
      caption: >-
        Full-Explore participants almost never return to a tile. Of those told to accumulate reward,
        this one has the median share of new tiles. Each board is a round, and a tile's colour is
        its reward. A line joins the choices, starting from the square. A ring marks a tile that was
        chosen again, and grows with its visits. Where the grid is not public, only the tiles seen
        are coloured. Under each board are that round's rewards.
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
      caption: >-
        Explore-Exploit participants are those who return to known tiles. Of those told to
        accumulate reward, this one has the median score. Each board is a round, and a tile's colour
        is its reward. A line joins the choices, starting from the square. A ring marks a tile that
        was chosen again, and grows with its visits. Where the grid is not public, only the tiles
        seen are coloured. Under each board are that round's rewards.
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
      caption: >-
        A score is a reward as a share of the best on its grid. Full-Explore participants almost
        never return to a tile; the rest are Explore-Exploit. Lines are means over participants, and
        bands are one standard error.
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
        Full-Explore participants almost never return to a tile; the rest are Explore-Exploit. Each
        violin is the distribution of distances from the previous tile at one choice, over
        participants and rounds; 0 is the same tile again. Chance is the mean distance to all other
        tiles. In the last two panels, one dot is one participant, and a black bar is the mean;
        these count only steps to tiles not yet seen.
      draw: strategies.behaviour.step_distances
      tables:
        choices: "{dataset}/strategies/choices.csv"
        people: "{dataset}/strategies/profiles.csv"
      options: {hue: strategy}
      options_for: {thesis_sim: {where: {condition: E1}}}
    - figure: "2.14"
      name: learning_by_condition
      title: Score of Explore-Exploit participants, by condition
      caption: >-
        Explore-Exploit participants are those who return to known tiles. A score is a reward as a
        share of the best on its grid. Lines are means over participants, and bands are one standard
        error. Simulated experiments differ only in their mix of types.
      draw: behaviour.learning_curves
      tables:
        trials: "{dataset}/strategies/choices.csv"
        people: "{dataset}/strategies/profiles.csv"
      options: {hue: condition, where: {strategy: Explore-Exploit, accumulates: true}}
      options_for: {thesis_sim: {where: {strategy: Explore-Exploit, condition: [E1, E2, E3]}}}

- defaults: {source: Collignon 2019, target: strategies, dataset: thesis_sim}
  figures:
    - figure: "2.4"
      name: full_explore_again
      title: Another Full-Explore participant
      caption: >-
        Simulated participants. Of the Full-Explore ones, who almost never return to a tile, the one
        with the highest score. Each board is a round, and a tile's colour is its reward. A line
        joins the choices, starting from the square. A ring marks a tile that was chosen again, and
        grows with its visits. Under each board are that round's rewards.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
        grids: thesis_sim/grids.csv
      options: {picks: [{where: {strategy: Full-Explore}, by: score, quantile: 1}]}
    - figure: "2.6"
      name: explore_exploit_again
      title: Another Explore-Exploit participant
      caption: >-
        Simulated participants. Of the Explore-Exploit ones, who return to known tiles, the one at
        the upper quartile of scores. Each board is a round, and a tile's colour is its reward. A
        line joins the choices, starting from the square. A ring marks a tile that was chosen again,
        and grows with its visits. Under each board are that round's rewards.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
        grids: thesis_sim/grids.csv
      options: {picks: [{where: {strategy: Explore-Exploit}, by: score, quantile: 0.75}]}
    - figure: "2.11"
      name: learning_e2
      title: Score by strategy in Experiment 2
      caption: >-
        Simulated participants, with the mix of types of the thesis's Experiment 2, where rewards
        stayed on the screen. A score is a reward as a share of the best on its grid. Full-Explore
        participants almost never return to a tile; the rest are Explore-Exploit. Lines are means
        over participants, and bands are one standard error.
      draw: behaviour.learning_curves
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
      options: {where: {condition: E2}}
    - figure: "2.12"
      name: steps_e1_e2
      title: Step distances in Experiments 1 and 2
      caption: &steps >-
        Simulated participants. Explore-Exploit participants are those who return to known tiles.
        Each violin is the distribution of distances from the previous tile at one choice, over
        participants and rounds; 0 is the same tile again. Chance is the mean distance to all other
        tiles. In the last panel, one dot is one participant, and a black bar is the mean. The
        thesis's rewards vanished from the screen in Experiments 1 and 4, and its people were
        trained first in 3 and 4; our simulated experiments differ only in their mix of types.
      draw: strategies.behaviour.step_distances
      tables:
        choices: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
      options:
        {hue: condition, first_steps: true, where: {strategy: Explore-Exploit, condition: [E1, E2]}}
    - figure: "2.15"
      name: steps_e2_e3
      title: Step distances in Experiments 2 to 4
      caption: *steps
      draw: strategies.behaviour.step_distances
      tables:
        choices: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
      options:
        {hue: condition, first_steps: true, where: {strategy: Explore-Exploit, condition: [E2, E3, E4]}}
    - figure: "2.16"
      name: example_e4
      title: A participant of Experiment 4
      caption: >-
        Simulated participants, with the mix of types of the thesis's Experiment 4, which had
        training and vanishing rewards. This one has the median score. Each board is a round, and a
        tile's colour is its reward. A line joins the choices, starting from the square. A ring
        marks a tile that was chosen again, and grows with its visits. Under each board are that
        round's rewards.
      draw: paths.examples
      tables:
        trials: thesis_sim/strategies/choices.csv
        people: thesis_sim/strategies/profiles.csv
        grids: thesis_sim/grids.csv
      options: {picks: [{where: {condition: E4}, by: score, quantile: 0.5}]}
