# The layers of Paddle 1.8.5 that take no sequences. A call gets those of `tensors` that it names, or its own.
tensors:
  x: float32[N, 5]
  y: float32[N, 5]
  positive: float32[N, 5] in 0.1..0.9
  edges: float32[N, 12] = [0, 0.5, -0.5, 1.5, -2.5, 1, -1, 6, 25, -25, 90, -90]
  i: int64[N, 6] = [7, -7, 6, -6, 0, -1]
  j: int64[N, 6] = [2, 2, -4, -4, -3, 5, -2]
  ids: int64[N, 1] in 0..4
  index: int32[3] = [1, 0, 1]
  line: float32[H]
  cube: float32[N, 3, 4]
  image: float32[N, 4, H, W]
  fixed: float32[N, 4, 6, 8]
  last: float32[N, H, W, 4]
  volume: float32[N, 2, D, H, W]
  one: float32[1, 8, 9, 10]
  rois: float32[3, 4] = [0, 0, 7, 6, 1.5, 2.5, 8.2, 5.1, -3, 4, 30, 4.2]
  boxes: float32[4, 4] = [0.1, 0.1, 0.5, 0.6, 0.2, 0.1, 0.6, 0.5, 0.6, 0.6, 0.9, 0.95, 0, 0.3, 0.3, 0.9]
  scores: float32[1, 3, 4] in 0..1

