"""Random programs of many ops. `PROGRAMS=5000 SEED=100 pytest tests/differential` tries more, or others.

The programs take turns at the opsets, so repeat a single one with `PROGRAMS=1 SEED=n` and `--opsets`.
"""

import pytest

from .comparison import check_case
from .reference import cases, chosen_seeds

_SEEDS, _BATCH = chosen_seeds(40), 40


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("first", _SEEDS[::_BATCH])
def test_conversions_agree_with_paddle(first, tmp_path, opsets):
    seeds, compared = range(first, min(first + _BATCH, _SEEDS.stop)), 0
    for case in cases(seeds, tmp_path):
        check_case(case, opsets[compared % len(opsets)])
        compared += 1
    assert compared >= len(seeds) // 2, "Paddle itself runs too few of the programs"
