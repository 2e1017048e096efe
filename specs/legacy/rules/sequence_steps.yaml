# DynamicRNN steps through sequences from the longest to the shortest, and drops each from the batch when it ends.
# A rank table is a list: that order, and then the levels of lengths down to the one that is stepped through.
define:
  running(table, step):
    - when: common_length(table[-1]) is not None
      emit: size(table[-1], 0)
    - emit: ReduceSum(cast(table[-1] > step, "int64"), keepdims=0)

legacy.lod_rank_table:
  inputs: [x: sequences]
  attrs: [level: int]
  expects: lengths_of(x) is not None and 0 <= level < len(levels_of(x))
  let:
    lengths: levels_of(x)[level]
    order: TopK(lengths, [size(lengths, 0)])[1] if common_length(lengths) is None else iota(size(lengths, 0))
  emit: "[order, *levels_of(x)[: level + 1]]"

legacy.max_sequence_len:
  inputs: [rank_table: any]
  misrecorded: the length is int64, whatever the file says
  emit: cast([longest(rank_table[-1])], "int64")

# The reader puts this op, with the step, where the array is read.
legacy.lod_tensor_to_array:
  inputs: [x: sequences, rank_table: any, i: optional size]
  lower:
    - when: i is None
      refuse: its array is used otherwise than by reading one step at a time
    - expects: lengths_of(x) is not None and len(rank_table) - 1 <= len(levels_of(x))
      let:
        lengths: levels_of(x)[len(rank_table) - 2]
        starts: >
          first_rows(lengths) if lengths is rank_table[-1] else
          provided(first_rows(lengths), Equal(lengths, rank_table[-1]), "all steps' inputs must be equally long")
        items: >
          starts + i if common_length(rank_table[-1]) is not None
          else Gather(starts, narrow(rank_table[0], 0, 0, running(rank_table, i))) + i
      emit: with_lengths(*chosen_items(x, levels_of(x)[len(rank_table) - 1 :], items))

legacy.array_to_lod_tensor:
  inputs: [x: maybe sequences, rank_table: any]
  expects: is_sequence(x)
  let:
    lengths: rank_table[-1]
    count: size(lengths, 0)
    rows: pd.array_to_tensor(x, axis=0, use_stack=False)
    levels: "[pd.array_to_tensor(level, axis=0, use_stack=False) for level in levels_of(x)]"
  lower:
    - when: common_length(lengths) is not None and not levels
      let:
        steps: reshape(rows, [longest(lengths), count, *sizes(rows)[1:]])
      emit: with_lengths(unpadded(steps, lengths, None, True), rank_table[1:])
    - let:
        owners, places: row_places(lengths)
        batches: ReduceSum(cast(unsqueeze(iota(longest(lengths)), [1]) < lengths, "int64"), [1], keepdims=0)
        ranks: ScatterElements(rank_table[0], rank_table[0], iota(count))
        sorted_rows, inner: chosen_items(rows, levels, Gather(first_rows(batches), places) + Gather(ranks, owners))
      emit: with_lengths(sorted_rows, [*rank_table[1:], *inner])

legacy.reorder_lod_tensor_by_rank:
  inputs: [x: maybe sequences, rank_table: any]
  let:
    count: size(levels_of(x)[0] if levels_of(x) else x, 0)
    rows: provided(x, agree(count, size(rank_table[0], 0)), "the numbers of sequences must agree")
  lower:
    - when: common_length(rank_table[-1]) is not None
      emit: with_lengths(rows, levels_of(x))
    - emit: with_lengths(*chosen_items(rows, levels_of(x), rank_table[0]))

legacy.shrink_rnn_memory:
  inputs: [x: maybe sequences, rank_table: any, i: size]
  let:
    count: running(rank_table, i)
  lower:
    - when: same_size(count, size(levels_of(x)[0] if levels_of(x) else x, 0))
      emit: x
    - when: not levels_of(x)
      emit: narrow(x, 0, 0, count)
    - emit: with_lengths(*chosen_items(x, levels_of(x), iota(count)))

# IfElse sends each row, or each sequence, to one of two blocks, and merges their results.
legacy.split_lod_tensor:
  inputs: [x: maybe sequences, mask]
  let:
    count: size(levels_of(x)[0] if levels_of(x) else x, 0)
    is_true: one_for_each(flatten(mask), count, mask)
    taken, others: "[chosen_items(x, levels_of(x), kept_rows(iota(count), side)) for side in (is_true, ~is_true)]"
  emit: with_lengths(*taken), with_lengths(*others)

legacy.merge_lod_tensor:
  inputs: [mask, in_true: maybe sequences, in_false: maybe sequences]
  expects: len(levels_of(in_true)) == len(levels_of(in_false))
  let:
    is_true: flatten(mask)
    earlier: CumSum(cast(is_true, "int64"), 0, exclusive=1)
    first_false: size(levels_of(in_true)[0] if levels_of(in_true) else in_true, 0)
    items: Where(is_true, earlier, iota(size(is_true, 0)) - earlier + first_false)
    levels: "[Concat(*pair, axis=0) for pair in zip(levels_of(in_true), levels_of(in_false))]"
  emit: with_lengths(*chosen_items(Concat(in_true, in_false, axis=0), levels, items))
