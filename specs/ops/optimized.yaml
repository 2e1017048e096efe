# What Paddle Inference's plain CPU and GPU passes write. For oneDNN's, see onednn.yaml.
define:
  # `qkv` is [batch, steps, 3, heads, width], and the result [batch, steps, heads, width].
  self_attention(qkv, alpha, bias):
    let:
      q, k, v: "[swap_axes(Gather(qkv, part, axis=2), 1, 2) for part in range(3)]"
    emit: swap_axes(Softmax(plus(scaled(q @ transposed(k), alpha), bias), axis=-1) @ v, 1, 2)

  dense(x, w, bias, leading, activation): >
    pd.fc(x, w, bias, in_num_col_dims=leading, activation_type=activation, padding_weights=False)

  applied(functor, x, scale): >
    x * scale if functor == "scale" else post_activation(x, "gelu_tanh" if functor == "gelu" else functor, 0.0, 0.0)

  combined(functor, x, y, axis):
    - {when: functor == "elementwise_add", emit: "pd.add(*aligned(x, y, axis))"}
    - {when: functor == "elementwise_mul", emit: "pd.multiply(*aligned(x, y, axis))"}

fused_conv2d_add_act:
  inputs: [input, filter, bias: optional, residual_data: optional]
  attrs: [strides: ints, paddings: ints, padding_algorithm: [EXPLICIT, SAME, VALID], dilations: ints, groups: int,
          data_format: layout, activation: [identity, relu, relu6, leaky_relu, sigmoid, swish, tanh],
          split_channels: ints, fuse_alpha: float]
  skip: {"exhaustive_search, workspace_size_MB": chooses a kernel}
  let:
    # Unlike in any other convolution, the filter is in the layout of the input.
    y: >
      biased_convolution(input, channels_first(filter, data_format), bias, strides, paddings, padding_algorithm,
                         dilations, groups, data_format)
    slope: fuse_alpha if activation == "leaky_relu" else 1.0 if activation == "swish" else 0.0
    z: post_activation(plus(y, residual_data), activation, slope, 0.0)
  emit: z, Split(z, split_channels, axis=-1 if is_channels_last(data_format) else 1) if split_channels else None
  examples:  # only a GPU runs this
    - call: |
        attrs = dict(strides=[1, 1], paddings=[1, 1], padding_algorithm="EXPLICIT", dilations=[1, 1], groups=1,
                     data_format="NCHW", split_channels=[], exhaustive_search=False, workspace_size_MB=32, fuse_alpha=0.25)
        [raw_op("fused_conv2d_add_act", [x, w, b, x], [x, [x]], activation=name, **attrs)[0]
         for name in ("identity", "relu", "leaky_relu", "swish")]
      expect: |
        y = F.conv2d(*map(paddle.to_tensor, (x, w, b)), padding=1).numpy() + x
        y, np.maximum(y, 0), np.maximum(y, y / 4), y / (1 + np.exp(-y))
      x: float32[N, 3, H, W]
      w: weight float32[3, 3, 3, 3]
      b: weight float32[3]
    - call: |
        attrs = dict(strides=[1, 1], paddings=[0, 0], padding_algorithm="EXPLICIT", dilations=[1, 1], groups=1,
                     data_format="NCHW", split_channels=[2, 2], exhaustive_search=False, workspace_size_MB=32, fuse_alpha=0.0)
        parts = raw_op("fused_conv2d_add_act", [x, w, b, None], [x, [x[:, :2]] * 2], activation="identity", **attrs)[1]
        paddle._pir_ops.builtin_split(parts)
      expect: np.split(F.conv2d(*map(paddle.to_tensor, (x, w, b))).numpy(), 2, 1)
      x: float32[N, 4, 3, 3]
      w: weight float32[4, 4, 1, 1]
      b: weight float32[4]
    - call: |
        attrs = dict(strides=[2, 1], paddings=[0, 0], padding_algorithm="EXPLICIT", dilations=[1, 1], groups=1,
                     data_format="NHWC", split_channels=[], exhaustive_search=False, workspace_size_MB=32, fuse_alpha=0.0)
        raw_op("fused_conv2d_add_act", [x, w, b, None], [x, [x]], activation="tanh", **attrs)[0]
      expect: |
        tensors = map(paddle.to_tensor, (x, w.transpose(0, 3, 1, 2), b))
        np.tanh(F.conv2d(*tensors, stride=[2, 1], data_format="NHWC").numpy())
      x: float32[N, H, W, 3]
      w: weight float32[4, 2, 1, 3]
      b: weight float32[4]

