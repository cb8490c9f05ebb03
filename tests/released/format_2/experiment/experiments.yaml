title: A game of search
experiments:
  mine: {task: landscapes, width: 4, height: 4, rounds: 2, choices: 5, length_scales: {rough: 1, smooth: 2}, rewards_stay: true, most_bonus: 0.50}
  myarms: {task: arms, rounds: 2, choices: 5, rates: {easy: [0.8, 0.2], hard: [0.6, 0.4]}, completion_code: AB12}
