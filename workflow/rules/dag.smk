# Include this last: each file of rules before it gets a picture.
from functools import cache

from humansearch.runner.graph import planned_jobs, rules_of
from humansearch.study.dag.wiring import OVERVIEW, parts_of, pictures


# What is drawn is a setting, and no input. So it waits for no job, and reruns only when a picture would change.
use rule _light as dag with:
    localrule: True
    output:
        **{f"picture.{name}": f"results/dag/{name}.svg" for name in [OVERVIEW, *parts_of(rules_of(workflow))]},
        pictures="results/dag/pictures.csv",
    log: "results/logs/dag.log"
    params: **job("humansearch.study.dag.steps.draw", pictures=per_job(cache(lambda: pictures(rules_of(workflow), planned_jobs(workflow)))))
