bandits:
  fit:
  - structure
  - coupled
  folds: 2
  planning:
    gittins_horizon: 20
    horizon: 6
components:
  far_from_worst: component.py:far_from_worst
datasets:
  own:
    file:
      covariates: []
      exclude: false
      path: trials.csv
      simulated: true
    source: file
    task:
      height: 8
      width: 8
    chunks: 1
general:
  l1: 10
  uncertainty: variance
gp:
  noise_variance: 0.01
lab:
  rivals:
  - without_far_from_worst
  - ablated_gp
  - ablated_gp_local
  - ablated_heuristics
  - line_search
models:
  general:
    components:
    - reward
    - uncertainty
    - greedy
    - local
    - novelty
    - far_from_worst
  without_far_from_worst:
    components:
    - reward
    - uncertainty
    - greedy
    - local
    - novelty
    family: general
    free_length_scale: false
    label: General without far_from_worst
