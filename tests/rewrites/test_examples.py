"""Every optimization and expansion, and each rewrite for ONNX Runtime or of the default file, on its own examples."""

import functools

import onnxruntime
import pytest

from pd2onnx_codegen.mistakes import Mistakes
from pd2onnx_codegen.patterns import parse_pattern
from pd2onnx_runtime.base.errors import ConversionError
from pd2onnx_runtime.passes import optimize
from tests.rewrites.examples import cases_of, plain_session, rewrites_in, rewrites_of, title
from tests.rewrites.harness import check_engine_rewrite, check_examples, fitted, fitted_by_default
from tests.support.engine import open_session
from tests.support.tables import REWRITES
from tools.engine_runs import run_on
from tools.install_engines import TESTED

ENGINE = REWRITES.engine("onnxruntime")


def run_plainly(model, feed):
    return plain_session(model).run(None, feed)


@pytest.mark.parametrize("rewrite", rewrites_in("optimizations"), ids=title)
def test_an_optimization(rewrite):
    def transform(case, is_dynamic, watch):
        g = case.build(is_dynamic)
        optimize(g, watch.table.tidying(), watch.table.fusions())
        return fitted(g, watch.target(ENGINE, case.entry.get("opset")))

    check_examples(rewrite, transform, run_plainly)


@pytest.mark.parametrize("rewrite", rewrites_in("expansions"), ids=title)
def test_an_expansion(rewrite):
    """Where the opset and the dtypes do not call for it, the engine is made to lack the op."""
    roots = {parse_pattern(pattern, Mistakes()).op for pattern in rewrite.patterns}
    lacking = ENGINE._replace(ops={op: forms for op, forms in ENGINE.ops.items() if op not in roots})

    def transform(case, is_dynamic, watch):
        opset, count = case.entry.get("opset", min((rewrite.below or 18) - 1, 17)), len(watch.fired)
        try:
            model = fitted(case.build(is_dynamic), watch.target(ENGINE, opset))
            if len(watch.fired) > count or rewrite.below > opset:
                return model
        except ConversionError:
            if len(watch.fired) > count:
                raise
        return fitted(case.build(is_dynamic), watch.target(lacking, opset))

    check_examples(rewrite, transform, run_plainly)


@pytest.mark.parametrize("rewrite", rewrites_of("onnxruntime"), ids=title)
def test_a_rewrite_for_onnx_runtime(rewrite):
    # Named by its version, it runs in a process of its own, which some of the unrewritten graphs crash.
    check_engine_rewrite(rewrite, "onnxruntime", functools.partial(run_on, f"onnxruntime-{onnxruntime.__version__}"))


@pytest.mark.parametrize("rewrite", rewrites_of("default"), ids=title)
def test_a_rewrite_of_the_default_file(rewrite):
    check_examples(rewrite, fitted_by_default, lambda model, feed: open_session(model).run(None, feed))
    engines = {case.entry["engine"] for case in cases_of(rewrite) if "engine" in case.entry}
    assert engines, "no example names the engine that this is for"
    assert engines <= TESTED.keys()
