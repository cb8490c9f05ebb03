"""The variables under which a job computes."""


def environment() -> dict[str, str]:
    """One thread: sums differ in their last bits between thread counts, and results must not
    depend on cores."""
    return {
        "JAX_PLATFORMS": "cpu",  # unless its rule asks for the GPU
        # Jobs share a GPU, and the first would otherwise take most of its memory.
        "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
        "PJRT_NPROC": "1",
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "VECLIB_MAXIMUM_THREADS": "1",  # macOS's BLAS
        # Jobs that differ only in their numbers share compiled code.
        "JAX_COMPILATION_CACHE_DIR": ".snakemake/jax",
        "JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS": "0",
    }
