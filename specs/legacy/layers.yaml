conv2d: {also: [depthwise_conv2d, conv3d]}
conv2d_transpose: {also: [depthwise_conv2d_transpose, conv3d_transpose], take: {x: Input}}
deformable_conv: {op: deformable_conv, also: [deformable_conv_v1], take: {x: Input}}
pool2d: {also: [pool3d], take: {kernel_size: ksize}}
max_pool2d_with_index:
  also: [max_pool3d_with_index]
  take: {kernel_size: ksize}
  outputs: [Out, Mask]
  defaults: {ceil_mode: false}
unpool:
  require: {unpooling_type: max, data_format: NCHW}
  cases:
    - {when: output_size, op: unpool, take: {padding: paddings}}
    - {}
unpool3d: {require: {unpooling_type: max}}

batch_norm:
  op: batch_norm
  also: [sync_batch_norm]
  take: {data_format: data_layout}
  defaults: {is_test: false, momentum: 0.9, use_global_stats: false, trainable_statistics: false}
  skip: {MomentumTensor: only updates the running statistics}
  outputs: [Y]
  unchanged: [MeanOut, VarianceOut]
inplace_abn:
  skip: {MomentumTensor: only updates the running statistics}
  outputs: [Y]
  unchanged: [MeanOut, VarianceOut]
spp: {}
layer_norm: {outputs: [Y, Mean, Variance]}
group_norm: {take: {data_format: data_layout}, outputs: [Y, Mean, Variance]}
instance_norm: {outputs: [Y, SavedMean, SavedVariance]}
lrn: {outputs: [Out, MidOut]}
affine_channel: {also: [spectral_norm, add_position_encoding]}
data_norm: {outputs: [Y, Means, Scales]}
dropout:
  pointwise: true
  take: {p: dropout_prob, mode: dropout_implementation, seed_tensor: Seed}
  outputs: [Out, Mask]

bilinear_interp_v2:
  op: bilinear_interp
  also: [nearest_interp_v2, linear_interp_v2, bicubic_interp_v2, trilinear_interp_v2]
  take: {scale_tensor: Scale, data_format: data_layout}
bilinear_interp:
  op: legacy.bilinear_interp
  also: [nearest_interp, linear_interp, bicubic_interp, trilinear_interp]
  take: {scale_tensor: Scale, data_format: data_layout}
grid_sampler: {op: grid_sample}
affine_grid: {take: {input: Theta}}
pixel_shuffle: {also: [pixel_unshuffle, channel_shuffle, shuffle_channel, temporal_shift, unfold, fold, correlation]}

rnn: {take: {x: Input}, outputs: [Out, DropoutState, State*, Reserve]}
cudnn_lstm:
  take: {x: Input}
  skip: {input_size: the weights have their own sizes}
  outputs: [Out, LastH, LastC]
gru_unit: {outputs: [Gate, ResetHiddenPrev, Hidden]}
viterbi_decode: {take: {potentials: Input, transition_params: Transition, lengths: Length}, outputs: [Scores, Path]}

bce_loss: {take: {input: X}}
huber_loss: {take: {input: X, label: Y}, outputs: [Out, Residual]}
kldiv_loss: {take: {label: Target}, defaults: {log_target: false}}
log_loss: {take: {input: Predicted, label: Labels}}
nll_loss: {take: {input: X}, outputs: [Out, Total_weight]}
hinge_loss: {also: [sigmoid_cross_entropy_with_logits, identity_loss]}
label_smooth: {take: {label: X}}
softmax_with_cross_entropy: {op: cross_entropy_with_softmax, take: {input: Logits}, outputs: [Softmax, Loss]}
cross_entropy:
  op: cross_entropy_with_softmax
  also: [cross_entropy2]
  take: {input: X}
  set: {use_softmax: false, axis: -1}
  defaults: {soft_label: false}
  outputs: [_, Y]
margin_cross_entropy: {outputs: [Softmax, Loss]}
class_center_sample: {outputs: [RemappedLabel, SampledLocalClassCenter]}
hierarchical_sigmoid:
  op: hsigmoid_loss
  take: {path: PathTable, code: PathCode}
  skip: {"remote_prefetch, trainer_id, height_sections, epmap, table_names": concerns training}
  outputs: [Out, PreOut]
  unchanged: [W_Out]
warpctc: {take: {labels_length: LabelLength}, outputs: [Loss]}
warprnnt: {outputs: [loss]}
accuracy: {take: {x: Out}, outputs: [Accuracy, Correct, Total]}

fused_softmax_mask: {also: [fused_softmax_mask_upper_triangle, fused_bias_act]}
fused_dropout_add: {outputs: [out]}
fused_bias_residual_layernorm: {outputs: [out, residual_out, mean, variance]}
rms_norm: {op: fused_rms_norm_quant, outputs: [out, residual_out]}
fused_rotary_position_embedding:
  defaults: {time_major: false, rotary_emb_base: 10000.0}
  outputs: [out_q, out_k, out_v]
flash_attn: {also: [flash_attn_unpadded], outputs: [out]}
memory_efficient_attention:
  take: {max_seqlen_q: MaxSeqlenQTensor | max_seqlen_q, max_seqlen_k: MaxSeqlenKTensor | max_seqlen_k}
  outputs: [output]
top_p_sampling: {defaults: {k: 0, mode: truncated}, outputs: [out, ids]}
