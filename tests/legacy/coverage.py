"""What the mapping leaves out of one release's description of its ops."""

from pd2onnx.op_type_lookup import TABLE
from pd2onnx_runtime.paddle.read.legacy.arguments import Matcher
from pd2onnx_runtime.paddle.read.legacy.desc import ProgramDesc
from pd2onnx_runtime.paddle.read.legacy.translate import _Translator

MATCHER = Matcher(TABLE)
OPS = MATCHER.legacy.ops
_STRUCTURAL = _Translator(ProgramDesc([], 0, {}, False), TABLE).structural


def unexplained_ops(registry):
    """The ops that have neither a mapping nor a reason for their refusal."""
    return {op for op in registry.keys() - OPS.keys() - _STRUCTURAL.keys() if not MATCHER.refusals(op, f"legacy.{op}")}


def unheard_names(registry):
    """By mapped op, the input slots and attributes that its mapping does not account for."""
    unheard = {}
    for op in registry.keys() & OPS.keys():
        described = registry[op]
        known = MATCHER.known_names(OPS[op]) | {*OPS[op].required, *MATCHER.legacy.neutral}
        names = {*described["inputs"], *described["attrs"], *described["defaults"]} - known
        if names := {name for name in names if not MATCHER.is_bookkeeping(name)}:
            unheard[op] = names
    return unheard
