"""What an engine cannot take in any op: control flow, sequences, dynamic sizes, ranks and wide integers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ..base.errors import ConversionError, Finding, Origin, printable
from ..graph import Graph, Node, Value
from .engine import Settings


def check_inputs(graph: Graph, engine: Settings) -> None:
    """It is no use going on if the sizes are not fixed."""
    unfixed = [] if engine.dynamic_sizes else [value for value in graph.inputs if value.count is None]
    if unfixed:
        flags = " ".join(f"--input-shape {value.name}={_sizes(value)}" for value in unfixed)
        raise NeedsFixedSizes(printable(f"{engine.title} needs fixed sizes: add {flags}, with a number for each ?"))


class NeedsFixedSizes(ConversionError):
    pass


def wide_inputs(graph: Graph, engine: Settings) -> Iterator[Finding]:
    """Ids, lengths and masks fit any engine's integers. Inputs that are divided by one another are none of those."""
    if engine.integer_bits < 64:
        wide = {value for value in graph.inputs if value.dtype == "int64"}
        for node in graph.walk():
            if node.op in ("Div", "Mod") and wide.issuperset(node.inputs):
                cause = f"it divides one int64 input by another, and {engine.title} keeps {engine.integer_bits} bits"
                yield Finding(node.origin, f"{cause} of each")


def exceeded_limits(graph: Graph, engine: Settings) -> Iterator[Finding]:
    title = engine.title
    for role, values, dtypes in (
        ("feed", graph.inputs, engine.input_dtypes),
        ("fetch", graph.outputs, engine.output_dtypes),
    ):
        for value in values:
            if dtypes and value.dtype not in dtypes.split():
                origin = value.node.origin if value.node else Origin(role, value.name)
                yield Finding(origin, f"{title} has no {value.dtype} {'inputs' if role == 'feed' else 'outputs'}")
    for node in () if engine.open_ranks else graph.nodes:
        if node.op == "Reshape" and node.given(1).count is None:
            yield Finding(node.origin, f"{title} has no tensor whose rank depends on the sizes of the inputs")
    for value in () if engine.scalar_inputs else graph.inputs:
        if not value.rank:
            yield Finding(Origin("feed", value.name), f"{title} has no inputs of rank 0")
    if engine.float_bits == 16:
        from .structure.half_floats import beyond_half

        for node, need in beyond_half(graph):
            yield Finding(node.origin, f"{title} computes in float16, which does not hold {need}")
    if engine.max_nodes and (count := len(graph.nodes)) > engine.max_nodes:
        origin = Counter(node.origin for node in graph.nodes).most_common(1)[0][0]
        yield Finding(origin, f"{title} imports up to {engine.max_nodes} nodes in good time, and this needs {count}")
    if _limits_nodes(engine):
        for node in graph.walk():
            if cause := _exceeded(node, engine):
                yield Finding(node.origin, f"{title} {cause}")
    if engine.integer_bits < 64:
        from .structure import wide_integers

        for node in wide_integers(graph, largest_integer(engine)):
            yield Finding(
                node.origin, f"it needs integers of more than the {engine.integer_bits} bits that {title} has"
            )


def largest_integer(engine: Settings) -> int:
    return (1 << engine.integer_bits - 1) - 1


def trapped_op(node: Node, engine: Settings) -> str:
    """Name an op inside an `If` or a `Loop` that the engine runs only outside."""
    inner = (each.op for graph in node.graphs.values() for each in graph.walk()) if engine.top_level_ops else ()
    return next((op for op in inner if op in engine.top_level_ops.split()), "")


def _limits_nodes(engine: Settings) -> bool:
    free = Settings()
    return any(
        getattr(engine, key) != getattr(free, key)
        for key in (
            "control_flow",
            "top_level_ops",
            "varying_loops",
            "sequences",
            "data_sizes",
            "empty_tensors",
            "max_rank",
        )
    )


def _exceeded(node: Node, engine: Settings) -> str:
    inputs = [value for value in node.inputs if value is not None]
    if node.graphs and node.op not in (*engine.control_flow.split(), *engine.last_resort.split()):
        return f"has no {node.op}, and this one cannot be unrolled or turned into arithmetic"
    if node.op == "Loop" and not engine.varying_loops:
        from .structure import varies

        if varies(node):
            return "needs a Loop's tensors to keep their sizes, and this one cannot be unrolled"
    if trapped := trapped_op(node, engine):
        return f"runs no {trapped} inside {node.op}, and this one cannot be unrolled or turned into arithmetic"
    if not engine.sequences and any(value.is_sequence for value in node.outputs):
        return "has no lists of tensors"
    # Only the first node to have such a size is at fault.
    is_first = all(value.count is not None for value in inputs)
    if not engine.data_sizes and is_first and any(value.count is None for value in node.outputs):
        return "needs fixed sizes, and one here depends on the data"
    if not engine.empty_tensors and any(value.count == 0 for value in (*inputs[:1], *node.outputs)):
        return "has no tensors without elements"
    if (rank := max(value.rank for value in (*inputs, *node.outputs))) > engine.max_rank:
        return f"takes tensors up to rank {engine.max_rank}, and this needs rank {rank}"
    return ""


def _sizes(value: Value) -> str:
    return ",".join(str(size) if isinstance(size, int) else "?" for size in value.shape)
