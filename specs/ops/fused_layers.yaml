fused_gemm_epilogue:
  inputs: [x, y, bias]
  attrs: [trans_x: bool, trans_y: bool, activation: [none, relu, gelu]]
  let:
    z: transposed_if(trans_x, x) @ transposed_if(trans_y, y) + bias
  emit: z if activation == "none" else Relu(z) if activation == "relu" else Gelu(z, approximate="tanh")
  examples:
    - call: "[paddle._C_ops.fused_gemm_epilogue(x, w, b, False, True, name)[0] for name in ('none', 'relu', 'gelu')]"
      x: float32[N, 3, 4]
      w: weight float32[128, 4]
      b: weight float32[128]
      expect: |
        z = x @ w.T + b
        z, np.maximum(z, 0), z / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * (z + 0.044715 * z**3)))

fused_bias_act:
  inputs: [x, bias: optional, dequant_scales: optional, shift: optional, smooth: optional]
  attrs: [act_method: [gelu, relu, geglu, swiglu], quant_scale: float]
  skip: {"compute_dtype, quant_round_type, quant_max_bound, quant_min_bound": only concern the quantized forms}
  lower:
    - when: quant_scale > 0 or not is_float(x) or any([v is not None for v in (dequant_scales, shift, smooth)])
      refuse: its quantized forms are not supported
    - when: act_method in ("gelu", "relu")
      emit: Gelu(plus(x, bias)) if act_method == "gelu" else Relu(plus(x, bias))
    - let:
        half: size(x, -1) // 2
        gate, value: narrow(plus(x, bias), -1, 0, half), narrow(plus(x, bias), -1, half)
      emit: (Gelu(gate) if act_method == "geglu" else gate * Sigmoid(gate)) * value
  examples:
    - call: |
        attrs = dict(compute_dtype="default", quant_scale=-1.0, quant_round_type=1, quant_max_bound=127.0,
                     quant_min_bound=-127.0)
        methods = {"gelu": x, "relu": x, "geglu": x[:, :3], "swiglu": x[:, :3]}
        [raw_op("fused_bias_act", [x, b, *[None] * 3], [y], act_method=name, **attrs) for name, y in methods.items()]
      x: float32[N, 6]
      b: weight float32[6]
      expect: |
        z = paddle.to_tensor(x + b)
        [y.numpy() for y in (F.gelu(z), F.relu(z), F.gelu(z[:, :3]) * z[:, 3:], F.silu(z[:, :3]) * z[:, 3:])]

fused_dropout_add:
  inputs: [x, y, seed_tensor: unused]
  attrs: [p: float, is_test: bool, mode: [upscale_in_train, downgrade_in_infer, downscale_in_infer]]
  skip: {"seed, fix_seed": nothing is random at inference}
  lower:
    - when: p > 0 and not is_test
      refuse: it drops elements at random; call eval() before exporting
    - emit: x + y if mode == "upscale_in_train" else x * (1 - p) + y
  examples:
    - call: |
        modes = "upscale_in_train", "downgrade_in_infer"
        attrs = dict(p=0.25, is_test=True, seed=0, fix_seed=False)
        [raw_op("fused_dropout_add", [x, y, None], [x, x], mode=mode, **attrs)[0] for mode in modes]
      x: float32[N, 3]
      y: float32[N, 3]
      expect: x + y, x * 0.75 + y
    - call: |
        attrs = dict(p=0.25, is_test=False, seed=0, fix_seed=False, mode="upscale_in_train")
        raw_op("fused_dropout_add", [x, x, None], [x, x], **attrs)[0]
      x: float32[2, 3]
      training: true
      refused: drops elements at random

fused_bias_residual_layernorm:
  inputs: [x, bias: optional, residual: optional, norm_weight: optional, norm_bias: optional]
  attrs: [epsilon: float, residual_alpha: float, begin_norm_axis: int, quant_scale: float]
  skip: {"quant_round_type, quant_max_bound, quant_min_bound": only concern the quantized form}
  lower:
    - when: quant_scale > 0
      refuse: its quantized form is not supported
    - when: residual is None and (bias is not None or (norm_weight is None and norm_bias is None))
      refuse: without a residual, only plain normalization is supported
    - let:
        joined: x if residual is None else plus(x, bias) + residual * residual_alpha
        normalized: pd.layer_norm(joined, norm_weight, norm_bias, epsilon=epsilon, begin_norm_axis=begin_norm_axis)
        out: joined if norm_weight is None and norm_bias is None else normalized
      emit: out if residual is None else (out, joined)
  examples:
    - call: paddle.incubate.nn.functional.fused_layer_norm(x, w, b, 1e-3, 0.5, 1, b, r)[:2]
      x: float32[N, 6]
      r: float32[N, 6]
      w: weight float32[6]
      b: weight float32[6]
      expect: |
        z = x + b + r / 2
        (z - z.mean(1, keepdims=True)) / np.sqrt(z.var(1, keepdims=True) + 1e-3) * w + b, z
