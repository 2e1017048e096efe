# What Paddle Lite's opt writes with --optimize_out_type=protobuf.
bookkeeping:
  __@kernel_type_attr@__: the kernel that Paddle Lite would use
  inplace: concerns Paddle's memory management

refused:
  it converts to Paddle Lite's int8 or float16; convert the model that was given to opt: [calib, calib_once, calib_inplace]

lite_conv2d:
  serves: [conv2d, depthwise_conv2d, conv3d]
  set: {is_transposed: false}
  take: {prelu_alpha: Prelu_alpha}
  defaults: &convolution
    {data_format: NCHW, padding_algorithm: EXPLICIT, output_padding: [], output_size: [], with_act: false, act_type: "",
     fuse_relu: false, fuse_brelu_threshold: 6.0, leaky_relu_alpha: 0.0, swish_scale: 1.0, slope: 0.2, offset: 0.5,
     hard_swish_threshold: 6.0, hard_swish_scale: 6.0, hard_swish_offset: 3.0, prelu_mode: channel,
     fuse_elementwise_op_type: ""}
lite_conv2d_transpose:
  op: legacy.lite_conv2d
  serves: [conv2d_transpose, depthwise_conv2d_transpose]
  set: {is_transposed: true}
  take: {prelu_alpha: Prelu_alpha}
  defaults: *convolution
lite_fc:
  serves: [fc]
  take: {prelu_alpha: Alpha}
  defaults: {op_type: mul, activation_type: "", alpha: 1.0, padding_weights: false, prelu_mode: channel}
  require: {"trans_x, trans_y, transpose_X, transpose_Y": false, y_num_col_dims: 1, head_number: 1}
  skip: {x_num_col_dims: in_num_col_dims is its copy}
lite_scale:
  serves: [scale]
  defaults: {activation_type: "", alpha: 6.0, fuse_scaleact: false, scale1: 1.0, bias1: 0.0}
lite_instance_norm: {serves: [instance_norm], outputs: [Y]}

fusion_elementwise_add_activation: {op: legacy.lite_elementwise, set: {kind: add}}
fusion_elementwise_sub_activation: {op: legacy.lite_elementwise, set: {kind: sub}}
fusion_elementwise_mul_activation: {op: legacy.lite_elementwise, set: {kind: mul}}
fusion_elementwise_div_activation: {op: legacy.lite_elementwise, set: {kind: div}}
fusion_elementwise_max_activation: {op: legacy.lite_elementwise, set: {kind: max}}
fusion_elementwise_min_activation: {op: legacy.lite_elementwise, set: {kind: min}}
lite_scaled_product: {serves: [elementwise_mul], require: {fuse_scale: true}}

# These move a tensor to a GPU or back, and into the form in which that keeps it.
io_copy: {op: legacy.lite_transfer, also: [io_copy_once, layout, layout_once], take: {x: Input}}
