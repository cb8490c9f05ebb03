- defaults: {source: Collignon 2019, target: adaptation, dataset: adaptation_sim}
  figures:
    - figure: "6.1"
      name: kinds_of_grid
      title: The three kinds of grid
      caption: >-
        Simulated grids. A tile's shade is its brightness, and a dot's area is its hidden reward. On
        location grids rewards follow a tile's position, and tiles have one shade or meaningless
        mixed shades. On brightness grids rewards follow the shade.
      draw: adaptation.blocks.kinds_of_grid
      tables: &grids {choices: adaptation_sim/blocks/choices.csv, grids: adaptation_sim/grids.csv}
      options: {feature: brightness}
    - figure: "6.2"
      name: conditions
      title: The conditions
      caption: >-
        Simulated: the first grid of each block, in each condition. A tile's shade is its
        brightness, and a dot's area is its hidden reward. On location grids rewards follow a tile's
        position, and tiles have one shade or meaningless mixed shades. On brightness grids rewards
        follow the shade.
      draw: adaptation.blocks.designs
      tables: *grids
      options: {feature: brightness}

- defaults:
    source: Collignon 2019
    target: adaptation
    dataset: "{dataset}"
    draw: adaptation.blocks.by_block
    tables: {choices: "{dataset}/blocks/choices.csv"}
  figures:
    - figure: "6.3"
      name: blocks
      title: Scores in each block, by condition
      caption: >-
        Each panel is a block of three grids. On location grids rewards follow a tile's position,
        and tiles have one shade or meaningless mixed shades. On brightness grids rewards follow the
        shade. Brightness First meets the brightness rule after three grids, when shades first
        appear; Location First meets it after six, with no such cue. The control plays only the
        mixed-shade location grids. A score is a reward as a share of the best on its grid. Curves
        are means ± one standard error. A black line is the value that the thesis reports for its
        people over a whole block: a mean on location grids, and a median on brightness grids.
      options:
        group: condition
        marks: &people
          - {block: LU, group: Brightness First, value: 0.49}
          - {block: LU, group: Location First, value: 0.49}
          - {block: B, group: Brightness First, value: 0.79}
          - {block: B, group: Location First, value: 0.47}
      show:
        "{dataset}/blocks/summary.csv": Contrasts, transfer, local bias and adaptation by type
    - figure: "6.4"
      name: types_with_cue
      title: Brightness First on brightness grids, by strategy type
      caption: >-
        On these grids rewards follow a tile's shade, after three on which they followed its
        position. The types are an imposed number of clusters of the general model's fit to each
        participant's first block. Maximisers mainly follow expected reward, Scholars seek
        uncertainty, Greedy locals return to the best tile, and Local explorers try new tiles
        nearby. Clusters of the same kind are numbered. A score is a reward as a share of the best
        on its grid. Curves are means ± one standard error.
      options: {group: cluster, where: {condition: Brightness First, block: B}}
    - figure: "6.5"
      name: types_without_cue
      title: Location First on brightness grids, by strategy type
      caption: >-
        On these grids rewards follow a tile's shade, after six on which they followed its position,
        and nothing marks the change. The types are an imposed number of clusters of the general
        model's fit to each participant's first block. Maximisers mainly follow expected reward,
        Scholars seek uncertainty, Greedy locals return to the best tile, and Local explorers try
        new tiles nearby. Clusters of the same kind are numbered. A score is a reward as a share of
        the best on its grid. Curves are means ± one standard error. A black line is the thesis's
        mean for that type over the whole block.
      options:
        group: cluster
        where: {condition: Location First, block: B}
        marks:
          - {block: B, group: Maximiser, value: 0.64}
          - {block: B, group: Scholar, value: 0.56}
          - {block: B, group: Greedy local, value: 0.52}
          - {block: B, group: Local explorer, value: 0.42}
    - figure: "6.6"
      name: progress_and_adaptation
      title: Progress and adaptation in Brightness First
      caption: >-
        Rewards follow a tile's position for three grids, and then its shade. A score is a reward as
        a share of the best on its grid. Curves are means ± one standard error, of those who return
        to known tiles (Explore-Exploit). A black line is the value that the thesis reports for its
        people over a whole block: a mean on location grids, and a median on brightness grids. Those
        are of all its people in this condition.
      draw: adaptation.blocks.in_sequence
      options:
        where: {condition: Brightness First, strategy: Explore-Exploit, block: [LU, B]}
        marks: *people
    - figure: "6.8"
      name: garden_path
      title: The two conditions on brightness grids
      caption: >-
        On these grids rewards follow a tile's shade, and no longer its position. Brightness First
        meets the brightness rule after three grids, when shades first appear; Location First meets
        it after six, with no such cue. A score is a reward as a share of the best on its grid.
        Curves are means ± one standard error. A black line is the median that the thesis reports
        for its people over the whole block.
      options: {group: condition, where: {block: B}, marks: *people}

