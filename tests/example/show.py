"""Show the demo's picture in the terminal."""

import sys

import numpy as np
from PIL import Image

if __name__ == "__main__":
    grey = np.asarray(Image.open(sys.argv[1]).convert("L").reduce(3))
    is_ink = grey < (int(grey.min()) + int(grey.max())) / 2
    print("\n".join("".join(np.where(row, "#", " ")).rstrip() for row in is_ink))
