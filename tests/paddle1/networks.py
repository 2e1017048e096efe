# ruff: noqa: F821
"""Shrunken forms of the networks that people saved with Paddle 1. 1.8.5 gets this source, with `L` and `fluid`."""


def conv_bn(x, channels, kernel=3, stride=1, groups=1, act="relu", dilation=1):
    padding = (kernel - 1) // 2 * dilation
    y = L.conv2d(x, channels, kernel, stride, padding, dilation, groups, bias_attr=False, use_cudnn=groups == 1)
    return L.batch_norm(y, act=act)


def separable(x, channels, stride=1, dilation=1):
    return conv_bn(conv_bn(x, x.shape[1], 3, stride, x.shape[1], dilation=dilation), channels, 1)


def alexnet(image):
    x = L.pool2d(L.lrn(L.conv2d(image, 6, 5, 2, 1, act="relu")), 3, "max", 2)
    x = L.pool2d(L.conv2d(x, 8, 3, padding=1, groups=2, act="relu"), 3, "max", 2, ceil_mode=True)
    return L.fc(L.dropout(L.fc(x, 9, act="relu"), 0.5), 5, act="softmax")


def vgg(image):
    x = fluid.nets.img_conv_group(image, [4, 4], 2, 1, 3, "relu", None, True, [0.3, 0], 2)
    x = fluid.nets.simple_img_conv_pool(x, 6, 3, 2, 2, act="relu")
    return L.topk(L.fc(L.dropout(L.batch_norm(L.fc(x, 8), act="relu"), 0.5), 5, act="softmax"), 2)


def se_resnext(image):
    x = L.pool2d(conv_bn(image, 8, 7, 2), 3, "max", 2, 1)
    y = conv_bn(conv_bn(conv_bn(x, 8, 1), 8, 3, 2, 4), 16, 1, act=None)
    gate = L.fc(L.fc(L.pool2d(y, 0, "avg", global_pooling=True), 4, act="relu"), 16, act="sigmoid")
    short = conv_bn(L.pool2d(x, 2, "avg", 2, ceil_mode=True), 16, 1, act=None)
    y = L.elementwise_add(short, L.elementwise_mul(y, gate, axis=0), act="relu")
    return L.softmax(L.fc(L.dropout(L.pool2d(y, 7, "avg", global_pooling=True), 0.2), 5))


def shufflenet(image):
    left, right = L.split(conv_bn(image, 8, 3, 2), 2, 1)
    x = L.concat([left, L.hard_swish(separable(right, 4))], 1)
    x = L.reshape(L.transpose(L.reshape(x, [-1, 2, 4, 16, 16]), [0, 2, 1, 3, 4]), [-1, 8, 16, 16])
    return L.l2_normalize(L.flatten(L.adaptive_pool2d(L.relu6(x), 1, "avg")), 1)


def mobilenet_ssd(image):
    fine = separable(separable(conv_bn(image, 4, 3, 2), 6, 2), 6)
    maps = [fine, separable(fine, 8, 2)]
    sizes = {"min_sizes": [6.0, 12.0], "max_sizes": [[], 20.0], "offset": 0.5, "flip": True}
    shifts, scores, priors, variances = L.multi_box_head(maps, image, 32, 3, [[2.0], [2.0, 3.0]], **sizes)
    return L.detection_output(shifts, scores, priors, variances, keep_top_k=10, score_threshold=0.35)


def pyramidbox(image):
    fine = conv_bn(conv_bn(image, 4, 3, 2), 4, 3, 2)
    up = L.conv2d_transpose(conv_bn(fine, 4, 3, 2), 4, None, 4, 1, 2, groups=4, bias_attr=False)
    x = L.l2_normalize(fine * L.crop(up, shape=fine), 1)
    x = L.elementwise_mul(x, L.create_parameter([4], "float32"), axis=1)
    faces, rest = L.split(L.conv2d(x, 4, 3, 1, 1), [1, 3], 1)
    scores = L.concat([L.reduce_max(rest, 1, True), faces], 1)
    heads = L.conv2d(x, 4, 3, 1, 1), scores
    shifts, scores = (L.reshape(L.transpose(head, [0, 2, 3, 1]), [0, -1, head.shape[1]]) for head in heads)
    priors = [L.reshape(part, [-1, 4]) for part in L.prior_box(x, image, [8.0], steps=[4.0, 4.0])]
    return L.detection_output(shifts, scores, *priors, nms_top_k=50, keep_top_k=10)


