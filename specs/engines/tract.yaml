# tract, as `into_model().into_runnable()` loads a file. It works all shapes out then, with symbols for those it cannot.
define:
  varying_axes(x): "[axis for axis in range(x.rank) if not is_static(x.shape[axis])]"
  is_fixed(x): count(x) is not None
  has_only_steps_of_1(steps): steps is None or holds_only(steps, 1)
  sliced_axes(x, starts, axes): list(range(len(entries(starts)))) if axes is None else axes_in(x, known_axes(axes))
  reduced_axes(x, axes): axes_in(x, known_axes(axes)) or list(range(x.rank))
  may_be_empty(x, axes): any(not is_static(x.shape[axis]) or x.shape[axis] == 0 for axis in reduced_axes(x, axes))

  # The stride of each axis on which a convolution reads only every n-th cell, and 1 for the others.
  skips(w, strides, dilations, pads): >
    [stride if (w.shape[2 + axis] == 1 or (dilations is not None and dilations[axis] % stride == 0))
    and (pads is None or pads[axis] + pads[axis + len(strides)] == 0) else 1 for axis, stride in enumerate(strides)]

  quotient(a, b):
    - when: a.dtype != "float64"
      emit: like(cast(a, "float64") / cast(b, "float64"), a)
    - let: {whole: Floor(a / b + 0.5)}
      emit: Where(Equal(whole * b, a), whole, a / b)

  # One more place at the end of each of these axes.
  lengthened(x, axes): Pad(x, [0] * x.rank + [int(axis in axes) for axis in range(x.rank)])
  with_size(x, axis, length): Gather(x, iota(length), axis=axis)
  member(batch, row): None if batch is None else narrow(batch, 1, row, row + 1)

