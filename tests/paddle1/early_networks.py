# ruff: noqa: F821
"""More networks, as the layers of Paddle 1.0 to 1.7 spelled them. 1.8.5 gets this source after that of networks.py."""


def lenet(image):
    x = L.batch_norm(fluid.nets.simple_img_conv_pool(image, 4, 5, 2, 2, act="relu"))
    x = fluid.nets.simple_img_conv_pool(x, 6, 5, 2, 2, act="relu")
    shares = L.fc(L.fc(x, 8, act="tanh"), 5, act="softmax")
    return shares, L.argmax(shares, 1), L.argsort(shares)[1], shares


def googlenet(image):
    x = L.pool2d(L.conv2d(image, 4, 7, 2, 3), 3, "max", 2)
    towers = [L.conv2d(L.conv2d(x, 2, 1), 3, size, padding=size // 2) for size in (1, 3, 5)]
    x = L.relu(L.concat([*towers, L.conv2d(L.pool2d(x, 3, "max", 1, 1), 2, 1)], 1))
    side = L.reshape(L.conv2d(L.pool2d(x, 5, "avg", 3), 4, 1), [-1, 4])
    x = L.dropout(L.pool2d(x, 7, "avg", 7), 0.4)
    return L.fc(x, 5, act="softmax"), L.fc(L.dropout(L.fc(side, 6, act="relu"), 0), 5, act="softmax")


def first_ssd(image):
    """A shape that depended on the batch was given twice: as declared, and as a tensor."""
    fine = separable(conv_bn(image, 4, 3, 4), 6, 2)
    parts = []
    for x in (fine, separable(fine, 8, 2)):
        heads = [L.transpose(L.conv2d(x, 3 * width, 3, 1, 1), [0, 2, 3, 1]) for width in (4, 3)]
        rows = [
            L.reshape(head, [-1, x.shape[2] * x.shape[3] * 3, width], L.assign(np.int32([0, -1, width])))
            for head, width in zip(heads, (4, 3))
        ]
        priors = L.prior_box(x, image, [8.0], None, [2.0], flip=True, clip=True)
        parts.append([*rows, *(L.flatten(part, 3) for part in priors)])
    shifts, scores, priors, variances = (L.concat(list(part), axis) for part, axis in zip(zip(*parts), (1, 1, 0, 0)))
    boxes = L.box_coder(priors, variances, shifts, "decode_center_size")
    scores = L.reshape(L.softmax(L.flatten(scores, 2)), scores.shape, L.shape(scores))
    return L.multiclass_nms(boxes, L.transpose(scores, [0, 2, 1]), 0.3, 400, 12, 0.45)


def faceboxes(image):
    x = conv_bn(image, 2, 7, 4, act=None)
    x = L.pool2d(L.relu(L.concat([x, L.scale(x, -1)], 1)), 3, "avg", 2, 1)
    x = L.relu(separable(x, 4) + L.pool2d(x, 3, "max", 1, 1, ceil_mode=True))
    shifts, scores = (
        L.reshape(L.transpose(L.conv2d(x, 5 * width, 3, 1, 1), [0, 2, 3, 1]), [0, -1, width]) for width in (4, 2)
    )
    priors = L.density_prior_box(x, image, [2, 1], [8.0, 16.0], [1.0], steps=[8.0, 8.0], flatten_to_2d=True)
    return L.detection_output(shifts, scores, *priors, nms_threshold=0.3, nms_top_k=5000, keep_top_k=8)


def onet(image):
    x = L.pool2d(L.prelu(L.conv2d(image, 4, 3), "channel"), 3, "max", 2, "SAME")
    x = L.pool2d(L.prelu(L.conv2d(x, 4, 3), "element"), 3, "max", 2, ceil_mode=True)
    x = L.prelu(L.fc(L.flatten(L.transpose(x, [0, 3, 2, 1])), 8), "all")
    return L.fc(x, 2, act="softmax"), L.fc(x, 4), L.fc(x, 10)


def pnet(image):
    x = L.prelu(L.conv2d(L.pool2d(L.conv2d(image, 4, 3, act="relu"), 2, "max", 2), 4, 3), "all")
    scores = L.transpose(L.squeeze(L.conv2d(x, 2, 1), []), [0, 2, 3, 1])
    return L.reshape(L.softmax(L.reshape(scores, [-1, 2])), [-1, 1, 1, 2], L.shape(scores)), L.conv2d(x, 4, 1)


def mobilenet_v3(image):
    x = conv_bn(image, 4, 3, 2, act=None)
    x = L.shuffle_channel(x * L.relu6(x + 3) / 6, 2)
    gate = L.conv2d(L.pool2d(x, pool_type="avg", global_pooling=True, use_cudnn=False), 4, 1, act="hard_sigmoid")
    x = L.swish(conv_bn(L.pad2d(L.elementwise_mul(x, gate, axis=0), [0, 1, 0, 1]), 4, 3, 2, 4, None))
    x = L.squeeze(L.conv2d(L.pool2d(x, pool_type="avg", global_pooling=True), 5, 1), [2, 3])
    return L.softmax(x), L.elementwise_div(x, L.sqrt(L.reduce_sum(L.square(x), 1)), axis=0)


def yolo_with_sizes(image, im_size):
    """PaddleDetection's, with its upsampling to a computed size, coordinates and pyramid."""
    fine = conv_bn(image, 4, 3, 8)
    coarse = conv_bn(fine, 4, 3, 2)
    doubled = L.cast(L.slice(L.shape(coarse), [0], [2], [4]), "int32") * 2
    x = L.concat([L.resize_nearest(coarse, scale=2.0, actual_shape=doubled), L.pool2d(fine, 5, "max", 1, 2)], 1)
    sizes = L.shape(x)
    across = L.range(0, sizes[3], 1, "float32") / (L.cast(sizes[3], "float32") - 1) * 2 - 1
    x = L.concat([x, L.expand(L.unsqueeze(across, [0, 1, 2]), [sizes[0], 1, sizes[2], 1])], 1)
    boxes, scores = L.yolo_box(L.conv2d(x, 14, 1), im_size, [5, 6, 9, 14], 2, 0.005, 8)
    return L.multiclass_nms(boxes, L.transpose(scores, [0, 2, 1]), 0.01, 1000, 9, 0.45, False, background_label=-1)


def masks_if_any(image, im_info, threshold, is_switch):
    """PaddleDetection's Mask R-CNN, which skips its mask head if there is no box."""
    x = conv_bn(image, 4, 3, 4)
    rois, _ = propose(x, im_info, 4)
    found = detect(L.roi_align(x, rois, 2, 2, 0.25), rois, im_info, threshold)
    is_none = L.reshape(L.reduce_prod(L.shape(found)), [1, 1]) < L.fill_constant([1, 1], "int32", 6)
    masks = L.create_global_var([1], 0.0, "float32", persistable=is_switch)

    def skip():
        L.assign(found, masks)

    def predict():
        boxes = L.slice(found, [1], [2], [6])
        boxes = boxes * L.sequence_expand(L.slice(im_info, [1], [2], [3]), boxes)
        L.assign(L.conv2d(L.roi_align(x, boxes, 3, 3, 0.25), 2, 1, act="sigmoid"), masks)

    if is_switch:
        with L.Switch() as switch:
            with switch.case(is_none):
                skip()
            with switch.default():
                predict()
    else:
        L.cond(is_none, skip, predict)
    return found, masks


def keypoints(image):
    heat = L.sigmoid(L.conv2d(L.conv2d_transpose(conv_bn(image, 4, 3, 4), 4, None, 4, 1, 2), 2, 1))
    peaks = heat * L.cast(L.equal(L.pool2d(heat, 3, "max", 1, 1), heat), "float32")
    best, places = L.topk(L.reshape(peaks, [0, 2, -1]), 2)
    return best, places % 4, L.gather_nd(heat, L.where(peaks > L.reduce_max(peaks) * 0.99))


def text_detector(image):
    fine = conv_bn(image, 4, 3, 4)
    x = L.resize_nearest(conv_bn(fine, 4, 3, 2), scale=2) + fine
    shrunk = L.sigmoid(L.conv2d_transpose(L.batch_norm(x, act="relu"), 1, None, 2, 0, 2))
    return shrunk, L.reciprocal(1 + L.exp(-50 * (shrunk - 0.5))), (L.sigmoid(L.conv2d(x, 8, 1)) - 0.5) * 2 * 800


def rectified(image):
    """PaddleOCR's spatial transformer."""
    points = L.reshape(L.fc(L.adaptive_pool2d(conv_bn(image, 4), 1, "avg"), 8), [-1, 4, 2])
    basis = L.assign(np.linspace(-1, 1, 120, dtype="float32").reshape(24, 5))
    basis = L.fill_constant_batch_size_like(points, [-1, 24, 5], "float32", 1) * basis
    padded = L.concat([points, L.fill_constant_batch_size_like(points, [-1, 1, 2], "float32", 0)], 1)
    return L.grid_sampler(image[:, :, :4, :6], L.reshape(L.matmul(basis, padded), [-1, 4, 6, 2]))


def segmenter(image):
    """PaddleSeg's export, which scales and pads its own input."""
    sizes = L.cast(L.shape(image)[-2:], "float32")
    valid, zero = L.cast(L.round(sizes * (12 / L.reduce_max(sizes))), "int32"), L.zeros([1], "int32")
    x = (L.resize_bilinear(image, valid) / 255 - L.assign(np.float32([0.5, 0.4, 0.3]).reshape(1, 3, 1, 1))) * 2
    x = L.pad2d(x, L.concat([zero, 16 - valid[0], zero, 16 - valid[1]]), pad_value=1.5)
    return L.resize_bilinear(L.slice(L.conv2d(x, 3, 3, 1, 1), [2, 3], [0, 0], valid), L.shape(image)[-2:])


def trained(image):
    """Saved from the program that trains it."""
    shares = L.fc(L.dropout(conv_bn(image, 4), 0.3), 5, act="softmax")
    loss = L.mean(L.cross_entropy(shares, L.data("label", [1], dtype="int64")))
    fluid.optimizer.Momentum(L.piecewise_decay([3], [0.1, 0.01]), 0.9).minimize(loss)
    return shares


def translator(ids, lengths):
    def embed(words):
        return fluid.embedding(words, [9, 4], param_attr="words") * 9

    def project(x):
        return L.fc(x, 9, len(x.shape) - 1, "projection", False) * 5

    _, state = L.rnn(L.LSTMCell(4), embed(L.squeeze(ids, [2])), sequence_length=lengths)
    return L.dynamic_decode(L.BeamSearchDecoder(L.LSTMCell(4), 0, 1, 3, embed, project), state, 5)[0]


def dcgan(noise):
    x = L.reshape(L.batch_norm(L.fc(noise, 36), act="relu"), [-1, 4, 3, 3])
    label = L.reshape(L.slice(noise, [1], [0], [2]), [-1, 2, 1, 1])
    x = L.concat([x, L.fill_constant_batch_size_like(x, [-1, 2, 3, 3], "float32", 1) * label], 1)
    x = L.leaky_relu(L.conv2d_transpose(x, 3, [6, 6], None, 2, 2))
    return L.reshape(L.conv2d_transpose(x, 1, [12, 12], 5, 2, 2, act="tanh"), [-1, 144])


def deepfm(ids, mask):
    ids, values = L.reshape(ids, [-1, 1]), L.reshape(mask, [-1, 5, 1])
    first, second = (L.reshape(L.embedding(ids, [9, n], True, padding_idx=0), [-1, 5, n]) * values for n in (1, 4))
    pairs = 0.5 * L.reduce_sum(L.square(L.reduce_sum(second, 1)) - L.reduce_sum(L.square(second), 1), 1, True)
    share = L.sigmoid(L.reduce_sum(first, 1) + pairs + L.fc(L.fc(second, 6, act="relu"), 1))
    return L.concat([1 - share, L.clip(share, 0.1, 0.9)], 1)


def language_model(ids, mask):
    """The LSTM of Penn Treebank, from products in a StaticRNN."""
    words = L.transpose(L.dropout(L.embedding(ids, [9, 4]) * mask, 0.3), [1, 0, 2])
    start = L.fill_constant_batch_size_like(mask, [-1, 4], "float32", 0)
    half, rnn = start + 0.5, L.StaticRNN()
    with rnn.step():
        word, hidden, cell = rnn.step_input(words), rnn.memory(start), rnn.memory(half)
        gates = L.fc(L.concat([word, hidden], 1), 16)
        i, j, f, o = (L.slice(gates, [1], [4 * n], [4 * n + 4]) for n in range(4))
        kept = cell * L.sigmoid(f) + L.sigmoid(i) * L.tanh(j)
        shown = L.tanh(kept) * L.sigmoid(o)
        rnn.update_memory(hidden, shown)
        rnn.update_memory(cell, kept)
        rnn.output(shown, kept)
    shown, kept = rnn()
    return L.fc(L.transpose(shown, [1, 0, 2]), 9, 2, act="softmax"), L.slice(kept, [0], [4], [5])


def dialogue_matching(ids, mask):
    words = L.embedding(ids, [9, 8], padding_idx=8)
    bias = L.stack([(L.matmul(mask, mask, transpose_y=True) - 1) * (2**32 - 1)] * 2, 1)
    turns = L.stack([words, attention(words, words, bias)], 1)
    cube = L.stack([L.matmul(turns, turns, transpose_y=True, alpha=0.1)] * 3, 2)
    return L.fc(L.pool3d(L.conv3d(cube, 2, 3, 1, 1, act="elu"), 3, "max", 3, 1), 1)


def padded_sentiment(ids, lengths):
    """From 1.6 on, the models of PaddleNLP and PaddleHub take padded words and their counts."""
    words = L.sequence_unpad(L.embedding(ids, [9, 6]), lengths)
    both = [L.dynamic_lstm(L.fc(words, 16), 16, is_reverse=back)[0] for back in (False, True)]
    features = [fluid.nets.sequence_conv_pool(words, 3, size, act="tanh") for size in (1, 2, 3)]
    return L.fc([*features, *map(L.sequence_last_step, both)], 2, act="softmax")


def padded_tagger(ids, lengths):
    words = L.sequence_unpad(L.fc(L.embedding(ids, [9, 6]), 12, 2), lengths)
    scores, weights = L.fc(L.dynamic_gru(words, 4), 3), fluid.ParamAttr("crfw")
    L.create_parameter([5, 3], "float32", attr=weights)
    tags = L.crf_decoding(scores, weights)
    padded = L.crf_decoding(L.fc(L.embedding(ids, [9, 6]), 3, 2), weights, length=L.reshape(lengths, [-1, 1]))
    return tags, L.reshape(tags, [-1]) / 2, L.one_hot(tags, 3), padded
