- defaults: {source: Collignon 2019, target: adaptation, dataset: adaptation_sim, batch: brightness}
  figures:
    - figure: "6.1"
      name: kinds_of_grid
      title: The three kinds of grid
      caption: >-
        A tile's shade is its brightness, and a dot's area is its hidden reward. LU: rewards follow
        location, and brightness is uniform. L: they follow location, and brightness means nothing.
        B: they follow brightness.
      draw: adaptation.blocks.kinds_of_grid
      tables: &grids {choices: adaptation_sim/blocks/choices.csv, grids: adaptation_sim/grids.csv}
      options: {feature: brightness}
    - figure: "6.2"
      name: conditions
      title: The conditions
      caption: The first grid of each block, for each condition's first agent, drawn as in Figure 6.1.
      draw: adaptation.blocks.designs
      tables: *grids
      options: {feature: brightness}

- defaults:
    source: Collignon 2019
    target: adaptation
    dataset: "{dataset}"
    batch: blocks
    draw: adaptation.blocks.by_block
    tables: {choices: "{dataset}/blocks/choices.csv"}
  figures:
    - figure: "6.3"
      name: blocks
      title: Scores in each block, by condition
      caption: >-
        Means ± one standard error. A score is a reward over the best on its grid. Stars are the
        thesis's values for a whole block: the mean on LU grids, and the medians on B grids.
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
      title: Brightness First on B grids, by strategy type
      caption: >-
        Means ± one standard error. The types are clusters of the general model's fit to each
        participant's first block. Their number is imposed.
      options: {group: cluster, where: {condition: Brightness First, block: B}}
    - figure: "6.5"
      name: types_without_cue
      title: Location First on B grids, by strategy type
      caption: As Figure 6.4. Stars are the thesis's means for the whole block.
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
        Means ± one standard error, of those who return to good tiles. Stars are as in Figure 6.3,
        so they are of all the thesis's people.
      draw: adaptation.blocks.in_sequence
      options:
        where: {condition: Brightness First, strategy: Explore-Exploit, block: [LU, B]}
        marks: *people
    - figure: "6.8"
      name: garden_path
      title: The two conditions on B grids
      caption: Means ± one standard error. Stars are the thesis's medians for the whole block.
      options: {group: condition, where: {block: B}, marks: *people}

- defaults: {source: Collignon 2019, target: adaptation, dataset: simulated, batch: filters}
  figures:
    - figure: "6.7"
      name: jitter
      title: The filter with an incorrect prior and jitter
      caption: Means ± one standard error. Stars are as in Figure 6.3.
      draw: adaptation.filters.scores
      tables: &curves
        {curves: simulated/adaptation/curves.csv, effects: simulated/adaptation/effects.csv}
      options:
        shown: [{model: incorrect_jitter, condition: Brightness First, block: [LU, B]}]
        marks: *people
    - figure: "6.9"
      name: best_matches
      title: The two filters that the thesis matches to its people, on B grids
      caption: Means ± one standard error. Stars are the thesis's medians for the whole block.
      draw: adaptation.filters.scores
      tables: *curves
      options:
        shown:
          - {model: incorrect_jitter, condition: Brightness First, block: B}
          - {model: correct_static, condition: Location First, block: B}
        marks: *people

- defaults: {source: humansearch, target: adaptation, dataset: simulated, batch: filters}
  figures:
    - figure: S24
      name: six_filters
      title: The six filters in the three conditions, last block included
      caption: >-
        Means ± one standard error. The ceiling weighs many fixed hypotheses, and expects that the
        rule may change. Stars are the values reported for the thesis's people, as in Figure 6.3.
      draw: adaptation.filters.by_grid
      tables: &rounds
        {rounds: simulated/adaptation/rounds.csv, effects: simulated/adaptation/effects.csv}
      options:
        conditions: &conditions [Brightness First, Location First, Control]
        rows:
          Correct prior: [correct_none, correct_static, correct_jitter, bayesian]
          Incorrect prior: [incorrect_none, incorrect_static, incorrect_jitter, bayesian]
        marks: *people
      show:
        simulated/adaptation/effects.csv: Each model's effects, with Monte Carlo errors
        simulated/adaptation/collapses.csv: Resampling, and particle sets that collapsed to one hypothesis
    - figure: S25
      name: particle_clouds
      title: The particles move from location to brightness, or fail to
      caption: >-
        Each dot is a particle, drawn by its weight; each panel pools up to 40 agents. Orange
        particles put more down to brightness than to location, and the title gives their share.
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
        A solid outline marks an effect that is present, and a dotted one an effect that Monte Carlo
        error leaves undecided. The last column's outline is the whole garden path: good on L grids,
        not adapted on the B grids that follow, and worse there than with no past. The ceiling is
        the near-exact Bayesian learner.
      draw: adaptation.filter_map.effects
      tables: {cells: simulated/adaptation/map.csv, effects: simulated/adaptation/effects.csv}
      options:
        ceiling: bayesian
        shown:
          "Progress\nSlope over LU grids": {value: progress, outline: progress}
          "Adaptation\nScore on B after LU": {value: adaptation, outline: adaptation}
          "Late adaptation\nScore on B after L": {value: late_adaptation, outline: late_adaptation}
          "Garden path\nCost of the past on B": {value: history_cost, outline: garden_path}
    - figure: S27
      name: memory
      title: An extension that keeps past particle sets
      caption: >-
        Means ± one standard error. Before each grid, half of the particles are swapped for ones
        from the ends of earlier grids. Long transfer is Brightness First's L block against the
        control's.
      draw: adaptation.filters.by_grid
      tables: *rounds
      options:
        conditions: *conditions
        rows:
          Static: [correct_static, static_memory]
          Jitter: [incorrect_jitter, jitter_memory]
      show:
        simulated/adaptation/memory.csv: What memory adds to Brightness First's L block
