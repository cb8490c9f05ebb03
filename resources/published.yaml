# The numbers that Collignon (2019) prints, from which the `published` rule recomputes its results.
# Keep every digit as printed, since the last one says how a number was rounded.
#
#   claim     the claim in resources/claims/ that rests on it, if any
#   test      a key of TESTS in study/published/arithmetic.py, which gives the order of the inputs.
#             Without one, `printed` quotes the result and `note` says what is missing.
#   numbers   the inputs that were rounded
#   sizes     those that are exact: counts, group sizes, degrees of freedom, U
#   value, p  the printed result. A share is given from 0 to 1.
#   assuming  what the thesis leaves us to guess. A mismatch then counts as "cannot tell".
#   slip      other inputs that would give the printed result. The rule stops if they do not.
#   support   other printed numbers that bear on the same conclusion

# Chapter 2
- {section: 2.2.1, what: "People in Experiment 1, after exclusions",
   test: total, sizes: [79, -3, -5], value: 71}
- {section: 2.2.2, claim: improve_over_turns, what: "Gain in score a turn, Experiment 1",
   test: slope, numbers: [0.02, 0.001], p: <.001}
- {section: 2.2.2, claim: improve_over_grids, what: "Gain in score a grid, Experiment 1",
   test: slope, numbers: [0.05, 0.005], p: <.001}
- {section: 2.2.2, claim: many_full_explore, what: "Share of Full-Explore people, Experiment 1",
   test: share, sizes: [22, 71], value: 0.31}
- {section: 2.2.2, claim: exploiters_improve_over_grids, what: "Explore-Exploit people's gain a grid, Experiment 1",
   test: slope, numbers: [0.07, 0.006], p: <.001}
- {section: 2.2.2, claim: exploring_costs, what: "Exploring against score, Experiment 1",
   test: r, numbers: [-0.71], sizes: [71], p: <.001}
- {section: 2.2.2, claim: exploiters_earn_more, what: "Explore-Exploit against Full-Explore people's scores, Experiment 1",
   test: t, numbers: [5.77], sizes: [69], p: <.001}
- {section: 2.2.2, what: "Explore-Exploit against Full-Explore people's scores, Experiment 1: effect size",
   test: d, numbers: [5.77], sizes: [49, 22], value: 0.15,
   assuming: &cohen "that d is Cohen's d between people",
   note: &undefined "The thesis does not define d, which may be on another scale."}
- {section: 2.2.2, claim: explorers_do_not_improve, what: "Full-Explore people's gain a grid, Experiment 1",
   test: slope, numbers: [0.02, 0.008], p: .06}
- {section: 2.2.2, claim: find_maximum_over_grids, what: "Finding the best tile, from grid to grid",
   test: slope, numbers: [0.64, 0.11], p: <.001}
- {section: 2.2.2, claim: maximum_above_chance, what: "Finding the best tile, against chance",
   test: chi_squared, numbers: [188.1], sizes: [1], p: <.001,
   note: "Only p is checked: the counts behind χ² are not printed."}
- {section: 2.2.2, claim: local_bias, what: "Length of steps, against chance",
   test: t, numbers: [-50.8], sizes: [151], p: <.001}
- {section: 2.3.2, claim: many_full_explore, what: "Share of Full-Explore people, Experiment 2",
   test: share, sizes: [32, 68], value: 0.47}
- {section: 2.3.2, claim: visible_more_full_explore, what: "Full-Explore people with visible and with vanishing rewards (Experiments 2 and 1)",
   test: counts, sizes: [32, 68, 22, 71], value: 18.6, p: <.001,
   slip: {what: "entering Experiment 2's total, 68, in place of its 32 Full-Explore people", sizes: [68, 104, 22, 71]},
   support: [{what: "the same contrast after training, in Experiments 3 and 4", test: counts, sizes: [15, 41, 1, 37]}]}
- {section: 2.3.2, claim: exploring_costs, what: "Exploring against score, Experiment 2",
   test: r, numbers: [-0.75], sizes: [68], p: <.0001}
- {section: 2.3.2, claim: exploiters_earn_more, what: "Explore-Exploit against Full-Explore people's scores, Experiment 2",
   test: t, numbers: [9.31], sizes: [66], p: <.0001}
