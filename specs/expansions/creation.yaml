# Tensors made from sizes and numbers.
rewrites:
  - match: ConstantOfShape(shape, value=value)
    emit: Expand(cast(only_number(value), value.dtype), shape)
    examples: [{graph: "full_like(x, 3, 'int32')", x: "float32[N, 5]"}]

  - match: EyeLike(x, k=k, **_)
    emit: Equal(along(iota(size(x, 0)), 0, 2) + k, iota(size(x, 1)))
    examples: [{x: "float32[N, 5]", k: 1}]

  - match: OneHot(indices, depth, values, axis=axis)
    below: 11
    let:
      given: cast(indices, "int64")
      count: scalar(cast(depth, "int64"))
      hot: unsqueeze(Where(given < 0, given + count, given), [axis])
    emit: Gather(values, cast(Equal(hot, along(iota(count), axis, hot.rank)), "int64"))
    examples: [{indices: "int64[N, 3] in -4..4", depth: 4, values: [0.5, 2.0], axis: 1}]

  - match: Range
    pattern: ranges.arange
    examples:
      - {graph: "Range(1, size(x, 0) * 3, 2)", x: "float32[N]"}
      - {graph: "Range(0.5, limit, 0.25)", limit: "float32[] = [2]"}

  - match: Shape(x, start=start, end=end)
    below: 15
    when: start or end is not None
    emit: Slice(Shape(x), [start], [x.rank if end is None else end])
    examples: [{x: "float32[N, 3, H]", start: 1}, {x: "float32[N, 3, H]", end: -1}]
