define:
  # ONNX reads positions as int32 or int64 only.
  positions(index): index if index.dtype == "int32" else cast(index, "int64")
  broadcast(x, other): x if x.shape == other.shape else Expand(x, sizes(other))
  zero_rows(rows, is_zero): Where(unsqueeze(is_zero, [-1]), like(0, rows), rows)

gather:
  inputs: [x, index, axis: int]
  parts: [x]
  emit: Gather(x, positions(flatten(index) if index.rank > 1 else index), axis=axis_in(x, axis))
  examples:
    - {call: "paddle.gather(x, i, -1)", x: "float32[N, H]", i: "int32[K] in -7..7"}
    - {call: "paddle.gather(x, i), paddle.gather(x, i, 1)", x: "int64[H, W]", i: "int64[] in 0..6"}
    - {call: "paddle.gather(x, i), paddle.gather(x, i, 1)", x: "complex64[H, W]", i: "int64[K, 1] in 0..6"}
    - {call: "paddle.gather(x, i)", x: "float32[H, W]", i: "int64[Z] in 0..6"}

index_select:
  inputs: [x, index]
  attrs: [axis: int]
  parts: [x]
  emit: Gather(x, positions(flatten(index)), axis=axis_in(x, axis))
  examples:
    - {call: "paddle.index_select(x, i, -1)", x: "float32[N, H]", i: "int32[K] in -7..7"}
    - {call: "paddle.index_select(x, i)", x: "int64[H, 2]", i: "int64[Z, 1] in 0..7"}

index_select_strided:
  inputs: [x]
  attrs: [index: int, axis: int]
  parts: [x]
  emit: Gather(x, index, axis=axis_in(x, axis))
  examples:
    - {call: "paddle._C_ops.index_select_strided(x, 2, 1)", x: "float32[N, H]", reference: eager}

gather_nd:
  inputs: [x, index]
  parts: [x]
  lower:
    - when: not is_static(size(index, -1))
      refuse: the last size of the index is dynamic, and the result's rank depends on it
    - when: size(index, -1) == 0
      emit: expand(x, sizes(index)[:-1] + sizes(x))
    - when: size(index, -1) == 1
      emit: Gather(x, positions(squeeze(index, [-1])))
    - emit: GatherND(x, cast(index, "int64"))
  examples:
    - {call: "paddle.gather_nd(x, i)", x: "float32[3, 4, H]", i: "int32[N, 2] in -3..3"}
    - {call: "paddle.gather_nd(x, i)", x: "int64[3, H]", i: "int64[2] in 0..3"}
    - {call: "paddle.gather_nd(x, i)", x: "float32[N, 3]", i: "int64[2, 0]"}
    - {call: "x[i], x[:, i], x[i, :, i], x[1, [0, 2]]", x: "float32[H, 4, W]", i: "int64[N, 2] in -4..4"}
    - {call: "x[x > 0], x[x > 9], x[x[:, 0, 0] > 0], x[x[:, :, 0] > 0]", x: "float32[H, 1, 2]"}

take_along_axis:
  inputs: [arr, indices]
  attrs: [axis: int]
  parts: [arr]
  emit: GatherElements(arr, positions(indices), axis=axis_in(arr, axis))
  examples:
    - {call: "paddle.take_along_axis(x, i, -1)", x: "float32[3, 7]", i: "int64[1, K] in -7..7"}
    - {call: "paddle.take_along_axis(x, i, 1, broadcast=False)", x: "int64[D, H, 3]", i: "int32[2, L, 2] in 0..7"}

index_sample:
  inputs: [x, index]
  parts: [x]
  emit: GatherElements(x, positions(index), axis=1)
  examples:
    - {call: "paddle.index_sample(x, i)", x: "float32[N, H]", i: "int32[N, K] in 0..7"}

