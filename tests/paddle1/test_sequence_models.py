"""Small models that are built as Paddle 1's published ones are."""

import numpy as np
import pytest

from tests.paddle1.fluid_wire import Lod
from tests.paddle1.sequence_models import FULL, WORDS, compare, feeds_for, frames

TEXT = {"x": WORDS}
PAIR = {"x": WORDS, "y": WORDS}
IMAGES = {"x": frames(1, 8, 20, levels=0)}
COLUMNS = """
maps = fluid.nets.img_conv_group(x, [3, 3], 2, conv_act='relu', conv_with_batchnorm=True, pool_stride=2)
columns = L.im2sequence(maps, [maps.shape[2], 1])
both = [L.dynamic_gru(L.fc(columns, 12), 4, candidate_activation='relu', is_reverse=back) for back in (False, True)]
"""
ATTENTION = """
encoded = L.concat(both, 1)
projected, boot = L.fc(encoded, 5), L.fc(L.sequence_pool(both[1], 'first'), 5, act='relu')
def attend(encoded, projected, state):
    scores = L.fc(L.tanh(projected + L.sequence_expand(L.fc(state, 5), projected)), 1)
    return L.sequence_pool(L.elementwise_mul(encoded, L.reshape(L.sequence_softmax(scores), [-1]), axis=0), 'sum')
"""
MODELS = {
    "sentiment": (
        """
words = L.embedding(x, [9, 6], padding_idx=0)
both = [L.tanh(L.dynamic_lstm(L.fc(words, 16), 16, is_reverse=back)[0]) for back in (False, True)]
features = [
    L.tanh(L.sequence_pool(words, 'sum')), fluid.nets.sequence_conv_pool(words, 4, 3, act='tanh'),
    L.sequence_pool(L.dynamic_gru(L.fc(words, 12), 4), 'max'), L.concat(list(map(L.sequence_last_step, both)), 1),
    L.sequence_pool(L.dropout(L.layer_norm(L.batch_norm(words, is_test=True)), 0.2, is_test=True), 'average'),
]
[L.fc(L.fc(feature, 5, act='tanh'), 2, act='softmax') for feature in features]""",
        TEXT,
    ),
    "ids without a last axis": (
        "L.sequence_pool(L.dynamic_gru(L.fc(fluid.embedding(x, [9, 6]), 12), 4), 'last')",
        {"x": ("int64", [-1], 1)},
    ),
    "attention over a bi-LSTM": (
        """
hidden = L.concat([L.dynamic_lstm(L.fc(L.embedding(x, [9, 6]), 8), 8, is_reverse=b)[0] for b in (False, True)], 1)
weights = L.sequence_softmax(L.reduce_sum(L.tanh(hidden) * L.fc(hidden, 4), 1, keep_dim=True))
left, right = L.split(L.elementwise_mul(hidden, weights, axis=0), 2, 1)
L.sequence_pool(L.matmul(L.elementwise_max(left, right), L.create_parameter([2, 3], 'float32')), 'sum')""",
        TEXT,
    ),
    "role labelling": (
        """
mixed = L.sums([L.fc(L.embedding(ids, [9, 4]), 12, act='tanh') for ids in (x, z, x)])
odd = dict(candidate_activation='relu', gate_activation='sigmoid', cell_activation='sigmoid')
for layer in range(3):
    hidden = L.dynamic_lstm(mixed, 12, is_reverse=layer % 2 == 1, **odd)[0]
    mixed = L.sums([L.fc(mixed, 12), L.fc(hidden, 12)])
w = fluid.ParamAttr('w')
L.create_parameter([14, 12], 'float32', attr=w)
mixed, L.crf_decoding(mixed, w)""",
        TEXT | {"z": WORDS},
    ),
    "matching by cosine": (
        """
left, right = (L.fc(L.softsign(L.sequence_pool(L.embedding(ids, [9, 6], param_attr='e'), 'sum')), 4) for ids in (x, y))
L.cos_sim(left, right), L.cos_sim(L.embedding(x, [9, 4]), L.sequence_expand_as(right, x))""",
        PAIR,
    ),
    "matching by maps": (
        """
C = fluid.contrib.layers
left, right = (L.dynamic_gru(L.fc(L.embedding(ids, [9, 6]), 12), 4) for ids in (x, y))
maps, mixed = C.match_matrix_tensor(left, right, 3, 'relu')
wider = C.var_conv_2d(maps, left, right, 3, 2, [3, 2], act='relu')
pooled = C.sequence_topk_avg_pooling(L.sequence_concat([maps, wider]), left, right, [1, 3, 5], 5)
maps, wider, C.var_conv_2d(maps, left, right, 3, 2, [4, 3], [2, 3]), pooled, L.sequence_pool(pooled, 'sum')""",
        PAIR,
    ),
    "tagging padded words": (
        """
ids, lengths = L.sequence_pad(x, L.zeros([1], 'int64'), 8)
words = L.sequence_unpad(L.embedding(ids, [9, 6]), lengths)
scores = L.fc([L.dynamic_gru(L.fc(words, 12), 4, is_reverse=True), L.sequence_conv(words, 4)], 3)
w = fluid.ParamAttr('w')
L.create_parameter([5, 3], 'float32', attr=w)
L.sequence_pad(L.crf_decoding(scores, w), L.zeros([1], 'int64')), L.sequence_last_step(scores)""",
        TEXT,
    ),
    "masked cells on padded words": (
        """
ids, lengths = L.sequence_pad(x, L.zeros([1], 'int64'), 6)
words = L.embedding(ids, [9, 4]) * L.cast(ids > 0, 'float32')
steps = fluid.contrib.layers.basic_gru(words, None, 3, sequence_length=lengths, bidirectional=True)[0]
others = L.rnn(L.LSTMCell(3), words, sequence_length=lengths)[0]
[L.sequence_pool(L.sequence_unpad(each, lengths), 'max') for each in (steps, others)]""",
        TEXT,
    ),
    "positions and distances": (
        "L.add_position_encoding(L.embedding(x, [9, 6]), 0.5, 2.0), L.edit_distance(x, y, ignored_tokens=[11])",
        PAIR,
    ),
    "n-grams": (
        "L.fc(L.concat([L.embedding(ids, [9, 4], True, param_attr='e') for ids in (x, z)], 1), 9, act='softmax')",
        TEXT | {"z": WORDS},
    ),
    "recommender": (
        """
user = L.fc(L.embedding(plain, [9, 4], True), 5, act='tanh')
kinds, title = L.sequence_pool(L.embedding(x, [9, 4]), 'sum'), L.embedding(y, [9, 4])
movie = L.concat([user, kinds, fluid.nets.sequence_conv_pool(title, 4, 3, act='tanh', pool_type='sqrt')], 1)
L.scale(L.cos_sim(user, L.fc(movie, 5, act='tanh')), 5)""",
        PAIR | {"plain": frames(1, levels=0, dtype="int64")},
    ),
    "stacked LSTMs": (
        """
inputs = [L.fc(L.embedding(x, [9, 6], True), 12)]
inputs.append(L.dynamic_lstm(inputs[0], 12)[0])
for back in (True, False):
    mixed = L.fc(inputs, 12)
    inputs = [mixed, L.dynamic_lstm(mixed, 12, is_reverse=back)[0]]
L.fc([L.sequence_pool(each, 'max') for each in inputs], 2, act='softmax')""",
        TEXT,
    ),
    "an LSTM from products": (
        """
words, rnn = L.fc(L.embedding(x, [9, 6]), 4, act='tanh'), L.DynamicRNN()
with rnn.block():
    word, hidden, cell = rnn.step_input(words), rnn.memory(value=0.0, shape=[4]), rnn.memory(value=0.0, shape=[4])
    forget, enter, leave, new = (L.sums([L.fc(word, 4), L.fc(hidden, 4, bias_attr=False)]) for _ in range(4))
    kept = L.sums([L.sigmoid(forget) * cell, L.sigmoid(enter) * L.tanh(new)])
    shown = L.sigmoid(leave) * L.tanh(kept)
    rnn.update_memory(cell, kept)
    rnn.update_memory(hidden, shown)
    rnn.output(shown)
L.fc(L.sequence_last_step(rnn()), 2, act='softmax')""",
        TEXT,
    ),
    "ELMo": (
        """
words, sides = L.embedding(x, [9, 4]), []
for each in (words, L.sequence_reverse(words)):
    sides.append(each + L.dynamic_lstmp(L.fc(each, 12), 12, 4, use_peepholes=False, cell_clip=0.3, proj_clip=0.2)[0])
shares = L.softmax(L.create_parameter([2], 'float32'))
L.concat([sides[0] * L.slice(shares, [0], [0], [1]), L.sequence_reverse(sides[1]) * shares[1]], 1)""",
        TEXT,
    ),
    "reading comprehension": (
        """
passage, question = (L.dynamic_lstm(L.fc(L.embedding(ids, [9, 4]), 12), 12)[0] for ids in (x, y))
rnn = L.DynamicRNN()
with rnn.block():
    word, asked = rnn.step_input(passage), rnn.static_input(question)
    scores = L.reshape(L.reduce_sum(asked * L.sequence_expand(word, asked), 1), [-1, 1])
    weighted = L.elementwise_mul(asked, L.reshape(L.sequence_softmax(scores), [-1]), axis=0)
    rnn.output(L.sequence_pool(weighted, 'sum'), L.sequence_pool(scores, 'max'))
attended, best = rnn()
focus = L.sequence_pool(L.elementwise_mul(passage, L.sequence_softmax(best), axis=0), 'sum')
L.sequence_softmax(L.fc(L.concat([passage * attended, passage * L.sequence_expand(focus, passage)], 1), 1))""",
        PAIR,
    ),
    "clicks": (
        """
slots = [L.sequence_pool(L.embedding(ids, [9, 4], True, padding_idx=0), 'sum') for ids in (x, y)]
pairs = L.reshape(L.embedding(L.reshape(L.sequence_enumerate(x, 2), [-1, 1]), [9, 2]), [-1, 4])
L.fc(L.concat([*slots, L.sequence_pool(L.lod_reset(pairs, x), 'average'), dense], 1), 2, act='softmax')""",
        PAIR | {"dense": frames(3, levels=0)},
    ),
    "PaddleOCR's first CRNN": (
        """
maps = L.pool2d(L.conv2d(x, 3, 3, [2, 1], 1, act='hard_swish'), 2, 'max', 2, 'SAME')
steps = L.im2sequence(maps, [maps.shape[2], 1])
both = [L.dynamic_lstm(L.fc(steps, 12), 12, is_reverse=back, use_peepholes=False)[0] for back in (False, True)]
scores = L.fc(L.concat(both, 1), 4)
L.cast(L.ctc_greedy_decoder(scores, 3), 'float32'), L.softmax(scores), L.argmax(scores, 1)""",
        IMAGES,
    ),
    "CRNN with CTC": (COLUMNS + "scores = L.fc(both, 4)\nL.ctc_greedy_decoder(scores, 3), L.softmax(scores)", IMAGES),
    "CRNN with attention, on given words": (
        COLUMNS
        + ATTENTION
        + """
words, rnn = L.embedding(y, [9, 4]), L.DynamicRNN()
with rnn.block():
    word, sources = rnn.step_input(words), [rnn.static_input(each) for each in (encoded, projected)]
    old = rnn.memory(init=boot, need_reorder=True)
    new = L.gru_unit(L.fc(attend(*sources, old), 15) + L.fc(word, 15), old, 15)[0]
    rnn.update_memory(old, new)
    rnn.output(L.fc(new, 6, act='softmax'))
rnn()""",
        IMAGES | {"y": WORDS},
    ),
}
SEARCH = """
counter, limit = L.zeros([1], 'int64'), L.fill_constant([1], 'int64', 7)
states, all_ids, all_scores = (L.array_write(first, counter) for first in (boot, ids, scores))
proceed = L.less_than(counter, limit)
with L.While(proceed).block():
    state, last_ids, last_scores = (L.array_read(array, counter) for array in (states, all_ids, all_scores))
    word, old = L.embedding(last_ids, [6, 4]), L.sequence_expand(state, last_scores)
    new = L.gru_unit(L.fc({context}, 15) + L.fc(word * 9, 15), old, 15)[0]
    shares = L.softmax(L.fc(L.lod_reset(new, last_scores), 6) * 4)
    best, words = L.topk(shares, {beams})
    total = L.elementwise_add(L.log(best), L.reshape(last_scores, [-1]), axis=0)
    chosen = L.beam_search(last_ids, last_scores, {candidates}, {beams}, {end}, is_accumulated={is_accumulated})
    L.increment(counter)
    for value, array in zip((new, *chosen), (states, all_ids, all_scores)):
        L.array_write(value, counter, array)
    L.logical_and(L.less_than(counter, limit), L.logical_not(L.is_empty(chosen[0])), proceed)
L.beam_search_decode(all_ids, all_scores, {beams}, {end})
"""
STARTS = {"ids": frames(1, levels=2, dtype="int64"), "scores": frames(1, levels=2)}


