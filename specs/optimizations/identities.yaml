# Nodes that give back their input.
tidying: true

rewrites:
  - match:
      - y := Cast(x, **_)
      - y := Expand(x, _)
      - y := Identity(x)
      - y := Reshape(x, _, **_)
      - y := Split(x, _, outputs=1, **_)
      - y := Tile(x, _)
    when: y.dtype == x.dtype and y.shape == x.shape
    because: these keep the order of the elements
    emit: x
    examples:
      - {graph: "Cast(x, to='float32')", x: "float32[N, 3]"}
      - {graph: "Expand(x, [1, 3])", x: "float32[N, 3]"}
      - {graph: Identity(x), x: "float32[N, 3]"}
      - {graph: "Reshape(x, [0, 3])", x: "float32[N, 3]"}
      - {graph: "Split(x, [3], axis=1)", x: "float32[N, 3]"}
      - {graph: "Tile(x, [1, 1])", x: "float32[N, 3]"}

  - match: y := Slice(x, starts, ends, axes, steps)
    when: y.shape == x.shape and (steps is None or holds_only(steps, 1))
    emit: x
    examples: [{x: "float32[N, 3]", starts: [0], ends: [9], axes: [1]}]

  - match: Transpose(x, perm=p)
    when: p == list(range(x.rank))
    emit: x
    examples: [{x: "float32[N, 3]", p: [0, 1]}]

  - match: Pad(x, pads, *_, **_)
    when: holds_only(pads, 0)
    emit: x
    examples: [{x: "float32[N, 3]", pads: [0, 0, 0, 0]}]

  - match: Concat(*parts, axis=axis)
    let:
      filled: "[part for part in parts if part.shape[axis] != 0]"
    lower:
      - when: len(filled) == 1
        emit: filled[0]
      - when: 0 < len(filled) < len(parts)
        emit: Concat(*filled, axis=axis)
    examples:
      - {graph: "Concat(x, e, axis=1)", x: "float32[N, 3]", e: "float32[N, 0]"}
      - {graph: "Concat(x, e, -x, axis=1)", x: "float32[N, 3]", e: "float32[N, 0]"}

  - match: ~~x
    emit: x
    examples: [{x: "bool[N, 3]"}]

  - match: y := Where(c, a, b)
    when: is_constant(c)
    lower:
      - when: a.shape == y.shape and holds_only(c, 1)
        emit: a
      - when: b.shape == y.shape and holds_only(c, 0)
        emit: b
    examples:
      - {c: true, a: "float32[N, 3]", b: "float32[3]"}
      - {c: [false, false, false], a: "float32[3]", b: "float32[N, 3]"}

  - match: [x + 0, x - 0, x * 1, x / 1, x ** 1]
    emit: x
    examples: [{x: "float32[N, 3]"}, {x: "int32[N, 3]"}]

  - match: [x & True, x | False]
    emit: x
    examples: [{x: "bool[N, 3]"}]