- {section: 2.3.2, what: "Explore-Exploit against Full-Explore people's scores, Experiment 2: effect size",
   test: d, numbers: [9.31], sizes: [36, 32], value: 0.23, assuming: *cohen, note: *undefined}
- {section: 2.3.2, claim: exploiters_improve_over_grids, what: "Explore-Exploit people's gain a grid, Experiment 2",
   test: slope, numbers: [0.04, 0.007], p: <.0001}
- {section: 2.3.2, claim: explorers_do_not_improve, what: "Full-Explore people's gain a grid, Experiment 2",
   test: slope, numbers: [0.01, 0.006], p: .14}
- {section: 2.3.2, claim: visible_scores_higher, what: "Explore-Exploit people's scores, Experiment 2 against 1",
   test: slope, numbers: [0.04, 0.008], p: <.001}
- {section: 2.3.2, claim: visible_first_grid, what: "Scores on the first grid, Experiment 2 against 1",
   test: t, numbers: [2.18], sizes: [84], p: .03}
- {section: 2.3.2, what: "Scores on the first grid, Experiment 2 against 1: effect size",
   test: d, numbers: [2.18], sizes: [36, 49], value: 0.08, assuming: *cohen, note: *undefined}
- {section: 2.3.2, claim: visible_longer_steps, what: "First five steps, Experiment 1 against 2",
   test: t, numbers: [-2.25], sizes: [84], p: .03}
- {section: 2.3.2, what: "First five steps, Experiment 1 against 2: effect size",
   test: d, numbers: [-2.25], sizes: [49, 36], value: 0.66, assuming: *cohen, note: *undefined}
- {section: 2.4.2, claim: many_full_explore, what: "Share of Full-Explore people, Experiment 3",
   test: share, sizes: [15, 41], value: 0.37}
- {section: 2.4.2, claim: trained_fewer_full_explore, what: "Full-Explore people with and without training (Experiments 3 and 2)",
   test: counts, sizes: [15, 41, 32, 68], value: 8.82, p: .003,
   slip: {what: "entering Experiment 2's total, 68, in place of its 32 Full-Explore people", sizes: [15, 41, 68, 104]},
   support: [{what: "the same contrast with vanishing rewards, in Experiments 4 and 1", test: counts, sizes: [1, 37, 22, 71]}]}
- {section: 2.4.2, claim: trained_no_progress, what: "Explore-Exploit people's gain a grid, Experiment 3",
   test: slope, numbers: [-0.01, 0.008], p: .112}
- {section: 2.4.2, claim: trained_score_higher, what: "Explore-Exploit people's scores, Experiment 3 against 2",
   test: t, numbers: [2.29], sizes: [61], p: .03}
- {section: 2.4.2, what: "Explore-Exploit people's scores, Experiment 3 against 2: effect size",
   test: d, numbers: [2.29], sizes: [26, 36], value: 0.07, assuming: *cohen, note: *undefined}
- {section: 2.4.2, claim: trained_score_higher, what: "Explore-Exploit people's scores, Experiment 3 against 1",
   test: t, numbers: [3.11], sizes: [74], p: .003}
- {section: 2.4.2, what: "Explore-Exploit people's scores, Experiment 3 against 1: effect size",
   test: d, numbers: [3.11], sizes: [26, 49], value: 0.09, assuming: *cohen, note: *undefined}
- {section: 2.4.2, claim: trained_more_local, what: "First five steps, Experiment 3 against 2",
   printed: "t(359), p < .001, d = 1.19",
   note: "The value of t is not printed."}
- {section: 2.4.2, claim: trained_reselect_less, what: "Returns to a tile, Experiment 3 against 2",
   test: chi_squared, numbers: [17.16], sizes: [1], p: <.001,
   note: "Only p is checked: the counts behind χ² are not printed."}
- {section: 2.4.2, claim: trained_find_maximum, what: "Grids whose best tile was found, Experiment 3 against 2",
   test: proportions, numbers: [0.81, 0.62], sizes: [78, 108], value: 6.69, p: .01,
   assuming: "three grids for each of the 26 and 36 Explore-Exploit people"}
- {section: 2.5.2, claim: hidden_trained_same_score, what: "Explore-Exploit people's scores, Experiment 3 against 4",
   test: t, numbers: [0.93], sizes: [61], p: .35}
