"""How a rule's job is started, and when it is rerun. It alone uses Snakemake's internals."""
