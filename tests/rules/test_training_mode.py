"""Files that were saved in training mode."""

import numpy as np
import pytest

from tests.support import engine, real_paddle
from tests.support.example import Example
from tests.support.replay import convert_with_warnings


def export_for_training(entry, folder):
    example, prefix = Example.parse(entry | {"training": True}), folder / "model"
    real_paddle.export_example(example, prefix, dynamic=True)
    return prefix, example.feeds(dynamic=True)


@pytest.mark.parametrize(("mode", "gain"), [("upscale_in_train", 1 / 0.75), ("downgrade_in_infer", 1)])
def test_dropout_drops_its_share_and_warns(mode, gain, tmp_path):
    call = (
        "raw_op('dropout', [x, None, paddle.full([1], 0.25)], [x, x.astype('uint8')],"
        f" is_test=True, mode={mode!r}, seed=0, fix_seed=False)"
    )
    prefix, feeds = export_for_training({"call": call, "x": "float32[N, 9999]"}, tmp_path)
    model, warned = convert_with_warnings(prefix)
    assert "training mode" in warned
    ours = engine.run(engine.open_session(model), feeds[0])
    for y, mask in (ours, real_paddle.run_saved(prefix, feeds)[0]):
        assert mask.dtype == np.uint8
        assert mask.mean() == pytest.approx(0.75, abs=0.03)
        np.testing.assert_allclose(y, feeds[0]["x"] * mask * gain, rtol=1e-5)


@pytest.mark.parametrize(("shape", "layout"), [("M, 3", "NCHW"), ("N, 3, H, W", "NCHW"), ("N, W, 3", "NHWC")])
def test_batch_norm_takes_the_statistics_of_the_batch(shape, layout, tmp_path):
    entry = {
        "call": f"paddle._C_ops.batch_norm(x, m * 1.5, v * 1.5, v, m, False, 0.9, 1e-5, {layout!r}, False, False)"
        + ("[0]" if shape == "M, 3" else "[:5]"),  # with one sample, Paddle leaves the statistics unset
        "x": f"float32[{shape}]",
        "m": "float32[3]",
        "v": "float32[3] in 1..2",
    }
    prefix, feeds = export_for_training(entry, tmp_path)
    engine.assert_runs_as(convert_with_warnings(prefix)[0], feeds, real_paddle.run_saved(prefix, feeds))