- {section: 2.5.2, what: "Explore-Exploit people's scores, Experiment 3 against 4: effect size",
   test: d, numbers: [0.93], sizes: [26, 36], value: 0.04, assuming: *cohen, note: *undefined}
- {section: 2.5.2, claim: hidden_trained_progress, what: "Gain in score a grid, Experiment 4",
   test: slope, numbers: [0.02, 0.007], p: .02}
- {section: 2.5.2, claim: hidden_trained_same_steps, what: "First five steps, Experiment 3 against 4",
   test: t, numbers: [-0.90], sizes: [309], p: .37}
- {section: 2.5.2, claim: trained_more_local, what: "First five steps, Experiment 4 against 1",
   test: t, numbers: [-2.73], sizes: [374], p: .007}

# Chapter 3
- {section: 3.5.1, claim: recover_reward, what: "Recovery of the reward weight",
   test: tau, numbers: [0.70], sizes: [71], p: <.001,
   assuming: &untied "no tied ranks"}
- {section: 3.5.1, claim: recover_uncertainty, what: "Recovery of the uncertainty weight",
   test: tau, numbers: [0.52], sizes: [71], p: <.001, assuming: *untied}
- {section: 3.5.1, claim: recover_greedy, what: "Recovery of the greedy weight",
   test: tau, numbers: [0.69], sizes: [71], p: <.001, assuming: *untied}
- {section: 3.5.1, claim: recover_local, what: "Recovery of the local weight",
   test: tau, numbers: [0.75], sizes: [71], p: <.001, assuming: *untied}
- {section: 3.5.1, claim: recover_novelty, what: "Recovery of the novelty weight",
   test: tau, numbers: [0.52], sizes: [71], p: <.001, assuming: *untied}
- {section: 3.5.1, claim: recover_temperature, what: "Recovery of the temperature",
   test: tau, numbers: [0.18], sizes: [71], p: .04, assuming: *untied,
   note: "But 67 of the 71 temperatures are tied at their bound."}
- {section: 3.5.1, claim: people_at_bound, what: "Share of temperatures at their bound",
   test: share, sizes: [67, 71], value: 0.94}
- {section: 3.5.1, claim: simulations_fit_better, what: "Log likelihoods of people and of their agents",
   test: means, numbers: [-155.7, 40.36, -131.45, 49.02], sizes: [71, 71], value: -3.21, p: .002}
- {section: 3.5.3, claim: heuristics_lose_by_aic, what: "AIC, general model against heuristics",
   test: u, sizes: [1921, 71, 71], p: .007}
- {section: 3.5.4, claim: heuristics_lose_held_out, what: "Held-out loss, general model against heuristics",
   test: u, sizes: [1926, 71, 71], p: .007}
- {section: 3.5.4, what: "People best predicted by each of four models",
   test: total, sizes: [45, 13, 9, 4], value: 71}
- {section: 3.6, claim: line_search_by_aic, what: "Share best described by line search",
   test: share, sizes: [11, 71], value: 0.16}
- {section: 3.6, claim: line_search_held_out, what: "Share best predicted by line search",
   test: share, sizes: [18, 71], value: 0.25}
- {section: 3.7, what: "People in all four experiments",
   test: total, sizes: [71, 68, 41, 37], value: 217}
- {section: 3.7, what: "People who did not choose at random",
   test: total, sizes: [217, -11], value: 206}
- {section: 3.7.1, claim: visible_lower_reward_weight, what: "Reward weight, Experiment 1 against 2",
   test: u, sizes: [1736, 71, 68], p: .002,
   assuming: &everybody "that those who chose at random were kept in"}
- {section: 3.7.1, claim: visible_lower_local_weight, what: "Local weight, Experiment 1 against 2",
   test: u, sizes: [1916, 71, 68], p: .02, assuming: *everybody}
- {section: 3.7.1, claim: visible_higher_novelty_weight, what: "Novelty weight, Experiment 1 against 2",
   test: u, sizes: [1053, 71, 68], p: <.001, assuming: *everybody}
- {section: 3.7.2, claim: trained_reward_weight, what: "Reward weight, Experiment 3 against 4",
   test: u, sizes: [606, 41, 37], p: .06, assuming: *everybody}
