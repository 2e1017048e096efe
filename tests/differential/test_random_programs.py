"""Random programs of many ops. `PROGRAMS=5000 SEED=100 pytest tests/differential` tries more, or others.

The programs take turns at the opsets, so repeat a single one with `PROGRAMS=1 SEED=n` and `--opsets`.
"""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import pytest

from .comparison import check_case
from .reference import make_case

_FIRST, _COUNT = int(os.environ.get("SEED", "0")), int(os.environ.get("PROGRAMS", "40"))
_SEEDS, _BATCH = range(_FIRST, _FIRST + _COUNT), 40


def cases(seeds, folder):
    """Build each program in another process, since Paddle crashes on some empty tensors."""
    pending = list(seeds)
    while pending:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
            while pending:
                seed = pending.pop(0)
                prefix = folder / str(seed) / "model"
                try:
                    case = worker.submit(make_case, seed, prefix).result()
                except BrokenProcessPool:
                    break
                if case:
                    yield case, prefix


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("first", _SEEDS[::_BATCH])
def test_conversions_agree_with_paddle(first, tmp_path, opsets):
    seeds, compared = range(first, min(first + _BATCH, _SEEDS.stop)), 0
    for case, prefix in cases(seeds, tmp_path):
        check_case(case, prefix, [opsets[compared % len(opsets)]])
        compared += 1
    assert compared >= len(seeds) // 2, "Paddle itself runs too few of the programs"