@pytest.mark.parametrize("name", MODELS)
def test_model(name, check_sequences):
    call, inputs = MODELS[name]
    check_sequences(call, FULL, own_lengths=["y"], **inputs)


def with_starts(feeds, counts, first_id):
    return [
        feed | {name: Lod(np.full([n, 1], first_id, dtype), [[1] * n] * 2) for name, (dtype, *_) in STARTS.items()}
        for feed, n in zip(feeds, counts, strict=True)
    ]


@pytest.mark.parametrize(("beams", "end", "is_accumulated"), [(1, 1, True), (3, 2, True), (2, 4, False), (3, 5, False)])
def test_translation_by_beam_search(beams, end, is_accumulated, paddle1, tmp_path, opsets):
    encoder = "boot = L.fc(L.sequence_last_step(L.dynamic_gru(L.fc(L.embedding(x, [9, 6]) * 9, 15), 5)), 5)"
    candidates = "words, total" if is_accumulated else "None, shares"
    search = SEARCH.format(context="old", candidates=candidates, beams=beams, end=end, is_accumulated=is_accumulated)
    paddle1.export(encoder + search, tmp_path, **TEXT, **STARTS)
    batches = (*FULL, [2, 3, 1, 5, 2, 2, 4, 1])
    compare(paddle1, tmp_path, with_starts(feeds_for(TEXT, batches), map(len, batches), 0), opsets)


