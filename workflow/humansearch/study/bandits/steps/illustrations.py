"""The structure learner on its own: Figures 3 and 4, and the claims about the model."""

from functools import partial

from humansearch.analysis.measure import to_table
from humansearch.models.planning.learners import Learners
from humansearch.runner.job import Job
from humansearch.settings.models import Planning
from humansearch.study.bandits import certainty, illustrations
from humansearch.tasks.bandit.machines import draw_tasks
from humansearch.tasks.bandit.settings import BanditDesign


def main(job: Job, planning: Planning, design: BanditDesign, agents: int, seed: int) -> None:
    learners = Learners.of(planning)
    played = partial(illustrations.play_blocks, learners, agents=agents, seed=seed)
    short = played(illustrations.figure_3_tasks)
    clear = played(illustrations.clear_tasks, stream="clear blocks")
    long = played(partial(draw_tasks, design), stream="long blocks")
    curves = illustrations.switching(learners)
    ends = certainty.by_task(long, learners.prior_log_odds)
    measures = (
        illustrations.measures(learners, short, curves)
        | {"independence_easier": certainty.sooner_if_independent(clear)}
        | {"independence_easier.any_arms": certainty.sooner_if_independent(short)}
        | certainty.learnt_quickly(long)
        | certainty.swamped(ends)
    )
    job.write_simulated(
        example=illustrations.example(short),
        switching=curves,
        certainty=certainty.curves(ends),
        measures=to_table(measures),
    )