- {section: 3.7.2, claim: trained_novelty_weight, what: "Novelty weight, Experiment 3 against 4",
   test: u, sizes: [288, 41, 37], p: <.001, assuming: *everybody}
- {section: 3.7.2, claim: trained_local_weight, what: "Local weight, Experiment 3 against 4",
   test: u, sizes: [694, 41, 37], p: .26, assuming: *everybody}

# Chapter 4
- {section: 4.3, claim: share_maximisers, what: "Maximisers, over the four experiments",
   test: total, sizes: [20, 20, 17, 19], value: 76}
- {section: 4.3, claim: share_scholars, what: "Scholars, over the four experiments",
   test: total, sizes: [18, 13, 4, 0], value: 35}
- {section: 4.3, claim: share_local_explorers, what: "Local explorers, over the four experiments",
   test: total, sizes: [13, 23, 11, 1], value: 48}
- {section: 4.3, claim: share_greedy_locals, what: "Greedy locals, over the four experiments",
   test: total, sizes: [16, 10, 7, 14], value: 47}
- {section: 4.4.1, what: "Share of Maximisers, Experiment 1",
   test: share, sizes: [20, 67], value: 0.30}
- {section: 4.4.1, what: "Share of Scholars, Experiment 1",
   test: share, sizes: [18, 67], value: 0.27}
- {section: 4.4.1, what: "Share of Local explorers, Experiment 1",
   test: share, sizes: [13, 67], value: 0.19}
- {section: 4.4.1, what: "Share of Greedy locals, Experiment 1",
   test: share, sizes: [16, 67], value: 0.24}
- {section: 4.4.1, claim: visible_more_local_explorers, what: "Local explorers, Experiment 2 against 1",
   test: fisher, sizes: [23, 66, 13, 67], p: .05,
   assuming: &fisher "Fisher's exact test, since none is named"}
- {section: 4.4.1, claim: trained_fewer_scholars, what: "Scholars, Experiment 3 against 1",
   test: fisher, sizes: [4, 39, 18, 67], p: .05, assuming: *fisher}
- {section: 4.4.1, claim: half_model_based, what: "Share of Maximisers and Scholars, Experiment 1",
   test: share, sizes: [38, 67], value: 0.57}
- {section: 4.4.1, claim: half_model_based, what: "Share of Maximisers and Scholars, Experiment 2",
   test: share, sizes: [33, 66], value: 0.5}
- {section: 4.4.1, claim: half_model_based, what: "Share of Maximisers and Scholars, Experiment 3",
   test: share, sizes: [21, 39], value: 0.54}
- {section: 4.4.1, claim: half_model_based, what: "Share of Maximisers and Scholars, Experiment 4",
   test: share, sizes: [19, 34], value: 0.56}
- {section: 4.4.2, claim: maximisers_improve_over_turns, what: "Maximisers' gain a turn, Experiment 1",
   test: slope, numbers: [0.04, 0.001], p: <.001}
- {section: 4.4.2, claim: scholars_improve_over_turns, what: "Scholars' gain a turn, Experiment 1",
   test: slope, numbers: [0.03, 0.001], p: <.001}
- {section: 4.4.2, claim: maximisers_improve_over_grids, what: "Maximisers' gain a grid, Experiment 1",
   test: slope, numbers: [0.09, 0.008], p: <.001}
- {section: 4.4.2, claim: scholars_improve_over_grids, what: "Scholars' gain a grid, Experiment 1",
   test: slope, numbers: [0.08, 0.009], p: <.001}
- {section: 4.4.2, claim: greedy_do_not_transfer, what: "Greedy locals' gain a grid, Experiment 1",
   test: slope, numbers: [-0.01, 0.01], p: .47}
- {section: 4.4.2, claim: greedy_improve_over_turns, what: "Greedy locals' gain a turn, Experiment 1",
   test: slope, numbers: [0.02, 0.001], p: <.001}
- {section: 4.4.2, claim: explorers_improve_little, what: "Local explorers' gain a turn, Experiment 1",
   test: slope, numbers: [0.01, 0.001], p: <.001}
- {section: 4.4.2, claim: explorers_do_not_transfer, what: "Local explorers' gain a grid, Experiment 1",
   test: slope, numbers: [0.04, 0.01], p: <.001}