def test_crnn_with_attention(paddle1, tmp_path, opsets):
    context = "L.sequence_expand(attend(encoded, projected, state), last_scores)"
    search = SEARCH.format(context=context, candidates="words, total", beams=1, end=1, is_accumulated=True)
    paddle1.export(COLUMNS + ATTENTION + search, tmp_path, **IMAGES, **STARTS)
    compare(paddle1, tmp_path, with_starts(feeds_for(IMAGES, ([1], [1], [1])), (1, 1, 1), 0), opsets)


def test_search_that_gathers_its_caches(paddle1, tmp_path, opsets):
    """As Transformer does: the loop keeps the beams' parents, and caches that grow."""
    call = """
source = L.sequence_pool(L.embedding(x, [9, 4]) * 9, 'sum')
counter, limit = L.zeros([1], 'int64'), L.fill_constant([1], 'int64', 6)
all_ids, all_scores = L.array_write(L.reshape(ids, [-1, 1]), counter), L.array_write(scores, counter)
parents = L.cast(L.cumsum(L.fill_constant_batch_size_like(source, [-1], 'float32', 1), exclusive=True), 'int32')
cache, proceed = L.fill_constant_batch_size_like(source, [-1, 1, 4], 'float32', 0), L.less_than(counter, limit)
with L.While(proceed).block():
    last_ids, last_scores = L.reshape(L.array_read(all_ids, counter), [-1, 1, 1]), L.array_read(all_scores, counter)
    L.assign(L.gather(source, parents), source)
    L.assign(L.concat([L.gather(cache, parents), L.embedding(last_ids, [6, 4]) * 9], 1), cache)
    ones = L.fill_constant_batch_size_like(source, [-1, 4], 'float32', 1)
    best, words = L.topk(L.softmax(L.fc(L.reduce_mean(cache, 1) + source * ones, 6) * 3), 3)
    total = L.lod_reset(L.elementwise_add(L.log(best), last_scores, axis=0), last_ids)
    *chosen, chosen_parents = L.beam_search(last_ids, last_scores, words, total, 3, 1, return_parent_idx=True)
    L.increment(counter)
    for value, array in zip(chosen, (all_ids, all_scores)):
        L.array_write(value, counter, array)
    L.assign(chosen_parents, parents)
    L.logical_and(L.less_than(counter, limit), L.logical_not(L.is_empty(chosen[0])), proceed)
L.beam_search_decode(all_ids, all_scores, 3, 1)"""
    paddle1.export(call, tmp_path, **TEXT, **STARTS)
    compare(paddle1, tmp_path, with_starts(feeds_for(TEXT, FULL), map(len, FULL), 0), opsets)
