"""What the verifier needs to know of a conversion."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..paddle.normalize.interface import Interface
from ..paddle.read.locate import ModelFiles
from ..paddle.rules.table import OpTable
from ..write.model import EncodedModel
from . import USUAL_ENGINE


class Subject(NamedTuple):
    """The conversion that is to be verified."""

    files: ModelFiles
    table: OpTable
    interface: Interface
    is_half: bool
    convert_up_to: Callable[[Sequence[str]], EncodedModel]  # the same again, with these inner values as outputs
    is_strict: bool = False  # a verdict that proves nothing is an error
    engine: str = USUAL_ENGINE  # what runs the converted model
