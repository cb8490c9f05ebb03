general: {l1: 10, uncertainty: variance}
gp: {noise_variance: 0.01}
bandits: {planning: {horizon: 6, gittins_horizon: 20}, fit: [structure, coupled], folds: 2}
