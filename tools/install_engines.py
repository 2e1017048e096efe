"""Install engines, each into a virtual environment of its own, because they conflict with one another.

python -m tools.install_engines FOLDER [NAME ...]

Without names it installs all that are tested. Any onnxruntime-VERSION can be named.
"""

from __future__ import annotations

import argparse
import shutil
import subprocess
import venv
from pathlib import Path
from typing import NamedTuple

from pd2onnx_runtime.verify.engines.catalog import environment_python, onnxruntime_version

NUMPY, OLD_NUMPY = "numpy==2.4.6", "numpy==1.26.4"


class Pins(NamedTuple):
    packages: str
    bare: str = ""  # installed without their dependencies, among which are telemetry and PyTorch
    npm: str = ""


# Of ONNX Runtime: each release that has a file in specs/engines, and the oldest that the default file is for.
RELEASES = {
    f"onnxruntime-{version.rpartition('.')[0]}": Pins(f"{OLD_NUMPY} onnxruntime=={version}")
    for version in ("1.16.3", "1.17.0", "1.18.0", "1.19.0", "1.21.0", "1.22.0", "1.23.0", "1.31.0")
}
TESTED = {
    "openvino": Pins(NUMPY, "openvino==2026.5.1"),
    "opencv4": Pins(NUMPY, "opencv-python-headless==4.14.0.94"),
    "opencv5": Pins(NUMPY, "opencv-python-headless==5.1.0.95"),
    "mnn": Pins(NUMPY, "MNN==3.6.1"),
    "ncnn": Pins(NUMPY, "pnnx==20261020 ncnn==1.0.20261020"),
    "tract": Pins(NUMPY, "tract==0.23.9"),
    "onnxruntime-web": Pins(NUMPY, npm="onnxruntime-web@1.31.1"),
    **RELEASES,
    "rknn": Pins(
        f"{OLD_NUMPY} protobuf==4.25.4 onnx==1.18.0 onnxruntime==1.23.2 torch==2.13.0 setuptools==80.9.0 "
        "opencv-python-headless==4.11.0.86 scipy psutil ruamel.yaml tqdm fast-histogram",
        "rknn-toolkit2==2.5.0",
    ),
}


def pins_of(name: str) -> Pins | None:
    if name not in TESTED and (version := onnxruntime_version(name)):
        return Pins(f"{OLD_NUMPY} onnxruntime=={version}.*")
    return TESTED.get(name)


def install(folder: Path, pins: Pins) -> None:
    stamp, wanted = folder / "pins.txt", " ".join(pins)
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"installing {folder.name}", flush=True)
    venv.create(folder, clear=stamp.exists(), with_pip=True)
    pip = [str(environment_python(folder)), "-I", "-m", "pip", "install", "-qq", "--no-compile"]
    subprocess.run([*pip, *pins.packages.split()], check=True)
    if pins.bare:
        subprocess.run([*pip, "--no-deps", *pins.bare.split()], check=True)
    if pins.npm:
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit(f"{folder.name} needs Node.js and npm")
        options = ["--silent", "--ignore-scripts", "--no-audit", "--prefix", str(folder)]
        subprocess.run([npm, "install", *options, pins.npm], check=True)
    stamp.write_text(wanted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", metavar="name")
    arguments = parser.parse_args()
    for name in arguments.names or TESTED:
        pins = pins_of(name)
        if pins is None:
            parser.error(f"cannot install '{name}'; choose from {', '.join(TESTED)} and onnxruntime-VERSION")
        install(arguments.folder.resolve() / name, pins)


if __name__ == "__main__":
    main()
