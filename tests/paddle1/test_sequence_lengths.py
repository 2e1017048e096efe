"""Which results have the lengths of their op's operand, and what is refused for want of them."""

import pytest

import pd2onnx
from tests.paddle1.fluid_wire import Lod
from tests.paddle1.sequence_models import WORDS, feeds_for, frames

INPUTS = {"x": frames(4), "i": WORDS}
CALLS = (
    """
L.relu(x); L.scale(x, 2); L.softmax(x); L.cast(x, 'int64'); L.clip(x, 0, 1); L.assign(x); L.dropout(x, 0.1, True)
L.zeros_like(x); L.ones_like(x); L.fill_constant_batch_size_like(x, [-1, 2], 'float32', 1); L.sign(x); L.cumsum(x, 1)
x + x; L.elementwise_add(L.zeros([1, 4], 'float32'), x); L.cast(L.greater_than(x, x), 'int32'); L.sums([x, x])
L.cast(L.logical_not(L.greater_than(x, x)), 'int32'); L.fc(x, 3); L.matmul(x, L.ones([4, 2], 'float32'))
L.matmul(x, x, False, True); L.cos_sim(x, x); L.embedding(i, [9, 2]); fluid.embedding(i, [9, 2]); L.one_hot(i, 9)
fluid.one_hot(i, 9); L.label_smooth(x); L.reshape(x, [-1, 2, 2]); L.reshape(x, [0, 4]); L.reshape(x, [-1, 2])
L.flatten(x); L.unsqueeze(x, [1]); L.squeeze(i, [1]); L.unsqueeze(x, [0]); L.transpose(x, [1, 0])
L.transpose(L.reshape(x, [-1, 2, 2]), [0, 2, 1]); L.expand(x, [1, 2]); L.concat([x, x], 1); L.concat([x, x])
L.stack([x, x], 1); L.unstack(x, 1)[0]; L.split(x, 2, 1)[1]; L.pad(x, [0, 0, 1, 1]); L.slice(x, [1], [0], [2])
L.strided_slice(x, [1], [0], [4], [2]); L.reverse(x, [1]); L.crop_tensor(x, [-1, 2]); L.reduce_sum(x, 1)
L.reduce_max(x, 1, True); L.reduce_mean(x, 0); L.topk(x, 2)[0]; L.topk(x, 2)[1]; L.argmax(x, 1); L.argsort(x)[0]
L.argsort(x)[1]; L.l2_normalize(x, 1); L.layer_norm(x); L.batch_norm(x, is_test=True); L.prelu(x, 'all')
L.gru_unit(L.fc(x, 12), x, 12)[0]; L.lstm_unit(x, x, x)[0]; L.lstm_unit(x, x, x)[1]; L.bilinear_tensor_product(x, x, 2)
L.cross_entropy(L.softmax(L.fc(x, 9)), i); L.softmax_with_cross_entropy(L.fc(x, 9), i); L.sequence_mask(i, 9)
L.conv2d(L.reshape(x, [-1, 1, 2, 2]), 2, 1); L.pool2d(L.reshape(x, [-1, 1, 2, 2]), 2)
L.multiplex([x, x], L.cast(i * 0, 'int32')); L.gather_nd(x, i * 0); L.gather(x, L.reshape(i * 0, [-1]))
L.maxout(L.reshape(x, [-1, 4, 1, 1]), 2)
""".strip()
    .replace("\n", "; ")
    .split("; ")
)


def has_lengths(folder, name):
    try:
        pd2onnx.to_proto(folder, outputs=[f"{name}_lengths"])
    except pd2onnx.ConversionError as error:
        assert "has no LoD" in str(error)
        return False
    return True


def test_results_have_lengths_where_paddles_do(paddle1, tmp_path):
    paddle1.export(f"[{', '.join(CALLS)}]", tmp_path, **INPUTS)
    (results,) = paddle1.run(tmp_path, feeds_for(INPUTS, [[3, 1, 3]]))
    names = [output.name for output in pd2onnx.to_proto(tmp_path).graph.output]
    ours = [call for call, name in zip(CALLS, names, strict=True) if has_lengths(tmp_path, name)]
    theirs = [call for call, result in zip(CALLS, results, strict=True) if isinstance(result, Lod)]
    assert (set(ours) - set(theirs), set(theirs) - set(ours)) == (set(), set())


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ("L.sequence_conv(y, 2)", "sequence_conv: it takes one level of LoD, and its operand has 2"),
        ("L.sequence_concat([y, y])", "sequence_concat: it takes one level of LoD"),
        ("L.dynamic_gru(y, 2)", "gru: it takes one level of LoD"),
        ("L.sequence_reverse(L.sequence_pool(x, 'sum'))", "sequence_reverse: it needs sequences"),
        (
            "op('sequence_softmax', X=L.cond(L.reduce_sum(x) > 0, lambda: x * 2, lambda: y * 2)[:, :1])",
            "has 1 levels of LoD on one path, and 2 on another",
        ),
    ],
)
def test_refusal(call, reason, paddle1, tmp_path):
    paddle1.export(f"{call}, x + y", tmp_path, x=frames(6), y=frames(6, levels=2))
    with pytest.raises(pd2onnx.ConversionError, match=reason):
        pd2onnx.to_proto(tmp_path)
