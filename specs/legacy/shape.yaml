fill_constant:
  op: full_with_tensor
  take: {value: ValueTensor | str_value | value, shape: ShapeTensor | ShapeTensorList* | shape}
fill_constant_batch_size_like: {take: {value: str_value | value}}
fill_any_like: {op: full_like, pointwise: true}
fill_zeros_like: {op: full_like, pointwise: true, set: {value: 0, dtype: null}}
fill_zeros_like2: {op: full_like, pointwise: true, set: {value: 0}, defaults: {dtype: 5}}
assign_value:
  take: {values: values | fp32_values | fp64_values | int32_values | int64_values | bool_values}
fill_any: {op: full_like, pointwise: true, set: {dtype: null}}
fill: {op: assign_value, take: {values: value}}
empty: {take: {shape: ShapeTensor | ShapeTensorList* | shape}}
range: {also: [eye, tril_indices, triu_indices]}
linspace:
  take: {number: Num}
  cases:
    - {when: dtype, op: linspace}
    - {}
logspace: {}
one_hot_v2:
  op: one_hot
  also: [one_hot: legacy.one_hot]
  take: {num_classes: depth_tensor | depth}
  require: {dtype: 5}
  skip: {allow_out_of_range: an index out of range always gives zeros}
sequence_mask: {take: {max_len: MaxLenTensor | maxlen}}

uniform_random:
  op: uniform
  take: {shape: ShapeTensor | ShapeTensorList* | shape}
  require: {diag_num: 0}
  skip: {"diag_step, diag_val": only for a diagonal}
gaussian_random: {op: gaussian, take: {shape: ShapeTensor | ShapeTensorList* | shape}}
randint: {take: {shape: ShapeTensor | ShapeTensorList* | shape}, skip: {seed: engines have their own generators}}
randperm: {skip: {seed: engines have their own generators}}
bernoulli: {also: [multinomial, poisson, dirichlet, uniform_random_batch_size_like, gaussian_inplace, seed,
                   uniform_random_inplace: uniform_inplace]}
gaussian_random_batch_size_like: {}
sampling_id: {}
shuffle_batch: {outputs: [Out, ShuffleIdx, SeedOut]}

assign: {pointwise: true, also: [share_data, memcpy, memcpy_d2h, memcpy_h2d, print, depend, npu_identity]}
rnn_memory_helper: {op: assign, pointwise: true, skip: {dtype: the input has its own dtype}}
cast: {pointwise: true, take: {dtype: out_dtype}, skip: {in_dtype: the input has its own dtype}}
shape: {dtype: int32}  # early releases declare the input's
size: {op: numel, take: {x: Input}}
is_empty: {}

reshape2:
  op: reshape
  also: [reshape]
  take: {shape: ShapeTensor* | Shape | shape}
  skip: {inplace: concerns Paddle's memory management}
view_shape: {}
flatten_contiguous_range: {op: flatten}
flatten2: {op: legacy.flatten2, also: [flatten]}
squeeze2: {op: squeeze, also: [squeeze], take: {axis: axes}}
unsqueeze2: {op: unsqueeze, also: [unsqueeze], take: {axis: AxesTensorList* | AxesTensor | axes}}
transpose2: {op: transpose, also: [transpose], take: {perm: axis}, skip: {data_format: the axes alone decide}}
flip: {also: [reverse: flip], take: {axis: axis | dims}}
roll: {take: {shifts: ShiftsTensor | shifts, axis: axis | dims}}

concat: {take: {axis: AxisTensor | axis}}
stack: {also: [partial_concat, partial_sum]}
split:
  outputs: [Out*]
  take: {axis: AxisTensor | axis}
  cases:
    - {when: num, op: split_with_num}
    - {take: {sections: SectionsTensorList* | sections}}
unstack: {outputs: [Y*]}
unbind: {take: {input: X}, outputs: [Out*]}
meshgrid: {take: {inputs: X}, outputs: [Out*]}
broadcast_tensors: {take: {input: X}, outputs: [Out*]}

expand_v2: {op: expand, take: {shape: Shape | expand_shapes_tensor* | shape}}
expand_as_v2: {op: expand_as, take: {y: Y | target_tensor}}
expand_as: {take: {y: target_tensor}}
expand: {op: tile, take: {repeat_times: ExpandTimes | expand_times_tensor* | expand_times}}
tile: {take: {repeat_times: RepeatTimes | repeat_times_tensor* | repeat_times}}
repeat_interleave:
  take: {axis: dim}
  set: {output_size: -1}
  cases:
    - {when: RepeatsTensor, op: repeat_interleave_with_tensor_index, take: {repeats: RepeatsTensor}}
    - {take: {repeats: Repeats}}

pad: {}
pad2d: {take: {paddings: Paddings | paddings}}
pad_constant_like: {}
space_to_depth: {}
pad3d: {take: {pad_value: value}}
crop_tensor:
  op: crop
  take: {shape: ShapeTensor* | Shape | shape, offsets: OffsetsTensor* | Offsets | offsets}
crop:
  take: {offsets: Offsets | offsets}
  cases:
    - {when: Y}
    - {op: crop}
tril_triu:
  cases:
    - {when: lower, op: tril}
    - {op: triu}
diag_v2: {op: diag}
diag: {take: {x: Diagonal}, set: {offset: 0, padding_value: 0.0}}
diag_embed: {}
diagonal: {take: {x: Input}}
trace: {op: trace, take: {x: Input, axis1: dim1 | axis1, axis2: dim2 | axis2}}
fill_diagonal: {also: [fill_diagonal_tensor]}
