"""Image sizes that a file declares without meaning them.

Up to Paddle 2.0, text detectors and recognizers were exported with a size such as 640 x 640, which Paddle does not
check, and their pipelines feed them any other.
"""

from __future__ import annotations

from ...program import Input, TensorType
from .desc import ProgramDesc

_FIRST_EXACT_VERSION = 2_001_000
_TYING_OPS = ("flatten", "reshape")  # and their later versions; they usually have the declared size built in
_FREE_AXES = {4: (2, 3), 3: (3,)}  # by the output's rank: a map of the image, or a sequence along its width


def free_nominal_sizes(desc: ProgramDesc, inputs: list[Input], output: TensorType | None) -> None:
    if desc.version >= _FIRST_EXACT_VERSION or len(inputs) != 1 or len(inputs[0].shape) != 4 or output is None:
        return
    image = inputs[0]
    kinds = {op.type for block in desc.blocks for op in block.ops}
    is_tied = any(kind.startswith(_TYING_OPS) for kind in kinds)
    if image.shape[0] is None and not is_tied and not desc.blocks[0].vars[image.name].is_checked:
        free = (3,) if "im2sequence" in kinds else _FREE_AXES.get(len(output.shape), ())
        image.nominal = {axis: size for axis in free if isinstance(size := image.shape[axis], int)}
        image.shape = tuple(None if axis in free else size for axis, size in enumerate(image.shape))