- {section: 4.4.2, claim: clusters_differ_in_steps, what: "The four types' steps, Experiment 1",
   test: f, numbers: [14.02], sizes: [4, 67], p: <.001}
- {section: 4.4.2, claim: clusters_differ_in_exploration, what: "The four types' shares of new tiles, Experiment 1",
   test: f, numbers: [15.91], sizes: [4, 67], p: <.001}
- {section: 4.4.3, claim: clusters_differ_in_score, what: "The four types' scores, Experiment 2",
   test: f, numbers: [36.47], sizes: [4, 66], p: <.001}
- {section: 4.4.3, claim: scholars_improve_over_turns, what: "Scholars' gain a turn, Experiment 2",
   test: slope, numbers: [0.03, 0.002], p: <.001}
- {section: 4.4.3, claim: scholars_improve_over_grids, what: "Scholars' gain a grid, Experiment 2",
   test: slope, numbers: [0.06, 0.11], p: <.001,
   slip: {what: "an SE of 0.011 in place of 0.11", numbers: [0.06, 0.011]},
   support: [{what: "the same slope in Experiment 1", test: slope, numbers: [0.08, 0.009]}],
   note: &copy "The slip may be only in our copy of the text."}
- {section: 4.4.3, claim: maximisers_improve_over_turns, what: "Maximisers' gain a turn, Experiment 2",
   test: slope, numbers: [0.03, 0.002], p: <.001}
- {section: 4.4.3, claim: maximisers_improve_over_grids, what: "Maximisers' gain a grid, Experiment 2",
   test: slope, numbers: [0.03, 0.009], p: <.001}
- {section: 4.4.3, claim: explorers_improve_little, what: "Local explorers' gain a turn, Experiment 2",
   test: slope, numbers: [0.01, 0.001], p: <.001}
- {section: 4.4.3, claim: explorers_do_not_transfer, what: "Local explorers' gain a grid, Experiment 2",
   test: slope, numbers: [0.006, 0.007], p: .79,
   note: "One misprinted digit would explain it, in the thesis or only in our copy of its text."}
- {section: 4.4.3, claim: greedy_improve_over_turns, what: "Greedy locals' gain a turn, Experiment 2",
   test: slope, numbers: [0.03, 0.001], p: <.001}
- {section: 4.4.3, claim: greedy_do_not_transfer, what: "Greedy locals' gain a grid, Experiment 2",
   test: slope, numbers: [0.03, 0.002], p: <.001}
- {section: 4.4.3, claim: clusters_differ_in_steps, what: "The four types' steps, Experiment 2",
   test: f, numbers: [15.13], sizes: [4, 66], p: <.001}
- {section: 4.4.3, claim: clusters_differ_in_exploration, what: "The four types' shares of new tiles, Experiment 2",
   test: f, numbers: [42.41], sizes: [4, 66], p: <.001}
- {section: 4.4.4, claim: clusters_differ_in_score, what: "The four types' scores, Experiment 3",
   test: f, numbers: [15.05], sizes: [4, 39], p: <.001}
- {section: 4.4.4, claim: maximisers_improve_over_turns, what: "Maximisers' gain a turn, Experiment 3",
   test: slope, numbers: [0.04, 0.001], p: <.001}
- {section: 4.4.4, claim: scholars_improve_over_turns, what: "Scholars' gain a turn, Experiment 3",
   test: slope, numbers: [0.02, 0.003], p: <.001}
- {section: 4.4.4, claim: greedy_improve_over_turns, what: "Greedy locals' gain a turn, Experiment 3",
   test: slope, numbers: [0.01, 0.002], p: <.001}
- {section: 4.4.4, claim: explorers_improve_little, what: "Local explorers' gain a turn, Experiment 3",
   test: slope, numbers: [0.003, 0.001], p: <.041}
- {section: 4.4.4, claim: clusters_differ_in_steps, what: "The four types' steps, Experiment 3",
   test: f, numbers: [7.80], sizes: [4, 39], p: <.001}
- {section: 4.4.5, claim: maximisers_beat_greedy, what: "Maximisers' against Greedy locals' scores, Experiment 4",
   test: bare_t, numbers: [6.92], sizes: [31, 13], p: <.001}
