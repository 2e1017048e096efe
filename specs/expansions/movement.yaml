# Reshaping, splitting, padding and masking.
rewrites:
  - match: Identity(x)
    below: 14
    when: is_sequence(x)
    pattern: control.identity
    examples: [{graph: "SequenceAt(Identity(SequenceConstruct(x, -x)), i)", x: "float32[N, 3]", i: "int64[] = [1]"}]

  - match: Reshape(x, shape, allowzero=1)
    below: 14
    pattern: reshaping.without_zeros
    examples: [{graph: "reshape(x, [size(x, 1), 3, size(x, 0)])", x: "float32[Z, H, 3]"}]

  - match: Split(x, axis=axis, num_outputs=parts)
    below: 18
    when: not splits_evenly(x, axis, parts)
    emit: split_by_sizes(x, axis, parts)
    examples: [{x: "float32[N, H]", axis: 1, parts: 3}]

  - match: Split(x, sections, axis=axis)
    below: 13
    when: not is_constant(sections)
    let:
      ends: running_totals(entries(sections))
    emit: "[narrow(x, axis, start, end) for start, end in zip([0] + ends[:-1], ends)]"
    examples: [{x: "float32[N, 7]", sections: "int64[3] = [2, 4, 1]", axis: 1}]

  - match: Pad(x, *_, **_)
    always: true
    when: x.rank == 0
    emit: x
    examples: [{graph: "Pad(x, cast([], 'int64'))", x: "float32[]", reference: x}]

  - match: Pad
    below: 19
    pattern: padding.pad
    examples:
      - {graph: "Pad(x, [1, 2], None, [1], mode='wrap')", x: "float32[N, H]"}
      - {graph: "Pad(x, [1, 2], 0.5, [-1])", x: "float32[N, H]"}

  - match: Trilu(x, k, upper=upper)
    let:
      rows: along(iota(size(x, -2)), 0, 2)
      columns: iota(size(x, -1))
      diagonal: rows if k is None else rows + scalar(k)
    emit: Where(columns < diagonal if upper else columns > diagonal, cast(0, x.dtype), x)
    examples: [{x: "float32[N, H, 4]"}, {x: "int32[H, 4]", k: -1, upper: 0}]

  - match: DepthToSpace(x, blocksize=block, mode=mode)
    below: 11
    when: mode != "DCR" or not has_kernel
    let:
      batch, channels, height, width: sizes(x)
      depth: channels // block ** 2
      parts: '[block, block, depth] if mode == "DCR" else [depth, block, block]'
      order: '[0, 3, 4, 1, 5, 2] if mode == "DCR" else [0, 1, 4, 2, 5, 3]'
      spread: Transpose(reshape(x, [batch, *parts, height, width]), perm=order)
    emit: reshape(spread, [batch, depth, height * block, width * block])
    examples:
      - {x: "float32[N, 8, H, 3]", block: 2, mode: CRD}
      - {x: "float32[N, 72, 2, 3]", block: 3, mode: CRD}
      - {x: "int32[N, 8, H, 3]", block: 2, mode: DCR, opset: 17}
