# Legacy ops that no rule's example reaches under Paddle 2. `op` is in paddle2.py.
- {call: "op('mul', X=x, Y=w, x_num_col_dims=2)", x: "float32[N, H, 2, 3]", w: "weight float32[6, 4]"}
- {call: "op('expand', X=x, expand_times=[2, 3])", x: "float32[N, 2]"}
- {call: "op('reshape', X=x, shape=[0, -1]), op('transpose', X=x, axis=[2, 0, 1])", x: "float32[N, 3, H]"}
- {call: "x.reshape([n, -1]), paddle.slice(x, [0, 1], [n, 0], [9, n])", x: "float32[D, 4]", n: "int32[?1] = [2]"}
- {call: "x[n : n + 1], x[:, 0].reshape([n + 3]), paddle.full([n], 1.5)", x: "float32[5, 4]", n: "int32[?1] = [2]"}
- {call: "op('top_k', ['Out', 'Indices'], X=x, k=2)", x: "float32[N, H]"}
- {call: "op('reverse', X=x, axis=[1]), op('fill_zeros_like', X=x), op('mean', X=x)", x: "float32[N, H]"}
- {call: "op('norm', ['Out', 'Norm'], X=x, axis=1)[0], op('lrn', ['Out', 'MidOut'], X=x)[0]", x: "float32[N, 6, H, W]"}
- {call: "op('shuffle_channel', X=x, group=2), op('soft_relu', X=x, threshold=1.0)", x: "float32[N, 6, H, W]"}
- {call: "op('affine_channel', X=x, Scale=s, Bias=s, data_layout='NCHW')", x: "float32[N, 3, H, W]", s: "float32[3]"}
- {call: "op('cross_entropy', ['Y'], X=x, Label=i)", x: "float32[N, 4] in 0.1..1", i: "int64[N, 1] in 0..4"}
- {call: "op('pow', X=x, FactorTensor=p)", x: "float32[N, 3] in 1..2", p: "float32[1]"}
- {call: "nn.GroupNorm(2, 4)(x)", x: "float32[N, 4, H, W]"}
- call: op("anchor_generator", ["Anchors", "Variances"], Input=x, anchor_sizes=[8.0], aspect_ratios=[0.5, 2.0],
           variances=[0.1, 0.1, 0.2, 0.2])
  x: float32[N, 1, D, K]
- call: op("multiclass_nms3", ["Out", "Index", "NmsRoisNum"], BBoxes=paddle.concat([p, p + 0.4], -1), Scores=c,
           score_threshold=0.5, nms_top_k=5, keep_top_k=6)
  p: float32[N, H, 2] in 0..1
  c: float32[N, 3, H] in 0..1

# What PaddleSlim writes while training, and after freezing.
- call: op("fake_quantize_dequantize_moving_average_abs_max", ["Out", "OutScale"], X=x, InScale=s, is_test=True)[0]
  x: float32[N, 5]
  s: weight float32[1] = [2.5]
- call: op("fake_channel_wise_quantize_dequantize_abs_max", ["Out", "OutScale"], X=w, quant_axis=1)[0] + x
  x: float32[N, 1, 3]
  w: weight float32[4, 3]
- call: op("fake_quantize_dequantize_abs_max", ["Out", "OutScale"], X=w)[0] + x
  x: float32[N, 1, 3]
  w: weight float32[4, 3]
- call: op("moving_average_abs_max_scale", ["Out", "OutScale"], X=x, is_test=True)[0]
  x: float32[N, 5]
- call: |
    q = op("fake_quantize_range_abs_max", ["Out", "OutScale"], X=x, InScale=s, is_test=True)[0]
    op("fake_dequantize_max_abs", X=q, Scale=s, max_range=127.0)
  x: float32[N, 5]
  s: weight float32[1] = [2.5]
- call: |
    q = op("fake_quantize_moving_average_abs_max", ["Out", "OutScale"], X=x, InScale=s, is_test=True)[0]
    op("fake_channel_wise_dequantize_max_abs", X=q, Scales=[c, s], quant_bits=[8, 8])
  x: float32[N, 3, H, 2]
  s: weight float32[1] = [2.5]
  c: weight float32[3] in 1..2
- call: op('fused_transpose', ['Out', 'XShape'], X=x, axis=[0, 2, 1], fused_squeeze2_axes=[2], fused_unsqueeze2_axes=[-1, 1])[0]
  x: float32[N, 3, 1, 4]
  expect: x[:, :, 0].transpose(0, 2, 1)[:, None, :, :, None]
