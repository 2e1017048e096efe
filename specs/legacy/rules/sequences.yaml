# In the examples, `sequence_unpad` makes sequences of padded inputs.
define:
  from_offsets(offsets): narrow(offsets, 0, 1) - narrow(offsets, 0, 0, -1)

legacy.sequence_pool:
  inputs: [x: sequences]
  attrs: [pooltype: [AVERAGE, SUM, SQRT, MAX, FIRST, LAST], pad_value: float]
  emit: with_lengths(pooled_sequences(x, lengths_of(x), pooltype, pad_value), levels_of(x)[:-1])
  examples:
    - call: |
        rows, kinds = paddle.static.nn.sequence_unpad(x, n), "average sum sqrt max first last".split()
        [paddle.static.nn.sequence_pool(rows, kind, pad_value=fill) for kind in kinds for fill in (0.0, 1.5)]
      x: float32[4, T, 3]
      n: int64[4] = [3, 0, 1, 4]

legacy.sequence_softmax:
  inputs: [x: sequences]
  let:
    lengths: lengths_of(x)
    shares: Softmax(padded(reshape(x, [size(x, 0)]), lengths, lowest(x)), axis=1)
  emit: with_lengths(reshape(unpadded(shares, lengths, size(x, 0)), sizes(x)), levels_of(x))
  examples:
    - call: paddle.static.nn.sequence_softmax(paddle.static.nn.sequence_unpad(x, n))
      x: float32[4, T, 1]
      n: int64[4] = [3, 0, 1, 4]

legacy.sequence_conv:
  inputs: [x: sequences, filter, padding_data: optional]
  attrs: [first: int, count: int, is_padding_learned: bool]
  expects: >
    x.rank == filter.rank == 2 and 0 < count <= size_of(filter) and (padding_data is not None or not is_padding_learned)
  let:
    lengths: only_lengths_of(x)
  lower:
    - when: not is_padding_learned
      emit: with_lengths(neighbours(x, lengths, first, count) @ filter, lengths)
    # The rows for the places before a sequence come first, and those for the places behind it follow.
    - let:
        rows: size(x, 0)
        owners, places: row_places(lengths, rows)
        wanted: unsqueeze(places, [1]) + (iota(count) + first)
        beyond: wanted - unsqueeze(Gather(lengths, owners), [1])
        outside: rows + max(-first, 0) + Where(wanted < 0, wanted, beyond)
        sources: Where((wanted < 0) | (beyond >= 0), outside, unsqueeze(iota(rows), [1]) + (iota(count) + first))
        context: Gather(Concat(x, padding_data, axis=0), sources)
      emit: with_lengths(reshape(context, [rows, size(filter, 0)]) @ filter, lengths)
  examples:
    - call: |
        rows = paddle.static.nn.sequence_unpad(x, n)
        [op("sequence_conv", X=rows, Filter=w, contextLength=3, contextStart=first) for first in (-4, -1, 0, 2)]
      x: float32[4, T, 2]
      n: int64[4] = [3, 0, 1, 4]
      w: weight float32[6, 3]

legacy.row_conv:
  inputs: [x: maybe sequences, filter]
  expects: filter.rank == 2 and is_static(sizes(filter)) and x.rank in (2, 3)
  let:
    count, width: sizes(filter)
    rows: reshape(x, [prod(sizes(x)[:-1]), width])
    lengths: only_lengths_of(x) if x.rank == 2 else equal_lengths(size(x, 0), size(x, 1))
    ahead: reshape(neighbours(rows, lengths, 0, count), [size(rows, 0), count, width])
  emit: with_lengths(reshape(ReduceSum(ahead * filter, [1], keepdims=0), sizes(x)), levels_of(x))
  examples:
    - call: "[op('row_conv', X=rows, Filter=w) for rows in (x, paddle.static.nn.sequence_unpad(x, n))]"
      x: float32[4, T, 2]
      n: int64[4] = [3, 2, 1, 4]
      w: weight float32[3, 2]

