# What Paddle 2.6 assumes for an attribute that a file lacks. A test holds this against Paddle's own registry.
defaults:
  add_position_encoding: {alpha: 1.0, beta: 1.0}
  addmm: {Alpha: 1.0, Beta: 1.0}
  affine_channel: {data_layout: AnyLayout}
  affine_grid: {align_corners: true, output_shape: []}
  allclose: {atol: "1e-8", equal_nan: false, rtol: "1e-5"}
  anchor_generator: {offset: 0.5, stride: [16.0, 16.0]}
  arg_max: {dtype: 3, flatten: false, keepdims: false}
  arg_min: {dtype: 3, flatten: false, keepdims: false}
  argsort: {axis: -1, descending: false}
  batch_norm: {data_layout: NCHW, epsilon: 1e-05}
  bicubic_interp: {align_corners: true, align_mode: 1, data_layout: NCHW, interp_method: bilinear, out_d: 0, out_h: 0,
    out_w: 0, scale: 0.0}
  bicubic_interp_v2: {align_corners: true, align_mode: 1, data_layout: NCHW, interp_method: bilinear, out_d: 0,
    out_h: 0, out_w: 0, scale: []}
  bilinear_interp: {align_corners: true, align_mode: 1, data_layout: NCHW, interp_method: bilinear, out_d: 0, out_h: 0,
    out_w: 0, scale: 0.0}
  bilinear_interp_v2: {align_corners: true, align_mode: 1, data_layout: NCHW, interp_method: bilinear, out_d: 0,
    out_h: 0, out_w: 0, scale: []}
  bincount: {minlength: 0}
  bipartite_match: {dist_threshold: 0.5, match_type: bipartite}
  box_coder: {axis: 0, box_normalized: true, code_type: encode_center_size, variance: []}
  brelu: {t_max: 24.0, t_min: 0.0}
  c_embedding: {start_index: 0}
  celu: {alpha: 1.0}
  channel_shuffle: {data_format: NCHW}
  cholesky: {upper: false}
  cholesky_solve: {upper: false}
  class_center_sample: {fix_seed: false, nranks: 1, seed: 0}
  concat: {axis: 0}
  conv2d: {data_format: NCHW, dilations: [1, 1], groups: 1, padding_algorithm: EXPLICIT, paddings: [0, 0],
    strides: [1, 1]}
  conv2d_transpose: {data_format: NCHW, dilations: [1, 1], groups: 1, output_padding: [], output_size: [],
    padding_algorithm: EXPLICIT, paddings: [0, 0], strides: [1, 1]}
  conv3d: {data_format: NCDHW, dilations: [1, 1, 1], groups: 1, padding_algorithm: EXPLICIT, paddings: [0, 0, 0],
    strides: [1, 1, 1]}
  conv3d_transpose: {data_format: NCHW, dilations: [1, 1, 1], groups: 1, output_padding: [], output_size: [],
    padding_algorithm: EXPLICIT, paddings: [0, 0, 0], strides: [1, 1, 1]}
  correlation: {corr_type_multiply: 1}
  crop: {offsets: [], shape: []}
  crop_tensor: {offsets: [], shape: []}
  cross: {dim: 9}
  cross_entropy: {ignore_index: -100}
  cross_entropy2: {ignore_index: -100}
  ctc_align: {blank: 0, merge_repeated: true, padding_value: 0}
  cudnn_lstm: {dropout_prob: 0.0, hidden_size: 100, is_bidirec: false, is_test: false, num_layers: 1}
  cummax: {axis: -1, dtype: 3}
  cummin: {axis: -1, dtype: 3}
  cumsum: {axis: -1, exclusive: false, flatten: false, reverse: false}
  data_norm: {enable_scale_and_shift: false, slot_dim: -1}
  deformable_conv: {deformable_groups: 1, dilations: [1, 1], groups: 1, paddings: [0, 0], strides: [1, 1]}
  deformable_conv_v1: {deformable_groups: 1, dilations: [1, 1], groups: 1, paddings: [0, 0], strides: [1, 1]}
  density_prior_box: {clip: true, densities: [], fixed_ratios: [], fixed_sizes: [], flatten_to_2d: false, offset: 0.5,
    step_h: 0.0, step_w: 0.0}
  depthwise_conv2d: {data_format: NCHW, dilations: [1, 1], groups: 1, padding_algorithm: EXPLICIT, paddings: [0, 0],
    strides: [1, 1]}
  depthwise_conv2d_transpose: {data_format: NCHW, dilations: [1, 1], groups: 1, output_padding: [], output_size: [],
    padding_algorithm: EXPLICIT, paddings: [0, 0], strides: [1, 1]}
  dequantize_linear: {bit_length: 8, is_test: true, only_observer: false, quant_axis: 0, round_type: 0}
  diag_embed: {dim1: -2, dim2: -1, offset: 0}
  diag_v2: {offset: 0, padding_value: 0.0}
  diagonal: {axis1: 0, axis2: 1, offset: 0}
  dist: {p: 2.0}
  distribute_fpn_proposals: {pixel_offset: true}
  dropout: {dropout_implementation: downgrade_in_infer, dropout_prob: 0.5, is_test: false}
  edit_distance: {normalized: false}
  eigh: {UPLO: L}
  eigvalsh: {UPLO: L}
  elementwise_add: {axis: -1}
  elementwise_div: {axis: -1}
  elementwise_floordiv: {axis: -1}
  elementwise_max: {axis: -1}
  elementwise_min: {axis: -1}
  elementwise_mod: {axis: -1}
  elementwise_mul: {axis: -1}
  elementwise_pow: {axis: -1}
  elementwise_sub: {axis: -1}
  elu: {alpha: 1.0}
  empty: {dtype: 5, shape: []}
  expand: {expand_times: []}
  expand_as_v2: {target_shape: []}
  expand_v2: {shape: []}
  eye: {dtype: 5, num_columns: -1}
  fake_channel_wise_dequantize_max_abs: {quant_axis: 0, quant_bits: [8], x_num_col_dims: 1}
  fake_channel_wise_quantize_abs_max: {bit_length: 8, is_test: false, quant_axis: 0, round_type: 1}
  fake_channel_wise_quantize_dequantize_abs_max: {bit_length: 8, quant_axis: 0, round_type: 1}
  fake_quantize_abs_max: {bit_length: 8, round_type: 1}
  fake_quantize_dequantize_abs_max: {bit_length: 8, round_type: 1}
  fake_quantize_dequantize_moving_average_abs_max: {bit_length: 8, is_test: false, round_type: 1}
  fake_quantize_moving_average_abs_max: {bit_length: 8, is_test: false, round_type: 1}
  fake_quantize_range_abs_max: {bit_length: 8, is_test: false, round_type: 1}
  fc: {activation_type: "", in_num_col_dims: 1, padding_weights: false}
  fft_c2r: {last_dim_size: 0}
  fill: {dtype: 5}
  fill_any: {value: 0.0}
  fill_any_like: {dtype: -1, value: 0.0}
  fill_constant: {dtype: 5, shape: [], value: 0.0}
  fill_constant_batch_size_like: {dtype: 5, input_dim_idx: 0, output_dim_idx: 0, value: 0.0}
  fill_diagonal: {offset: 0, value: 0.0, wrap: false}
  fill_diagonal_tensor: {dim1: 0, dim2: 1, offset: 0}
  flash_attn: {causal: false, dropout: 0.0, is_test: false}
  flash_attn_unpadded: {causal: false, dropout: 0.0, is_test: false}
  flatten: {axis: 1}
  flatten2: {axis: 1}
  flatten_contiguous_range: {start_axis: 1, stop_axis: 1}
  frame: {axis: -1}
  frobenius_norm: {dim: [0], keep_dim: false, reduce_all: false}
  fused_bias_act: {act_method: gelu, quant_scale: -1.0}
  fused_rotary_position_embedding: {use_neox_rotary_style: true}
  gather: {axis: 0}
  gaussian_inplace: {mean: 0.0, seed: 0, std: 1.0}
  gaussian_random: {dtype: 5, mean: 0.0, seed: 0, shape: [], std: 1.0}
  gaussian_random_batch_size_like: {dtype: 5, input_dim_idx: 0, mean: 0.0, output_dim_idx: 0, seed: 0, std: 1.0}
  gelu: {approximate: false}
  generate_proposals_v2: {pixel_offset: true}
  graph_sample_neighbors: {return_eids: false, sample_size: -1}
  graph_send_recv: {out_size: [0], reduce_op: SUM}
  graph_send_ue_recv: {message_op: ADD, out_size: [0], reduce_op: SUM}
  graph_send_uv: {message_op: ADD}
  grid_sampler: {align_corners: true, mode: bilinear, padding_mode: zeros}
  group_norm: {data_layout: NCHW, epsilon: 1e-05, groups: -1}
  gru_unit: {activation: 2, gate_activation: 1, origin_mode: false}
  gumbel_softmax: {axis: -1, hard: false, temperature: 1.0}
  hard_shrink: {threshold: 0.5}
  hard_sigmoid: {offset: 0.5, slope: 0.2}
  hard_swish: {offset: 3.0, scale: 6.0, threshold: 6.0}
  hierarchical_sigmoid: {num_classes: 2}
  histogram: {bins: 100, max: 0, min: 0}
  identity_loss: {reduction: 1}
  increment: {step: 1.0}
  index_add: {axis: 0}
  index_put: {accumulate: false}
  index_select: {dim: 0}
  inplace_abn: {activation: "", alpha: 0.1, data_layout: NCHW, epsilon: 1e-05, is_test: false, use_global_stats: false}
  instance_norm: {epsilon: 1e-05}
  isclose: {atol: "1e-8", equal_nan: false, rtol: "1e-5"}
  kldiv_loss: {reduction: mean}
  kthvalue: {axis: -1, k: 1, keepdim: false}
  label_smooth: {epsilon: 0.0}
  layer_norm: {begin_norm_axis: 1, epsilon: 1e-05}
  leaky_relu: {alpha: 0.02}
  linear_interp: {align_corners: true, align_mode: 1, data_layout: NCHW, interp_method: bilinear, out_d: 0, out_h: 0,
    out_w: 0, scale: 0.0}
  linear_interp_v2: {align_corners: true, align_mode: 1, data_layout: NCHW, interp_method: bilinear, out_d: 0, out_h: 0,
    out_w: 0, scale: []}
  log_softmax: {axis: -1}
  logcumsumexp: {axis: -1, exclusive: false, flatten: false, reverse: false}
  logit: {eps: 1e-06}
  logsumexp: {axis: [0], keepdim: false, reduce_all: false}
  lookup_table: {padding_idx: -1}
  lookup_table_v2: {padding_idx: -1}
  lrn: {alpha: 1e-04, beta: 0.75, data_format: AnyLayout, k: 2.0, n: 5}
  lstm_unit: {forget_bias: 0.0}
  lstsq: {driver: gels, rcond: 0.0}
  lu: {pivots: true}
  lu_unpack: {unpack_ludata: true, unpack_pivots: true}
  margin_cross_entropy: {margin1: 1.0, margin2: 0.5, margin3: 0.0, nranks: 1, scale: 64.0}
  matmul: {alpha: 1.0, transpose_X: false, transpose_Y: false}
  matmul_v2: {trans_x: false, trans_y: false}
  matrix_nms: {background_label: 0, gaussian_sigma: 2.0, normalized: true, post_threshold: 0.0, use_gaussian: false}
  matrix_rank: {hermitian: false, tol: 0.0, use_default_tol: true}
  max_pool2d_with_index: {adaptive: false, global_pooling: false, paddings: [0, 0], strides: [1, 1]}
  max_pool3d_with_index: {adaptive: false, global_pooling: false, paddings: [0, 0, 0], strides: [1, 1, 1]}
  maxout: {axis: 1}
  mish: {threshold: 20.0}
  mode: {axis: -1, keepdim: false}
  mul: {x_num_col_dims: 1, y_num_col_dims: 1}
  multiclass_nms: {background_label: 0, nms_eta: 1.0, nms_threshold: 0.3, normalized: true}
  multiclass_nms2: {background_label: 0, nms_eta: 1.0, nms_threshold: 0.3, normalized: true}
  multiclass_nms3: {background_label: 0, nms_eta: 1.0, nms_threshold: 0.3, normalized: true}
  multinomial: {num_samples: 1, replacement: false}
  nanmedian: {axis: [], keepdim: true}
  nearest_interp: {align_corners: true, align_mode: 1, data_layout: NCHW, interp_method: bilinear, out_d: 0, out_h: 0,
    out_w: 0, scale: 0.0}
  nearest_interp_v2: {align_corners: true, align_mode: 1, data_layout: NCHW, interp_method: bilinear, out_d: 0,
    out_h: 0, out_w: 0, scale: []}
  nll_loss: {ignore_index: -100, reduction: mean}
  nms: {iou_threshold: 1.0}
  norm: {epsilon: 1e-10}
  one_hot: {depth: -1}
  one_hot_v2: {depth: -1}
  overlap_add: {axis: -1}
  p_norm: {asvector: false, axis: -1, keepdim: false, porder: 2.0}
  pad: {pad_value: 0.0}
  pad2d: {data_format: NCHW, mode: constant, pad_value: 0.0}
  pad3d: {data_format: NCDHW, mode: constant, value: 0.0}
  pad_constant_like: {pad_value: 0.0}
  partial_concat: {length: -1, start_index: 0}
  partial_sum: {length: -1, start_index: 0}
  pixel_shuffle: {data_format: NCHW, upscale_factor: 1}
  pixel_unshuffle: {data_format: NCHW, downscale_factor: 1}
  pool2d: {adaptive: false, ceil_mode: false, data_format: NCHW, exclusive: true, global_pooling: false,
    padding_algorithm: EXPLICIT, paddings: [0, 0], pooling_type: "", strides: [1, 1]}
  pool3d: {adaptive: false, ceil_mode: false, data_format: NCDHW, exclusive: true, global_pooling: false,
    padding_algorithm: EXPLICIT, paddings: [0, 0, 0], pooling_type: "", strides: [1, 1, 1]}
  pow: {factor: 1.0}
  prelu: {data_format: NCHW, mode: all}
  prior_box: {aspect_ratios: [], clip: true, flip: true, max_sizes: [], min_max_aspect_ratios_order: false, offset: 0.5,
    step_h: 0.0, step_w: 0.0, variances: []}
  psroi_pool: {output_channels: 1, pooled_height: 1, pooled_width: 1, spatial_scale: 1.0}
  put_along_axis: {Include_self: true, Reduce: assign}
  qr: {mode: reduced}
  quantize_linear: {bit_length: 8, is_test: true, only_observer: false, quant_axis: 0, round_type: 0}
  randint: {dtype: 3, shape: []}
  randperm: {dtype: 3}
  reduce_all: {dim: [0], keep_dim: false, reduce_all: false}
  reduce_amax: {dim: [0], keep_dim: false, reduce_all: false}
  reduce_amin: {dim: [0], keep_dim: false, reduce_all: false}
  reduce_any: {dim: [0], keep_dim: false, reduce_all: false}
  reduce_max: {dim: [0], keep_dim: false, reduce_all: false}
  reduce_mean: {dim: [0], keep_dim: false, reduce_all: false}
  reduce_min: {dim: [0], keep_dim: false, reduce_all: false}
  reduce_prod: {dim: [0], keep_dim: false, reduce_all: false}
  reduce_sum: {dim: [0], keep_dim: false, out_dtype: -1, reduce_all: false}
  relu6: {threshold: 6.0}
  repeat_interleave: {Repeats: 0, dim: 0}
  reshape: {shape: []}
  reshape2: {shape: []}
  rnn: {dropout_prob: 0.0, hidden_size: 100, is_bidirec: false, is_test: false, mode: RNN_TANH, num_layers: 1}
  roi_align: {aligned: false, pooled_height: 1, pooled_width: 1, sampling_ratio: -1, spatial_scale: 1.0}
  roi_pool: {pooled_height: 1, pooled_width: 1, spatial_scale: 1.0}
  roll: {axis: [], shifts: []}
  rrelu: {is_test: false, lower: 0.125, upper: 0.33333334}
  sampling_id: {max: 1.0, min: 0.0, seed: 0}
  scale: {bias: 0.0, bias_after_scale: true, scale: 1.0}
  scatter: {overwrite: true}
  searchsorted: {out_int32: false, right: false}
  seed: {deterministic: false, seed: 0}
  segment_pool: {pooltype: SUM}
  selu: {alpha: 1.6732632, scale: 1.050701}
  sequence_mask: {maxlen: -1}
  set_value: {decrease_axes: [], ends: [], none_axes: [], shape: [], starts: [], steps: [], values: []}
  shard_index: {ignore_value: -1}
  shuffle_channel: {group: 1}
  sigmoid_cross_entropy_with_logits: {ignore_index: -100, normalize: false}
  slice: {decrease_axis: [], ends: [], starts: []}
  soft_relu: {threshold: 40.0}
  softmax: {axis: -1}
  softmax_with_cross_entropy: {axis: -1, ignore_index: -100, soft_label: false, use_softmax: true}
  softplus: {beta: 1.0, threshold: 20.0}
  softshrink: {lambda: 0.5}
  spectral_norm: {dim: 0, eps: 1e-12, power_iters: 1}
  space_to_depth: {blocksize: 2}
  split: {axis: 0, num: 0, sections: []}
  squeeze: {axes: []}
  squeeze2: {axes: []}
  stack: {axis: 0}
  stanh: {scale_a: 0.67, scale_b: 1.7159}
  strided_slice: {decrease_axis: [], ends: [], starts: [], strides: []}
  svd: {full_matrices: false}
  swish: {beta: 1.0}
  temporal_shift: {data_format: NCHW, shift_ratio: 0.25}
  tensor_array_to_tensor: {axis: 0, use_stack: false}
  thresholded_relu: {threshold: 1.0}
  tile: {repeat_times: []}
  top_k: {k: 1}
  top_k_v2: {axis: -1, k: 1, largest: true}
  trace: {axis1: 0, axis2: 1, offset: 0}
  triangular_solve: {transpose: false, unitriangular: false, upper: true}
  tril_indices: {cols: 0, dtype: 3, offset: 0, rows: 0}
  tril_triu: {diagonal: 0, lower: false}
  trilinear_interp: {align_corners: true, align_mode: 1, data_layout: NCHW, interp_method: bilinear, out_d: 0, out_h: 0,
    out_w: 0, scale: 0.0}
  trilinear_interp_v2: {align_corners: true, align_mode: 1, data_layout: NCHW, interp_method: bilinear, out_d: 0,
    out_h: 0, out_w: 0, scale: []}
  triu_indices: {col: 0, dtype: 3, offset: 0, row: 0}
  unbind: {axis: 0}
  uniform_random: {dtype: 5, max: 1.0, min: -1.0, seed: 0, shape: []}
  uniform_random_batch_size_like: {diag_num: 0, diag_step: 0, diag_val: 1.0, dtype: 5, input_dim_idx: 0, max: 1.0,
    min: -1.0, output_dim_idx: 0, seed: 0}
  uniform_random_inplace: {diag_num: 0, max: 1.0, min: -1.0, seed: 0}
  unique: {axis: [], dtype: 3, is_sorted: false}
  unique_consecutive: {axis: [], dtype: 5}
  unpool: {paddings: [0, 0], strides: [1, 1]}
  unpool3d: {data_format: NCDHW, output_size: [0, 0, 0], paddings: [0, 0, 0], strides: [1, 1, 1]}
  unsqueeze: {axes: []}
  unsqueeze2: {axes: []}
  unstack: {axis: 0, num: 0}
  view_shape: {dims: []}
  viterbi_decode: {include_bos_eos_tag: true}
  warpctc: {blank: 0}
  warprnnt: {blank: 0}
  yolo_box: {anchors: [], class_num: 1, clip_bbox: true, conf_thresh: 0.01, downsample_ratio: 32, iou_aware: false,
    iou_aware_factor: 0.5, scale_x_y: 1.0}
