slice:
  take: {starts: StartsTensor | StartsTensorList* | starts}
  cases:
    - {when: array Input and decrease_axis, op: slice_array_dense}
    - {when: array Input, op: slice_array, take: &ends {ends: EndsTensor | EndsTensorList* | ends}}
    - {take: *ends}
strided_slice:
  take:
    starts: StartsTensor | StartsTensorList* | starts
    ends: EndsTensor | EndsTensorList* | ends
    strides: StridesTensor | StridesTensorList* | strides
set_value:
  take:
    starts: StartsTensorList* | starts
    ends: EndsTensorList* | ends
    steps: StepsTensorList* | steps
    values: values | fp32_values | fp64_values | fp16_values | int32_values | int64_values | bool_values
  skip: {dtype: the input has its own dtype}

gather: {skip: {overwrite: concerns the gradient}}
gather_nd: {also: [index_sample, index_put, index_add, masked_select, scatter_nd_add, searchsorted, gather_tree]}
index_select: {take: {axis: dim}}
scatter: {take: {index: Ids}}
take_along_axis: {take: {arr: Input, indices: Index, axis: Axis}}
put_along_axis:
  take: {arr: Input, indices: Index, values: Value, axis: Axis, reduce: Reduce, include_self: Include_self}
multiplex: {take: {inputs: X, index: Ids}}
where_index: {op: nonzero}
where:
  cases:
    - {when: X}
    - {op: nonzero}  # before 1.8, this was the name of where_index
shard_index: {take: {input: X}}
lookup_table_v2:
  op: embedding
  also: [lookup_table: legacy.lookup_table]
  take: {x: Ids, weight: W}
  skip:
    is_sparse, grad_inplace, is_distributed, remote_prefetch, trainer_id, slot, height_sections: concerns training
    epmap, table_names, entry, entry_config, table_class: concerns training
c_embedding: {take: {x: Ids, weight: W}}

arg_max: {op: argmax, also: [arg_min: argmin]}
argsort: {also: [kthvalue, mode], outputs: [Out, Indices]}
top_k_v2: {op: topk, outputs: [Out, Indices]}
top_k: {op: topk, outputs: [Out, Indices], set: {axis: -1, largest: true}}
nanmedian: {outputs: [Out, MedianIndex], defaults: {mode: avg}}
unique:
  outputs: [Out, Indices, Index, Counts]
  cases:
    - {when: is_sorted}
    - {op: legacy.unique_with_counts}
unique_with_counts: {outputs: [Out, _, Index, Count]}
unique_consecutive: {outputs: [Out, Index, Counts]}
bincount: {}
histogram: {take: {input: X}, defaults: {density: false}}

segment_pool: {outputs: [Out, SummedIds]}
graph_send_recv:
  op: send_u_recv
  also: [graph_send_ue_recv: send_ue_recv]
  take: {src_index: Src_index, dst_index: Dst_index, out_size: Out_size | out_size, reduce_op: pool_type | reduce_op}
  outputs: [Out, Dst_count]
graph_send_uv: {op: send_uv}
graph_sample_neighbors: {take: {colptr: Col_Ptr, perm_buffer: Perm_Buffer}, outputs: [Out, Out_Count, Out_Eids]}
weighted_sample_neighbors: {outputs: [out_neighbors, out_count, out_eids]}
graph_reindex:
  op: reindex_graph
  take: {hashtable_value: HashTable_Value, hashtable_index: HashTable_Index}
  outputs: [Reindex_Src, Reindex_Dst, Out_Nodes]

write_to_array: {take: {array: Out}}
read_from_array: {op: array_read, take: {array: X}}
lod_array_length: {op: array_length}
tensor_array_to_tensor: {op: array_to_tensor, outputs: [Out, OutIndex]}
