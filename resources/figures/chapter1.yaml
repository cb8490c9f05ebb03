- defaults: {source: Collignon 2019, target: strategies, dataset: simulated}
  figures:
    - figure: "1.1"
      title: Which point to observe next, when fitting a curve
      reason: A sketch for the introduction, with no data or result. Figure 5.2 shows what a model expects of such a curve.
    - figure: "1.2"
      title: Looking for the maximum of an unknown function
      reason: A sketch for the introduction, with no data or result. Figure 2.1 shows the search as people met it.