def yolov3(image, im_size):
    fine = L.leaky_relu(conv_bn(conv_bn(image, 4, 3, 4), 4, 3, 2, act=None), 0.1)
    coarse = conv_bn(fine, 4, 3, 2)
    maps = {16: coarse, 8: L.concat([L.resize_nearest(coarse, scale=2.0), fine], 1)}
    heads = [L.yolo_box(L.conv2d(x, 14, 1), im_size, [5, 6, 9, 14], 2, 0.01, step) for step, x in maps.items()]
    boxes, scores = (L.concat(list(parts), 1) for parts in zip(*heads))
    return L.multiclass_nms(boxes, L.transpose(scores, [0, 2, 1]), 0.01, 40, 10, 0.45, False, background_label=-1)


def propose(x, im_info, stride):
    anchors = L.anchor_generator(x, [stride * 2.0, stride * 4.0], [0.5, 2.0], [1.0] * 4, [float(stride)] * 2)
    scores, shifts = L.conv2d(x, 4, 1, act="sigmoid"), L.conv2d(x, 16, 1) * 0.2
    return L.generate_proposals(scores, shifts, im_info, *anchors, 40, 12, 0.7, 6.0)[:2]


def detect(features, rois, im_info, threshold=0.05):
    hidden = L.fc(features, 8, act="relu")
    boxes = rois / L.sequence_expand(L.slice(im_info, [1], [2], [3]), rois)
    shifts = L.reshape(L.fc(hidden, 12), [-1, 3, 4])
    decoded = L.box_coder(boxes, [0.1, 0.1, 0.2, 0.2], shifts, "decode_center_size", False, axis=1)
    return L.multiclass_nms(L.box_clip(decoded, im_info), L.fc(hidden, 3, act="softmax"), threshold, -1, 8, 0.5, False)


def mask_rcnn(image, im_info):
    x = L.affine_channel(conv_bn(image, 4, 3, 4), *(L.create_parameter([4], "float32") for _ in range(2)))
    rois, _ = propose(x, im_info, 4)
    found = detect(L.roi_pool(x, rois, 2, 2, 0.25), rois, im_info)
    boxes = L.slice(found, [1], [2], [6]) * L.sequence_expand(L.slice(im_info, [1], [2], [3]), found)
    masks = L.conv2d_transpose(L.roi_align(x, L.lod_reset(boxes, found), 3, 3, 0.25), 2, None, 2, 0, 2, act="sigmoid")
    return found, masks, L.psroi_pool(x, rois, 2, 0.25, 1, 2)


def cascade_fpn(image, im_info):
    fine = conv_bn(image, 4, 3, 4)
    maps = {4: fine, 8: conv_bn(fine, 4, 3, 2)}
    rois, scores = zip(*(propose(x, im_info, stride) for stride, x in maps.items()))
    rois = L.collect_fpn_proposals(list(rois), list(scores), 2, 3, 18)

    def features(rois):
        levels, restore = L.distribute_fpn_proposals(rois, 2, 3, 3, 16)
        pooled = [L.roi_align(x, own, 2, 2, 1 / stride, 2) for (stride, x), own in zip(maps.items(), levels)]
        return L.lod_reset(L.gather(L.concat(pooled), restore), rois)

    first, variances = features(rois), L.assign(np.float32([0.1, 0.1, 0.2, 0.2]))
    every, best = L.box_decoder_and_assign(rois, variances, L.fc(first, 12), L.fc(first, 3, act="softmax"), 4.135)
    return every, detect(features(best), best, im_info)


def retinanet(image, im_info):
    fine = conv_bn(image, 4, 3, 4)
    boxes, scores, anchors = [], [], []
    for stride, x in ((4.0, fine), (8.0, conv_bn(fine, 4, 3, 2))):
        anchors.append(L.reshape(L.anchor_generator(x, [stride * 3], [0.5, 2.0], stride=[stride] * 2)[0], [-1, 4]))
        boxes.append(L.reshape(L.transpose(L.conv2d(x, 8, 1) * 0.2, [0, 2, 3, 1]), [0, -1, 4]))
        scores.append(L.reshape(L.transpose(L.conv2d(x, 6, 1, act="sigmoid"), [0, 2, 3, 1]), [0, -1, 3]))
    return L.retinanet_detection_output(boxes, scores, anchors, im_info, 0.6, 15, 12, 0.4)


