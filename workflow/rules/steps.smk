# Every rule that does work is one of these two, with its own files and params. `job("PART.STEP", ...)`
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


def world(wildcards):
    return scope(wildcards).world()


def general(wildcards):
    return scope(wildcards).setup("general")


def templates(page):
    names = {"template": f"{page}.html.jinja", "base": "base.html.jinja", "parts": "parts.html.jinja"}
    return {key: str(ROOT / "workflow/report" / name) for key, name in names.items()}
