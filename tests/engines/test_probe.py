"""The probe tells, on each real engine, what runs from what does not."""

import pytest

from tools.probe.graphs import Trial
from tools.probe.judge import Judge
from tools.probe.ops import FORMS
from tools.probe.search import survey


def trial(op, **point):
    return Trial(FORMS[op], point)


@pytest.mark.parametrize("batch", [1, 4])
def test_ordinary_ops_pass(engine, batch):
    trials = [trial(op, T="float32") for op in ("Relu", "Conv", "Add", "Concat")]
    assert Judge(engine, 13, batch).passes(trials) == [True] * 4


@pytest.mark.engines("onnxruntime-1.16")
def test_a_failure_in_a_batch_is_traced_to_its_trial(engine):
    judge = Judge(engine, 17, batch=4)
    trials = [trial(op, T="float64") for op in ("Abs", "Neg", "Conv", "Add", "Sub")]
    assert judge.passes(trials) == [True, True, False, True, True]
    assert list(judge.failures) == ["Conv T=float64"]


@pytest.mark.engines("opencv4")
def test_a_result_is_judged_by_value(engine):
    """OpenCV 4 holds integers as floats, and so does not truncate their quotient."""
    judge = Judge(engine, 13)
    assert "int64" not in survey([FORMS["Div"]], judge.passes)["Div"][0]["T"]
    assert "wrong value" in judge.failures["Div T=int64"]