- {section: 4.4.5, claim: greedy_improve_over_turns, what: "Greedy locals' gain a turn, Experiment 4",
   test: slope, numbers: [0.002, 0.002], p: <.001,
   slip: {what: "a slope of 0.02 in place of 0.002", numbers: [0.02, 0.002]},
   support: [{what: "the same slope in Experiment 3", test: slope, numbers: [0.01, 0.002]}], note: *copy}
- {section: 4.4.5, claim: greedy_do_not_transfer, what: "Greedy locals' gain a grid, Experiment 4",
   test: slope, numbers: [0.001, 0.01], p: .61,
   slip: {what: "a slope of 0.01 in place of 0.001", numbers: [0.01, 0.01]}, note: *copy}
- {section: 4.4.5, claim: maximisers_improve_over_turns, what: "Maximisers' gain a turn, Experiment 4",
   test: slope, numbers: [0.04, 0.001], p: <.001}
- {section: 4.4.5, claim: maximisers_improve_over_grids, what: "Maximisers' gain a grid, Experiment 4",
   test: slope, numbers: [0.03, 0.007], p: <.001}
- {section: 4.4.5, claim: maximisers_step_like_greedy, what: "Maximisers' against Greedy locals' steps, Experiment 4",
   test: bare_t, numbers: [-0.36], sizes: [31, 13], p: .73}
- {section: 4.4.5, claim: maximisers_explore_like_greedy, what: "Maximisers' against Greedy locals' shares of new tiles, Experiment 4",
   test: bare_t, numbers: [-0.07], sizes: [31, 13], p: .95}

# Chapter 5
- {section: 5.1.2, claim: wu_tracker_beats_gp, what: "Local option learning against GP-UCB",
   test: t, numbers: [10.47], sizes: [79], p: <.001}
- {section: 5.1.2, claim: wu_scale_not_adaptive, what: "Wu et al.'s length-scales, rough against smooth",
   test: t, numbers: [0.95], sizes: [79], p: .35}
- {section: 5.2, claim: full_explore_smooth, what: "Share of Full-Explore people, smooth grids",
   test: share, sizes: [12, 22], value: 0.55}
- {section: 5.2, claim: full_explore_rough, what: "Share of Full-Explore people, rough grids",
   test: share, sizes: [14, 19], value: 0.74}
- {section: 5.2, claim: full_explore_alike, what: "Full-Explore people, smooth against rough",
   test: fisher, sizes: [12, 22, 14, 19], p: .33}
- {section: 5.2, claim: smooth_earns_more, what: "Rewards, rough against smooth",
   test: t, numbers: [-4.26], sizes: [42], p: <.001}
- {section: 5.2, claim: step_alike, what: "Steps, rough against smooth",
   test: means, numbers: [2.39, 0.70, 2.08, 0.40], sizes: [19, 22], value: 1.68, p: .10}
- {section: 5.3.2, claim: reward_weight_higher_rough, what: "Reward weight, rough against smooth",
   test: u, sizes: [142, 18, 22], p: .07,
   assuming: &random "that the one person who chose at random was left out"}
- {section: 5.3.2, claim: local_weight_lower_rough, what: "Local weight, rough against smooth",
   test: u, sizes: [138, 18, 22], p: .05, assuming: *random}
- {section: 5.3.2, claim: novelty_weight_alike, what: "Novelty weight, rough against smooth",
   test: u, sizes: [162.5, 18, 22], p: .17, assuming: *random}
- {section: 5.4, claim: free_scale_gain_differs, what: "Gain in AIC from a fitted length-scale, rough against smooth",
   test: u, sizes: [97, 19, 22], p: .002}
- {section: 5.4, claim: scale_is_adaptive, what: "Length-scales, rough against smooth",
   test: means, numbers: [0.76, 0.20, 1.14, 0.38], sizes: [19, 22], value: -3.89, p: <.001}
- {section: 5.5, claim: aic_general_beats_ucb, what: "AIC, general model against GP-UCB",
   test: u, sizes: [465, 41, 41], p: <.001}
- {section: 5.5, claim: aic_local_beats_ucb, what: "AIC, local against plain GP-UCB",
   test: u, sizes: [496, 41, 41], p: <.001}