- defaults: {source: Collignon 2019, target: adaptation, dataset: simulated}
  figures:
    - figure: "6.7"
      name: jitter
      title: The filter with an incorrect prior and jitter
      caption: >-
        Simulated. A particle filter is a learner that keeps a few hypotheses about the rule
        (particles). It may resample, replacing poor ones with copies of good ones, which are exact
        (static) or randomly varied (jitter). Its prior is correct if its first hypotheses suit the
        grids. Rewards follow a tile's position for three grids, and then its shade. A score is a
        reward as a share of the best on its grid. a: means ± one standard error. b: the
        distribution over agents, with its median and quartiles. A black line is the value that the
        thesis reports for its people over a whole block: a mean on location grids, and a median on
        brightness grids.
      draw: adaptation.filters.scores
      tables: &curves
        curves: simulated/adaptation/curves.csv
        rounds: simulated/adaptation/rounds.csv
        effects: simulated/adaptation/effects.csv
      options:
        shown: [{model: incorrect_jitter, condition: Brightness First, block: [LU, B]}]
        marks: *people
    - figure: "6.9"
      name: best_matches
      title: The two filters that the thesis matches to its people, on brightness grids
      caption: >-
        Simulated. A particle filter is a learner that keeps a few hypotheses about the rule
        (particles). It may resample, replacing poor ones with copies of good ones, which are exact
        (static) or randomly varied (jitter). Its prior is correct if its first hypotheses suit the
        grids. On these grids rewards follow a tile's shade, and no longer its position. Brightness
        First meets the brightness rule after three grids, when shades first appear; Location First
        meets it after six, with no such cue. A score is a reward as a share of the best on its
        grid. a: means ± one standard error. b: the distribution over agents, with its median and
        quartiles. A black line is the median that the thesis reports for its people in that
        condition.
      draw: adaptation.filters.scores
      tables: *curves
      options:
        shown:
          - {model: incorrect_jitter, condition: Brightness First, block: B}
          - {model: correct_static, condition: Location First, block: B}
        marks: *people

