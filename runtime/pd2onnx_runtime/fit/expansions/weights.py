"""Weights that are stored in the form in which they are read, where the target cannot make that itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...base.blobs import Blob
from ...base.dtypes import from_bytes
from ...graph import Value
from ...onnx_ops.info import TensorInfo
from ...passes.constants import fold_at_any_size
from ..site import FitSite


class _Widened(NamedTuple):
    source: Blob

    @property
    def length(self) -> int:
        return 2 * self.source.length

    def chunks(self) -> Iterator[bytes]:
        return (from_bytes(chunk, "bfloat16").tobytes() for chunk in self.source.chunks())


def cast(site: FitSite, x: Value, **_: Any) -> Value:
    """From bfloat16, for the opsets that lack that dtype."""
    return Value(site.g, TensorInfo("float32", x.shape, x.data, x.blob and _Widened(x.blob)), name=x.name)


def stored(site: FitSite, *inputs: Value | None, **attrs: Any) -> Sequence[Value] | None:
    return fold_at_any_size(site.g, site.node)
