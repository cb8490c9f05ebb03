bandits:
  fit:
  - structure
  - coupled
  folds: 2
  planning:
    gittins_horizon: 20
    horizon: 6
general:
  l1: 10
  uncertainty: variance
gp:
  noise_variance: 0.01
datasets:
  own:
    file:
      covariates: []
      exclude: false
      path: bandit.csv
      simulated: true
    source: file
    task:
      arms: 2
    chunks: 1