- {section: 5.5, claim: aic_general_like_local, what: "AIC, general model against local GP-UCB",
   test: u, sizes: [734, 41, 41], p: .16}
- {section: 5.5, claim: held_out_general_beats_local, what: "Held-out pseudo-R², general model against local GP-UCB",
   test: u, sizes: [642.5, 41, 41], p: .03}
- {section: 5.5, what: "Gap in median AIC between the general model and local GP-UCB, from their gaps to GP-UCB",
   test: total, numbers: [-248.25, 178.6], value: -69.63}
- {section: 5.5, what: "People best described by each of three models",
   test: total, sizes: [26, 12, 3], value: 41}
- {section: 5.5, what: "People best predicted by each of three models",
   test: total, sizes: [27, 13, 1], value: 41}

# Chapter 6
- {section: 6.2.2, claim: people_adapt_with_cue, what: "Scores on brightness grids, cued against uncued",
   test: u, sizes: [345, 35, 36], p: <.001,
   assuming: &halves "that the 71 people were split evenly, since the two conditions' sizes are not printed"}
- {section: 6.2.2, what: "Scores on brightness grids, cued against uncued: gap in medians",
   test: total, numbers: [0.79, -0.47], value: 0.32}
- {section: 6.2.2, claim: people_improve_on_brightness, what: "Gain a brightness grid, Brightness First",
   test: slope, numbers: [0.04, 0.01], p: <.001}
- {section: 6.2.2, claim: people_improve_on_brightness, what: "Gain a brightness grid, Location First",
   test: slope, numbers: [0.07, 0.01], p: <.001}
- {section: 6.2.2, claim: people_stay_misled, what: "The third uncued brightness grid against the first cued one",
   test: u, sizes: [484, 35, 36], p: .05, assuming: *halves}
- {section: 6.2.2, claim: people_alike_on_location, what: "Scores on location grids, between conditions",
   test: bare_t, numbers: [1.00], sizes: [69], p: .32, assuming: *halves}
- {section: 6.2.2, claim: people_improve_on_location, what: "Gain a location grid, Location First",
   test: slope, numbers: [0.01, 0.01], p: .28}
- {section: 6.2.2, claim: people_improve_on_location, what: "Gain a location grid, Brightness First",
   test: slope, numbers: [0.02, 0.01], p: .001}
- {section: 6.2.2, claim: people_direct_transfer, what: "Location First against the control",
   test: bare_t, numbers: [3.97], sizes: [74], p: <.001, assuming: *halves}
- {section: 6.2.2, claim: people_long_transfer, what: "Brightness First against the control",
   test: bare_t, numbers: [3.0], sizes: [74], p: .003, assuming: *halves}
- {section: 6.2.2, claim: people_local_on_brightness, what: "Steps on brightness grids against chance, Location First",
   test: bare_t, numbers: [5.47], sizes: [34], p: <.001, assuming: *halves}
- {section: 6.2.2, claim: people_local_on_brightness, what: "Steps on brightness grids against chance, Brightness First",
   test: bare_t, numbers: [8.55], sizes: [34], p: <.001, assuming: *halves}
- {section: 6.2.2, claim: people_local_on_brightness, what: "Steps on brightness grids, between conditions",
   test: bare_t, numbers: [-2.43], sizes: [69], p: .02, assuming: *halves}
- {section: 6.2.2, claim: people_not_local_in_brightness, what: "Steps in brightness, against chance",
   test: bare_t, numbers: [2.06], sizes: [34, 68], p: .04, assuming: *halves}
- {section: 6.2.3, claim: people_types_with_cue, what: "The four types' scores, Brightness First",
   test: f, numbers: [4.86], sizes: [4, 35], p: .01, assuming: *halves}
- {section: 6.2.3, claim: people_types_explore, what: "The four types' shares of new tiles, Brightness First",
   test: f, numbers: [7.64], sizes: [4, 35], p: <.001, assuming: *halves}
- {section: 6.2.3, claim: people_types_without_cue, what: "The four types' scores, Location First",
   test: f, numbers: [2.0], sizes: [4, 35], p: .14, assuming: *halves}
- {section: 6.2.3, claim: people_types_explore, what: "The four types' shares of new tiles, Location First",
   test: f, numbers: [4.26], sizes: [4, 35], p: .01, assuming: *halves}
