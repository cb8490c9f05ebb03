"""Rule `block_types`."""

from humansearch.analysis.clusters import Clustering, features_of
from humansearch.errors import StudyError
from humansearch.models.catalogue import build_estimator
from humansearch.study.adaptation.blocks import first_blocks
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    trials = first_blocks(job.table("trials"), job.inputs["trials"])
    kept = trials.merge(job.table("people")["participant"])
    fits = build_estimator(job.settings).fit_people(kept, job.table("grids"))
    features, clusters = features_of(fits), job.settings["clusters"]
    if len(features) < clusters["compare_k"]:
        raise StudyError(
            f"{job.inputs['trials']}: {len(features)} people are too few for "
            f"{clusters['compare_k']} types. Lower strategies.clusters.compare_k."
        )
    members, _ = Clustering.of(clusters).assign(
        features, clusters["compare_k"], clusters["covariance_floor"]
    )
    typed = fits.merge(members[["participant", "cluster", "probability"]], how="left")
    job.write(types=typed.fillna({"cluster": "Random"}))


if __name__ == "__main__":
    run(main)
