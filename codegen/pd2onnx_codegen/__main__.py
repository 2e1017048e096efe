"""`python -m pd2onnx_codegen [ROOT]`, which `make generate` runs."""

import sys
from pathlib import Path

from .build import write_generated
from .mistakes import SpecError

if __name__ == "__main__":
    root = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
    if not (root / "specs").is_dir():
        sys.exit(f"{root} has no specs folder")
    try:
        write_generated(root)
    except SpecError as error:
        sys.exit(str(error))
