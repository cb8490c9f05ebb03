# The study is in workflow/, where Snakemake's catalogue looks for it.
include: "workflow/Snakefile"

internals.make_default(workflow, "all")
