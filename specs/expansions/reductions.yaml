# Reductions over no axis, of one element, and of bools.
define:
  reduces_nothing(x, axes, noop): x.rank == 0 or (noop and not known_axes(axes))

rewrites:
  - match: ["ReduceL1(x, axes, noop_with_empty_axes=noop, **_)", "ReduceL2(x, axes, noop_with_empty_axes=noop, **_)"]
    always: true
    when: reduces_nothing(x, axes, noop)
    emit: Abs(x)
    examples: [{x: "float32[] = [-2]"}, {x: "float32[N, 3]", noop: 1, reference: Abs(x)}]

  - match: ReduceSumSquare(x, axes, noop_with_empty_axes=noop, **_)
    always: true
    when: reduces_nothing(x, axes, noop)
    emit: x * x
    examples: [{x: "float32[] = [-3]"}]

  - match: ReduceLogSum(x, axes, noop_with_empty_axes=noop, **_)
    always: true
    when: reduces_nothing(x, axes, noop)
    emit: Log(x)
    examples: [{x: "float32[] = [3]"}]

  - match:
      - ReduceLogSumExp(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceMax(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceMean(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceMin(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceProd(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceSum(x, axes, noop_with_empty_axes=noop, **_)
    always: true
    when: reduces_nothing(x, axes, noop)
    emit: x
    examples: [{x: "float32[] = [-3]", reference: x}, {x: "float32[N, 3]", noop: 1, reference: x}]

  - match: ["ReduceMax(x, axes, **_)", "ReduceMin(x, axes, **_)"]
    always: true
    when: x.dtype == "bool"
    because: the comparison also gets empty tensors right
    emit: again(cast(x, "int32"), axes, noop_with_empty_axes=0) > 0
    examples:
      - {x: "bool[H, 2]", axes: [1]}
      - {graph: "ReduceMax(x, [0], noop_with_empty_axes=1)", x: "bool[H, 2]"}

  - match:
      - ReduceL1(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceL2(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceLogSum(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceLogSumExp(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceMax(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceMean(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceMin(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceProd(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceSum(x, axes, noop_with_empty_axes=noop, **_)
      - ReduceSumSquare(x, axes, noop_with_empty_axes=noop, **_)
    always: true
    when: noop or not is_constant(axes) or (axes is not None and not known_axes(axes))
    because: every opset can say a constant list of axes, and none for all of them
    emit: again(x, known_axes(axes) or None, noop_with_empty_axes=0)
    examples: [{x: "float32[N, 3] in 1..2", axes: [1], noop: 1}]
