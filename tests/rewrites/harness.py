"""Run a rewrite's examples: the rule must fire, each of its patterns somewhere, and the values must stay."""

from contextlib import contextmanager

import onnx
import pytest

from pd2onnx_runtime.base.errors import ConversionError
from pd2onnx_runtime.fit import fit
from pd2onnx_runtime.fit.engine import REWRITE_LISTS
from pd2onnx_runtime.fit.target import Target
from pd2onnx_runtime.write.unnamed_sizes import unname_computed_sizes
from tests.fit.harness import to_model
from tests.rewrites.examples import cases_of
from tests.support.engine import assert_same
from tests.support.tables import REWRITES


class Watch:
    """Stands between the tables and one rewrite: it notes when that fires, or keeps it from firing."""

    def __init__(self, rewrite, is_on=True):
        self.source, self.is_on, self.fired = str(rewrite.place), is_on, []

    def over(self, rewrites):
        return {op: [self.watched(each) for each in entries] for op, entries in rewrites.items()}

    def watched(self, rewrite):
        def apply(g, site):
            if not self.is_on:
                return None
            try:
                results = rewrite.apply(g, site)
            except ConversionError:
                self.fired.append(rewrite.apply)
                raise
            self.fired += [] if results is None else [rewrite.apply]
            return results

        return rewrite._replace(apply=apply) if rewrite.source == self.source else rewrite

    @property
    def table(self):
        return REWRITES._replace(load_rewrites=lambda folder, file: self.over(REWRITES.load_rewrites(folder, file)))

    def target(self, engine, opset=None):
        engine = engine._replace(**{name: self.over(getattr(engine, name)) for name in REWRITE_LISTS})
        return Target(opset or engine.settings.opset, engine, self.table)


@contextmanager
def noting(case, is_dynamic):
    try:
        yield
    except BaseException as error:
        error.add_note(f"in the example at {case.place}, with {'dynamic' if is_dynamic else 'static'} sizes")
        raise


def fitted(g, target):
    fit(g, target)
    if "unnamed_sizes" in target.engine.workarounds:
        unname_computed_sizes(g.graph)
    return to_model(g, target.opset)


def check_examples(rewrite, transform, run, is_static=False, least_tolerance=0):
    """`transform(case, is_dynamic, watch)` gives the rewritten model, and `run(model, feed)` its outputs."""
    fired = set()
    for case in cases_of(rewrite):
        watch = Watch(rewrite)
        for is_dynamic in [False] if is_static else case.modes:
            with noting(case, is_dynamic):
                if "refused" in case.entry:
                    with pytest.raises(ConversionError, match=case.entry["refused"]):
                        transform(case, is_dynamic, watch)
                else:
                    model = transform(case, is_dynamic, watch)
                    onnx.checker.check_model(model, full_check=True)
                    assert_right(case, is_dynamic, model, run, least_tolerance)
        assert watch.fired, f"the rewrite does not fire in the example at {case.place}"
        fired.update(watch.fired)
    assert len(fired) == len(rewrite.patterns), "one of its patterns has no example"


def assert_right(case, is_dynamic, model, run, least_tolerance=0):
    tolerance = max(case.entry.get("tolerance", 0), least_tolerance) or None
    for feed, expected in zip(case.feeds(is_dynamic), case.expected(is_dynamic), strict=True):
        assert_same(run(model, feed), expected, tolerance)


def check_engine_rewrite(rewrite, name, run, least_tolerance=0):
    """On the engine itself. Without the rewrite, some example must fail there, unless each says why it need not."""
    engine = REWRITES.engine(None if name == "default" else name)
    is_static = not engine.settings.dynamic_sizes

    def transform(case, is_dynamic, watch):
        return fitted(case.build(is_dynamic), watch.target(engine, case.entry.get("opset")))

    def fails_without(case, is_dynamic):
        try:
            model = transform(case, is_dynamic, Watch(rewrite, is_on=False))
            assert_right(case, is_dynamic, model, run, least_tolerance)
        except (AssertionError, ConversionError):
            return True
        return False

    check_examples(rewrite, transform, run, is_static, least_tolerance)
    cases = [case for case in cases_of(rewrite) if "unrewritten" not in case.entry]
    if cases and rewrite.section not in ("fusion", "speedup"):
        trials = ((case, mode) for case in cases for mode in ([False] if is_static else case.modes))
        assert any(fails_without(*trial) for trial in trials), "the engine is right without this rewrite"


def fitted_by_default(case, is_dynamic, watch):
    return fitted(case.build(is_dynamic), watch.target(REWRITES.engine(None), case.entry.get("opset")))
