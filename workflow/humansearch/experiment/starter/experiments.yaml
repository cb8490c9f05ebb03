# Your browser experiments. The manual's page "Running experiments" explains every key.
# Delete those that you will not run. Once somebody has taken part in one, only its bonus and its
# completion keys may change. Amounts are in your currency; those here are the sources' dollars.
title: A game of search
idle_minutes: 30
smallest_screen: [1000, 650]

experiments:
  # Collignon (2019), chapters 2 to 4 and 6. The export knows these five by their names.
  E1:
    task: thesis
    conditions: {Brightness First: [LU, B, L], Location First: [LU, L, B]}
    rewards_stay: false
    mention_returns: false
    most_bonus: 0.75
    completion_code: ""  # Prolific gives you one. Without it, each person gets their own.
    completion_url: ""
  E2:
    task: thesis
    conditions: {Brightness First: [LU, B, L], Location First: [LU, L, B]}
    rewards_stay: true
    quiz: true
    most_bonus: 0.75
  E3: {task: thesis, conditions: {Trained: [LU]}, rewards_stay: true, quiz: true, training: true, most_bonus: 0.60}
  E4: {task: thesis, conditions: {Trained: [LU]}, rewards_stay: false, quiz: true, training: true, most_bonus: 0.60}
  control: {task: thesis, conditions: {Control: [L, B]}, rewards_stay: false, mention_returns: false, most_bonus: 0.75}

  # Acuña & Schrater (2010): so many tasks in each of two rooms.
  bandits: {task: machines, tasks: 16, stopping: 0.02, bonus_per_win: 0.005}

  # Designs of your own. Remove the # to use one.
  # mine: {task: landscapes, width: 8, height: 8, rounds: 8, choices: 20, length_scales: {rough: 1, smooth: 2}, rewards_stay: true}
  # myarms: {task: arms, rounds: 4, choices: 25, rates: {easy: [0.8, 0.2, 0.2], hard: [0.6, 0.4, 0.4]}}
