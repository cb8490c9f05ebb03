# Needs the `slurm` extra. Each rule states its own threads, memory and time.
executor: slurm
jobs: 100
# A second try gets twice the memory and time.
retries: 1
latency-wait: 60
rerun-incomplete: true
nolock: true
# The default one solves an integer programme for every job, with a solver that Apple silicon lacks.
scheduler: greedy
