"""Break the specs on purpose, and list the mutants that their examples let through."""

import argparse
import contextlib
import functools
import gc
import io
import os
import signal
import sys
import tempfile
import warnings
import zlib
from collections import Counter
from pathlib import Path

os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("GLOG_minloglevel", "2")

import pytest
import yaml

from pd2onnx_codegen.build import compile_specs
from tests.mutation.mutants import mutants_of
from tests.rewrites import test_examples as rewrite_tests
from tests.support.command import ROOT
from tests.support.example import Example
from tests.support.replay import check_saved, save_example

REASONS = yaml.safe_load(Path(__file__).with_name("harmless.yaml").read_text())
HARMLESS = {(file, change) for files in REASONS.values() for file, changes in files.items() for change in changes}
FOLDERS = ("specs/ops/", "specs/optimizations/", "specs/expansions/")
REWRITE_TESTS = {"optimizations": rewrite_tests.test_an_optimization, "expansions": rewrite_tests.test_an_expansion}
OWN_TESTS = {"specs/ops/custom_ops.yaml": "tests/custom_ops"}  # Paddle lacks these ops, so they have no examples
SECONDS = 120


class Examples:
    """Runs the examples of a family's rules and rewrites. Paddle exports each once."""

    def __init__(self, family, folder):
        self.family, self.folder, self.saved = family, folder, {}

    def checks(self, owner):
        """The tests of a rule or a rewrite, or of all that call a formula."""
        if tests := OWN_TESTS.get(self.family.spec.file):
            return [functools.partial(run_tests, tests)]
        rules = [rule.spec for rule in self.family.rules if self._reaches(rule.spec, rule.handlers, owner)]
        rewrites = [each.spec for each in self.family.rewrites if self._reaches(each.spec, [each.function], owner)]
        return [
            *(functools.partial(check_saved, saved, [17]) for rule in rules for saved in self._saved(rule)),
            *(functools.partial(REWRITE_TESTS[self.family.spec.package], rewrite) for rewrite in rewrites),
        ]

    def _reaches(self, spec, functions, owner):
        called = (formula for uses in self.family.reached_from(functions) for formula in uses.formulas)
        return spec is owner or any(formula is owner for formula in called)

    def _saved(self, rule):
        if rule.place not in self.saved:
            examples = [Example.parse(entry) for _, entry in rule.examples]
            self.saved[rule.place] = [
                save_example(example, Path(tempfile.mkdtemp(dir=self.folder), "model"), dynamic)
                for example in examples
                for dynamic in example.modes
            ]
        return self.saved[rule.place]


def run_tests(folder):
    with contextlib.redirect_stdout(io.StringIO()):
        assert pytest.main(["-x", "--opsets", "17", "-p", "no:cacheprovider", str(ROOT / folder)]) == 0


def passes(checks, prepare):
    """In a copy of this process, which a mutant may crash or hang. None if `prepare` fails."""
    if (child := os.fork()) == 0:
        gc.freeze()  # an executor of Paddle cannot be freed without its threads
        signal.alarm(SECONDS)
        code = 2
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            prepare()
            code = 1
            for check in checks:
                check()
            code = 0
        finally:
            os._exit(code)
    return {0: True, 2: None}.get(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), False)


def is_sampled(mutant, one_in, seed):
    """By its text, so that editing one spec does not draw another sample of the rest."""
    return zlib.crc32(f"{mutant.family.file} {mutant.change}".encode()) % one_in == seed % one_in


def verdicts(family, mutants, project, folder):
    examples, sound = Examples(family, folder), set()
    for mutant in mutants:
        checks = examples.checks(mutant.owner)
        if mutant.owner.place not in sound:
            # What fails anyway, here or in a copy of this process, would kill every mutant.
            for check in checks:
                check()
            if not passes(checks, lambda: None):
                sys.exit(f"{mutant.owner.place}: its examples fail without a mutant")
            sound.add(mutant.owner.place)
        survives = passes(checks, functools.partial(mutant.install, project))
        if survives is None:
            sys.exit(f"{mutant.place}: cannot compile {mutant.change}")
        is_harmless = (mutant.family.file, mutant.change) in HARMLESS
        if survives and not is_harmless:
            print(f"{mutant.place}: {mutant.change}", flush=True)
        yield "killed" if not survives else "harmless" if is_harmless else "survived"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", help=f"spec files; by default those in {', '.join(FOLDERS)}")
    parser.add_argument("--one-in", type=int, default=1, help="try one mutant in so many")
    parser.add_argument("--seed", type=int, default=0, help="which of those samples")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    project, counts = compile_specs(ROOT)[0], Counter()
    if gone := HARMLESS - {(each.spec.file, m.change) for each in project for m in mutants_of(each.spec)}:
        sys.exit(f"harmless.yaml lists what is no mutant: {sorted(gone)}")
    with tempfile.TemporaryDirectory() as folder:
        for family in project:
            if family.spec.file.startswith(tuple(arguments.files) or FOLDERS):
                mutants = [m for m in mutants_of(family.spec) if is_sampled(m, arguments.one_in, arguments.seed)]
                counts.update(verdicts(family, mutants, project, folder))
    print(f"{counts.total()} mutants: " + ", ".join(f"{counts[v]} {v}" for v in ("killed", "harmless", "survived")))
    return int(counts["survived"] > 0 or not counts)


if __name__ == "__main__":
    sys.exit(main())
