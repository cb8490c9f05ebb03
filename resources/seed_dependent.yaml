# The verdicts that change over seeds 1 to 5 under the default config, as `snakemake seeds` prints
# them. That takes too long for `make`, so the report quotes this. Renew it when a measure changes.
learns_independence: replicated under 4; inconclusive under 1
ucb_uncertainty_weight: replicated under 3; not replicated under 2
simulations_fit_better.schulz2019: did not generalise under 3; replicated under 2
simulations_match_exploiters.schulz2019: replicated under 4; partly under 1
simulations_match_explorers.schulz2019: replicated under 3; partly under 2
four_by_silhouette.schulz2019: replicated under 4; did not generalise under 1
sure_assignments.schulz2019: partly under 4; replicated under 1
share_local_explorers.schulz2019: replicated under 4; partly under 1
scholar_uncertainty_weight.schulz2019: did not generalise under 4; not testable under 1
explorer_greedy_weight.schulz2019: did not generalise under 3; replicated under 2
clusters_match_embedding.schulz2019: replicated under 4; inconclusive under 1
maximisers_earn_most.schulz2019: replicated under 3; inconclusive under 2
scholars_beat_explorers.schulz2019: inconclusive under 4; not testable under 1
scholars_improve_over_turns.schulz2019: partly under 2; did not generalise under 2; not testable under 1
scholars_step_furthest.schulz2019: replicated under 4; not testable under 1
explorers_explore_most.schulz2019: inconclusive under 3; replicated under 2
