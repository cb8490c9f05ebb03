datasets:
  own:
    task:
      arms: 2
      points: true
    source: file
    file:
      path: bandit.csv
      simulated: true
    models:
    - rescorla_wagner
    - Delta
    chunks: 1
bandits:
  folds: 2
  models:
    Delta:
      factory: models.py:Delta
general:
  l1: 10
