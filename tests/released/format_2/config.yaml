general: {l1: 10}
bandits: {folds: 2}