- defaults: {source: humansearch, target: adaptation, dataset: simulated}
  figures:
    - figure: S24
      name: six_filters
      title: The six filters in the three conditions, last block included
      caption: >-
        Simulated. A particle filter is a learner that keeps a few hypotheses about the rule
        (particles). It may resample, replacing poor ones with copies of good ones, which are exact
        (static) or randomly varied (jitter). Its prior is correct if its first hypotheses suit the
        grids. The ceiling is a near-exact Bayesian learner, which expects that the rule may change.
        On location grids rewards follow a tile's position, and tiles have one shade or meaningless
        mixed shades. On brightness grids rewards follow the shade. Brightness First meets the
        brightness rule after three grids, when shades first appear; Location First meets it after
        six, with no such cue. A score is a reward as a share of the best on its grid. a to f: the
        median agent on each grid, with a 95% interval. A black line is the value that the thesis
        reports for its people over a whole block: a mean on location grids, and a median on
        brightness grids. The remaining panels show what the claims test. An effect is present if it
        lies clearly to the right of our threshold, which comes from the thesis's people. The cost
        of the past is the score of a filter that meets the brightness grids first, less its score
        in Location First.
      draw: adaptation.filters.by_grid
      tables: &rounds
        {rounds: simulated/adaptation/rounds.csv, effects: simulated/adaptation/effects.csv}
      options:
        conditions: &conditions [Brightness First, Location First, Control]
        rows:
          Correct prior: [correct_none, correct_static, correct_jitter, bayesian]
          Incorrect prior: [incorrect_none, incorrect_static, incorrect_jitter, bayesian]
        tested:
          good_start: "Good start\nScore on the first grid"
          progress: "Progress\nGain a grid, grids 1 to 3"
          adaptation: "Adaptation\nBrightness First, grids 4 to 6"
          good_on_location: "Before the late change\nLocation First, grids 4 to 6"
          late_adaptation: "Late adaptation\nLocation First, grids 7 to 9"
          history_cost: "Cost of the past\nLocation First, grids 7 to 9"
        marks: *people
      show:
        simulated/adaptation/effects.csv: Each model's effects, with Monte Carlo errors
        simulated/adaptation/collapses.csv: Resampling, and particle sets that collapsed to one hypothesis
    - figure: S25
      name: particle_clouds
      title: The particles move from location to brightness, or fail to
      caption: >-
        Simulated. A particle filter is a learner that keeps a few hypotheses about the rule
        (particles). It may resample, replacing poor ones with copies of good ones, which are exact
        (static) or randomly varied (jitter). Its prior is correct if its first hypotheses suit the
        grids. Each dot is a particle, drawn by its weight, and each panel pools up to 40 agents at
        the end of a block of grids. Orange particles, above the dotted line, put more of the
        rewards' variance down to a tile's brightness than to its location; blue ones do the
        reverse. Brightness First meets the brightness rule after three grids, when shades first
        appear; Location First meets it after six, with no such cue.
      draw: adaptation.filters.clouds
      tables: {<<: *rounds, clouds: simulated/adaptation/clouds.csv}
      options:
        shown:
          - {model: incorrect_jitter, condition: Brightness First}
          - {model: incorrect_jitter, condition: Location First}
          - {model: correct_static, condition: Location First}
    - figure: S26
      name: effect_map
      title: Where each effect appears
      caption: >-
        Simulated. A particle filter is a learner that keeps a few hypotheses about the rule
        (particles). It may resample, replacing poor ones with copies of good ones, which are exact
        (static) or randomly varied (jitter). Its prior is correct if its first hypotheses suit the
        grids. A row's percentage is the effective share of particles under which the filter
        resamples. Rewards follow a tile's position at first, and its brightness after three grids
        (an early change) or six (a late one). A score is a reward as a share of the best on its
        grid. Progress is the gain in score from grid to grid over the first three. The cost of the
        past is the score on brightness grids with no earlier grids, less that after a late change.
        That column's outline is the whole garden path: good before the late change, not adapted
        after it, and worse than with no past. The ceiling is a near-exact Bayesian learner, which
        expects that the rule may change.
      draw: adaptation.filter_map.effects
      tables: {cells: simulated/adaptation/map.csv, effects: simulated/adaptation/effects.csv}
      options:
        ceiling: bayesian
        shown:
          "Progress\nGain from grid\nto grid": {value: progress, outline: progress}
          "Adaptation\nScore after an\nearly change": {value: adaptation, outline: adaptation}
          "Late adaptation\nScore after a\nlate change": {value: late_adaptation, outline: late_adaptation}
          "Garden path\nCost of\nthe past": {value: history_cost, outline: garden_path}
    - figure: S27
      name: memory
      title: An extension that keeps past particle sets
      caption: >-
        Simulated. A particle filter is a learner that keeps a few hypotheses about the rule
        (particles). It may resample, replacing poor ones with copies of good ones, which are exact
        (static) or randomly varied (jitter). Its prior is correct if its first hypotheses suit the
        grids. With memory, half of the particles are swapped before each grid for ones from the
        ends of earlier grids. On location grids rewards follow a tile's position, and tiles have
        one shade or meaningless mixed shades. On brightness grids rewards follow the shade.
        Brightness First meets the brightness rule after three grids, when shades first appear;
        Location First meets it after six, with no such cue. A score is a reward as a share of the
        best on its grid. Marks are the median agent, with a 95% interval. In the table, long
        transfer is Brightness First's score on its last block, less the control's.
      draw: adaptation.filters.by_grid
      tables: *rounds
      options:
        conditions: *conditions
        rows:
          Static: [correct_static, static_memory]
          Jitter: [incorrect_jitter, jitter_memory]
      show:
        simulated/adaptation/memory.csv: What memory adds to Brightness First's last block
