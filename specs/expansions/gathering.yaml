# Reading by position, through a plain Gather.
rewrites:
  - match: Gather(x, indices, axis=axis)
    below: 11
    because: negative indices come later
    let: {positions: "from_front(indices, size(x, axis))"}
    lower:
      - when: positions is not indices
        emit: settled(x, positions)
    examples: [{x: "float32[N, 5]", indices: "int64[4] in -5..5", axis: 1}]

  - match: GatherElements(x, indices, axis=axis)
    emit: Gather(flatten(x), element_offsets(x, indices, axis))
    examples: [{x: "float32[N, 5]", indices: "int64[N, 3] in -5..5", axis: 1}]

  - match: GatherND(x, indices, batch_dims=batch_dims)
    below: 12
    when: batch_dims or not has_kernel
    let:
      offsets, depth: tuple_offsets(x, indices, batch_dims)
      shape: sizes(x)
    emit: Gather(reshape(x, [count_of(shape[:depth]), *shape[depth:]]), offsets)
    examples:
      - {x: "float32[N, 4, 5]", indices: "int64[N, 3, 1] in -4..4", batch_dims: 1}
      - {x: "float32[3, 4, N]", indices: "int64[5, 2] in -3..3", opset: 10}

  - match: NonZero(x)
    when: x.dtype != "bool"
    emit: NonZero(cast(x, "bool"))
    examples: [{x: "float64[2, 2] = [0, 1e-60, 0, -2]"}]

  - match: Slice
    below: 10
    pattern: slicing.strided_slice
    examples: [{graph: "Slice(x, [-1], [0], [1], [-2])", x: "float32[N, H]"}]

  - match: Slice
    pattern: slicing.gathered
    examples: [{graph: "Slice(x, [1], [99], [1])", x: "float32[N, H]"}]
