# The study is in workflow/, where Snakemake's catalogue looks for it.
include: "workflow/Snakefile"

workflow.default_target = "all"
