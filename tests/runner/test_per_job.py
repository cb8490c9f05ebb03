from types import SimpleNamespace

import pytest
from snakemake.exceptions import WorkflowError

from humansearch.errors import StudyError
from humansearch.runner.per_job import each, looked_up, only_if, per_job, value_of, wildcard

JOB = SimpleNamespace(model="kalman", models=["a", "b"], file=None)


def inputs(declared):
    return declared.callable(JOB)


def test_attributes_items_and_calls_wait_for_the_job():
    assert value_of(wildcard.model.replace("k", wildcard.models[1]), JOB) == "balman"
    assert value_of(per_job(sorted, wildcard.models, reverse=True), JOB) == ["b", "a"]
    assert value_of(wildcard.file.games, JOB) is None
    assert value_of(3, JOB) == 3


@pytest.mark.parametrize("use", [bool, list])
def test_a_value_cannot_be_used_before_the_job_is_known(use):
    with pytest.raises(TypeError, match="no value until"):
        use(wildcard.models)


def test_a_refusal_reaches_snakemake_as_its_own_error():
    def refuse():
        raise StudyError("No such model.")

    with pytest.raises(WorkflowError, match="No such model"):
        value_of(per_job(refuse), JOB)


def test_inputs_are_named_and_keep_the_job_s_wildcards():
    fits = each("fits", "{dataset}/{model}.csv", model=wildcard.models)
    assert inputs(fits) == {"fits.a": "{dataset}/a.csv", "fits.b": "{dataset}/b.csv"}
    assert inputs(only_if(wildcard.model, games="g.csv")) == {"games": "g.csv"}
    assert inputs(only_if(wildcard.file, games="g.csv")) == {}
    assert inputs(looked_up({"a": "a.csv"}, b=wildcard.model)) == {"a": "a.csv", "b": "kalman"}
