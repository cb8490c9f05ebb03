"""Each person's strategy type, from the general model's fit to their first block."""

from humansearch.analysis.clusters import Clustering, features_of
from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator
from humansearch.runner.job import Job
from humansearch.settings.clusters import Types
from humansearch.settings.setups import Setup
from humansearch.study.adaptation.first_blocks import first_blocks


def main(job: Job, setup: Setup, types: Types, seed: int) -> None:
    trials = first_blocks(job.table("trials"), job.inputs["trials"])
    fits = Estimator.of(setup).fit_people(
        trials.merge(job.table("people")["participant"]), job.table("grids")
    )
    features = features_of(fits)
    if len(features) < types.compare_k:
        raise StudyError(
            f"{job.inputs['trials']}: {len(features)} people are too few for {types.compare_k} "
            "types. Lower strategies.clusters.compare_k."
        )
    members, _ = Clustering(types, seed).assign(features, types.compare_k, types.covariance_floor)
    typed = fits.merge(members[["participant", "cluster", "probability"]], how="left")
    job.write(types=typed.fillna({"cluster": "Random"}))
