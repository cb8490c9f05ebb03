# Numbers from chapter 5 of Collignon (2019) that the `diagnose` and `raw_slopes` rules examine.

# Section 5.3.2. Three of 19 people had an uncertainty weight of about 0.05.
mean_weights:
  condition: rough
  weights: {reward: 0.74, uncertainty: 0.008, greedy: 0.01, local: 0.15, novelty: 0.10}
mean_reward_weight: {rough: 0.74, smooth: 0.57}

# Every way of scaling the weights that the thesis's text could support. None changes a prediction.
# A weight is in proportion to slope × range ^ power, where the slope multiplies the raw score.
#   over       whose predictions a range covers: the person's, their condition's or everybody's
#              (for a group, the widest of its people's ranges stands in)
#   in_points  the GP's mean and SD are in points of reward, and not in hundreds of points
# Section 3.3.7 rules out a range for each choice, and 5.3 one for each grid.
scalings:
  # 3.3.7 divides each score by its range "across all predictions", and does not say whose.
  - {label: "Ranges over the person's condition", power: 1, over: condition}
  - {label: "Ranges over everybody", power: 1, over: everybody}
  # If the rescaling was left out.
  - {label: "Not rescaled", power: 0}
  - {label: "Not rescaled, rewards in points", power: 0, in_points: true}
  # 3.3.7 rescales the scores, and 5.4 the fitted parameters. Both may have been done.
  - {label: "Rescaled twice", power: 2}
  - {label: "Rescaled twice, rewards in points", power: 2, in_points: true}
  # 5.4 scales the parameters "according to their range", which may mean dividing by it.
  - {label: "Weights divided by their range", power: -1}
  - {label: "Weights divided by their range, rewards in points", power: -1, in_points: true}

# Section 5.5: the people whom each model predicts best on held-out rounds, and the general
# model's lead over local GP-UCB.
held_out_best: {general_free_scale: 27, gp_ucb_local: 13, general: 1, median_r2_gap: 0.067}

# The L1 penalty on the unscaled slopes, with rewards in points. The first three came nearest to the
# thesis in a search of about 60 settings, so they are leads and not readings.
#   penalised    the models that bear it; the other keeps the usual penalty
#   local, task  changes to those settings, for both general models
#   contest      also fits a free length-scale, and holds out each round
raw_slopes:
  - {name: penalty_10, strength: 10, penalised: [general]}
  - {name: penalty_5, strength: 5, penalised: [general], local: inverse_distance, contest: true}
  - {name: penalty_20, strength: 20, penalised: [general], local: inverse_distance,
     task: {reward_centre: 0.0}, contest: true}
  # The last two again, with the models treated alike.
  - {name: penalty_5_both, strength: 5, penalised: [general, general_free_scale],
     local: inverse_distance, contest: true}
  - {name: penalty_20_both, strength: 20, penalised: [general, general_free_scale],
     local: inverse_distance, task: {reward_centre: 0.0}, contest: true}

# Every Mann-Whitney test with an exact p. Section 5.3.2's groups lack the one random person.
rank_tests:
  - {test: "Reward weight by condition (5.3.2)", u: 142, sizes: [22, 18], p: 0.07}
  - {test: "Local weight by condition (5.3.2)", u: 138, sizes: [22, 18], p: 0.05}
  - {test: "Novelty weight by condition (5.3.2)", u: 162.5, sizes: [22, 18], p: 0.17}
  - {test: "AIC gain by condition (5.4)", u: 97, sizes: [22, 19], p: 0.002}
  - {test: "AIC, general against local GP-UCB (5.5)", u: 734, sizes: [41, 41], p: 0.16}
  - {test: "Held out, general against local GP-UCB (5.5)", u: 642.5, sizes: [41, 41], p: 0.03}
