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
  fuse_relu, fuse_eltwise, fuse_brelu, fuse_with_relu, fuse_residual_connection, fuse_relu_before_depthwise_conv: false
  fuse_activation, fuse_activation_type: ""
  fuse_alpha, fuse_beta: 0.0
  Scale_in, Scale_in_eltwise, Scale_out, Scale_x, Scale_y, scale_out, scale_x: 1.0
  Scale_weights, scale_y: [1.0]
  fused_reshape_X, fused_reshape_Y, fused_reshape_Out, fused_transpose_X, fused_transpose_Y, fused_transpose_Out: []
  mkldnn_data_type: float32
  onednn_data_type: ""

refused:
  it is a region op of Paddle 1 that is not implemented:
    [locality_aware_nms, roi_perspective_transform, deformable_psroi_pooling, prroi_pool]
  it is a training loss, or makes the targets of one:
    [yolov3_loss, bpr_loss, center_loss, margin_rank_loss, modified_huber_loss, rank_loss, sigmoid_focal_loss,
     smooth_l1_loss, teacher_student_sigmoid_loss, "*target_assign", generate_mask_labels, generate_proposal_labels,
     mine_hard_examples, sample_logits, linear_chain_crf]
  it is a metric, which belongs to training: [detection_map, mean_iou, positive_negative_pair, precision_recall]
  it is an optimizer's step; export the model for inference: [proximal_adagrad, proximal_gd]
  it draws a random crop to augment training data; do that before calling the model: [random_crop]
  it talks to other devices or to parameter servers; export the model from a single device:
    [allreduce, c_allgather, "c_allreduce_*", c_broadcast, "c_comm_init*", "c_gen_*", c_reducescatter, "c_sync_*",
     "c_wait_*", checkpoint_notify, dist_concat, distributed_lookup_table, fake_init, fetch_barrier, filter_by_instag,
     "*listen_and_serv", lookup_sparse_table, merge_ids, "p_recv*", "p_send*", prefetch, "pull_*", push_dense, recv,
     recv_save, ref_by_trainer_id, send, send_barrier, split_byref, split_ids, split_selected_rows]
  it reads or writes files or queues; save the model with save_inference_model and its inputs as feeds:
    ["create_*_reader", load, read, save]
  it steers Paddle's executor in a training program: [delete_var, get_places, select_output]
  it chooses cells or walks a tree one step at a time, which is not implemented: [similarity_focus, tree_conv]
  it belongs to oneDNN's int8 kernels; convert the model as it was before Paddle Inference optimized it:
    ["*quantize"]
  it calls Python code, which the file does not hold: [py_func, run_program]
