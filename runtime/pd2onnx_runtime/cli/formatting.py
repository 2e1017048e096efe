"""Lines that several subcommands print."""

from __future__ import annotations

from collections.abc import Sequence

from ..base.errors import printable


def tensor_line(role: str, name: str, dtype: str | None, shape: Sequence[object] | None) -> str:
    described = "" if shape is None else f": {dtype}[{', '.join(map(str, shape))}]"
    return printable(f"{role:6} {name}{described}")


def file_size(size: int) -> str:
    unit, name = (1e9, "GB") if size >= 1e9 else (1e6, "MB") if size >= 1e6 else (1e3, "kB")
    return f"{size / unit:.1f} {name}"
