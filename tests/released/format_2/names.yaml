# The public names of this release. No later one may drop any.
python: [BanditTask, GeneralModel, GridTask, Model, Parameter, StudyError, UcbModel, cross_validate, estimate, example_trials,
  fit, intervals, plan, pool, recover, regressors, simulate, simulate_from]
options:
  fit: [grid, bandit, columns, where, missing, within, origin, decimal, length_scale, reward_centre, reward_scale,
    features, tiles, grids, schedule, arms, rewards, points, covariates, hierarchical, exclude, models, components,
    only, seed, config, snakemake]
  plan: [pilot, model, paired, correlation, participants, rounds, choices, difference, parameter, grid, length_scale,
    replicates, seed, config, snakemake]
flags:
  fit: [--arms, --bandit, --columns, --components, --config, --cores, --covariates, --decimal, --exclude, --features,
    --grid, --grids, --hierarchical, --length-scale, --missing, --models, --only, --origin, --out, --points, --profile,
    --reward-center, --reward-centre, --reward-scale, --rewards, --schedule, --seed, --tiles, --where, --within]
  plan: [--choices, --config, --cores, --correlation, --difference, --from, --grid, --length-scale, --model, --no-paired,
    --out, --paired, --parameter, --participants, --profile, --replicates, --rounds, --seed]
  simulate: [--config, --grids, --model, --models, --out, --parameters, --schedule, --seed]
targets: [all, wu2018, strategies, hierarchical, adaptation, bandits, lab, plan, report, benchmarks, extended, replication]
claims_columns: [id, source, claim, published, ours, evidence, verdict, dataset, rule, value, headline]
