one_hot:
  inputs: [x, num_classes: size]
  emit: cast(Equal(unsqueeze(x, [-1]), like(iota(num_classes), x)), "float32")
  examples:
    - {call: "F.one_hot(x, 5), F.one_hot(y, 3)", x: "int32[N, 2] in 0..5", y: "int64[] = 2"}
    - {call: "F.one_hot(x, n)", x: "int64[Z] in 0..4", n: "int32[1] = [4]"}

sequence_mask:
  inputs: [x, max_len: size]
  attrs: [out_dtype: dtype]
  let:
    longest: cast(ReduceMax(Concat(flatten(x), [0], axis=0), keepdims=0), "int64")
    length: max_len if is_size(max_len) else choose(max_len < 0, longest, max_len)
  emit: cast(like(iota(length), x) < unsqueeze(x, [-1]), out_dtype)
  examples:
    - {call: "F.sequence_mask(x), F.sequence_mask(x, 4, 'bool')", x: "int64[Z, 3] in 0..7"}
    - {call: "F.sequence_mask(x), F.sequence_mask(x, n, 'float32')", x: "float32[N] in 1..5", n: "int32[1] = [6]"}

shard_index:
  inputs: [input]
  attrs: [index_num: int, nshards: int, shard_id: int, ignore_value: int]
  expects: nshards > 0
  let:
    shard_size: ceil_div(index_num, nshards)
    local: input - shard_id * shard_size
  emit: Where((local >= 0) & (local < shard_size), local, ignore_value)
  examples:
    - {call: "paddle.shard_index(x, 20, 3, 1, -5)", x: "int64[L, 1] = [0, 6, 7, 13, 14, 19]"}