embedding:
  also: [embedding_with_scaled_gradient]
  inputs: [x, weight]
  attrs: [padding_idx: int]
  skip: {sparse: only affects the gradient}
  parts: [weight]
  let:
    ids: positions(x)
    # Paddle never looks the padding up, so it need not be a row.
    is_row: padding_idx == -1 or (is_static(size(weight, 0)) and 0 <= padding_idx < size(weight, 0))
    rows: Gather(weight, ids if is_row else Where(Equal(ids, padding_idx), 0, ids))
  emit: rows if padding_idx == -1 else zero_rows(rows, Equal(ids, padding_idx))
  examples:
    - {call: "paddle._C_ops.embedding(x, w, 4, False)", x: "int64[N, 5] = [0, 4, 3, 1]", w: "weight float32[4, 3]"}
    - {call: "paddle._C_ops.embedding(x, w, -9, False)", x: "int32[N, 5] = [0, -9, 1]", w: "float32[K, 3]"}
    - {call: "F.embedding(x, w)", x: "int32[N, T] in 0..4", w: "weight float32[4, 3]"}
    - {call: "F.embedding(x, w, 1, scale_grad_by_freq=True)", x: "int64[T] in 0..4", w: "weight float32[4, 3]"}
    - {call: "F.embedding(x, w, padding_idx=-3)", x: "int64[N, T] in 0..4", w: "float32[4, 3] = [1, inf, nan, 2]"}
    - {call: "F.embedding(x, w, padding_idx=0, sparse=True)", x: "int64[] = 0", w: "weight float64[4, 3]"}

lookup_table:
  inputs: [w, ids]
  attrs: [padding_idx: int]
  require: {is_distributed: false, remote_prefetch: false}
  skip:
    "is_sparse, grad_inplace, is_test": only affect training
    "entry, entry_config, table_class, table_names, trainer_id, slot, epmap, height_sections": describe a remote table
  emit: pd.embedding(squeeze(ids, [-1]), w, padding_idx=padding_idx, sparse=False)
  examples:
    - call: |
        raw_op('lookup_table', [w, i], [w[i[..., 0]]], padding_idx=np.int64(1), is_sparse=False, is_distributed=False,
               remote_prefetch=False, entry_config='', is_test=True, entry='none', table_class='none', table_names=[],
               trainer_id=0, slot=0, grad_inplace=False, epmap=[], height_sections=[])
      i: int64[N, T, 1] in 0..4
      w: float32[4, 3]

c_embedding:
  inputs: [weight, x]
  attrs: [start_index: int]
  skip: {vocab_size: only bounds the ids that are valid}
  parts: [weight]
  let:
    ids: cast(x, "int64") - start_index
    is_elsewhere: (ids < 0) | (ids >= size(weight, 0))
  emit: zero_rows(Gather(weight, Where(is_elsewhere, 0, ids)), is_elsewhere)
  examples:
    - {call: "paddle._C_ops.c_embedding(w, x, 2, 9)", x: "int64[N, T] in 0..9", w: "weight float32[4, 3]"}

masked_select:
  inputs: [x, mask]
  parts: [x]
  emit: Compress(flatten(broadcast(x, mask)), flatten(broadcast(mask, x)), axis=0)
  examples:
    - {call: "paddle.masked_select(x, m)", x: "float32[N, 1]", m: "bool[H]"}
    - {call: "x.masked_select(x > 0), x.masked_select(x > 99)", x: "int64[N, H]"}
    - {call: "x.masked_select(x < 9)", x: "float32[]"}

nonzero:
  inputs: [condition]
  emit: Transpose(NonZero(cast(condition, "bool")), perm=[1, 0])
  complex: Transpose(NonZero(cast(real(condition), "bool") | cast(imag(condition), "bool")), perm=[1, 0])
  examples:
    - {call: "paddle.nonzero(x)", x: "bool[Z, H]"}
    - {call: "paddle.nonzero(x, as_tuple=True)", x: "float64[N, 3] = [0, nan, -0.0, 1e-300, inf]"}
    - {call: "paddle.nonzero(x)", x: "complex64[H] = [0, 1j, 2]"}

restrict_nonzero:
  inputs: [condition]
  skip: {total_true_num: only announces the number of results}
  emit: pd.nonzero(condition)
  examples:
    - call: |
        raw_op('restrict_nonzero', [x], [x.nonzero()], total_true_num=np.int64(4))
      x: bool[?2, 3] = [1, 0, 1]
      expect: np.argwhere(x)

refused:
  only eager indexing calls it, with the byte strides of one tensor in memory:
    [index_elementwise_get, index_elementwise_put, index_elementwise_put_with_tensor]
