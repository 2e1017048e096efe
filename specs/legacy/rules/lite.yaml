# Ops as Paddle Lite fuses them. No release of Paddle runs these; tests/optimized has their tests.
define:
  # Here `alpha` is relu6's bound or leaky_relu's slope, and nothing to any other activation.
  lite_activation(x, name, alpha): >
    post_activation(x, name, alpha if name in ("relu6", "leaky_relu") else 0.0, 0.0)

  hard_swish_by(x, threshold, scale, offset): >
    HardSwish(x) if [threshold, scale, offset] == [6, 6, 3] else x * Clip(x + offset, 0.0, threshold) / scale

legacy.lite_conv2d:
  inputs: [input, filter, bias: optional, second_input: optional, prelu_alpha: optional]
  attrs: [is_transposed: bool, strides: ints, paddings: ints, padding_algorithm: [EXPLICIT, SAME, VALID],
          dilations: ints, groups: int, data_format: layout, output_padding: ints, output_size: ints, with_act: bool,
          act_type: ["", abs, hard_sigmoid, hard_swish, leaky_relu, prelu, relu, relu6, sigmoid, swish, tanh],
          fuse_relu: bool, fuse_brelu_threshold: float, leaky_relu_alpha: float, swish_scale: float, slope: float,
          offset: float, hard_swish_threshold: float, hard_swish_scale: float, hard_swish_offset: float,
          prelu_mode: [all, channel, element],
          fuse_elementwise_op_type: ["", elementwise_add, fusion_elementwise_add_activation]]
  skip: {"fuse_abs, fuse_sigmoid, fuse_swish, fuse_tanh": act_type says the same}
  expects: (second_input is None) == (not fuse_elementwise_op_type) and (prelu_alpha is None) == (act_type != "prelu")
  let:
    y: >
      with_channel_bias(pd.conv2d_transpose(input, filter, output_size, strides=strides, paddings=paddings,
                                            output_padding=output_padding, padding_algorithm=padding_algorithm,
                                            groups=groups, dilations=dilations, data_format=data_format),
                        bias, data_format) if is_transposed
      else biased_convolution(input, filter, bias, strides, paddings, padding_algorithm, dilations, groups, data_format)
    name: act_type if with_act else "relu" if fuse_relu else ""
    z: >
      pd.prelu(y, prelu_alpha, data_format=data_format, mode=prelu_mode) if name == "prelu"
      else HardSigmoid(y, alpha=slope, beta=offset) if name == "hard_sigmoid"
      else post_activation(y, name, swish_scale, 0.0) if name == "swish"
      else hard_swish_by(y, hard_swish_threshold, hard_swish_scale, hard_swish_offset) if name == "hard_swish"
      else lite_activation(y, name, fuse_brelu_threshold if name == "relu6" else leaky_relu_alpha)
    total: plus(z, second_input)
  emit: Relu(total) if fuse_elementwise_op_type == "fusion_elementwise_add_activation" else total

legacy.lite_fc:
  inputs: [input, w, bias: optional, prelu_alpha: optional]
  attrs: [in_num_col_dims: int, op_type: [mul, matmul, matmul_v2], activation_type: ["", relu, relu6, prelu],
          alpha: float, padding_weights: bool, prelu_mode: [all, channel, element]]
  expects: (alpha == 1 or activation_type == "relu6") and (prelu_alpha is None) == (activation_type != "prelu")
  let:
    y: >
      pd.fc(input, w, bias, in_num_col_dims=in_num_col_dims if op_type == "mul" else input.rank - 1, activation_type="",
            padding_weights=padding_weights)
  emit: >
    pd.prelu(y, prelu_alpha, data_format="NCHW", mode=prelu_mode) if activation_type == "prelu"
    else lite_activation(y, activation_type, alpha)

legacy.lite_scale:
  inputs: [x]
  attrs: [scale: float, bias: float, bias_after_scale: bool, activation_type: ["", relu, relu6, leaky_relu],
          alpha: float, fuse_scaleact: bool, scale1: float, bias1: float]
  skip: {fuse_relu: activation_type says the same}
  let:
    y: lite_activation(pd.scale(x, scale, bias=bias, bias_after_scale=bias_after_scale), activation_type, alpha)
  emit: pd.scale(y, scale1, bias=bias1, bias_after_scale=True) if fuse_scaleact else y

legacy.lite_scaled_product:
  inputs: [x, y]
  attrs: [axis: int, scale: float, bias: float, activation_type: ["", relu, relu6, leaky_relu], alpha: float]
  emit: >
    lite_activation(pd.scale(pd.multiply(*aligned(x, y, axis)), scale, bias=bias, bias_after_scale=True),
                    activation_type, alpha)

legacy.lite_elementwise:
  inputs: [x, y]
  attrs: [kind: [add, sub, mul, div, max, min], axis: int, act_type: [abs, relu, sigmoid, tanh]]
  let:
    a, b: aligned(x, y, axis)
    z: >
      a + b if kind == "add" else a - b if kind == "sub" else a * b if kind == "mul" else a / b if kind == "div"
      else Max(a, b) if kind == "max" else Min(a, b)
  emit: lite_activation(z, act_type, 0.0)

legacy.lite_instance_norm:
  inputs: [x, scale: optional, bias: optional]
  attrs: [epsilon: float]
  require: {activation_type: relu}
  skip: {fuse_relu: activation_type says the same}
  emit: Relu(pd.instance_norm(x, scale, bias, epsilon=epsilon))

legacy.lite_transfer:
  inputs: [x]
  require: {process_type: [0, 2]}  # 1 also turns bytes into floats
  emit: x
