cores: all
# Together these let a plain rerun recover after `kill -9`. The Snakefile holds its own lock,
# which the system releases when the process dies.
rerun-incomplete: true
nolock: true
# The default one solves an integer programme for every job, with a solver that Apple silicon lacks.
scheduler: greedy