engine:
  name: tract
  int8: asymmetric
  title: tract
  tested: 0.23.9
  runner: tract
  opset: 17
  opsets: 15..17  # CastLike comes with 15, and later forms are untested
  dynamic_sizes: false
  control_flow: Scan  # it has no Loop, and a second If clashes with the first one's name
  max_unrolled: 4000  # the time to load grows with the square of the nodes
  sequences: false
  dtypes: float32 float64 int8 uint8 int16 int32 int64 bool  # it also accumulates in float16

  workarounds:
    unnamed_sizes: it insists on names of its own for sizes that depend on the data
    no_inner_shapes: it fails where a recorded number meets one of those names
    separate_outputs: an input cannot be an output

  ops:
    Cast: &all {T1: float32 float64 float16 int8 uint8 int16 int32 int64 bool, T2: float32 float64 float16 int8 uint8 int16 int32 int64 bool}
    CastLike: *all
    Identity: float32 float64 float16 int8 uint8 int16 int32 int64 bool
    # These give symbols, which it may read before they have a value.
    Shape: none
    Size: none
    # These fail on negative indices, or on those out of range.
    GatherND: none
    ScatterND: none
    OneHot: none
    # These overflow, since they are computed by their definitions.
    LogSoftmax: none
    ReduceLogSumExp: none
    Softplus: none
    # These are sums, and need the same care.
    ReduceL1: none
    ReduceL2: none
    ReduceSumSquare: none
    MatMul: float32 float64
    Einsum: none  # wrong for diagonals
    GridSample: {T1: float32, T2: float32, mode: linear nearest}
    Pow: [{T: float32, T1: float32}, {T: float64, T1: float64}]  # a square of integers fails
    Resize: float32
    # These are computed in float32.
    GroupNormalization: float32
    InstanceNormalization: float32
    LayerNormalization: float32

  lacks:
    - match: CumSum(_, axis, **_)
      when: not is_constant(axis)
      because: it needs a constant axis
      examples: [{graph: "CumSum(x, axis)", x: "float32[2, 3]", axis: "int64[] = [1]", refused: axis must be known}]

    - match: y := Slice(x, starts, ends, axes, steps)
      when: >
        not (is_constant(starts, ends) and has_only_steps_of_1(steps) and 0 not in y.shape
        and all(is_static(x.shape[axis]) for axis in sliced_axes(x, starts, axes)))
      because: it clamps only constant bounds against a fixed size, and fails as it moves a step past a reshape
      examples:
        - {x: "float32[6, 2]", starts: "int64[1] = [-4]", ends: [99]}
        - {x: "float32[6, 2]", starts: [5], ends: [2]}
        - {graph: "narrow(NonZero(x > 0), 1, 0, 99)", x: "float32[6, 2]"}

    - match: y := Reshape(x, shape, **_)
      when: >
        not is_constant(shape) or (not is_fixed(x) and known(shape) != [-1]
        and [x.shape[axis] for axis in varying_axes(x)] != [y.shape[axis] for axis in varying_axes(y)])
      because: it has to follow each size from the input to the result as it loads
      examples: [{x: "float32[6, 2]", shape: "int64[2] = [3, -1]"}, {x: "float32[6, 2]", shape: "int64[3] = [0, 1, 2]"}]

    - match: ConstantOfShape(shape, **_)
      when: not is_constant(shape)
      because: it has to know the shape as it loads
      examples: [{graph: "ConstantOfShape(shape, value=1.5)", shape: "int64[2] = [3, 2]"}]

    - match: Split(_, sections, **_)
      when: not is_constant(sections)
      because: it has to know the sizes as it loads
      examples: [{graph: "Split(x, n)", x: "float32[5]", n: "int64[2] = [3, 2]"}]

    - match: Pad(x, pads, fill, _, **_)
      when: not (is_constant(pads, fill) and is_natural(pads))
      because: the pads and the value have to be constants, and it crashes on a negative pad
      examples: [{graph: "Pad(x, [-1, 2])", x: "float32[4]"}, {graph: "Pad(x, [1, 2], v)", x: "float32[4]", v: "float32[]"}]

    - match: Resize(x, _, scales, target, mode=mode, coordinate_transformation_mode=transform, **_)
      when: >
        not (is_fixed(x) and is_constant(scales, target)) or (transform == "align_corners" and target is None)
        or (mode == "cubic" and transform == "pytorch_half_pixel")
      because: it has to know the sizes as it loads, and aligns corners by the scales, not by the rounded sizes
      examples:
        - graph: Resize(x, None, [1.0, 1.0, 1.5, 0.5], mode="linear", coordinate_transformation_mode="align_corners")
          x: "float32[1, 2, 7, 8]"
          reference: engine

    - match: a @ b
      when: a.rank == b.rank == 1
      because: it does not multiply two vectors
      examples: [{a: "float32[3]", b: "float32[3]"}]

    - match: ["Conv(_, w, *_, **_)", "ConvTranspose(_, w, *_, **_)"]
      when: not is_fixed(w)
      because: the kernel's sizes have to be fixed
      examples:
        - {graph: "Conv(x, Gather(w, iota(n)))", x: "float32[1, 2, 4]", w: "float32[3, 2, 2]", n: "int64[] = [2]"}
        - {graph: "ConvTranspose(x, Gather(w, iota(n), axis=1))", x: "float32[1, 2, 4]", w: "float32[2, 3, 2]", n: "int64[] = [2]"}

    - match: BatchNormalization(_, *statistics, **_)
      when: not is_constant(*statistics)
      because: its statistics have to be constants
      examples: [{graph: "BatchNormalization(x, c, c, c, c)", x: "float32[2, 3]", c: "float32[3] in 1..2"}]

    - match: GRU(_, _, _, _, lengths, *_, activations=names, clip=clip, outputs=_, **_)
      when: lengths is not None or clip is not None or not has_usual_activations(names, ["Sigmoid", "Tanh"])
      because: &recurrent it takes no lengths, and ignores the clip and the activations
      examples:
        - graph: GRU(x, w, r, None, n, hidden_size=2)
          x: &steps "float32[5, 2, 3]"
          w: "weight float32[1, 6, 3]"
          r: "weight float32[1, 6, 2]"
          n: &lengths "int32[2] = [3, 5]"
          reference: engine

    - match: LSTM(_, _, _, _, lengths, *_, activations=names, clip=clip, outputs=_, **_)
      when: lengths is not None or clip is not None or not has_usual_activations(names, ["Sigmoid", "Tanh", "Tanh"])
      because: *recurrent
      examples:
        - graph: LSTM(x, w, r, None, n, hidden_size=2)
          x: *steps
          w: "weight float32[1, 8, 3]"
          r: "weight float32[1, 8, 2]"
          n: *lengths
          reference: engine

    - match: RNN(_, _, _, _, lengths, *_, activations=names, clip=clip, outputs=_, **_)
      when: lengths is not None or clip is not None or not has_usual_activations(names, ["Tanh"])
      because: *recurrent
      examples:
        - graph: RNN(x, w, r, hidden_size=2, activations=["Relu"])
          x: *steps
          w: "weight float32[1, 2, 3]"
          r: "weight float32[1, 2, 2]"
          reference: engine

  preparations:
    - match: >
        Concat(head := Slice(x, [0], start, axes), Expand(v, Shape(old := Slice(x, start, end, axes, steps))),
        Slice(x, rest, last, axes), axis=axis)
      when: >
        known(axes) == [axis] and only_number(last) == 2**63 - 1 and has_only_steps_of_1(steps)
        and at_rank(v, x.rank).shape[axis] == 1 and same_size(scalar(rest), size(head, axis) + size(old, axis))
      because: sizes cannot change from one step of a Scan to the next, as they do where a loop writes a row
      let:
        length: size(x, axis)
        places: along(iota(length), axis, x.rank)
      emit: Where((places >= from_front(start, length)) & (places < from_front(end, length)), v, x)
      examples:
        - graph: >
            Concat(Slice(x, [0], i, [0]), Expand(v, Shape(Slice(x, i, i + 2, [0]))),
            Slice(x, [size(Slice(x, [0], i, [0]), 0) + size(Slice(x, i, i + 2, [0]), 0)], [2**63 - 1], [0]), axis=0)
          x: "float32[5, 2]"
          v: "float32[2]"
          i: "int64[1] = [-4]"
          unrewritten: fails only inside a Scan

  rewrites:
    - match: ["Floor(a / b)", "Ceil(a / b)", "Round(a / b)"]
      because: &reciprocal it divides by multiplying with the reciprocal, which misses whole quotients
      emit: again(quotient(a, b))
      examples: [{a: "float32[4] = [41, 82, -41, 61.5]", b: 41}, {a: "float64[2] = [49, -49]", b: "float64[1] = [49]"}]

    - match: y := Cast(a / b, **_)
      when: is_float(a) and is_integer(y)
      because: *reciprocal
      emit: quotient(a, b)
      examples: [{graph: "cast(x / 41, 'int32')", x: "float32[2] = [41, 82]"}]

    - match: y := Cast(x, **_)
      when: y.dtype == "int64"
      because: it casts to its type for symbolic sizes instead, which few ops take and no output may have
      emit: CastLike(x, cast(0, "int64"))
      examples: [{graph: "cast(x, 'int64') + 1", x: "float32[2, 3]"}]

    - match: x * c
      when: is_integer(x) and not is_short_integers(x) and only_number(c) not in (None, 0, 1)
      because: it takes a constant integer factor for a mask, and can spend for ever on uniting such masks
      emit: x * Max(c, Min(x, c))
      examples: [{x: "int64[2, 3]", c: 6, unrewritten: hangs only in deep models}]

    - match: Mod(a, b, fmod=0)
      when: a.dtype == "int64" and 1 < (only_number(b) or 0) < 2 ** 62
      because: in a Scan, its own correction of the sign can spoil what it infers of the carried values
      emit: Mod(Mod(a, b, fmod=1) + b, b, fmod=1)
      examples:
        - {a: "int64[4] = [7, -7, -6, 0]", b: 3, unrewritten: fails only inside a Scan}

    - match: x * x
      when: is_integer(x)
      because: it makes this a square, which takes only floats
      emit: x * Max(x, x)
      examples: [{x: "int64[2, 3]"}]

    - match: IsNaN(x)
      when: x.dtype == "float64"
      because: it takes the result for float64
      emit: ~Equal(x, x)
      examples: [{x: "float64[3] = [1, nan, inf]"}]

    - match: c - x
      when: is_constant(c) and is_float(x)
      because: it folds this into a convolution as if it were `x - c`
      emit: x * -1 + c
      examples: [{graph: "0.5 - Conv(x, w, b)", x: "float32[1, 2, 4]", w: "weight float32[1, 2, 3]", b: "weight float32[1]"}]

    - match: Conv(x, w, bias, group=groups, **_)
      when: is_fixed(w) and not is_static(x.shape[1])
      because: &symbol it cannot equate its symbol for a size with the number that the weights demand
      emit: again(with_size(x, 1, w.shape[1] * groups), w, bias)
      examples: [{graph: "Conv(Gather(x, iota(n), axis=1), w)", x: &channels "float32[1, 4, 5]", n: &three "int64[] = [3]", w: "weight float32[2, 3, 2]"}]

    - match: ["ConvTranspose(x, w, *rest, **_)", "BatchNormalization(x, w, *rest, **_)"]
      when: is_fixed(w) and not is_static(x.shape[1])
      because: *symbol
      emit: again(with_size(x, 1, w.shape[0]), w, *rest)
      examples:
        - {graph: "ConvTranspose(Gather(x, iota(n), axis=1), w)", x: *channels, n: *three, w: "weight float32[3, 2, 2]"}
        - {graph: "BatchNormalization(Gather(x, iota(n), axis=1), c, c, c, c)", x: *channels, n: *three, c: "weight float32[3] in 1..2"}

    - match: Conv(x, w, bias, strides=strides, dilations=dilations, pads=pads, group=_, kernel_shape=_)
      when: strides is not None and prod(skips(w, strides, dilations, pads)) > 1
      because: it moves such a stride up the graph, and wrongly past a reshape or a softmax
      let:
        steps: skips(w, strides, dilations, pads)
        places: "[Range(0, size(x, axis), step) if step > 1 else None for axis, step in enumerate(steps, 2)]"
      emit: >
        again(take_spatial(x, places), w, bias, strides=[stride // step for stride, step in zip(strides, steps)],
        dilations=None if dilations is None else [max(apart // step, 1) for apart, step in zip(dilations, steps)])
      examples:
        - {graph: "Conv(Softmax(x), w, strides=[1, 2])", x: "float32[1, 2, 3, 5]", w: "weight float32[3, 2, 1, 1]"}
        - {graph: "Conv(Softmax(x), w, strides=[2], dilations=[4])", x: "float32[1, 2, 9]", w: "weight float32[3, 2, 2]"}

    - match: Squeeze(x, axes)
      when: known(axes) is not None and not is_static(*[x.shape[axis] for axis in known_axes(axes)])
      because: it drops only an axis whose size it knows to be 1
      let:
        last: max(axes_in(x, known_axes(axes)))
      emit: squeeze(Gather(x, 0, axis=last), [axis for axis in axes_in(x, known_axes(axes)) if axis != last])
      examples: [{graph: "Squeeze(Gather(x, Range(0, n, 1), axis=1), [1])", x: "float32[2, 3, 4]", n: "int64[] = [1]"}]

    - match: Pad(x, pads, fill, axes, mode=mode)
      when: mode != "constant" and fill is not None
      because: given a value, it ignores the mode
      emit: again(x, pads, None, axes)
      examples: [{x: "float32[3]", pads: [1, 2], fill: 0.0, mode: edge}]

    - match: Expand
      because: &broadcasts it needs a constant shape, and fails as it merges a broadcast into a product
      pattern: data_sizes.expand
      examples: [{graph: "w @ Expand(x, [3, 1, 6])", x: "float32[1, 1, 6]", w: "float32[4, 1]"}]

    - match: Tile
      because: *broadcasts
      pattern: data_sizes.tile
      examples: [{graph: "Tile(x, n)", x: "float32[1, 2]", n: "int64[2] = [3, 2]"}]

    - match: Concat
      because: it has to see that the sizes agree, and has its own symbol for each that the data decides
      pattern: data_sizes.aligned_concat
      examples: [{graph: "Concat(NonZero(x > 0), NonZero(-x < 0), axis=0)", x: "float32[6]"}]

    - match: ReduceSum(x, axes, **_)
      when: is_float(x) and may_be_empty(x, axes)
      because: &empty it crashes on an empty axis
      emit: settled(lengthened(x, reduced_axes(x, axes)), axes)
      examples: [{x: "float32[3, 0]", axes: [1]}]

    - match: ReduceMean(x, axes, keepdims=keepdims)
      when: is_float(x) and may_be_empty(x, axes)
      because: *empty
      emit: ReduceSum(x, axes, keepdims=keepdims) / like(reduction_count(x, reduced_axes(x, axes)), x)
      examples: [{graph: "ReduceMean(Gather(x, iota(n), axis=1), [1])", x: "float32[3, 2]", n: "int64[] = [0]"}]

    - match: ReduceMax(x, axes, **_)
      when: is_float(x)
      because: &finite it starts from the last finite number, which an infinity does not replace
      emit: Where(settled(cast(x > -inf, "int32"), axes) > 0, settled(x, axes), -inf)
      examples: [{x: "float32[2, 2] = [-inf, -inf, -inf, 1]", axes: [1]}]

    - match: ReduceMin(x, axes, keepdims=keepdims)
      when: is_float(x)
      because: *finite
      emit: Where(ReduceMax(cast(x < inf, "int32"), axes, keepdims=keepdims) > 0, settled(x, axes), inf)
      examples: [{x: "float32[2, 2] = [inf, inf, inf, 1]", axes: [1]}]

    - match: ["Max(a, b)", "Min(a, b)"]
      when: is_float(a) and a is not b and not (is_constant(a) or is_constant(b))
      because: it passes over NaN
      emit: Where(IsNaN(a) | IsNaN(b), nan, settled(a, b))
      examples: [{a: "float32[3] = [nan, 1, 2]", b: "float32[3] = [0, nan, 3]"}]

    - match: TopK(x, k, axis=axis, **_)
      when: is_float(x) and only_number(k) != 0
      because: its sort crashes on NaN
      let: {places: "settled(Where(IsNaN(x), inf, x), k)[1]"}
      emit: (GatherElements(x, places, axis=axis), places)
      examples: [{x: "float32[6] = [1, nan, 3, -2, 5, 0]", k: [3], reference: "[Gather(x, [1, 4, 2]), cast([1, 4, 2], 'int64')]"}]

    - match: LSTM(x, w, r, bias, None, h, c, *rest, outputs=n, **_)
      when: is_static(x.shape[1]) and x.shape[1] > 1 and (n > 2 or not is_constant(h, c))
      because: it loses the batch axis of the states, unless they are constants and the last cell is not read
      let:
        runs: >
          [again(member(x, row), w, r, bias, None, member(h, row), member(c, row), *rest, outputs=3)
          for row in range(int(x.shape[1]))]
      emit: "[Concat(*[run[index] for run in runs], axis=1 if index else 2) for index in range(n)]"
      examples:
        - graph: LSTM(x, w, r, None, None, h, h, hidden_size=2, outputs=3)
          x: *steps
          w: "weight float32[1, 8, 3]"
          r: "weight float32[1, 8, 2]"
          h: "float32[1, 2, 2]"

    - match: Range(start, limit, step)
      when: is_integer(start) and not is_constant(start, limit, step)
      because: it follows these numbers as formulas of their position, and crashes on some, such as a remainder
      emit: Min(settled(start, limit, step), Max(start, limit))
      examples: [{graph: "iota(n) % 1 + iota(n) % 2", n: "int64[] = [3]"}]

  probed:  # written by `make probe`
    Abs: float32 int64 int32 float16 float64 int8 uint8
    Acos: float32 float16 float64
    Acosh: float32 float16 float64
    Add: float32 int64 int32 float16 float64 int8 uint8
    And: bool
    ArgMax: float32 int64 int32 float16 float64 int8 uint8
    ArgMin: float32 int64 int32 float16 float64 int8 uint8
    Asin: float32 float16 float64
    Asinh: float32 float16 float64
    Atan: float32 float16 float64
    Atanh: float32 float16 float64
    AveragePool: float32 float16 float64
    BatchNormalization: float32 float16 float64
    BitShift: uint8
    BitwiseAnd: int64 int32 int8 uint8
    BitwiseNot: int64 int32 int8 uint8
    BitwiseOr: int64 int32 int8 uint8
    BitwiseXor: int64 int32 int8 uint8
    Cast: {T1: float32 int64 int32 float16 float64 int8 uint8 bool, T2: float32 int64 int32 float16 float64 int8 uint8 bool}
    CastLike: {T1: float32 int64 int32 float16 float64 int8 uint8 bool, T2: float32 int64 int32 float16 float64 int8 uint8 bool}
    Ceil: float32 float16 float64
    Clip: float32 int64 int32 float16 float64 int8 uint8
    Concat: float32 int64 int32 float16 float64 int8 uint8 bool
    ConstantOfShape: {T2: float32 int64 int32 float16 float64 int8 uint8 bool}
    Conv: float32 float16 float64
    ConvTranspose: float32 float16 float64
    Cos: float32 float16 float64
    Cosh: float32 float16 float64
    CumSum: {T: float32 int64 int32 float16 float64, T2: int64 int32}
    DepthToSpace: float32 int64 int32 float16 float64 int8 uint8 bool
    DequantizeLinear: int32 int8 uint8
    Div: float32 int64 int32 float16 float64 int8 uint8
    Einsum: float32 int32 float16 float64 int8
    Elu: float32 float16 float64
    Equal: float32 int64 int32 float16 float64 int8 uint8
    Erf: float32 float16
    Exp: float32 float16 float64
    Expand: float32 int64 int32 float16 float64 int8 uint8 bool
    EyeLike: float32 int64 int32 float16 float64 int8 uint8
    Flatten: float32 int64 int32 float16 float64 int8 uint8 bool
    Floor: float32 float16 float64
    GRU: {T: float32, direction: forward bidirectional}
    Gather: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    GatherElements: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    GatherND: float32 int64 int32 float16 float64 int8 uint8 bool
    Gelu: float32 float16
    Gemm: float32
    GlobalAveragePool: float32 float16 float64
    GlobalMaxPool: float32 float16 float64
    Greater: float32 int64 int32 float16 float64 int8 uint8
    GreaterOrEqual: float32 int64 int32 float16 float64 int8 uint8
    GridSample:
      - {T1: float32 float16 float64 bool, mode: linear nearest}
      - {T1: float32 float16 float64 bool, padding_mode: zeros reflection}
    GroupNormalization: float32 float16 float64
    HardSigmoid: float32 float16 float64
    HardSwish: float32 float16
    Hardmax: float32 float16 float64
    Identity: float32 int64 int32 float16 float64 int8 uint8 bool
    InstanceNormalization: float32 float16 float64
    IsInf: float32
    IsNaN: float32 float16
    LRN: float32 float16 float64
    LSTM: {T: float32 float16, direction: forward bidirectional}
    LayerNormalization: float32 float16 float64
    LeakyRelu: float32 float16
    Less: float32 int64 int32 float16 float64 int8 uint8
    LessOrEqual: float32 int64 int32 float16 float64 int8 uint8
    Log: float32 float16 float64
    LogSoftmax: float32 float16 float64
    LpNormalization: float32 float16 float64
    MatMul: float32 int32 float16 float64
    Max: float32 int64 int32 float16 float64 int8 uint8
    MaxPool: float32 float16 float64 int8 uint8
    Mean: float32 float16 float64
    Min: float32 int64 int32 float16 float64 int8 uint8
    Mish: float32 float16 float64
    Mod: float32 int64 int32 float16 float64 int8 uint8
    Mul: float32 int64 int32 float16 float64 int8 uint8
    Multinomial: float32
    Neg: float32 int64 int32 float16 float64 int8
    NonMaxSuppression: float32
    NonZero: float32 int64 int32 float16 float64 int8 uint8 bool
    Not: bool
    OneHot: {T3: float32 int64 int32 float16 float64 int8 uint8 bool}
    Or: bool
    PRelu: float32 int64 int32 float16 float64
    Pad: {T: float32 int64 int32 float16 float64 int8 uint8, mode: constant reflect edge}
    Pow:
      - {T: float32 int64 float64, T1: float32 int64 int32 float16 int8 uint8}
      - {T: int64 float64, T1: float32 int64 int32 float16 float64 int8 uint8}
      - {T: int64 int32 float64, T1: float32 int64 int32 float16 float64 int8}
      - {T: float32 int64 float16 float64, T1: int64 int32 float16 int8 uint8}
    QuantizeLinear: {T1: float32 int32, T3: int8 uint8}
    RMSNormalization: float32 float16 float64
    RNN: {T: float32 float16 float64, direction: forward bidirectional}
    RandomNormal: float32 float64
    RandomNormalLike: float32 float64
    RandomUniform: float32 float64
    RandomUniformLike: float32 float64
    Range: float32 int64 int32 float64
    Reciprocal: float32 float16 float64
    ReduceL1: float32 int64 int32 float16 float64
    ReduceL2: float32 int32 float16 float64
    ReduceLogSum: float32 int32 float16 float64
    ReduceLogSumExp: float32 int32 float16 float64
    ReduceMax: float32 int64 int32 float16 float64 int8 uint8
    ReduceMean: float32 int64 int32 float16 float64
    ReduceMin: float32 int64 int32 float16 float64 int8 uint8
    ReduceProd: float32 int64 int32 float16 float64
    ReduceSum: float32 int64 int32 float16 float64
    ReduceSumSquare: float32 int32 float16 float64
    Relu: float32 int64 int32 float16 float64 int8
    Reshape: float32 int64 int32 float16 float64 int8 uint8 bool
    Resize: float32 int64 int32 float16 float64 int8 uint8
    Round: float32 float16
    ScatterElements: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    ScatterND: float32 int64 int32 float16 float64 int8 uint8 bool
    Selu: float32 float16 float64
    Shape: float32 int64 int32 float16 float64 int8 uint8 bool
    Shrink: float32 int64 int32 float16 float64 int8 uint8
    Sigmoid: float32 float16
    Sign: float32 int64 int32 float16 float64 int8 uint8
    Sin: float32 float16 float64
    Sinh: float32 float16 float64
    Size: float32 int64 int32 float16 float64 int8 uint8 bool
    Slice: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    Softmax: float32 float16 float64
    Softplus: float32 float16 float64
    Softsign: float32 float16 float64
    SpaceToDepth: float32 int64 int32 float16 float64 int8 uint8 bool
    Split: float32 int64 int32 float16 float64 int8 uint8 bool
    Sqrt: float32 float16 float64
    Squeeze: float32 int64 int32 float16 float64 int8 uint8 bool
    Sub: float32 int64 int32 float16 float64 int8 uint8
    Sum: float32 float16 float64
    Tan: float32 float16 float64
    Tanh: float32 float16 float64
    ThresholdedRelu: float32 float16 float64
    Tile: float32 int64 int32 float16 float64 int8 uint8 bool
    TopK: float32 int64 int32 float16 float64 int8 uint8
    Transpose: float32 int64 int32 float16 float64 int8 uint8 bool
    Trilu: float32 int64 int32 float16 float64 int8 uint8 bool
    Unsqueeze: float32 int64 int32 float16 float64 int8 uint8 bool
    Where: {T: float32 int64 int32 float16 float64 int8 uint8 bool}
    Xor: bool
