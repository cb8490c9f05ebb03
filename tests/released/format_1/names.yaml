# The public names of this release. No later one may drop any.
python: [StudyError, example_trials, fit, plan]
options:
  fit: [grid, bandit, columns, origin, decimal, length_scale, reward_centre, reward_scale, features, tiles,
    arms, rewards, covariates, hierarchical, exclude, components, only, seed, config, snakemake]
  plan: [participants, rounds, choices, difference, parameter, grid, length_scale, replicates, seed, config,
    snakemake]
flags:
  fit: [--arms, --bandit, --columns, --components, --config, --cores, --covariates, --decimal, --exclude,
    --features, --grid, --hierarchical, --length-scale, --only, --origin, --out, --profile, --reward-center,
    --reward-centre, --reward-scale, --rewards, --seed, --tiles]
  plan: [--choices, --config, --cores, --difference, --grid, --length-scale, --out, --parameter, --participants,
    --profile, --replicates, --rounds, --seed]
targets: [all, wu2018, strategies, hierarchical, adaptation, bandits, lab, plan, report, benchmarks]
claims_columns: [id, source, claim, published, ours, evidence, verdict, dataset, rule, value, headline]
