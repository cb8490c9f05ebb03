"""The variables under which a job computes."""

from importlib.metadata import version


def quick_compiling() -> dict[str, str]:
    """For small data, where compiling outweighs the work. It saves two fifths of the first, and
    adds up to a third to the second. An unknown flag is fatal, so only the pinned series gets them.
    """
    flags = (
        "--xla_cpu_use_fusion_emitters=false --xla_cpu_parallel_codegen_split_count=1 "
        "--xla_backend_optimization_level=1"
    )
    return {"XLA_FLAGS": flags} if version("jaxlib").startswith("0.10.") else {}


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
