"""Says which of chapter 5's verdicts move under a variant; see docs/what-if.md."""

from humansearch.runner.job import Job


def main(job: Job) -> None:
    for path in job.paths("summaries").values():
        print(f"\n{path.read_text(encoding='utf-8')}")