legacy.sequence_expand:
  inputs: [x: maybe sequences, y: sequences]
  attrs: [ref_level: int]
  expects: ref_level == -1 or 0 <= ref_level < len(levels_of(y))
  let:
    counts: lengths_of(y) if ref_level == -1 else levels_of(y)[ref_level]
  lower:
    - when: not levels_of(x)
      let:
        rows: size(y, 0) if counts is lengths_of(y) else None
      emit: with_lengths(repeated_rows(one_for_each(x, size(x, 0), counts), counts, rows), [])
    - let:
        lengths: only_lengths_of(x)
        items: one_for_each(row_places(counts)[0], size(lengths, 0), counts)
      emit: with_lengths(*chosen_items(x, [lengths], items))
  examples:
    - call: |
        own, other = (paddle.static.nn.sequence_unpad(x, lengths) for lengths in (m, n))
        paddle.static.nn.sequence_expand(own, other), paddle.static.nn.sequence_expand(x[:, 0], other, 0)
      x: float32[4, T, 2]
      m: int64[4] = [1, 2, 0, 3]
      n: int64[4] = [3, 0, 1, 2]

legacy.sequence_expand_as:
  inputs: [x, y: sequences]
  let:
    lengths: only_lengths_of(y)
  emit: with_lengths(repeated_rows(one_for_each(x, size(x, 0), lengths), lengths, size(y, 0)), lengths)
  examples:
    - call: paddle.static.nn.sequence_expand_as(x[:, 0], paddle.static.nn.sequence_unpad(x, n))
      x: float32[4, T, 2]
      n: int64[4] = [3, 0, 1, 2]

legacy.sequence_concat:
  inputs: [x: list of sequences]
  let:
    first: only_lengths_of(x[0])
    lengths: "[one_for_each(only_lengths_of(part), size(first, 0), lengths_of(part)) for part in x]"
    rows: Concat(*x, axis=0)
  lower:
    - when: all([own.shape == (1,) for own in lengths])
      emit: with_lengths(rows, equal_lengths(1, size(rows, 0)))
    # Each sequence of each operand is a run of rows.
    - let:
        runs: Concat(*lengths, axis=0)
        order: flatten(transpose(reshape(iota(size(runs, 0)), [len(x), size(first, 0)]), [1, 0]))
      emit: with_lengths(reshape(chosen_items(rows, [runs], order)[0], sizes(rows)), sum(lengths))
  examples:
    - call: paddle.static.nn.sequence_concat([paddle.static.nn.sequence_unpad(x, lengths) for lengths in (m, n, m)])
      x: float32[4, T, 2]
      m: int64[4] = [1, 2, 0, 3]
      n: int64[4] = [3, 0, 0, 2]

legacy.sequence_reverse:
  inputs: [x: sequences]
  let:
    lengths: only_lengths_of(x)
  lower:
    - when: lengths.shape == (1,)
      emit: with_lengths(flip(x, [0]), lengths)
    - let:
        owners, places: row_places(lengths, size(x, 0))
      emit: with_lengths(Gather(x, Gather(first_rows(lengths) + lengths - 1, owners) - places), lengths)
  examples:
    - call: paddle.static.nn.sequence_reverse(paddle.static.nn.sequence_unpad(x, n))
      x: float32[4, T, 2]
      n: int64[4] = [3, 0, 1, 4]

