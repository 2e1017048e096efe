"""Paddle squeezes an axis only on runs where its size is 1. Follow it where no later op needs one rank."""

from __future__ import annotations

from dataclasses import replace

from ..program import Op, Program, TensorType, Var
from ..rules.table import OpTable

# Each element of the result depends on the same element of the first operand alone. Other operands are numbers.
_POINTWISE = (
    *("abs", "assign", "cast", "clip", "exp", "gelu", "hardsigmoid", "hardswish", "leaky_relu", "log", "logsigmoid"),
    *("pow", "relu", "relu6", "scale", "sigmoid", "silu", "softplus", "sqrt", "square", "tanh"),
)
_SQUEEZES = ("squeeze", "legacy.strict_squeeze")
_SOFTMAXES = ("softmax", "log_softmax")


def put_off_squeezes(program: Program, table: OpTable) -> None:
    """Dead ops stay."""
    body = program.body
    if not any(op.name in _SQUEEZES for op in body.ops) or table.is_users("squeeze"):
        return
    makers = {op.results[0]: op for op in body.ops if op.results and op.results[0] and not op.problems}
    for op in body.ops:
        if op.name == "reshape" and len(op.operands) == 2 and 0 not in (_numbers(op.operands[1], makers) or [0]):
            source = makers.get(op.operands[0]) if op.operands[0] else None
            if source and _may_keep_axes(source, makers):
                op.operands[0] = source.operands[0]
    for index, output in enumerate(body.yields):
        chain: list[Op] = []
        source = makers.get(output)
        while source and _suits_any_rank(source, table) and source.operands[0]:
            chain.insert(0, source)
            source = makers.get(source.operands[0])
        if source and (axes := _axes(source, makers)) is not None:
            # Paddle puts a `scale` before each output. Sizes that a legacy file declares may have been freed.
            is_bare = program.format == "legacy" and bool(axes) and all(op.name == "scale" for op in chain)
            if is_bare or _may_keep_axes(source, makers):
                body.ops += (ops := _put_off(source, chain, is_bare))
                body.yields[index] = ops[-1].results[0] or output


def _suits_any_rank(op: Op, table: OpTable) -> bool:
    return (op.name in _POINTWISE or op.name in _SOFTMAXES) and bool(op.operands) and not table.is_users(op.name)


def _numbers(var: Var | None, makers: dict[Var, Op]) -> list[int] | None:
    maker = makers.get(var) if var else None
    value = maker.attrs.get("value") if maker and maker.name == "full_int_array" else None
    return value if isinstance(value, list) and all(type(item) is int for item in value) else None


def _axes(op: Op, makers: dict[Var, Op]) -> list[int] | None:
    """The axes of a `squeeze` that may leave some alone. That of Paddle 1 does so only if none are named."""
    axes = _numbers(op.operands[1], makers) if op.name in _SQUEEZES and len(op.operands) == 2 else None
    return None if axes and op.name != "squeeze" else axes


def _may_keep_axes(op: Op, makers: dict[Var, Op]) -> bool:
    """Whether this is a `squeeze` of axes whose sizes the file does not record."""
    if (axes := _axes(op, makers)) is None:
        return False
    if (x := op.operands[0]) in makers and makers[x].name == "strided_slice":  # how Paddle records x[i, ::2]
        return False
    recorded = x.type if x else None
    if not isinstance(recorded, TensorType):
        return True
    rank = len(recorded.shape)
    return any(size < 0 and (not axes or a in axes or a - rank in axes) for a, size in enumerate(recorded.shape))


def _put_off(squeeze: Op, chain: list[Op], is_bare: bool) -> list[Op]:
    """Repeat the ops, since something else may read their results."""
    attrs = {"is_bare": is_bare}
    ops = [Op("legacy.squeeze_or_wait", list(squeeze.operands), [_fresh(squeeze)], attrs, squeeze.origin)]
    for op in chain:
        y = ops[-1].results[0]
        if op.name in _SOFTMAXES:
            own = {**op.attrs, "is_log": op.name == "log_softmax"}
            ops.append(Op("legacy.softmax_of_squeezed", [y, *squeeze.operands], [_fresh(op)], own, op.origin))
        else:
            ops.append(replace(op, operands=[y, *op.operands[1:]], results=[_fresh(op)]))
    operands = [ops[-1].results[0], *squeeze.operands]
    return [*ops, Op("legacy.squeeze_output", operands, [_fresh([squeeze, *chain][-1])], attrs, squeeze.origin)]


def _fresh(op: Op) -> Var:
    result = op.results[0]
    return Var(result.name, result.type) if result else Var(op.origin.label)
