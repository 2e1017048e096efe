"""Random programs with `--target`: each is right on the engine, or refused. `PROGRAMS` and `SEED` choose them."""

import pytest

import pd2onnx
from pd2onnx_runtime.base.errors import UnsupportedModel
from pd2onnx_runtime.verify.engines import find_engine
from pd2onnx_runtime.verify.stand_ins import as_integers
from tests.differential.comparison import HALF_ROUNDING, assert_close, described, noting
from tests.differential.reference import cases, chosen_seeds
from tests.support.tables import REWRITES
from tools.engine_runs import session_on

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    return [case for case in cases(chosen_seeds(30), tmp_path_factory.mktemp("programs"), is_plain=True) if case.runs]


def check(engine, case, runs, shapes):
    """Return whether the program converts."""
    try:
        model = pd2onnx.to_proto(case.prefix, target=engine, input_shapes=shapes)
    except UnsupportedModel:
        return False
    is_half = REWRITES.engine(engine).settings.float_bits == 16
    has_only_floats = "only_floats" in REWRITES.engine(engine).workarounds
    rounding = (HALF_ROUNDING if is_half else find_engine(engine).rounding) * case.largest
    with session_on(engine, model) as session:
        for feed, expected in runs if case.is_smooth or not is_half else ():
            with noting(described(feed)):
                outputs = zip(session.run(feed), expected, strict=True)
                assert_close(
                    [as_integers(got, want.dtype) if has_only_floats else got for got, want in outputs],
                    expected,
                    rounding,
                )
    return True


def test_a_program_is_right_or_refused(engine, programs):
    failures, converted = [], 0
    for index, case in enumerate(programs):
        is_dynamic = REWRITES.engine(engine).settings.dynamic_sizes and index % 2 == 0
        runs = case.runs if is_dynamic else case.runs[:1]
        shapes = None if is_dynamic else {name: array.shape for name, array in runs[0][0].items()}
        try:
            converted += check(engine, case, runs, shapes)
        except (AssertionError, pd2onnx.ConversionError) as error:
            failures.append("\n".join([str(error), *getattr(error, "__notes__", ()), f"with {shapes}", case.source]))
    print(f"{engine}: of {len(programs)} programs {converted} are right, and {len(failures)} fail")
    if failures:
        pytest.fail("\n\n".join(failures), pytrace=False)
    assert converted >= len(programs) // 4, "the target refuses too many for this to be a test"
