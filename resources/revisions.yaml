# Verdicts that changed when we revised a rule or a measure after seeing its result, oldest first.
#
#   reason  what was revised
#   first   the rows of results/claims.csv that it changed, under the verdict that they had before
- reason: >-
    We decided that this dataset's design could not have shown the claim, whichever way our number
    fell.
  first:
    inconclusive:
      - four_by_cross_validation.wu2018_all
      - greedy_do_not_transfer.wu2018_all
      - maximisers_explore_like_greedy.wu2018_all
    not replicated:
      - beats_coupled.gershman_coupled
      - beats_coupled.gershman_uncoupled
      - beats_q_learning.gershman_coupled
      - beats_q_learning.gershman_uncoupled
      - best_on_diagnostic.gershman_coupled
      - best_on_diagnostic.gershman_uncoupled
      - tracks_belief.gershman_coupled
      - tracks_belief.gershman_uncoupled
      - fixed_track_less.gershman_coupled
      - fixed_track_less.gershman_uncoupled
      - explains_under_exploring
      - best_on_under_exploring
      - best_on_over_exploring
      - explains_against_coupled
      - task_learning_early.gershman_uncoupled
      - task_learning_followed.gershman_uncoupled
      - task_learning_q_below_chance.gershman_uncoupled
      - task_learning_beats_q.gershman_uncoupled
      - unexplained_share.gershman_coupled
      - unexplained_share.gershman_uncoupled
      - unexplained_quadrant.gershman_coupled
      - unexplained_quadrant.gershman_uncoupled
      - unexplained_sticky.gershman_coupled
      - unexplained_sticky.gershman_uncoupled
      - four_by_bic.wu2018_all
      - maximisers_improve_over_grids.wu2018_all
      - maximisers_improve_over_grids.schulz2019
      - improve_over_grids.wu2018_all
      - improve_over_grids.schulz2019
      - mean_score.wu2018_all
      - mean_score.schulz2019
      - exploiters_improve_over_grids.wu2018_all
      - find_maximum_over_grids.schulz2019
    partly:
      - all_pairs_differ.gershman_coupled
    replicated:
      - beats_independent.gershman_coupled
      - beats_independent.gershman_uncoupled
      - all_pairs_differ.gershman_uncoupled
      - poor_on_over_exploring
      - few_against_coupled
      - conditions_do_not_fix_clusters.wu2018_all
      - conditions_do_not_fix_clusters.schulz2019
      - explorers_improve_little.wu2018_all
      - explorers_improve_little.schulz2019
      - explorers_do_not_transfer.wu2018_all
      - explorers_do_not_transfer.schulz2019
      - exploiters_improve_over_grids.schulz2019
      - explorers_do_not_improve.wu2018_all
      - explorers_do_not_improve.schulz2019
- reason: >-
    A claim of no effect now needs an interval that rules out half an SD between people. At first, p
    of .05 or more was enough.
  first:
    replicated:
      - wu_scale_not_adaptive
      - full_explore_alike
      - step_alike
      - novelty_weight_alike
      - aic_general_like_local
      - simulations_match_exploiters.wu2018_all
      - maximisers_step_like_greedy.wu2018_all
- reason: >-
    An interval that holds both the claim and its opposite now makes a verdict inconclusive.
  first:
    not replicated:
      - heuristics_second_by_aic.schulz2019
    partly:
      - free_scale_gain_rough
    replicated:
      - short_undergeneralise_rough
      - heuristics_second_by_aic.wu2018_all
- reason: >-
    People are now clustered on their five weights alone. At first the temperature was included, and
    swamped them.
  first:
    inconclusive:
      - maximisers_earn_more
    not replicated:
      - two_clusters
      - local_explorers_smooth
      - local_explorers_rough
      - four_by_silhouette.schulz2019
      - clusters_match_embedding.schulz2019
    not testable:
      - scholar_uncertainty_weight.schulz2019
      - scholars_beat_explorers.schulz2019
      - scholars_improve_over_turns.schulz2019
      - scholars_step_furthest.schulz2019
    partly:
      - clusters_match_behaviour
      - four_by_cross_validation.schulz2019
      - share_local_explorers.schulz2019
    replicated:
      - short_two_clusters
      - maximisers_earn_most.schulz2019
- reason: >-
    Words such as “nearly everybody”, “few” and “recovered” now set a limit on one side only.
  first:
    partly:
      - ablations_lose_by_aic.wu2018_all
      - ablations_lose_held_out.wu2018_all
      - few_use_uncertainty.wu2018_all
      - few_use_uncertainty.schulz2019
      - recover_novelty.thesis_sim
      - recover_novelty.wu2018_all
      - recover_novelty.schulz2019
- reason: >-
    To hold partly, a share must now be within a factor of two of the published one.
  first:
    partly:
      - heuristics_held_out_share.wu2018_all
      - line_search_by_aic.wu2018_all
      - line_search_by_aic.schulz2019
      - line_search_held_out.wu2018_all
      - share_greedy_locals.wu2018_all
- reason: >-
    A slope must now be near the published size. At first its sign was enough.
  first:
    replicated:
      - maximisers_improve_over_turns.wu2018_all
      - maximisers_improve_over_turns.schulz2019
      - improve_over_turns.schulz2019
- reason: >-
    The claim now asks for a large share, as the thesis's words do. At first it asked for the share
    of one experiment.
  first:
    not replicated:
      - many_full_explore.wu2018_all
      - many_full_explore.schulz2019
- reason: >-
    People are now clustered without the temperature, and the claim is judged on the range that the
    thesis gives.
  first:
    partly:
      - half_model_based.schulz2019
- reason: >-
    The claim now asks only which filter scores higher, since the thesis gives no size.
  first:
    partly:
      - filters_match_peoples_gap
- reason: >-
    The thesis's temperature is on its bound whatever the data, so its recovery is no longer judged.
  first:
    partly:
      - recover_temperature
- reason: >-
    It now measures the time to certainty, with arms well above or below chance, as the paper says. At
    first it compared final beliefs, with any arms.
  first:
    not replicated:
      - independence_easier
- reason: >-
    It now uses blocks of 16 tasks, which the paper's remark is about. At first it used four tasks.
  first:
    not replicated:
      - prior_swamped
- reason: >-
    Our method misses this effect when we plant it in simulated people, so it cannot test the claim.
  first:
    inconclusive:
      - four_by_cross_validation.schulz2019
    not replicated:
      - few_choose_at_random.wu2018_all
      - few_choose_at_random.schulz2019
      - one_random_person
      - local_weight_lower_rough
- reason: >-
    It now asks that more than four clusters do not help, as the thesis says. At first it asked for
    exactly four.
  first:
    partly:
      - four_by_bic.schulz2019
- reason: >-
    It now allows a block of 16 tasks. At first it allowed four, in which a structure learner can
    hardly become 95% sure of coupling, whatever the arms.
  first:
    not replicated:
      - coupling_learnt_quickly
