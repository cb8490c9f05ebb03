- defaults: {source: humansearch, target: extended, dataset: all}
  figures:
    - figure: S32
      name: leaderboard
      title: The leaderboard
      caption: >-
        Each dot is a mean over people. Its bar is the 95% interval of that model's gap from the
        first, paired by person, so the first has none. Within a dataset, all models have the same
        folds and the same probability floor, which on bandits is none. A score far below zero is
        written and not drawn.
      draw: extended.leaderboard.ranks
      tables: {board: leaderboard.csv, lead: extended_lead.csv}
