general:
  l1: 10
bandits:
  folds: 2
datasets:
  own:
    source: file
    file:
      path: trials.csv
      simulated: true
    task:
      width: 8
      height: 8
    models:
    - general
    - Climber
    - without_far_from_worst
    chunks: 1
components:
  far_from_worst: component.py:far_from_worst
models:
  without_far_from_worst:
    label: General without far_from_worst
    family: general
    components:
    - reward
    - uncertainty
    - greedy
    - local
    - novelty
    free_length_scale: false
    parameters: null
  general:
    components:
    - reward
    - uncertainty
    - greedy
    - local
    - novelty
    - far_from_worst
  Climber:
    factory: models.py:Climber
lab:
  rivals:
  - without_far_from_worst
  - ablated_gp
  - ablated_gp_local
  - ablated_heuristics
  - line_search
