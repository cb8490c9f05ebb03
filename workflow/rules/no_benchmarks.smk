# An installed package has these in place of benchmarks.smk.
rule benchmarks:
    """They need a checkout."""
    localrule: True
    shell: "echo 'Error: The benchmarks are not in the installed package. Run them in a checkout.' >&2; exit 1"


use rule benchmarks as benchmark_table with:
    output: "results/benchmarks{rest}"
