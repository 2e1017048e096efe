# What optimizing passes fold into the op before it.
define:
  # An activation as oneDNN describes it. Before Paddle 2.5, relu6 had its bound in alpha, and hard_swish no numbers.
  post_activation(x, name, alpha, beta):
    - {when: 'name in ("", "identity")', emit: x}
    - {when: 'name in ("relu", "leaky_relu")', emit: "LeakyRelu(x, alpha=alpha) if alpha else Relu(x)"}
    - {when: name == "relu6" and not beta, emit: "Clip(x, 0.0, alpha or 6.0)"}
    - {when: 'name in ("clip", "relu6")', emit: "Clip(x, alpha, beta)"}
    - {when: 'name in ("gelu", "gelu_erf")', emit: Gelu(x)}
    - {when: name == "gelu_tanh", emit: 'Gelu(x, approximate="tanh")'}
    - {when: name == "hard_sigmoid", emit: "HardSigmoid(x, alpha=alpha, beta=beta)"}
    - when: name == "hard_swish"
      emit: >
        HardSwish(x) if alpha == beta == 0 or (abs(alpha * 6 - 1) < 1e-6 and beta == 0.5)
        else x * HardSigmoid(x, alpha=alpha, beta=beta)
    - {when: name == "swish", emit: "x * Sigmoid(scaled(x, alpha))"}
    - {when: name == "abs", emit: Abs(x)}
    - {when: name == "mish", emit: Mish(x)}
    - {when: name == "sigmoid", emit: Sigmoid(x)}
    - {when: name == "sqrt", emit: Sqrt(x)}
    - {when: name == "tanh", emit: Tanh(x)}
    - refuse: its fused activation is not one that Paddle's passes write

  with_channel_bias(x, bias, layout): >
    x if bias is None else x + along(flatten(bias), -1 if is_channels_last(layout) else 1, x.rank)

  # A pass may leave the bias in the shape in which it was added.
  biased_convolution(x, filter, bias, strides, paddings, algorithm, dilations, groups, layout): >
    pd.depthwise_conv2d_bias(x, filter, None if bias is None else flatten(bias), strides=strides, paddings=paddings,
                             padding_algorithm=algorithm, dilations=dilations, groups=groups, data_format=layout)