legacy.sequence_reshape:
  inputs: [x: sequences]
  attrs: [new_dim: int]
  expects: x.rank == 2 and new_dim > 0
  let:
    lengths: only_lengths_of(x)
    common: common_length(lengths)
    cells: (lengths if common is None else common) * size(x, 1)
    is_whole: (is_static(size(x, 1)) and size(x, 1) % new_dim == 0) or equal(cells % new_dim, 0)
    rows: reshape(provided(x, is_whole, "each sequence must fill its rows"), [-1, new_dim])
  lower:
    - when: lengths.shape == (1,)
      emit: with_lengths(rows, equal_lengths(1, size(rows, 0)))
    - when: common is None
      emit: with_lengths(rows, cells // new_dim)
    - emit: with_lengths(rows, equal_lengths(size(lengths, 0), cells // new_dim))
  examples:
    - call: |
        rows = paddle.static.nn.sequence_unpad(x, n)
        [paddle.static.nn.sequence_last_step(paddle.static.nn.sequence_reshape(rows, width)) for width in (2, 4, 8)]
      x: float32[3, T, 4]
      n: int64[3] = [2, 0, 4]

legacy.sequence_pad:
  inputs: [x: sequences, pad_value]
  attrs: [padded_length: int]
  expects: padded_length >= -1 and x.rank > 0
  let:
    lengths: only_lengths_of(x)
    fill: scalar(pad_value) if count(pad_value) == 1 else pad_value
    listed: unsqueeze(lengths, [1]) if recorded_rank(1) == 2 else lengths
  lower:
    - when: padded_length == -1
      emit: padded(x, lengths, fill, longest(lengths)), listed
    - let:
        fitting: provided(x, longest(lengths) <= padded_length, "no sequence may be longer than padded_length")
      emit: padded(fitting, lengths, fill, padded_length), listed
  examples:
    - call: |
        rows = paddle.static.nn.sequence_unpad(x, n)
        paddle.static.nn.sequence_pad(rows, fill), paddle.static.nn.sequence_pad(rows, fill[:1], 6)
      x: float32[4, T, 2]
      n: int64[4] = [3, 0, 1, 4]
      fill: float32[2]

legacy.sequence_unpad:
  inputs: [x, length]
  expects: x.rank >= 2
  let:
    given: cast(flatten(length), "int64")
    fitting: provided(given, (given >= 0) & (given <= size(x, 1)), "lengths must fit the padded sequences")
    lengths: one_for_each(fitting, size(x, 0), fitting)
  emit: with_lengths(unpadded(unsqueeze(x, [2]) if x.rank == 2 else x, lengths), lengths)
  examples:
    - call: paddle.static.nn.sequence_unpad(x, n), paddle.static.nn.sequence_unpad(x[..., 0], n)
      x: float32[4, T, 2]
      n: int64[4] = [3, 0, 1, 4]

legacy.sequence_slice:
  inputs: [x: sequences, offset, length]
  let:
    whole: only_lengths_of(x)
    skipped, given: "[one_for_each(flatten(column), size(column, 0), whole) for column in (offset, length)]"
    is_inside: (skipped >= 0) & (given >= 0) & (skipped + given <= whole)
    lengths: provided(given, is_inside, "each slice must lie inside its sequence")
  emit: with_lengths(Gather(x, rows_from(first_rows(whole) + skipped, lengths)), lengths)
  examples:
    - call: paddle.static.nn.sequence_slice(paddle.static.nn.sequence_unpad(x, n), skipped, kept)
      x: float32[3, T, 2]
      n: int64[3] = [3, 1, 4]
      skipped: int64[3, 1] = [[1], [0], [2]]
      kept: int64[3, 1] = [[2], [1], [1]]

legacy.sequence_enumerate:
  inputs: [x: sequences]
  attrs: [win_size: int, pad_value: int]
  expects: 0 < win_size < 65536
  let:
    lengths: only_lengths_of(x)
  emit: with_lengths(neighbours(reshape(x, [size(x, 0), 1]), lengths, 0, win_size, pad_value), lengths)
  examples:
    - call: paddle.static.nn.sequence_enumerate(paddle.static.nn.sequence_unpad(x, n), 3, -2)
      x: int64[4, T, 1] in 0..9
      n: int64[4] = [3, 0, 1, 4]

legacy.sequence_erase:
  inputs: [x: sequences]
  attrs: [tokens: ints]
  misrecorded: it has no Python function, so each model declares the result in its own way
  let:
    ids: reshape(x, [size(x, 0), 1])
    is_kept: Equal(ReduceSum(cast(Equal(ids, like(tokens, x)), "int64"), [1]), 0)
  emit: with_lengths(kept_rows(ids, is_kept), [*levels_of(x)[:-1], kept_counts(is_kept, lengths_of(x))])
  examples:
    - call: op("sequence_erase", X=paddle.static.nn.sequence_unpad(x, n), tokens=[0, 2])
      x: int64[4, T, 1] in 0..4
      n: int64[4] = [3, 0, 1, 4]

legacy.sequence_scatter:
  inputs: [x, ids: sequences, updates]
  expects: x.rank == 2
  let:
    lengths: only_lengths_of(ids)
    owners: one_for_each(row_places(lengths, size(ids, 0))[0], size(x, 0), lengths)
    places: Concat(unsqueeze(owners, [1]), reshape(cast(ids, "int64"), [size(ids, 0), 1]), axis=1)
  emit: ScatterND(x, places, flatten(updates), reduction="add")
  examples:
    - call: paddle.static.nn.sequence_scatter(x, *(paddle.static.nn.sequence_unpad(v, n) for v in (ids, updates)))
      x: float32[3, 5]
      ids: int64[3, T, 1] in 0..3
      updates: float32[3, T, 1]
      n: int64[3] = [4, 0, 2]

legacy.lod_reset:
  inputs: [x: maybe sequences, y: optional maybe sequences]
  attrs: [target_lod: ints, append: bool]
  lower:
    - when: y is not None and levels_of(y)
      emit: >
        with_lengths(provided(x, agree(size(x, 0), size(y, 0)), "lengths must add up to the rows"), levels_of(y))
    - when: y is not None and not is_integer(y)
      refuse: its Y has no LoD, or one that is not carried this far
    - expects: y is not None or (len(target_lod) > 1 and target_lod[0] == 0)
      let:
        lengths: from_offsets(cast(target_lod if y is None else flatten(y), "int64"))
      emit: with_checked_lengths(x, [*levels_of(x), lengths] if append else [lengths])
  examples:
    - call: |
        cases = dict(target_lod=[0, 2, 2, 5]), dict(Y=offsets), dict(Y=paddle.static.nn.sequence_unpad(y, n))
        [op("sequence_reverse", ["Y"], X=op("lod_reset", X=x, **case)) for case in cases]
      x: float32[5, 2]
      offsets: int32[3] = [0, 4, 5]
      y: float32[2, 3, 1]
      n: int64[2] = [3, 2]

legacy.im2sequence:
  inputs: [x, real_sizes: optional]
  attrs: [kernels: ints, strides: ints, paddings: ints, out_stride: ints]
  expects: x.rank == len(paddings) == 4 and len(kernels) == len(strides) == len(out_stride) == 2
  let:
    batch, channels, height, width: sizes(x)
    is_columns: x.shape[2] == kernels[0] and kernels[1] == strides[1] == 1 and not any(paddings)
    cells: >
      reshape(x, [batch, channels * kernels[0], width]) if is_columns
      else pd.unfold(x, kernel_sizes=kernels, strides=strides, paddings=paddings, dilations=[1, 1])
    lengths: equal_lengths(batch, size(cells, 2))
    rows: unpadded(swap_axes(cells, 1, 2), lengths)
  lower:
    - when: real_sizes is None
      emit: with_lengths(rows, lengths)
    # Each image of a batch keeps the windows within its real size. An image on its own keeps them all.
    - let:
        room: "[paddings[axis] + paddings[axis + 2] - kernels[axis] for axis in (0, 1)]"
        real: ceil_div(cast(real_sizes, "int64"), cast(out_stride, "int64"))
        counts: (Where(cast(batch, "int64") > 1, real, [height, width]) + room) / strides + 1
        across: (cast(width, "int64") + room[1]) / strides[1] + 1
        places: iota(size(cells, 2))
        is_kept: (places / across < narrow(counts, 1, 0, 1)) & (places % across < narrow(counts, 1, 1))
      emit: with_lengths(kept_rows(rows, is_kept), kept_counts(is_kept, lengths))
  examples:
    - call: |
        shapes = ([2, 3], [2, 1], [0, 1, 2, 3]), ([4, 1], [1, 1], [0] * 4)
        rows = [op("im2sequence", X=x, kernels=k, strides=s, paddings=p) for k, s, p in shapes]
        rows, [op("sequence_reverse", ["Y"], X=each) for each in rows]
      x: float32[N, 2, 4, W]

legacy.crf_decoding:
  inputs: [emission: sequences, transition, label: optional]
  misrecorded: the path is int64, whatever the file says
  expects: emission.rank == 2
  let:
    lengths: only_lengths_of(emission)
    paths: pd.crf_decoding(padded(emission, lengths, 0, max(longest(lengths), 1)), transition, None, lengths)
    path: unsqueeze(unpadded(paths, lengths, size(emission, 0)), [1])
  emit: with_lengths(path if label is None else cast(Equal(path, reshape(label, sizes(path))), "int64"), lengths)
  examples:
    - call: op("crf_decoding", ["ViterbiPath"], Emission=paddle.static.nn.sequence_unpad(x, n), Transition=t)
      x: float32[4, T, 3]
      n: int64[4] = [3, 0, 1, 4]
      t: weight float32[5, 3]

legacy.ctc_align:
  inputs: [input: sequences]
  attrs: [blank: int, merge_repeated: bool]
  skip: {padding_value: sequences are not padded}
  misrecorded: the result has the dtype of the input, whatever the file says
  let:
    lengths: only_lengths_of(input)
    ids: reshape(input, [size(input, 0), 1])
    is_token: ~Equal(ids, blank)
    is_kept: is_token & ~Equal(ids, neighbours(ids, lengths, -1, 1, -1)) if merge_repeated else is_token
    tokens: kept_rows(ids, is_kept)
  # Where nothing is left, Paddle gives one row of -1.
  emit: with_lengths(narrow(with_spare_row(tokens, -1), 0, 0, max(size(tokens, 0), 1)), kept_counts(is_kept, lengths))
  examples:
    - call: |
        rows = paddle.static.nn.sequence_unpad(x, n)
        cases = (rows, True), (rows, False), (rows * 0 + 1, True)
        [op("ctc_align", ["Output"], Input=ids, blank=1, merge_repeated=merge) for ids, merge in cases]
      x: int64[4, T, 1] in 0..3
      n: int64[4] = [3, 0, 1, 4]

legacy.edit_distance:
  inputs: [hyps: sequences, refs: sequences]
  attrs: [normalized: bool]
  misrecorded: the number of pairs is int64, whatever the file says
  let:
    lengths: "[only_lengths_of(side) for side in (hyps, refs)]"
    sides: "[padded(flatten(side), only_lengths_of(side)) for side in (hyps, refs)]"
    checked: one_for_each(sides[0], size(sides[0], 0), lengths[1])
    pairs, distances: pd.edit_distance(checked, sides[1], *lengths, normalized=normalized, outputs=2)
  emit: pairs, distances
  examples:
    - call: |
        hyps, refs = paddle.static.nn.sequence_unpad(x, m), paddle.static.nn.sequence_unpad(y, n)
        op("edit_distance", ["Out", "SequenceNum"], Hyps=hyps, Refs=refs, normalized=True)[0]
      x: int64[4, T, 1] in 0..3
      y: int64[4, T, 1] in 0..3
      m: int64[4] = [1, 2, 0, 3]
      n: int64[4] = [3, 1, 2, 4]

legacy.add_position_encoding:
  inputs: [x: maybe sequences]
  attrs: [alpha: float, beta: float]
  lower:
    - when: x.rank != 2
      emit: pd.add_position_encoding(x, alpha=alpha, beta=beta)
    - let:
        lengths: only_lengths_of(x)
        encoded: pd.add_position_encoding(padded(x, lengths), alpha=alpha, beta=beta)
      emit: with_lengths(unpadded(encoded, lengths, size(x, 0)), lengths)
  examples:
    - call: "[op('add_position_encoding', X=rows, beta=0.5) for rows in (x, paddle.static.nn.sequence_unpad(x, n))]"
      x: float32[3, T, 4]
      n: int64[3] = [3, 1, 4]

# Along its rows, the batch of an operand with a LoD is its number of sequences.
legacy.fill_constant_batch_size_like:
  inputs: [input: maybe sequences]
  attrs: [shape: ints, dtype: dtype, value: number, input_dim_idx: int, output_dim_idx: int]
  emit: >
    pd.full_batch_size_like(lengths_of(input) if levels_of(input) and input_dim_idx == 0 else input, shape=shape,
                            dtype=dtype, value=value, input_dim_idx=input_dim_idx, output_dim_idx=output_dim_idx)
  examples:
    - call: |
        cases = (x, 0), (paddle.static.nn.sequence_unpad(x, n), 0), (paddle.static.nn.sequence_unpad(x, n), 1)
        [op("fill_constant_batch_size_like", Input=rows, shape=[-1, 2], value=1.5, input_dim_idx=axis)
         for rows, axis in cases]
      x: float32[3, T, 4]
      n: int64[3] = [3, 1, 4]

legacy.bipartite_match:
  inputs: [dist_mat: maybe sequences]
  attrs: [match_type: [bipartite, per_prediction], dist_threshold: float]
  lower:
    - when: levels_of(dist_mat) and lengths_of(dist_mat).shape != (1,)
      refuse: it takes the matrix of one image, and not a batch of them
    - let:
        rows, distances: pd.bipartite_match(dist_mat, match_type=match_type, dist_threshold=dist_threshold, outputs=2)
      emit: rows, distances
  examples:
    - call: op("bipartite_match", ["ColToRowMatchDist", "ColToRowMatchIndices"], DistMat=x)[0]
      x: float32[H, W] in 0..1
