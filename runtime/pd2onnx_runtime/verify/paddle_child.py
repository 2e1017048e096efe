"""A script that runs a saved model on Paddle, once for each pickled request on its standard input.

It imports nothing of pd2onnx, and it works on Paddle 2 as well as on Paddle 3.
"""

from __future__ import annotations

import functools
import importlib
import json
import os
import pickle
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

READY = b"pd2onnx: replies follow\n"


def nudged(array: Any, size: float, generator: np.random.Generator) -> Any:
    """Move each number by a share of itself. Whole numbers stay: they are sizes and counts, which nothing rounds."""
    if array.dtype.kind not in "fc":
        return array
    with np.errstate(all="ignore"):
        moved = array * (1 + size * generator.uniform(-1, 1, array.shape))
        return np.where(array == np.round(array), array, moved).astype(array.dtype)


class _Lacking(Exception):
    """This release of Paddle cannot run the file on any inputs."""


class _Runner:
    def __init__(self, graph: Path) -> None:
        self.graph = graph
        self.is_pir = graph.suffix == ".json"
        if not self.is_pir:
            os.environ.update(FLAGS_enable_pir_api="0")
        self.paddle: Any = importlib.import_module("paddle")
        self.paddle.enable_static()
        if self.is_pir and int(self.paddle.__version__.partition(".")[0]) in (1, 2):
            raise RuntimeError(f"a .json model needs Paddle 3, and this is Paddle {self.paddle.__version__}")
        if not self.is_pir and (lacking := self._lacking_ops()):
            raise _Lacking(f"Paddle {self.paddle.__version__} does not have the model's op {', '.join(lacking[:5])}")

    def _lacking_ops(self) -> list[str]:
        core = self.paddle.framework.core
        saved = core.ProgramDesc(self.graph.read_bytes())
        block = saved.block(0)  # another may never run
        used = {block.op(index).type() for index in range(block.op_size())}
        return sorted(used - set(core.get_all_op_names()))

    def run(
        self,
        feed: dict[str, Any],
        probes: Sequence[tuple[str, bool, int | None]] | None,
        nudge: tuple[int, float] | None,
        weights: Sequence[str],
        lods: dict[str, list[list[int]]],
    ) -> list[Any]:
        """Load afresh, since a run may overwrite weights. A probe that Paddle cannot fetch gives None."""
        static = self.paddle.static
        with static.scope_guard(static.Scope()):
            executor = static.Executor(self.paddle.CPUPlace())
            program, names, fetches = static.load_inference_model(str(self.graph.with_suffix("")), executor)
            if nudge:
                feed = self._nudge(feed, weights, *nudge)
            if probes is None and self.is_pir:
                probes = self._repeated_outputs()
            if probes is not None:
                find = self._pir_fetches if self.is_pir else self._legacy_fetches
                fetches = find(program, [(name, is_final) for name, is_final, _ in probes])
            wanted = [fetch for fetch in fetches if fetch is not None]
            feed = {
                name: self._with_lod(name, feed[name], lods[name]) if name in lods else feed[name] for name in names
            }
            tensors = list(executor.run(program, feed, wanted, return_numpy=False) if wanted else ())
            if len(tensors) < len(wanted):
                raise RuntimeError(f"it returns {len(tensors)} of the {len(wanted)} results that were asked for")
            depths = [None] * len(fetches) if probes is None else [depth for *_, depth in probes]
            pairs = zip(fetches, depths, strict=True)
            return [None if fetch is None else _as_array(tensors.pop(0), depth) for fetch, depth in pairs]

    def _with_lod(self, name: str, array: Any, levels: list[list[int]]) -> Any:
        tensor = self.paddle.static.global_scope().var(f"{name}@fed").get_tensor()
        tensor.set(array, self.paddle.CPUPlace())
        tensor.set_recursive_sequence_lengths(levels)
        return tensor

    def _nudge(self, feed: dict[str, Any], weights: Sequence[str], seed: int, size: float) -> dict[str, Any]:
        generator = np.random.default_rng(seed)
        for name in weights:
            if (variable := self.paddle.static.global_scope().find_var(name)) is not None:
                tensor = variable.get_tensor()
                tensor.set(nudged(np.array(tensor), size, generator), self.paddle.CPUPlace())
        return {name: nudged(array, size, generator) for name, array in feed.items()}

    @functools.cached_property
    def _saved_ops(self) -> Any:
        return json.loads(self.graph.read_bytes())["program"]["regions"][0]["blocks"][0]["ops"]

    def _repeated_outputs(self) -> list[tuple[str, bool, None]] | None:
        """Paddle's own fetches come back empty if a value is returned twice, so then all outputs are probed."""
        values = [str(node["I"][0]["%"]) for node in self._saved_ops if node["#"] == "1.fetch"]
        return [(value, True, None) for value in values] if len(set(values)) < len(values) else None

    def _pir_fetches(self, program: Any, probes: Sequence[tuple[str, bool]]) -> list[Any]:
        block, values = program.global_block(), {}
        for node, op in zip(self._saved_ops, list(block.ops), strict=True):
            if op.name() == "pd_op.fetch":
                block.remove_op(op)
                continue
            results = node["O"] if isinstance(node["O"], list) else [node["O"]]
            values.update({str(result["%"]): op.result(index) for index, result in enumerate(results)})
        with self.paddle.static.program_guard(program):
            return [self._pir_copy(block, values.get(name), is_final) for name, is_final in probes]

    def _pir_copy(self, block: Any, value: Any, is_final: bool) -> Any:
        """Copy a value as soon as it exists: an in-place op may overwrite it later."""
        if value is None or not value.is_dense_tensor_type():
            return None
        if is_final:
            self.paddle.pir.set_insertion_point_to_block_end(block)
        else:
            self.paddle.pir.set_insertion_point_after(value.get_defining_op())
        return self.paddle._C_ops.assign(value)

    def _legacy_fetches(self, program: Any, probes: Sequence[tuple[str, bool]]) -> list[Any]:
        block = program.global_block()
        for index, op in reversed(list(enumerate(block.ops))):
            if op.type == "fetch":
                block._remove_op(index)
        dense = {name for name, var in block.vars.items() if str(var.type).endswith(("DENSE_TENSOR", "LOD_TENSOR"))}
        return [block.var(name) if name in dense else None for name, _ in probes]


def _as_array(tensor: Any, depth: int | None) -> Any:
    if depth is not None:
        offsets = tensor.lod()[::-1]
        return np.diff(offsets[depth]).astype(np.int64) if depth < len(offsets) else None
    return np.array(tensor) if hasattr(tensor, "_is_initialized") else None


def _serve(graph: Path) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever Paddle prints must not mix with the replies
    replies.write(READY)
    replies.flush()
    runner = None
    while True:
        try:
            request = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        reply: list[Any] | str | tuple[str]
        try:
            runner = runner or _Runner(graph)
            reply = runner.run(*request)
        except _Lacking as error:
            reply = (str(error),)
        except Exception as error:  # Paddle raises every kind
            reply = f"{type(error).__name__}: {str(error).strip() or 'Paddle gives no reason'}"
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
    os._exit(0)  # Paddle is slow to tear down, and has nothing to save
