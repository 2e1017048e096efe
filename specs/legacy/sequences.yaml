sequence_pool:
  defaults: {pooltype: AVERAGE, pad_value: 0.0}
  outputs: [Out]
sequence_softmax: {skip: {data_format: the input is one column}}
sequence_conv:
  take: {first: contextStart, count: contextLength, is_padding_learned: paddingTrainable}
  defaults: {contextStart: 0, paddingTrainable: false}
  require: {contextStride: 1}
row_conv: {}
sequence_expand: {defaults: {ref_level: -1}}
sequence_expand_as: {}
sequence_concat: {}
sequence_reverse: {}
sequence_reshape: {}
sequence_pad: {defaults: {padded_length: -1}, outputs: [Out, Length]}
sequence_unpad: {}
sequence_slice: {}
sequence_enumerate: {defaults: {pad_value: 0}}
sequence_erase: {}
sequence_scatter: {}
lod_reset: {defaults: {target_lod: [], append: false}}
im2sequence:
  take: {real_sizes: Y}
  defaults: {strides: [1, 1], paddings: [0, 0, 0, 0], out_stride: [1, 1]}

crf_decoding:
  cases:
    - {when: Length, op: crf_decoding}
    - {op: legacy.crf_decoding}
ctc_align:
  outputs: [Output, OutputLength]
  cases:
    - {when: InputLength, op: ctc_align}
    - {op: legacy.ctc_align}
edit_distance:
  outputs: [SequenceNum, Out]
  cases:
    - {when: HypsLength, op: edit_distance, take: {hypslength: HypsLength, refslength: RefsLength}}
    - {op: legacy.edit_distance}
beam_search:
  defaults: {is_accumulated: true}
  outputs: [selected_ids, selected_scores, parent_idx]
beam_search_decode: {outputs: [SentenceIds, SentenceScores]}

match_matrix_tensor: {outputs: [Out, Tmp]}
var_conv_2d:
  take:
    {row: ROW, column: COLUMN, channels: InputChannel, filters: OutputChannel, kernel_h: KernelH, kernel_w: KernelW,
     stride_h: StrideH, stride_w: StrideW}
  defaults: {InputChannel: 1, OutputChannel: 1, KernelH: 1, KernelW: 1, StrideH: 1, StrideW: 1}
sequence_topk_avg_pooling: {take: {row: ROW, column: COLUMN}}

lstm:
  take: {x: Input}
  defaults: &lstm
    {use_peepholes: true, is_reverse: false, gate_activation: sigmoid, cell_activation: tanh,
     candidate_activation: tanh}
  outputs: [Hidden, Cell]
lstmp:
  take: {x: Input}
  defaults:
    {use_peepholes: true, is_reverse: false, gate_activation: sigmoid, cell_activation: tanh,
     candidate_activation: tanh, proj_activation: tanh, cell_clip: 0.0, proj_clip: 0.0}
  outputs: [Projection, Cell]
gru:
  take: {x: Input}
  defaults: &gru {activation: tanh, gate_activation: sigmoid, is_reverse: false, origin_mode: false}
  outputs: [Hidden]

# What Paddle Inference fuses these ops into
fusion_gru:
  defaults: *gru
  skip: &fused {use_seq: chooses a kernel, "Scale_data, Shift_data": only int8 kernels read it}
  outputs: [Hidden]
fusion_lstm: {defaults: *lstm, skip: *fused, outputs: [Hidden, Cell]}
fused_embedding_fc_lstm: {defaults: *lstm, skip: {use_seq: chooses a kernel}, outputs: [Hidden, Cell]}
attention_lstm:
  take: {weight: LSTMWeight, bias: LSTMBias}
  defaults: {gate_activation: sigmoid, cell_activation: tanh, candidate_activation: tanh}
  outputs: [Hidden, Cell]
fusion_seqconv_eltadd_relu:
  take: {first: contextStart, count: contextLength}
  defaults: {contextStart: 0}
  require: {contextStride: 1}
fusion_seqpool_concat: {defaults: {pooltype: SUM}, require: {axis: 1}}
fusion_seqpool_cvm_concat:
  defaults: {pooltype: SUM}
  require: {axis: 1, use_cvm: true}
  skip: {CVM: concerns the gradient}
fusion_seqexpand_concat_fc: {take: {weight: FCWeight, bias: FCBias}, defaults: {fc_activation: identity}}
fused_embedding_seq_pool:
  defaults: {padding_idx: -1}
  require: {combiner: sum}
  skip: {"is_sparse, grad_inplace": concerns training}

# DynamicRNN
lod_rank_table: {defaults: {level: 0}}
max_sequence_len: {}
lod_tensor_to_array: {}
array_to_lod_tensor: {}
shrink_rnn_memory: {}
reorder_lod_tensor_by_rank: {}

# IfElse
split_lod_tensor: {require: {level: 0}, outputs: [OutTrue, OutFalse]}
merge_lod_tensor:
  op: legacy.merge_lod_tensor
  also: [merge_lod_tensor_infer]
  require: {level: 0}
  skip: {X: it lends levels above the one that is merged}

# These give a LoD to a result, whether or not an operand has one.
makes_lengths: [im2sequence, sequence_unpad, lod_reset]

# An op whose rule does not ask for lengths hands those of its first operand to each result with the same rows.
# These do not.
drops_lengths:
  its rows are the same, but Paddle leaves their LoD behind:
    [arg_max, arg_min, gru_unit, lstm_unit, transpose, transpose2, unstack, shape, tensor_array_to_tensor, gather, norm,
     reverse, multiplex, maxout, crop_tensor, sequence_mask, uniform_random_batch_size_like,
     gaussian_random_batch_size_like]
  its rows are boxes, with a LoD of their own if any:
    [multiclass_nms, multiclass_nms2, multiclass_nms3, matrix_nms, generate_proposals, generate_proposals_v2,
     distribute_fpn_proposals, collect_fpn_proposals, roi_align, roi_pool, psroi_pool, prroi_pool]
