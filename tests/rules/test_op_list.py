"""Paddle's own list of ops, against the specs."""

import re
from fnmatch import fnmatchcase
from pathlib import Path

import paddle

from pd2onnx.op_type_lookup import TABLE

HEADERS = Path(paddle.__file__).parent / "include/paddle/fluid/pir/dialect/operator/ir"
TEXT = "".join((HEADERS / name).read_text(encoding="utf-8") for name in ("pd_op.h", "manual_op.h"))
PADDLE_OPS = set(re.findall(r'return "pd_op\.(\w+)"', TEXT))
READ_WITHOUT_A_RULE = {"data", "feed", "fetch"}


def test_each_op_has_a_rule_or_a_reason():
    assert len(PADDLE_OPS) > 1000
    assert sorted(op for op in PADDLE_OPS - READ_WITHOUT_A_RULE if not (TABLE.rule(op) or TABLE.refusal(op))) == []


def test_each_rule_and_reason_is_for_a_real_op():
    plain = {op.removesuffix("_") for op in PADDLE_OPS} | PADDLE_OPS
    assert [op for op in TABLE.families if op not in plain and "." not in op] == []
    assert [glob for glob in TABLE.refused if not any(fnmatchcase(op, glob) for op in plain)] == []
