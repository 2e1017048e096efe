# What Paddle Inference's oneDNN passes write. Any other op of their dialect has the rule of its plain name.
# tests/optimized has the real passes write these ops.
define:
  finished(x, activation, alpha, beta, scale): scaled(post_activation(x, activation, alpha, beta), scale)
  viewed(x, shape, perm): transpose(pd.reshape(x, shape), perm) if shape and perm else x

onednn_op.fused_conv2d:
  also: [onednn_op.fused_conv3d]
  inputs: [input, filter, bias: optional, residual_param: optional]
  attrs: [strides: ints, paddings: ints, padding_algorithm: [EXPLICIT, SAME, VALID], dilations: ints, groups: int,
          data_format: layout, fuse_residual_connection: bool, fuse_activation: str, fuse_alpha: float,
          fuse_beta: float]
  require: {mkldnn_data_type: float32, scale_in: 1.0, scale_out: 1.0, scale_in_eltwise: 1.0}
  skip: {"scale_weights, force_fp32_output, onednn_data_type": only int8 and bfloat16 kernels read it}
  expects: residual_param is not None or not fuse_residual_connection
  let:
    y: biased_convolution(input, filter, bias, strides, paddings, padding_algorithm, dilations, groups, data_format)
  emit: post_activation(y + residual_param if fuse_residual_connection else y, fuse_activation, fuse_alpha, fuse_beta)

onednn_op.conv2d_transpose_bias:
  inputs: [x, filter, bias: optional, output_size: sizes]
  attrs: [strides: ints, paddings: ints, output_padding: ints, padding_algorithm: [EXPLICIT, SAME, VALID], groups: int,
          dilations: ints, data_format: layout, fuse_activation: str, fuse_alpha: float, fuse_beta: float]
  require: {mkldnn_data_type: float32, fuse_relu: false}
  skip: {"force_fp32_output, onednn_data_type": only bfloat16 kernels read it, is_test: it only lets oneDNN cache}
  let:
    y: >
      pd.conv2d_transpose(x, filter, output_size, strides=strides, paddings=paddings, output_padding=output_padding,
                          padding_algorithm=padding_algorithm, groups=groups, dilations=dilations,
                          data_format=data_format)
  emit: post_activation(with_channel_bias(y, bias, data_format), fuse_activation, fuse_alpha, fuse_beta)

onednn_op.batch_norm:
  inputs: [x, mean, variance, scale: optional, bias: optional]
  attrs: [is_test: bool, momentum: float, epsilon: float, data_format: layout, use_global_stats: bool,
          trainable_statistics: bool, fuse_with_relu: bool]
  in_place: none
  let:
    y: >
      pd.batch_norm(x, mean, variance, scale, bias, is_test=is_test, momentum=momentum, epsilon=epsilon,
                    data_format=data_format, use_global_stats=use_global_stats,
                    trainable_statistics=trainable_statistics)
  emit: Relu(y) if fuse_with_relu else y

onednn_op.fc:
  inputs: [input, w, bias: optional]
  attrs: [in_num_col_dims: int, activation_type: ["", relu], padding_weights: bool, fuse_activation: str,
          fuse_alpha: float, fuse_beta: float, fused_output_scale: float, fused_reshape2_shape: ints]
  require: {mkldnn_data_type: float32, scale_in: 1.0, scale_out: 1.0}
  skip: {"scale_weights, force_fp32_output, onednn_data_type, use_quantizer": only int8 and bfloat16 kernels read it}
  let:
    y: >
      pd.fc(input, w, bias, in_num_col_dims=in_num_col_dims, activation_type=activation_type,
            padding_weights=padding_weights)
    z: finished(y, fuse_activation, fuse_alpha, fuse_beta, fused_output_scale)
  emit: pd.reshape(z, fused_reshape2_shape) if fused_reshape2_shape else z

onednn_op.fused_matmul:
  inputs: [x, y, residual_data: optional]
  attrs: [trans_x: bool, trans_y: bool, matmul_alpha: float, fuse_activation: str, fuse_alpha: float, fuse_beta: float,
          fused_output_scale: float, fused_reshape_x: ints, fused_transpose_x: ints, fused_reshape_y: ints,
          fused_transpose_y: ints, fused_reshape_out: ints, fused_transpose_out: ints]
  require: {mkldnn_data_type: float32, scale_x: 1.0, scale_y: 1.0, scale_in_eltwise: 0.0, scale_out: 1.0}
  skip: {"force_fp32_output, onednn_data_type": only int8 and bfloat16 kernels read it}
  let:
    product: >
      pd.matmul(viewed(x, fused_reshape_x, fused_transpose_x), viewed(y, fused_reshape_y, fused_transpose_y),
                transpose_x=trans_x, transpose_y=trans_y)
    z: finished(plus(scaled(product, matmul_alpha), residual_data), fuse_activation, fuse_alpha, fuse_beta, fused_output_scale)
  emit: >
    pd.reshape(transpose(z, fused_transpose_out), fused_reshape_out) if fused_reshape_out and fused_transpose_out else z

onednn_op.fused_softplus:
  inputs: [x]
  attrs: [beta: float, threshold: float, fuse_activation: str, fuse_alpha: float, fuse_beta: float]
  emit: post_activation(pd.softplus(x, beta=beta, threshold=threshold), fuse_activation, fuse_alpha, fuse_beta)

onednn_op.fused_transpose:
  inputs: [x]
  attrs: [axis: ints, fused_squeeze2_axes: ints, fused_unsqueeze2_axes: ints, fused_reshape2_shape: ints]
  require: {mkldnn_data_type: float32, scale: 1.0, shift: 0.0, output_data_type: ["", fp32]}
  skip: {data_format: the axes alone decide, onednn_data_type: only int8 and bfloat16 kernels read it}
  let:
    y: transpose(squeeze(x, fused_squeeze2_axes), axis)
  emit: >
    unsqueeze(y, fused_unsqueeze2_axes) if fused_unsqueeze2_axes
    else pd.reshape(y, fused_reshape2_shape) if fused_reshape2_shape else y

onednn_op.relu6:
  inputs: [x]
  require: {threshold: 6.0}
  emit: pd.relu6(x)

onednn_op.swish:
  inputs: [x]
  require: {beta: 1.0}
  emit: pd.swish(x)

onednn_op.fused_elementwise_add:
  inputs: [x, y]
  attrs: &elementwise [axis: int, fuse_activation: str, fuse_alpha: float, fuse_beta: float, fused_output_scale: float,
                       fused_unsqueeze2_axes: ints]
  require: &unscaled {scale_x: 1.0, scale_y: 1.0, scale_out: 1.0}
  let: {z: "pd.add(*aligned(x, y, axis))"}
  emit: &finish unsqueeze(finished(z, fuse_activation, fuse_alpha, fuse_beta, fused_output_scale), fused_unsqueeze2_axes)

onednn_op.fused_elementwise_sub:
  inputs: [x, y]
  attrs: *elementwise
  require: *unscaled
  let: {z: "pd.subtract(*aligned(x, y, axis))"}
  emit: *finish

onednn_op.fused_elementwise_mul:
  inputs: [x, y]
  attrs: *elementwise
  require: *unscaled
  let: {z: "pd.multiply(*aligned(x, y, axis))"}
  emit: *finish

onednn_op.fused_elementwise_div:
  inputs: [x, y]
  attrs: *elementwise
  require: *unscaled
  let: {z: "pd.divide(*aligned(x, y, axis))"}
  emit: *finish
