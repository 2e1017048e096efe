"""Fuzz one target with atheris. It goes on after a finding, and keeps one input and traceback for each place."""

import argparse
import random
import resource
import subprocess
import sys
import warnings
from pathlib import Path

import atheris

_NAMES = ("pir", "programdesc", "weights", "specs", "rewrites", "configuration", "samples")
_FOLDERS = ("corpus", "findings", "scratch")
_MEMORY_BYTES = 2 << 30
_MAX_INPUT_BYTES = 60_000


def fuzz(name, work, seconds):
    with atheris.instrument_imports(include=["pd2onnx", "pd2onnx_runtime", "pd2onnx_codegen"]):
        import pd2onnx_codegen.user_specs  # noqa: F401
        from pd2onnx import ConversionError
        from pd2onnx.op_type_lookup import TABLE

        from .findings import attempt
        from .targets import TARGETS

        for family in set(TABLE.families.values()):
            TABLE.load_family(family)
    target, (corpus, findings, scratch) = TARGETS[name], (work / name / part for part in _FOLDERS)
    for index, seed in enumerate(target.seeds(work / "seeds")):
        (corpus / f"seed-{index}").write_bytes(seed)

    def run(content):
        if (found := attempt(target, content, scratch)) and not (findings / found[0]).exists():
            (findings / found[0]).write_bytes(content)
            (findings / f"{found[0]}.txt").write_text(found[1], errors="backslashreplace")

    def mutate(content, most, seed):
        rng = random.Random(seed)
        if rng.random() < 0.8:
            try:
                return target.mutate(content, rng)[:most]
            except (ValueError, RecursionError, ConversionError):  # an earlier change has left no structure
                pass
        return atheris.Mutate(content, most)

    warnings.simplefilter("ignore")
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    flags = [f"-max_total_time={seconds}", f"-max_len={_MAX_INPUT_BYTES}", f"-artifact_prefix={findings}/"]
    flags += ["-len_control=0", "-mutate_depth=2", "-timeout=120", "-print_final_stats=1", "-verbosity=0"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], run, custom_mutator=mutate)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="+", choices=_NAMES)
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--work", type=Path, default=Path("build/fuzz"), help="holds seeds/ and takes the results")
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)  # libFuzzer ends its process
    args = parser.parse_args()
    if args.child:
        fuzz(args.targets[0], args.work, args.seconds)
    failed = False
    for name in args.targets:
        for part in _FOLDERS:
            (args.work / name / part).mkdir(parents=True, exist_ok=True)
        for old in (args.work / name / "findings").iterdir():
            if old.suffix == ".txt":
                old.unlink()
            else:  # an earlier finding is tried again first
                old.replace(args.work / name / "corpus" / old.name)
        options = ["--child", f"--seconds={args.seconds}", f"--work={args.work}"]
        code = subprocess.run([sys.executable, "-m", "tests.fuzz", name, *options]).returncode
        found = sorted((args.work / name / "findings").glob("*.txt"))
        print(f"{name}: {len(found)} findings", *found, sep="\n  ", flush=True)
        failed |= bool(code or found)
    return int(failed)


sys.exit(main())
