# Where a source says what it did, and we do something else. The report and docs/methods.md print this.
# What a source leaves open is not a departure; docs/methods.md lists those choices as readings.
- where: Collignon 2019, chapters 3 and 4
  source: The model infers, at each choice, how far a reward generalises (its length-scale), and averages over what it could be.
  ours: For Wu et al.'s and Schulz et al.'s people, the length-scale is fixed at their grids' true one. The simulated participants, and a replication with your own, follow the thesis.
  why: Those grids have a true length-scale, and the thesis's had none. It fixes the length-scale too when it turns to Wu et al.'s people (5.3). We have not measured what integrating it out would change for them.
- where: Collignon 2019, 3.3.3
  source: That average is taken by slice sampling.
  ours: It is a sum over a grid of length-scales. Slice sampling is a setting.
  why: The sum has no sampling noise, and a test shows that the two agree.
- where: Collignon 2019, 3.3.7
  source: The weights are found by differential evolution, and then a gradient step.
  ours: Newton's method finds them. Differential evolution is a setting.
  why: The problem is convex, so Newton's method reaches the optimum for certain, and far sooner.
- where: Collignon 2019, 2.3.2 and 2.4.2
  source: Shares of Full-Explore people are compared by a χ² test.
  ours: Fisher's exact test compares them, in a replication with your own participants.
  why: It holds in small groups, and the thesis uses it for the same comparison in 5.2.
- where: Collignon 2019, 2.2.2 and 2.4.2
  source: χ² tests compare how often the best tile is found, and how often people return to a tile.
  ours: A t test on each person's own share.
  why: One person's grids and choices are not independent. Our p will tend to be larger.
- where: Collignon 2019, 2.2.2, 2.4.2 and 2.5.2
  source: Several t tests on the length of steps have more degrees of freedom than there are people.
  ours: Each person gives one mean step.
  why: One person's steps are not independent. Our p will tend to be larger.
- where: Collignon 2019, chapters 2, 4 and 6
  source: Gains in score are slopes in a linear model, with no mention of repeated measures.
  ours: The slopes are the same, but their standard errors are clustered by person.
  why: One person's choices are not independent. Our intervals will tend to be wider.
- where: Collignon 2019, 3.6
  source: The line-search model mixes exploring and returning to the best tile through a parameter ε.
  ours: The best tile is one more weighted score.
  why: The thesis gives no equation. If it mixes scores, the two predict alike.
- where: Collignon 2019, 4.3 and 5.3.3
  source: People are clustered on five weights and the temperature.
  ours: They are clustered on the five weights.
  why: The thesis's temperature is on its bound for nearly everybody, so it tells nobody apart.
- where: Collignon 2019, 4.4
  source: The types of people are compared within each experiment.
  ours: In another study's people, they are compared once, after subtracting each condition's mean.
  why: Some types have too few people in one condition to test.
- where: Collignon 2019, 5.2
  source: The length of a step is said to use the inverse Manhattan distance.
  ours: It is the Euclidean distance, as in the thesis's chapter 2.
  why: The thesis reads a smaller value as more local, as of a distance, and Euclidean steps come close to its printed means.
- where: Collignon 2019, 6.2.3
  source: An ANOVA compares the four types of people, and Tukey's test each pair.
  ours: The verdicts rest on a t test of the contrast that each claim names, such as Maximisers and Scholars against Local explorers. The ANOVA is computed too.
  why: An ANOVA does not say which types differ, or in which direction.
- where: Acuña & Schrater 2010, model comparison
  source: The first belief that the arms are coupled is the structure learner's one free parameter.
  ours: It is one half for everybody, at the start of each block.
  why: Our copy of the paper gives no value for it, and the paper expects evidence to outweigh it soon. Fitting it could only raise the learner's prediction rate on the choices fitted.
