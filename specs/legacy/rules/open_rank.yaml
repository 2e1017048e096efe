# No file has these ops. They stand for a `squeeze` that only ops which suit any rank separate from an output.
# `x` and `axis` are its operands. If its sizes are dynamic it is put off until the output, which gets Paddle's rank.

legacy.squeeze_or_wait:
  inputs: [x, axis: ints]
  attrs: [is_bare: bool]
  complex: pd.squeeze(x, axis)
  pattern: open_rank.squeeze_or_wait

legacy.softmax_of_squeezed:
  inputs: [y, x, axes: ints]
  attrs: [axis: int, is_log: bool]
  pattern: open_rank.softmax

legacy.squeeze_output:
  inputs: [y, x, axis: ints]
  attrs: [is_bare: bool]
  complex: y
  pattern: open_rank.squeeze_output
  examples:
    - {call: "x.squeeze([1, -1])", x: "float32[N, 1, 3, 1]"}
    - {call: "x.squeeze([1, -1])", x: "float32[N, 1, 3, M]", warns: higher rank}
