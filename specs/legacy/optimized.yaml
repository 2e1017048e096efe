# What Paddle Inference saves after its passes. Before 2.5, oneDNN's fusions kept the name of the plain op.
bookkeeping:
  "@ENABLE_CACHE_RUNTIME_CONTEXT@": concerns Paddle's executor
  support_int8: a note of the pass that makes fc
  onednn_data_type: any type but float32 comes with quantize ops, which are refused

neutral:
  scale_in, scale_in_eltwise: 1.0
  scale_weights: [1.0]
  data_format: AnyLayout

refused:
  it holds a subgraph that was compiled for another engine; convert the model that was given to Paddle Inference:
    [tensorrt_engine, lite_engine, dlnne_engine, subgraph, yolo_box_head, yolo_box_post]

fused_conv2d:
  op: onednn_op.fused_conv2d
  also: [fused_conv3d]
  serves: [conv2d, depthwise_conv2d, conv3d]
  take: {residual_param: ResidualData}
  cases:  # the first two are from before Paddle 1.6
    - {when: fuse_relu, set: {fuse_activation: relu}}
    - {when: fuse_brelu, set: {fuse_activation: relu6}, take: {fuse_alpha: fuse_brelu_threshold}}
    - {}
  defaults: {strides: [1, 1], paddings: [0, 0], padding_algorithm: EXPLICIT, dilations: [1, 1], groups: 1,
             data_format: NCHW, fuse_residual_connection: false, fuse_activation: "", fuse_alpha: 0.0, fuse_beta: 0.0}
onednn_conv2d_transpose:
  op: onednn_op.conv2d_transpose_bias
  serves: [conv2d_transpose, depthwise_conv2d_transpose, conv2d_transpose_bias]
  take: {x: Input}
  defaults: {strides: [1, 1], paddings: [0, 0], padding_algorithm: EXPLICIT, dilations: [1, 1], groups: 1,
             data_format: NCHW, output_padding: [], output_size: [], fuse_activation: "", fuse_alpha: 0.0, fuse_beta: 0.0}
onednn_batch_norm:
  op: onednn_op.batch_norm
  serves: [batch_norm]
  take: {data_format: data_layout}
  defaults: {data_layout: NCHW, is_test: false, momentum: 0.9, use_global_stats: false, trainable_statistics: false,
             fuse_with_relu: false}
  outputs: [Y]
  unchanged: [MeanOut, VarianceOut]
onednn_fc:
  op: onednn_op.fc
  serves: [fc]
  defaults: {in_num_col_dims: 1, activation_type: "", padding_weights: false, fuse_activation: "", fuse_alpha: 0.0,
             fuse_beta: 0.0, fused_output_scale: 1.0, fused_reshape2_shape: []}
fused_matmul:
  op: onednn_op.fused_matmul
  serves: [matmul, matmul_v2]
  take: {trans_x: trans_x | transpose_X, trans_y: trans_y | transpose_Y, matmul_alpha: matmul_alpha | alpha,
         fused_reshape_x: fused_reshape_X, fused_transpose_x: fused_transpose_X, fused_reshape_y: fused_reshape_Y,
         fused_transpose_y: fused_transpose_Y, fused_reshape_out: fused_reshape_Out,
         fused_transpose_out: fused_transpose_Out, scale_in_eltwise: Scale_in_eltwise}
  require: {head_number: 1}
  defaults: {transpose_X: false, transpose_Y: false, alpha: 1.0, fuse_activation: "", fuse_alpha: 0.0, fuse_beta: 0.0,
             fused_output_scale: 1.0, fused_reshape_X: [], fused_transpose_X: [], fused_reshape_Y: [],
             fused_transpose_Y: [], fused_reshape_Out: [], fused_transpose_Out: []}
fused_softplus:
  op: onednn_op.fused_softplus
  serves: [softplus]
  defaults: {beta: 1.0, threshold: 20.0, fuse_activation: "", fuse_alpha: 0.0, fuse_beta: 0.0}
fused_transpose:
  op: onednn_op.fused_transpose
  serves: [transpose2]
  defaults: {fused_squeeze2_axes: [], fused_unsqueeze2_axes: [], fused_reshape2_shape: []}
fused_elementwise_add:
  op: onednn_op.fused_elementwise_add
  serves: [elementwise_add]
  defaults: &elementwise {axis: -1, fuse_activation: "", fuse_alpha: 0.0, fuse_beta: 0.0, fused_output_scale: 1.0,
                          fused_unsqueeze2_axes: []}
fused_elementwise_sub: {op: onednn_op.fused_elementwise_sub, serves: [elementwise_sub], defaults: *elementwise}
fused_elementwise_mul: {op: onednn_op.fused_elementwise_mul, serves: [elementwise_mul], defaults: *elementwise}
fused_elementwise_div: {op: onednn_op.fused_elementwise_div, serves: [elementwise_div], defaults: *elementwise}

fused_conv2d_add_act:
  op: fused_conv2d_add_act
  also: [conv2d_fusion]
  outputs: [Output, Outputs*]
  defaults: {strides: [1, 1], paddings: [0, 0], padding_algorithm: EXPLICIT, dilations: [1, 1], groups: 1,
             data_format: NCHW, activation: relu, split_channels: [], fuse_alpha: 0.0}
multihead_matmul:
  take: {bias_qk: BiasQK, transpose_q: transpose_Q, transpose_k: transpose_K, transpose_v: transpose_V}
  defaults: {alpha: 1.0, head_number: 1}
self_dp_attention: {defaults: {alpha: 1.0}}
skip_layernorm: {}
add_group_norm_silu: {outputs: [y, residual_out]}
fused_embedding_eltwise_layernorm: {defaults: {epsilon: 1e-05}}
fused_fc_elementwise_layernorm:
  defaults: {x_num_col_dims: 1, activation_type: "", epsilon: 1e-05, begin_norm_axis: 1}
fusion_repeated_fc_relu: {outputs: [ReluOut*, Out]}
fusion_squared_mat_sub: {outputs: [SquaredX, SquaredY, SquaredXY, Out], defaults: {scalar: 1.0}}
fusion_transpose_flatten_concat: {}
fused_elemwise_activation: {also: [fused_elemwise_add_activation], defaults: {axis: -1, scale: 0.0}}
transfer_layout: {defaults: {src_layout: -1}}
transfer_dtype: {op: cast, take: {dtype: out_dtype}, skip: {in_dtype: the operand has it}}
