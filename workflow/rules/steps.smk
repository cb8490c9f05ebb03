# Every rule that does work is one of these three, with its own files and params. `job("humansearch.study.PART.steps.STEP", ...)`
# names its module, humansearch/study/PART/steps/STEP.py, and the arguments of that module's `main`.
ENVIRONMENT = str(ROOT / "envs/environment.yaml")


rule _light:
    log: "results/logs/unused.log"
    threads: 1
    resources: **LIGHT
    conda: ENVIRONMENT
    shell: RUN


use rule _light as _heavy with:
    resources: **HEAVY


# These fit or simulate with JAX, and use the GPU if the config names one.
use rule _light as _jax with:
    resources: **on_device(settings.device)
