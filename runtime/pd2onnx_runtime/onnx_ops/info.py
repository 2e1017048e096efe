"""What is known about a tensor before the model runs."""

from __future__ import annotations

from ..base.blobs import Blob
from ..base.dims import Dim, Shape, fresh_integer, static_shape
from ..base.dtypes import Array, DType, dtype_of, from_bytes, item_size

FOLD_LIMIT = 1 << 16  # elements; folding neither reads nor makes a larger tensor
MAX_ENTRIES = 64
_KEPT_BYTES = 4096  # biases and the like, which several passes read


class TensorInfo:
    """A dtype, a shape and, where known, the contents.

    For a sequence, dtype and shape describe its members, and `is_vacant` says that it never has any.
    """

    __slots__ = ("blob", "data", "dtype", "entries", "is_sequence", "is_vacant", "shape")

    def __init__(self, dtype: DType, shape: Shape, data: Array | None = None, blob: Blob | None = None) -> None:
        self.dtype = dtype
        self.shape = shape
        self.data = data
        self.blob = blob
        self.entries: tuple[Dim, ...] | None = None
        self.is_sequence = False
        self.is_vacant = False

    @staticmethod
    def of(array: Array) -> TensorInfo:
        return TensorInfo(dtype_of(array), array.shape, array)

    def __repr__(self) -> str:
        return f"{self.dtype}{list(self.shape)}"

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def count(self) -> int | None:
        """The number of elements, if known."""
        count = 1
        for size in self.shape:
            if not isinstance(size, int):
                return None
            count *= size
        return count

    @property
    def byte_count(self) -> int:
        """What the tensor would take in a file; 0 if its size is not known."""
        return (self.count or 0) * item_size(self.dtype)

    @property
    def is_constant(self) -> bool:
        return self.data is not None or self.blob is not None

    @property
    def is_foldable(self) -> bool:
        return self.is_constant and (self.count or 0) <= FOLD_LIMIT

    def constant(self) -> Array | None:
        """Return the contents if they are known and small. A weight is read now, and kept only if it is tiny."""
        if self.data is not None or self.blob is None or not self.is_foldable:
            return self.data
        data = from_bytes(b"".join(self.blob.chunks()), self.dtype).reshape(static_shape(self.shape) or ())
        if data.nbytes <= _KEPT_BYTES:
            self.data = data
        return data

    def integers(self) -> tuple[Dim, ...] | None:
        """Return the elements of a short integer vector or scalar, with symbols for those that are unknown."""
        if self.entries is None and self.can_have_entries:
            if (data := self.constant()) is not None:
                self.entries = tuple(data.reshape(-1).tolist())
            else:
                self.entries = tuple(fresh_integer() for _ in range(self.count or 0))
        return self.entries

    @property
    def can_have_entries(self) -> bool:
        if self.dtype not in ("int64", "int32") or len(self.shape) > 1 or self.is_sequence:
            return False
        return not self.shape or (isinstance(self.shape[0], int) and self.shape[0] <= MAX_ENTRIES)