def mtcnn(image):
    x = L.pool2d(L.prelu(L.conv2d(image, 4, 3), "all"), 2, "max", 2, ceil_mode=True)
    x = L.prelu(L.conv2d(x, 6, 3), "channel")
    one = L.pool2d(x, global_pooling=True)
    return L.softmax(L.squeeze(L.conv2d(one, 2, 1), [2, 3])), L.softmax(L.transpose(L.conv2d(x, 2, 1), [0, 2, 3, 1]))


def icnet(image):
    low = conv_bn(conv_bn(L.resize_bilinear(image, [16, 16]), 4, 3, 2), 4, dilation=2)
    pooled = [L.resize_bilinear(L.pool2d(low, size, "avg", size), [8, 8]) for size in (8, 4, 3)]
    x = L.relu(
        L.resize_bilinear(L.sums([low, *pooled]), [16, 16])
        + conv_bn(L.pad(image, [0] * 5 + [1, 0, 1]), 4, 3, 2)[:, :, :16, :16]
    )
    return L.resize_bilinear(L.conv2d(x, 3, 1), [32, 32])


def deeplab(image):
    x = separable(L.group_norm(L.conv2d(image, 4, 3, 2, 1), 2, act="relu"), 4)
    whole = L.resize_bilinear(conv_bn(L.reduce_mean(x, [2, 3], True), 4, 1), L.shape(x)[2:])
    x = L.dropout(conv_bn(L.concat([whole, separable(x, 4, dilation=3)], 1), 4, 1), 0.1)
    logits = L.transpose(L.resize_bilinear(L.conv2d(x, 3, 1), L.shape(image)[2:]), [0, 2, 3, 1])
    return L.unsqueeze(L.argmax(logits, 3), [3]), L.softmax(logits)


def unet(image):
    skip = conv_bn(image, 4)
    up = L.conv2d_transpose(conv_bn(L.pool2d(skip, 2, "max", 2), 6), 4, None, 2, 0, 2)
    return L.sigmoid(L.conv2d(conv_bn(L.concat([up, skip], 1), 4), 1, 1))


def cyclegan(image):
    x = L.relu(L.instance_norm(L.conv2d(L.pad2d(image, [3] * 4, "reflect"), 4, 7)))
    centered = L.conv2d(x, 4, 3, 2, 1)
    centered -= L.reduce_mean(centered, [2, 3], True)
    x = centered / L.sqrt(L.reduce_mean(L.square(centered), [2, 3], True) + 1e-5)
    label = L.fill_constant_batch_size_like(x, [-1, 2, 16, 16], "float32", 1.0)
    x = L.conv2d_transpose(L.concat([L.leaky_relu(x, 0.2), label], 1), 4, [32, 32], 3, 1, 2)
    return L.tanh(L.pixel_shuffle(L.conv2d(x, 12, 3, 1, 1), 2))


def attention(queries, keys, bias):
    def heads(x):
        return L.transpose(L.reshape(L.fc(x, 8, 2), [0, 0, 2, 4], inplace=True), [0, 2, 1, 3])

    weights = L.softmax(L.matmul(heads(queries), heads(keys), transpose_y=True, alpha=0.5) + bias)
    mixed = L.matmul(L.dropout(weights, 0.1, dropout_implementation="upscale_in_train"), heads(keys))
    x = L.layer_norm(queries + L.fc(L.reshape(L.transpose(mixed, [0, 2, 1, 3]), [0, 0, 8]), 8, 2), begin_norm_axis=2)
    return L.layer_norm(x + L.fc(L.fc(x, 12, 2, act="gelu"), 8, 2), begin_norm_axis=2)


def ernie(ids, mask):
    x = L.layer_norm(L.embedding(ids, [9, 8]) + L.embedding(ids % 2, [2, 8]), begin_norm_axis=2)
    bias = L.stack([L.scale(L.matmul(mask, mask, transpose_y=True), 1e4, -1.0, False)] * 2, 1)
    x = attention(x, x, bias)
    return L.fc(L.fc(L.reshape(L.slice(x, [1], [0], [1]), [-1, 8]), 8, act="tanh"), 2, act="softmax"), L.argmax(
        L.fc(x, 3, 2), 2
    )


def transformer(ids, mask):
    x = L.add_position_encoding(L.scale(L.embedding(ids, [9, 8], padding_idx=0), 8**0.5), 1.0, 1.0)
    bias = L.expand(L.unsqueeze(L.transpose(mask - 1, [0, 2, 1]), [1]) * 1e9, [1, 2, 1, 1])
    memory = attention(x, x, bias)
    return L.log(L.softmax(L.fc(attention(x, memory, bias), 9, 2)))
