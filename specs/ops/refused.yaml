# Whole classes of ops that have no rule. A single op's reason stands in its own family's file.
refused:
  it computes gradients; export the model for inference:
    ["*_grad", "*_grad_*", "*_bwd", "*_bwd_*", tensor_to_array, add_n_array, create_array_like]
  it is an optimizer's step; export the model for inference:
    [adadelta, adagrad, adam, adamax, adamw, asgd, average_accumulates, check_finite_and_unscale, coalesce_tensor,
     decayed_adagrad, dgc, dgc_clip_by_norm, dgc_momentum, distributed_fused_lamb_init, dpsgd, ftrl, fused_adam, lamb,
     lars_momentum, merged_adam, merged_momentum, momentum, nadam, radam, rmsprop, rprop, sgd, sparse_momentum,
     update_loss_scaling]
  it is a metric or a sampled loss, which belongs to training:
    [auc, cal_aux_loss, chunk_eval, nce]
  it communicates between devices; export the model from a single device:
    [all_gather, all_reduce, all_to_all, barrier, broadcast, c_allreduce_sum, c_concat, c_identity, c_scatter,
     "c_softmax_*", c_split, comm_init_all, global_gather, global_scatter, mp_allreduce_sum, partial_allgather,
     partial_recv, partial_send, recv_v2, reduce, reduce_scatter, send_v2, sync_calc_stream, sync_comm_stream]
  it routes tokens to experts with a GPU kernel of Paddle's own; export the layer in plain ops:
    ["moe_*", assign_pos, batched_gemm, build_src_rank_and_local_expert_id, expand_modality_expert_id, int_bincount,
     limit_by_capacity, number_count, prune_gate_by_capacity, random_routing]
  it takes sparse tensors or selected rows, and ONNX ops take dense ones:
    ["*_sp", "*_sr", get_tensor_from_selected_rows, merge_selected_rows, sparse_weight_embedding]
  it is fused for one vendor's hardware; export the model without fused layers, and before any optimizing pass:
    ["*_xpu", "fused_*", "fusion_*", "fp8_*", "ap_*", blha_get_max_len, block_multihead_attention,
     flash_attn_v3, masked_multihead_attention, onednn_to_paddle_layout, qkv_unpack_mha, resnet_basic_block,
     resnet_unit, squeeze_excitation_block]
  it belongs to Paddle's parameter-server recommenders, with their own tables and hashes:
    [batch_fc, cvm, hash, lookup_table_dequant, pyramid_hash, rank_attention, tdm_child, tdm_sampler]
  it works on files, encoded images or strings; do that before calling the model:
    [decode_jpeg, faster_tokenizer, load_combine, read_file, save_combine]
  it steers Paddle's executor or debugger, and computes nothing:
    [accuracy_check, cuda_graph, disable_check_model_nan_inf, enable_check_model_nan_inf, nop]
  Paddle records it as array_length or array_write_:
    [lod_array_length, write_to_array]
