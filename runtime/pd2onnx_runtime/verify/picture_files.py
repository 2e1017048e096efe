"""Read pictures as the predictors' `cv2.imread` does, but as RGB. Pillow is imported on first use."""

from __future__ import annotations

import importlib.util
import os
import warnings
from pathlib import Path

import numpy as np

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable
from . import is_picture

_FORMATS = ("PNG", "JPEG", "BMP", "TIFF", "WEBP", "GIF", "PPM")


def need_pillow() -> None:
    if importlib.util.find_spec("PIL") is None:
        raise ConversionError("pictures need Pillow: pip install pillow")


def read_picture(path: str | os.PathLike[str]) -> Array:
    """Return uint8 [H, W, 3], turned as its EXIF says. Alpha is dropped, and of 16 bits the high 8 stay."""
    need_pillow()
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as opened:
            picture = ImageOps.exif_transpose(opened)
            if picture.mode.startswith("I;16") or (picture.mode == "I" and opened.format != "TIFF"):
                return np.repeat((np.asarray(picture) >> 8).astype(np.uint8)[..., None], 3, axis=2)
            if picture.mode in ("I", "F"):
                raise ValueError("it has 32 bits a pixel: save it with 8 or 16")
            return np.array(picture.convert("RGB"))
    except UnidentifiedImageError as error:
        raise ConversionError(printable(f"{path} is not a picture in one of {', '.join(_FORMATS)}")) from error
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError) as error:
        raise ConversionError(printable(f"cannot read {path}: {getattr(error, 'strerror', None) or error}")) from error


def pictures_in(folder: Path) -> list[Path]:
    """List those at any depth, as a data set may have a folder for each class."""
    found = (path for path in sorted(folder.rglob("*")) if is_picture(path) and path.is_file())
    if visible := [path for path in found if not any(part[0] == "." for part in path.relative_to(folder).parts)]:
        return visible
    raise ConversionError(printable(f"{folder} holds no pictures"))