calls:
  # Elementwise
  - "[f(edges) for f in (L.sigmoid, L.logsigmoid, L.tanh, L.atan, L.tanh_shrink, L.abs, L.ceil, L.floor)]"
  - L.round(x), L.round(edges[0, :5])
  - "[f(edges) for f in (L.square, L.softplus, L.softsign, L.softshrink, L.hard_shrink, L.thresholded_relu, L.gelu)]"
  - "[f(edges) for f in (L.erf, L.relu, L.selu, L.elu, L.relu6, L.stanh, L.hard_sigmoid, L.swish, L.brelu, L.sign)]"
  - "[f(edges) for f in (L.leaky_relu, L.soft_relu, L.hard_swish, L.mish, L.cos, L.sin)]"
  - "[f(positive) for f in (L.exp, L.sqrt, L.rsqrt, L.acos, L.asin, L.reciprocal, L.log, L.log1p)]"
  - L.leaky_relu(x, 2.0), L.leaky_relu(x, -0.5), L.leaky_relu(x, -2.0)
  - L.hard_shrink(edges, -0.7), L.hard_shrink(edges, 1.5), L.softshrink(edges, 1.0), L.thresholded_relu(edges, 0.5)
  - L.relu6(x, 0.5), L.swish(x, 2.0), L.hard_swish(x, 2.0, 3.0, 1.0), L.elu(x, 0.3), L.elu(x, -0.5), L.gelu(x, True)
  - L.mish(edges, 1.0), L.selu(x, 1.5, 0.5), L.brelu(x, -1.0, 0.5), L.hard_sigmoid(x, 0.7, 0.1)
  - L.pow(positive, 1.5), L.pow(x, L.fill_constant([1], 'float32', 2)), L.clip(x, -0.5, 1.0), L.clip_by_norm(x, 1.0)
  - L.clamp(x, min=-0.5), L.clamp(x, -9.0, L.reduce_mean(y))
  - L.scale(x, 2.0, 1.0, False), L.scale(x, L.reduce_max(y)), L.scale(i, 2.5, 0.5), L.increment(L.reduce_sum(x), 2.0)
  - x + y, x - 1, 2 * x, x / positive, 1 / positive, positive ** y, -x, L.elementwise_max(x, y), L.elementwise_min(x, y)
  - L.elementwise_mod(i, j), L.elementwise_floordiv(i, j), L.elementwise_div(i, j), i % 4, i // 4
  - L.elementwise_mod(L.cast(i, 'int32'), L.cast(j, 'int32')), L.elementwise_pow(j, i * i % 3)
  - L.elementwise_mod(L.cast(i, 'float32'), L.cast(j, 'float32'))
  - {call: "L.elementwise_add(fixed, b, axis=1), L.elementwise_sub(b, fixed, axis=1)", b: "float32[4, 6]"}
  - {call: "L.elementwise_mul(image, b, axis=0)", b: "float32[N, 4]"}
  - {call: "L.elementwise_mul(image, b, axis=0), L.elementwise_add(image, b)", b: "float32[N, 4, 1, 1]"}
  - {call: "L.elementwise_add(cube, b, axis=1)", b: "float32[3, 1]"}
  - "[L.cast(f(i, j), 'int32') for f in (L.less_than, L.less_equal, L.greater_than, L.greater_equal, L.not_equal)]"
  - "[L.cast(f(x > 0, y > 0), 'int32') for f in (L.logical_and, L.logical_or, L.logical_xor)]"
  - L.cast(L.logical_not(L.equal(i, j)), 'int32'), L.cast(L.elementwise_equal(i, j), 'int32')
  - "[L.cast(op('equal_reduce', dtypes={'Out': 'bool'}, X=i, Y=other), 'int32') for other in (i, j)]"
  - L.cast(L.allclose(x, y), 'int32'), L.cast(L.allclose(x, y, atol=9.0), 'int32')
  - call: "[op('cast', X=f(z), in_dtype=0, out_dtype=5) for z in (x, z, 1 / (x - x)) for f in (L.has_nan, L.has_inf, L.isfinite)]"
    z: float32[N, 2] = [1, nan]
  - L.addcmul(x, y, positive, 0.5), L.sums([x, y]), L.sum([x, y, x]), L.cast(edges, 'int32'), L.assign(x)

  # Reductions and products
  - "[f(cube, *a) for f in (L.reduce_sum, L.reduce_mean, L.reduce_max) for a in ([], [1], [[0, -1], True], [None, True])]"
  - L.reduce_min(cube, [0, 2]), L.reduce_prod(cube, -1), L.reduce_sum(line, 0), L.mean(cube), L.logsumexp(cube, 1)
  - L.reduce_sum(i, 1), L.reduce_sum(L.cast(i, 'int32')), L.reduce_mean(i, 1)
  - L.cast(L.reduce_all(x > 0, 1), 'int32'), L.cast(L.reduce_any(x > 0), 'int32')
  - L.cumsum(x), L.cumsum(cube, 1, True, True), L.dist(x, y, 3), L.l2_normalize(cube, 1), L.l2_normalize(x * 0, -1)
  - L.argmax(cube, 1), L.argmin(cube, -1), L.argmax(line), L.argsort(cube, 1), L.argsort(x, descending=True)
  - L.topk(cube, 2), L.topk(x, L.fill_constant([1], 'int32', 3))
  - L.softmax(cube), L.softmax(cube, axis=1), L.log_softmax(x)
  - L.fc(cube, 3), L.fc(cube, 3, 2, act='tanh'), L.fc([x, y], 2), L.mul(x, L.t(y)), L.bilinear_tensor_product(x, y, 3)
  - L.matmul(cube, cube, False, True, 0.5), L.matmul(x, y, True), L.bmm(cube, L.transpose(cube, [0, 2, 1])), L.dot(x, y)
  - {call: "L.matmul(x, v), L.matmul(v, v), L.matmul(v, x, transpose_y=True)", v: "float32[5]"}
  - {call: "L.addmm(a, a, a, 0.5, 2.0), L.cross(a, a * a, 1), L.kron(a, a), L.trace(a), L.tril(a), L.triu(a, 1)", a: "float32[3, 3]"}
  - L.trace(cube, 1, 1, 2), L.diag_embed(x), L.diag(line), L.cos_sim(x, y), L.fsp_matrix(fixed, fixed)
  - op('p_norm', X=cube, porder=3.0, axis=1), op('frobenius_norm', X=cube, dim=[1, 2]), op('l1_norm', X=x)
  - op('squared_l2_norm', X=x), op('squared_l2_distance', ['Out', 'sub_result'], X=x, Y=y)[0], op('minus', X=x, Y=y)
  - {call: "op('conv_shift', X=x, Y=k)", k: "float32[N, 3]"}

  # Shapes and indices
  - L.reshape(cube, [0, -1]), L.reshape(cube, [L.shape(cube)[0], 2, 6]), L.flatten(cube, 2), L.flatten(cube, 0)
  - L.reshape(cube, [-1, 4], actual_shape=L.assign(np.int32([-1, 6]))), L.transpose(cube, [2, 0, 1])
  - L.squeeze(L.unsqueeze(x, [0, 2]), [0, 2]), L.squeeze(ids, [-1]), L.squeeze(one, [])
  - {call: "L.squeeze(z, []), L.squeeze(z, [1, 2])", z: "float32[N, ?1, 1, 3]", warns: lower rank}
  - L.squeeze(L.reduce_sum(x, keep_dim=True), [0]), L.unsqueeze(L.reduce_sum(x), [0]), L.stack([L.mean(x), L.mean(y)])
  - L.concat([x, y], 1), L.stack([x, y], -1), L.unstack(cube, 1), L.split(cube, 2), L.split(cube, [1, -1], 1)
  - L.shape(cube), L.size(cube), L.rank(cube), L.cast(L.is_empty(x), 'int32')
  - L.slice(cube, [1, 2], [1, -3], [99, -1]), cube[:, 1], cube[0, 1:, -1], line[2], L.slice(x, [1], [-99], [2])
  - L.strided_slice(cube, [1, 2], [0, 3], [3, 0], [2, -1]), cube[:, ::-1]
  - L.expand(cube, [2, 1, 3]), L.expand(x, [1, L.shape(x)[0]]), L.expand_as(L.reduce_sum(x, 1, True), x)
  - L.reverse(cube, [1, 2]), L.flip(cube, [1]), L.roll(cube, 1, 2), L.roll(cube, 5)
  - L.pad(x, [1, 0, 2, 3], 0.5), L.pad_constant_like(x, x[:, :3], 1.0)
  - "[L.pad2d(image, [1, 0, 2, 3], mode, 0.5) for mode in ('constant', 'reflect', 'edge')]"
  - L.crop(fixed, [-1, 2, 3, 4], [0, 1, 2, 3])
  - L.crop(image, image[:, :2, 1:, 2:], [0, 1, 1, 0]), L.crop(image, image[:, :, 2:])
  - L.crop(x, x[:, :3], L.assign(np.int32([0, 2])))
  - L.crop_tensor(fixed, [-1, 2, -1, 4], [0, 1, 2, 3]), L.crop_tensor(image, L.shape(image) - 1)
  - L.crop_tensor(x, [1, 3], [L.shape(x)[0] - 1, 1])
  - L.gather(x, index), L.gather(x, L.reshape(index, [3, 1])), L.gather_nd(cube, L.reshape(index[:2], [1, 2]))
  - L.index_select(x, index, 1), L.index_sample(x, ids), L.multiplex([x, y], L.cast(ids % 2, 'int32'))
  - {call: "L.scatter(x, index, u), L.scatter(x, index, u, overwrite=False)", u: "float32[3, 5]"}
  - {call: "L.scatter_nd_add(x, L.reshape(index, [3, 1]), u), L.scatter_nd(L.reshape(index, [3, 1]), u, [4, 5])", u: "float32[3, 5]"}
  - L.where(x > 0), L.nonzero(i), op('where', Condition=x > 0, X=x, Y=y)
  - L.unique(L.reshape(j, [-1])), L.unique_with_counts(L.reshape(j, [-1]))
  - L.one_hot(ids, 4), fluid.one_hot(ids, 4), L.one_hot(ids, 2, True), L.shard_index(ids, 4, 2, 1)
  - L.embedding(ids, [4, 3], padding_idx=-1), fluid.embedding(ids, [4, 3], padding_idx=1)
  - L.sequence_mask(ids[:, 0], 5), L.sequence_mask(ids[:, 0] + 1, dtype='float32'), L.meshgrid([line, line[:2]])
  - {call: "L.gather_tree(a, b)", a: "int64[4, N, 3] in 0..9", b: "int64[4, N, 3] in 0..3"}
  - fluid.contrib.layers.partial_concat([x, y], 1, 2), fluid.contrib.layers.partial_sum([x, y], 1, 2)

  # Creation
  - x + L.ones([5], 'float32'), L.zeros_like(x), L.ones_like(i), L.full_like(x, 2.5), x + L.full([5], 1.5, dtype='float32')
  - L.fill_constant_batch_size_like(x, [-1, 2], 'int64', 3), L.fill_constant(L.shape(x), 'float32', 0.1)
  - op('fill_zeros_like2', X=x, dtype=5), x + L.create_global_var([5], 2.0, 'float32', True)
  - L.range(0, L.shape(x)[0], 1, 'int32'), L.range(1, 2, 0.3, 'float32'), L.arange(5, 0, -2, 'int64'), L.eye(2, 3)
  - L.linspace(-1, 1, 5, 'float32'), L.linspace(2, 9, 1, 'float64'), L.linspace(L.mean(x), 3, L.shape(x)[0], 'float32')
  - call: L.uniform_random_batch_size_like(x, [-1, 2]), L.gaussian_random_batch_size_like(x, [-1, 2])
    check: shape
  - {call: "x + L.gaussian_random([5]), L.uniform_random([2]), L.randint(0, 4, [3]), L.randperm(4)", check: shape}
  - L.sampling_id(L.one_hot(ids, 4))

  # Images
  - L.conv2d(image, 4, 3, 2, 1, groups=2), L.conv2d(image, 4, 3, groups=4, use_cudnn=False), L.conv3d(volume, 2, 2)
  - L.conv2d(image, 2, 3, 2, 'SAME', 2), L.conv2d(image, 2, 2, 1, [0, 1, 2, 0]), L.conv2d(last, 2, 3, data_format='NHWC')
  - L.conv2d_transpose(image, 2, None, 3, 1, 2), L.conv2d_transpose(fixed, 4, [12, 16], 3, 1, 2, groups=2)
  - L.conv2d_transpose(image, 4, None, 4, 1, 2, groups=4, use_cudnn=False), L.conv3d_transpose(volume, 2, None, 2, 0, 2)
  - L.conv2d_transpose(image, 2, None, 3, 'SAME', 2), L.conv2d_transpose(last, 2, None, 3, 1, 2, data_format='NHWC')
  - "[L.pool2d(image, 3, kind, 2, pad, ceil_mode=ceil) for kind in ('max', 'avg') for pad in (0, 1) for ceil in (False, True)]"
  - "[L.pool2d(image, 3, 'avg', 2, pad, ceil_mode=ceil, exclusive=False) for pad in (0, 1, [0, 1, 0, 2]) for ceil in (False, True)]"
  - "[L.pool2d(image, 3, 'avg', 2, 'SAME', exclusive=e) for e in (False, True)], L.pool2d(image, global_pooling=True)"
  - L.pool2d(last, 2, 'avg', 2, ceil_mode=True, exclusive=False, data_format='NHWC'), L.pool2d(fixed, 7, 'avg', 2, exclusive=False)
  - L.pool2d(fixed, 7, 'avg', 2), L.pool2d(fixed, 2, 'max', 2, 1, ceil_mode=True), L.pool2d(fixed, 7, 'max', 7)
  - L.pool3d(volume, 2, 'avg', 2, ceil_mode=True, exclusive=False), L.pool3d(volume, 2, 'max', 1, 1)
  - L.adaptive_pool2d(image, [3, 4], 'avg'), L.adaptive_pool2d(image, 2, require_index=True), L.adaptive_pool3d(volume, 2, 'avg')
  - "[op('spp', X=fixed, pyramid_height=3, pooling_type=kind) for kind in ('max', 'avg')]"
  - L.batch_norm(image), L.batch_norm(x), L.batch_norm(last, data_layout='NHWC'), L.batch_norm(cube, in_place=True)
  - L.inplace_abn(image + 1), L.inplace_abn(image + 2, 'leaky_relu', act_alpha=0.1), L.inplace_abn(image + 3, 'elu', act_alpha=0.5)
  - L.instance_norm(image), L.layer_norm(cube), L.layer_norm(cube, False, False, 2), L.group_norm(image, 2), L.data_norm(x)
  - L.group_norm(last, 2, data_layout='NHWC')
  - L.lrn(image, 3, 1.0, 0.1), L.lrn(last, 5, 2.0, 0.1, data_format='NHWC')
  - {call: "x[:, :3] + L.spectral_norm(w, 1, 2)[0]", w: "weight float32[4, 3]"}
  - {call: "L.affine_channel(image, s, s * 2), L.affine_channel(last, s, s, 'NHWC')", s: "weight float32[4]"}
  - L.dropout(x, 0.3), L.dropout(x, 0.3, dropout_implementation='upscale_in_train')
  - L.prelu(image, 'all'), L.prelu(image, 'channel'), L.prelu(fixed, 'element'), L.prelu(x, 'channel'), L.maxout(image, 2)
  - "[L.resize_bilinear(image, s, align_corners=c, align_mode=m) for s in ([4, 13], [1, 1]) for c in (False, True) for m in (0, 1)]"
  - "[L.resize_bilinear(image, scale=s, align_corners=c, align_mode=0) for s in (2, 1.3, 0.5) for c in (False, True)]"
  - "[L.resize_nearest(image, scale=s, align_corners=c) for s in (2, 1.3, 0.5) for c in (False, True)]"
  - "[L.resize_trilinear(volume, s, align_corners=c, align_mode=0) for s in ([1, 4, 9], [6, 1, 1]) for c in (False, True)]"
  - L.resize_bilinear(fixed, L.shape(image)[2:]), L.resize_nearest(fixed, [L.shape(image)[2], 5]), L.image_resize_short(fixed, 3)
  - L.resize_nearest(fixed, [3, 3], actual_shape=L.shape(image)[2:]), L.resize_bilinear(last, [3, 4], data_format='NHWC')
  - "[L.interpolate(image, s, resample='BICUBIC', align_corners=c) for s in ([1, 13], [9, 4]) for c in (False, True)]"
  - L.space_to_depth(fixed, 2), L.shuffle_channel(image, 2), L.pixel_shuffle(image, 2), L.unfold(image, 2, 2, 1)
  - L.temporal_shift(L.concat([image, image]), 2), L.add_position_encoding(cube, 0.5, 2.0)
  - {call: "L.grid_sampler(image, grid)", grid: "float32[N, H, W, 2] in -1.3..1.3"}
  - {call: "L.affine_grid(t, [2, 1, 3, 4]), L.affine_grid(t, L.shape(z))", t: "float32[2, 2, 3]", z: "float32[2, 1, H, W]"}
  - call: L.deformable_conv(fixed, shift, mask, 2, 3, padding=1, im2col_step=1), L.deformable_conv(fixed, shift, None, 2, 3, padding=1, im2col_step=1, modulated=False)
    shift: float32[N, 18, 6, 8]
    mask: float32[N, 9, 6, 8]
  - |
    maxima, places = op('max_pool2d_with_index', ['Out', 'Mask'], {'Mask': 'int32'}, X=fixed, ksize=[2, 2], strides=[2, 2])
    op('unpool', X=maxima, Indices=places, ksize=[2, 2], strides=[2, 2], unpooling_type='max')
  - fluid.nets.glu(cube), fluid.nets.scaled_dot_product_attention(cube, cube, cube, 2)

  # Detection
  - L.prior_box(fixed, image, [2.0, 3.0], [4.0, 5.0], [2.0, 3.0], flip=True, clip=True), L.prior_box(image, fixed, [2.0])
  - L.density_prior_box(fixed[:, :, :3, :4], image, [2, 1], [2.0, 4.0], [1.0, 2.0], clip=True), L.anchor_generator(image, [32.0], [0.5, 2.0], stride=[8.0, 8.0])
  - call: L.box_coder(boxes, [0.1, 0.1, 0.2, 0.2], t, 'decode_center_size'), L.box_coder(boxes, boxes, boxes, box_normalized=False)
    t: float32[N, 4, 4]
  - call: |
      anchors = L.anchor_generator(image, [8.0], [1.0], [1.0] * 4, [4.0, 4.0])
      L.generate_proposals(image[:, :1], image * 0.1, info, *anchors, 20, 5, 0.7, 9.0, return_rois_num=True)
    info: float32[N, 3] = [30, 30, 0.5, 30, 30, 4]  # the second image has no box that is large enough
  - call: L.roi_align(z, rois, 2, 2, rois_lod=ends), L.roi_pool(z, rois, 2, 2, rois_lod=ends)
    z: float32[2, 4, H, W]
    ends: int64[3] = [0, 1, 3]
  - L.iou_similarity(boxes, boxes), L.polygon_box_transform(image), L.bipartite_match(scores[0])
  - call: L.yolo_box(head, size, [10, 13, 16, 30], 2, 0.3, 32), L.yolo_box(head, size, [10, 13, 16, 30], 2, 0.3, 8, False, scale_x_y=1.1)
    head: float32[N, 14, 3, 3]
    size: int32[N, 2] in 60..99
  - {call: "L.yolo_box(head, size, [10, 13, 16, 30], 2, 0.3, 32)", head: "float32[N, 14, 5, 3]", size: "int32[N, 2] in 60..99"}
  - L.multiclass_nms(L.unsqueeze(boxes, [0]), scores, 0.2, 9, 5, 0.3), L.multiclass_nms(L.unsqueeze(boxes, [0]), scores, 2.0, 9, 5)
  - fluid.contrib.layers.multiclass_nms2(L.unsqueeze(boxes, [0]), scores, 0.2, 9, 5, 0.3, return_index=True)
  - L.matrix_nms(L.unsqueeze(boxes, [0]), scores, 0.2, 0.2, 9, 5)
  - {call: "L.detection_output(t, L.transpose(scores, [0, 2, 1]), boxes, boxes * 0.1)", t: "float32[1, 4, 4]"}

  # Losses, which some models keep as outputs
  - L.cross_entropy(L.softmax(x), ids), L.cross_entropy(L.softmax(x), positive, True), L.label_smooth(positive)
  - L.softmax_with_cross_entropy(x, ids, return_softmax=True), L.sigmoid_cross_entropy_with_logits(x, positive)
  - L.square_error_cost(x, y), L.mse_loss(x, y), L.huber_loss(x[:, :1], y[:, :1], 1.0), L.log_loss(positive[:, :1], y[:, :1])
  - "[L.kldiv_loss(x, positive, r) for r in ('mean', 'none', 'batchmean')], L.dice_loss(L.softmax(x), ids), L.accuracy(x, ids, 2)"
  - L.hsigmoid(x, ids, 4)

  # Cells and control flow
  - L.lstm_unit(x, y, positive, 0.5), L.gru_unit(L.fc(x, 15), y, 15), L.gru_unit(L.fc(x, 15), y, 15, origin_mode=True)[0]
  - L.rnn(L.LSTMCell(3), cube), L.rnn(L.GRUCell(3), cube, sequence_length=ids[:, 0], is_reverse=True)
  - fluid.contrib.layers.basic_lstm(cube, None, None, 3, 2, bidirectional=True)
  - fluid.contrib.layers.basic_gru(cube, None, 3, sequence_length=ids[:, 0])
  - "L.cond(L.mean(x) > 0, lambda: x + 1, lambda: x * y), L.cond(L.mean(x) < 0, lambda: x + 1, lambda: x * y)"
  - "L.switch_case(index[0], {0: lambda: x, 1: lambda: x * y}, lambda: y), L.case([(L.mean(x) > 9, lambda: x + 2)], lambda: y * 2)"
  - "L.while_loop(lambda n, z: n < 3, lambda n, z: [n + 1, z * y], [L.zeros([1], 'int64'), x + 1])"
  - |
    n, limit = L.zeros([1], 'int64'), L.fill_constant([1], 'int64', 3)
    rows, proceed = L.array_write(x, n), L.less_than(n, limit)
    with L.While(proceed).block():
        row = L.array_read(rows, n) * y
        L.array_write(row, L.increment(n), rows)
        L.less_than(n, limit, cond=proceed)
    L.tensor_array_to_tensor(rows, 1)[0], L.array_length(rows), n
  - |
    z = L.zeros([1], 'float32')
    with L.Switch() as switch:
        with switch.case(L.mean(x) > 0):
            L.assign(L.mean(y), z)
        with switch.default():
            L.assign(L.mean(x), z)
    z + x
