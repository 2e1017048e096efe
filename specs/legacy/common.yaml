# Attributes that any legacy op may carry and that no result depends on, beside those of specs/ops/bookkeeping.yaml.
bookkeeping:
  use_cudnn, use_mkldnn, use_onednn, exhaustive_search, workspace_size_MB, use_addto: chooses a kernel
  force_cpu, place_type: the device that Paddle would use
  is_test: an op that depends on it has a rule that reads it
  skip_eager_deletion_vars, @ALL_KERNELS_MUST_COMPUTE_RUNTIME_SHAPE@: concerns Paddle's executor
  ipu_index, ipu_stage, shape_info: concerns other devices
  x_data_format, y_data_format, force_fp32_output, use_quantizer, fuse_brelu_threshold: only oneDNN passes read it
  fuse_activation_alpha, fuse_activation_beta, fuse_activation_scale: only matters with a fused activation
  out_threshold, out_min, out_max, *[0-9]_threshold, *.min, *.max: a range that PaddleSlim has observed, for int8 engines
  with_quant_attr, skip_quant, quantization_type, bit_length, weight_bits, activation_bits, quantize_weight_bits: a note of PaddleSlim's

# Attributes that only an optimizing pass sets, with the value at which they do nothing.
neutral:
  fuse_relu, fuse_brelu, fuse_with_relu, fuse_residual_connection, fuse_relu_before_depthwise_conv: false
  fuse_activation, fuse_activation_type: ""
  fuse_alpha, fuse_beta: 0.0
  Scale_in, Scale_in_eltwise, Scale_out, Scale_x, Scale_y, scale_out, scale_x: 1.0
  Scale_weights, scale_y: [1.0]
  fused_reshape_X, fused_reshape_Y, fused_reshape_Out, fused_transpose_X, fused_transpose_Y, fused_transpose_Out: []
  mkldnn_data_type: float32

refused:
  it takes or gives the boxes of several images as a LoD tensor of Paddle 1; export the model with Paddle 2:
    [generate_proposals, retinanet_detection_output, locality_aware_nms, roi_perspective_transform,
     deformable_psroi_pooling]
  it is a training loss, or makes the targets of one:
    [yolov3_loss, bpr_loss, center_loss, margin_rank_loss, modified_huber_loss, rank_loss, sigmoid_focal_loss,
     smooth_l1_loss, teacher_student_sigmoid_loss, "*target_assign", generate_mask_labels, generate_proposal_labels,
     mine_hard_examples, sample_logits, linear_chain_crf]
  it calls Python code, which the file does not hold: [py_func, run_program]
