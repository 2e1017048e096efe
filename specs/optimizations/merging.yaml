# Runs of transposes, of reshapes, of casts and of slices.
tidying: true

define:
  # Each axis with its start, end and step, or None unless all are known.
  ranges(x, starts, ends, axes, steps):
    - when: None in (known(starts), known(ends), known(axes)) or not is_constant(steps)
      emit: None
    - let:
        strides: "[1] * len(known(axes)) if steps is None else known(steps)"
      emit: list(zip(axes_in(x, known(axes)), known(starts), known(ends), strides))

rewrites:
  - match: Transpose(Transpose(x, perm=p), perm=q)
    emit: Transpose(x, perm=[p[i] for i in q])
    examples: [{x: "float32[N, 3, 4]", p: [1, 0, 2], q: [0, 2, 1]}]

  - match: y := Transpose(x, perm=p)
    because: if only axes of size 1 move, no element does
    let:
      moved: "[axis for axis in p if x.shape[axis] != 1]"
      target: fixed_target(x.shape, y.shape) if moved == sorted(moved) else None
    lower:
      - when: target is not None
        emit: Reshape(x, target)
    examples: [{x: "float32[N, 1, 4]", p: [0, 2, 1]}]

  - match:
      - y := Flatten(moved, **_)
      - y := Reshape(moved, _, **_)
      - y := Squeeze(moved, _)
      - y := Unsqueeze(moved, _)
    when: unreshaped(moved) is not None and not has_unsure_rank(y)
    let:
      x: unreshaped(moved)
      target: fixed_target(x.shape, y.shape)
    lower:
      - when: x.shape == y.shape
        emit: x
      - when: target is not None
        emit: Reshape(x, target)
    examples:
      - {graph: "Flatten(Unsqueeze(x, [1]), axis=2)", x: "float32[N, 3]"}
      - {graph: "Reshape(Flatten(x), [-1, 2])", x: "float32[N, 3, 4]"}
      - {graph: "Squeeze(Reshape(x, [0, 1, 12]), [1])", x: "float32[N, 3, 4]"}
      - {graph: "Unsqueeze(Squeeze(x, [1]), [2])", x: "float32[N, 1, 4]"}

  - match: Reshape(moved, shape, allowzero=1)
    when: unreshaped(moved) is not None
    emit: Reshape(unreshaped(moved), shape, allowzero=1)
    examples: [{graph: "reshape(Unsqueeze(x, [0]), sizes(x)[::-1])", x: "float32[H, Z]"}]

  - match: y := Unsqueeze(Unsqueeze(x, first), second)
    let:
      added: axes_in(y, known_axes(second))
      kept: "[axis for axis in range(y.rank) if axis not in added]"
    emit: Unsqueeze(x, sorted(added + [kept[axis] for axis in known_axes(first)]))
    examples: [{x: "float32[N, H]", first: [-2], second: [0]}]

  - match: y := Reshape(x, shape, **_)
    when: not is_constant(shape) and not has_unsure_rank(y)
    let: {target: "fixed_target(x.shape, y.shape)"}
    lower:
      - when: target is not None
        emit: Reshape(x, target)
    examples: [{graph: "Reshape(x, [size(x, 0), 12], allowzero=1)", x: "float32[N, 3, 4]"}]

  - match: Cast(Cast(x, to=wide), to=dtype)
    # Too large a value wraps around from an integer, but need not from a float.
    when: is_lossless(x.dtype, wide) and not (is_integer(x) and is_float(wide) and is_integer(dtype))
    emit: cast(x, dtype)
    examples: [{x: "float32[N, 3]", wide: float64, dtype: int32}, {x: "bool[N]", wide: int64, dtype: float32}]

  - match: Slice(sole(Slice(x, a, b, axes, steps)), c, d, more_axes, more_steps)
    let:
      first: ranges(x, a, b, axes, steps)
      second: ranges(x, c, d, more_axes, more_steps)
    lower:
      - when: first and second and all(one[0] != other[0] for one in first for other in second)
        let:
          sliced, starts, ends, strides: zip(*sorted(first + second))
        emit: Slice(x, starts, ends, sliced, None if all(stride == 1 for stride in strides) else strides)
    examples:
      - {x: "float32[N, 4, 6]", a: [1], b: [3], axes: [1], c: [5], d: [0], more_axes: [-1], more_steps: [-2]}
      - {x: "float32[N, 4, 6]", a: [0], b: [4], axes: [1], steps: [2], c: [5], d: [0], more_axes: [-1], more_steps: [-2]}