multihead_matmul:
  inputs: [input, w, bias, bias_qk: optional]
  attrs: [alpha: float, head_number: int]
  skip: {"transpose_q, transpose_k, transpose_v": no kernel reads it}
  expects: input.rank == 3 and head_number > 0
  let:
    batch, steps: sizes(input)[:2]
    matrix: as_matrix(w, 1)
    width: size(matrix, 1) // 3
    qkv: reshape(input @ matrix + flatten(bias), [batch, steps, 3, head_number, width // head_number])
  emit: reshape(self_attention(qkv, alpha, bias_qk), [batch, steps, width])
  examples:  # only a GPU runs this
    - call: |
        attrs = dict(transpose_q=False, transpose_k=True, transpose_v=False, alpha=0.25, head_number=2)
        raw_op("multihead_matmul", [x, w, b, mask], [x], **attrs)
      expect: |
        q, k, v = (np.einsum("btc,cpw->pbtw", x, w) + b[:, None, None]).reshape(3, *x.shape[:2], 2, 3)
        odds = np.exp(np.einsum("bthw,bshw->bhts", q, k).astype("float64") / 4 + mask)
        np.einsum("bhts,bshw->bthw", odds / odds.sum(-1, keepdims=True), v).reshape(x.shape).astype("float32")
      x: float32[N, T, 6]
      mask: float32[N, 1, 1, T]
      w: weight float32[6, 3, 6] in -1..1
      b: weight float32[3, 6]

self_dp_attention:
  inputs: [x]
  attrs: [alpha: float]
  skip: {head_number: the input has an axis of that size}
  expects: x.rank == 5 and x.shape[2] == 3
  emit: self_attention(x, alpha, None)
  examples:  # Paddle's kernel needs AVX-512
    - call: raw_op("self_dp_attention", [x], [x[:, :, 0]], alpha=0.5, head_number=2)
      expect: |
        odds = np.exp(np.einsum("bthw,bshw->bhts", x[:, :, 0], x[:, :, 1]) / 2)
        np.einsum("bhts,bshw->bthw", odds / odds.sum(-1, keepdims=True), x[:, :, 2])
      x: float32[N, T, 3, 2, 4]

skip_layernorm:
  inputs: [x, y, scale, bias]
  attrs: [epsilon: float, begin_norm_axis: int]
  emit: pd.layer_norm(x + y, scale, bias, epsilon=epsilon, begin_norm_axis=begin_norm_axis)
  examples:  # only a GPU runs this
    - call: raw_op("skip_layernorm", [x, y, s, b], [x], epsilon=1e-3, begin_norm_axis=2)
      expect: F.layer_norm(paddle.to_tensor(x + y), 4, epsilon=1e-3).numpy() * s + b
      x: float32[N, T, 4]
      y: float32[N, T, 4]
      s: weight float32[4]
      b: weight float32[4]

fused_embedding_eltwise_layernorm:
  inputs: [ids: list, embs: list, bias, scale]
  attrs: [epsilon: float]
  expects: ids and all(each.rank in (2, 3) for each in ids)
  let:
    rows: "[Gather(table, each if each.rank == 2 else squeeze(each, [2])) for each, table in zip(ids, embs)]"
  emit: pd.layer_norm(sum(rows), scale, bias, epsilon=epsilon, begin_norm_axis=2)
  examples:  # only a GPU runs this
    - call: raw_op("fused_embedding_eltwise_layernorm", [[i, j], [u, v], b, s], [u[i[..., 0]]], epsilon=1e-3)
      expect: F.layer_norm(paddle.to_tensor(u[i[..., 0]] + v[j[..., 0]]), 4, epsilon=1e-3).numpy() * s + b
      i: int64[N, T, 1] in 0..5
      j: int64[N, T, 1] in 0..3
      u: weight float32[5, 4]
      v: weight float32[3, 4]
      s: weight float32[4]
      b: weight float32[4]

fused_fc_elementwise_layernorm:
  inputs: [x, w, y, bias0: optional, scale: optional, bias1: optional]
  attrs: [x_num_col_dims: int, activation_type: ["", relu], epsilon: float, begin_norm_axis: int]
  emit: >
    pd.layer_norm(dense(x, w, bias0, x_num_col_dims, activation_type) + y, scale, bias1, epsilon=epsilon,
                  begin_norm_axis=begin_norm_axis)
  examples:  # only a GPU runs this
    - call: |
        attrs = dict(x_num_col_dims=2, activation_type="relu", epsilon=1e-3, begin_norm_axis=2)
        raw_op("fused_fc_elementwise_layernorm", [x, w, y, a, s, b], [y, s, s], **attrs)[0]
      expect: F.layer_norm(paddle.to_tensor(np.maximum(x @ w + a, 0) + y), 4, epsilon=1e-3).numpy() * s + b
      x: float32[N, T, 3]
      y: float32[N, T, 4]
      w: weight float32[3, 4]
      a: weight float32[4]
      s: weight float32[4]
      b: weight float32[4]

add_group_norm_silu:
  inputs: [x, residual: optional, scale: optional, bias: optional]
  attrs: [epsilon: float, groups: int, data_format: layout, activation: ["", silu]]
  let:
    total: plus(x, residual)
    y: pd.group_norm(total, scale, bias, epsilon=epsilon, groups=groups, data_format=data_format)
  emit: pd.silu(y) if activation else y, total
  examples:  # only a GPU runs this
    - call: |
        attrs = dict(epsilon=np.float64(1e-3), groups=2, data_format="NHWC", activation="silu")
        raw_op("add_group_norm_silu", [x, r, s, b], [x, x, s, s], **attrs)[:2]
      expect: |
        total, scale, bias = map(paddle.to_tensor, (x + r, s, b))
        F.silu(F.group_norm(total, 2, epsilon=1e-3, weight=scale, bias=bias, data_format="NHWC")).numpy(), x + r
      x: float32[N, H, W, 4]
      r: float32[N, H, W, 4]
      s: weight float32[4]
      b: weight float32[4]

fusion_repeated_fc_relu:
  inputs: [x, w: list, bias: list]
  expects: w and len(w) == len(bias)
  pattern: dense_layers.repeated
  examples:
    - call: paddle._C_ops.fusion_repeated_fc_relu(x, [u, v], [a, b])[1]
      x: float32[N, 3]
      u: weight float32[3, 4]
      v: weight float32[4, 2]
      a: weight float32[4]
      b: weight float32[2]

fusion_squared_mat_sub:
  inputs: [x, y]
  attrs: [scalar: float]
  let: {product: x @ y}
  emit: x * x, y * y, product * product, scaled(product * product - (x * x) @ (y * y), scalar)
  examples:
    - {call: "paddle._C_ops.fusion_squared_mat_sub(x, y, 0.5)", x: "float32[N, 3]", y: "weight float32[3, 4]"}

fusion_transpose_flatten_concat:
  inputs: [x: list]
  attrs: [trans_axis: ints, flatten_axis: int, concat_axis: int]
  emit: Concat(*[as_matrix(transpose(part, trans_axis), flatten_axis) for part in x], axis=concat_axis)
  examples:  # only a GPU runs this
    - call: |
        attrs = dict(trans_axis=[0, 2, 3, 1], flatten_axis=1, concat_axis=1)
        raw_op("fusion_transpose_flatten_concat", [[x, y]], [x.flatten(1)], **attrs)
      expect: np.concatenate([part.transpose(0, 2, 3, 1).reshape(len(part), -1) for part in (x, y)], 1)
      x: float32[N, 2, 3, 4]
      y: float32[N, 3, 2, 2]

fused_elemwise_activation:
  also: [fused_elemwise_add_activation]
  inputs: [x, y]
  attrs: [functor_list: strs, axis: int, scale: float]
  skip: {save_intermediate_out: only the gradient reads that result}
  expects: len(functor_list) == 2
  let:
    outer, inner: functor_list
  emit: >
    applied(outer, combined(inner, x, y, axis), scale) if inner in ("elementwise_add", "elementwise_mul")
    else combined(outer, x, applied(inner, y, scale), axis)
  examples:
    - call: |
        pairs = ["relu", "elementwise_add"], ["elementwise_add", "scale"], ["elementwise_mul", "tanh"]
        attrs = dict(axis=-1, scale=0.5, save_intermediate_out=False)
        ([raw_op("fused_elemwise_activation", [x, y], [x, x], functor_list=pair, **attrs)[0] for pair in pairs],
         raw_op("fused_elemwise_add_activation", [x, y], [x, x], functor_list=["gelu", "elementwise_add"], **attrs)[0])
      x: float32[N, 3]
      y: float32[N, 3]
