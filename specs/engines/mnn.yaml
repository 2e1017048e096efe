# MNN's converter and its CPU backend.
define:
  is_plain_operand(x, y): x.shape == y.shape or count(x) == 1
  # The same tensor, with sizes that only its contents reveal.
  with_hidden_sizes(x): narrow(x, 0, 0, size(x, 0) + cast(ReduceSum(x, keepdims=0) > 0, "int64"))
  is_taken_for_one(x): not (is_static(size(x, 0)) or is_sized_by_data(x, 0))
  adds_axes(number, x): count(number) == 1 and number.rank > x.rank > 1
  may_be_one_number(x): x.rank > 1 and not is_constant(x) and all(n == 1 or not is_static(n) for n in x.shape)
  stretches(c, x): is_constant(c) and count(c) > 1 and may_be_one_number(x)
  pads_outer_axes(x, pads): not all(is_static(pad) and pad == 0 for pad in pads[:x.rank - 3] + pads[x.rank:-3])
  is_no_row(c): c.rank > 1 and c.shape[-1] != count(c)
  is_byte(x): x.dtype in ("int8", "uint8")
  batch_of(x): x.shape[:-2]
  shares_batch(a, b): batch_of(a) == batch_of(b) or a.rank <= 2 or b.rank <= 2
  with_batch_of(x, other): Expand(x, [*sizes(other)[:-2], 1, 1])
  emptiable_axes(x, axes): "[axis for axis in known_axes(axes) or range(x.rank) if is_sized_by_data(x, axis)]"
  with_neutral(x, axes, fill): Pad(x, [0] * x.rank + [int(axis in axes_in(x, axes)) for axis in range(x.rank)], cast(fill, x.dtype))
  places(x, axis, count): along(cast(iota(count), "int32"), axis, x.rank)
  least_first(keys, k, axis): TopK(keys, k, axis=axis, largest=0)[1]
  bits_of(x): Unsqueeze(Where(x < 0, x - lowest(x), x), [x.rank]) / [2 ** n for n in range(31)] % 2
  common_bits(a, b):
    let:
      low: ReduceSum(bits_of(a) * bits_of(b) * [2 ** n for n in range(31)], [-1], keepdims=0)
    emit: Where((a < 0) & (b < 0), low + lowest(a), low)

engine:
  name: mnn
  title: MNN
  tested: 3.6.1
  needs: integers within 32 bits
  runner: mnn
  opset: 17
  opsets: 13..17
  top_level_ops: NonMaxSuppression
  sequences: false
  packed_sequences: false  # a loop that reads one back crashes on the second run
  dtypes: float32 int32 int64 bool
  integer_bits: 32
  may_round: int32 int64 float64

  workarounds:
    some_node: its converter writes nothing for a graph without nodes
    unpacked_transposes: it takes a transpose of the right sizes for the packing of channels, whichever way it goes
    marked_floats: it takes what a branch or a loop reads from outside for integers, and drops a cast of that to integers

  ops:
    # These pass integers through float32, or read their bits as floats.
    Abs: float32
    ArgMax: {T: float32, select_last_index: 0}
    Clip: float32
    Max: float32
    Min: float32
    ReduceMean: float32
    # The rewrites see to bools and bytes.
    Cast: {T1: float32 float64 float16 int64 int32 int8 uint8 bool, T2: float32 float64 float16 int64 int32 int8 uint8 bool}
    CastLike: none
    # Negative indices read or write the wrong place.
    GatherND: none
    OneHot: none
    ScatterND: none
    # It rounds a tie away from zero.
    GridSample: {T1: float32, mode: linear, padding_mode: zeros border}
    # Its exponential ends at 87.
    ReduceLogSumExp: none
    Softplus: none
    # With three operands, it does not broadcast.
    Sum: none
    # Its converter knows only some equations, and ignores the activations of an RNN.
    Einsum: none
    RNN: none
    QuantizeLinear: none
    DequantizeLinear: none

  lacks:
    - match: LSTM(_, _, _, _, _, _, _, peepholes, outputs=_, **_)
      when: peepholes is not None
      because: its converter takes no peepholes
      examples:
        - graph: LSTM(x, w, r, None, None, None, None, p, hidden_size=2)
          x: "float32[4, 2, 3]"
          w: "weight float32[1, 8, 3]"
          r: "weight float32[1, 8, 2]"
          p: "weight float32[1, 6]"
          reference: engine

    - match: ReverseSequence
      because: it fails on a length of 0
      examples:
        - {graph: "ReverseSequence(x, n)", x: "float32[3, 3, 2]", n: "int64[3] = [3, 0, 2]", reference: engine}

    - match: LayerNormalization(x, scale, bias, axis=axis, outputs=_, **_)
      when: any(each is not None and each.shape != x.shape[axis:] for each in (scale, bias))
      because: it does not broadcast the scale and the bias
      examples: [{x: "float32[N, 3, 4]", scale: [2.0], bias: [1.0]}]

    - match: BatchNormalization(_, *statistics, **_)
      when: not is_constant(*statistics)
      because: its statistics are constants
      examples: [{graph: "BatchNormalization(x, s, s, s, s)", x: "float32[N, 3, 4]", s: "float32[3] in 1..2"}]

    - match: PRelu(x, slope)
      when: not is_constant(slope) or slope.rank >= x.rank or count(slope) not in (1, at_rank(slope, x.rank).shape[1])
      because: it takes any slope to be one for each channel
      examples: [{x: "float32[N, 3, 4]", slope: "weight float32[4]"}]

    - match: Pad(x, pads, *_, mode=mode)
      when: not is_natural(pads) or (mode != "constant" and not is_constant(pads))
      because: it writes past its memory as it crops, and mirrors or repeats only by constant amounts
      examples:
        - {graph: "Pad(x, [0, 0, -1, 2, 0, 0, 2, -1], mode='edge')", x: "float32[N, 3, 4, 5]", reference: engine}
        - {graph: "Pad(x, [0, 0, 0, 4, 0, 0, 1, -4])", x: "float32[N, 2, 7, 9]", reference: engine}

    - match: Unique(x, axis=axis, outputs=_, **_)
      when: axis is not None and x.rank > 1
      because: it compares single numbers, not slices
      examples: [{graph: "Unique(x, axis=0)", x: "int32[6, 2] in 0..2", refused: Unique}]

    - match: Pad(x, pads, fill, *axes)
      when: x.rank > 3 and fill is not None and not holds_only(fill, 0) and (axes or pads_outer_axes(x, entries(pads)))
      because: it fills only part of the border if that spans more than the last three axes
      examples: [{graph: "Pad(x, [1, 0, 1, 0, 2, 0, 2, 0], 0.5)", x: "float32[N, 3, 4, 6]"}]

    - match: Pad(x, _, fill, *_)
      when: fill is not None and any(is_sized_by_data(x, axis) for axis in range(x.rank)) and not holds_only(fill, 0)
      because: it pads an empty tensor with zeros
      examples: [{graph: "Pad(Compress(x, x > 9), [1, 1], 3.0)", x: "float32[N]"}]

    - match: y := Resize(x, *_, mode=mode, coordinate_transformation_mode=transform, nearest_mode=rounding, **_)
      when: x.rank not in (3, 4) or x.shape[1] != y.shape[1] or (mode == "nearest" and (transform, rounding) != ("asymmetric", "floor"))
      because: it resizes one or two axes behind the channels, and rounds to the nearest pixel in its own way
      examples: [{graph: "Resize(x, None, [1.0, 1, 2, 2, 2], mode='linear')", x: "float32[N, 2, 3, 4, 5]", unrewritten: &corrupts it corrupts memory}]

    - match: ["GRU(x, _, _, _, lengths, *_, outputs=_, **_)", "LSTM(x, _, _, _, lengths, *_, outputs=_, **_)"]
      when: lengths is not None
      because: it ignores the lengths
      examples:
        - {graph: "GRU(x, w, r, None, [3, 1], hidden_size=2, linear_before_reset=1)", x: "float32[4, 2, 3]", w: "weight float32[1, 6, 3]", r: "weight float32[1, 6, 2]", reference: engine}
        - {graph: "LSTM(x, w, r, None, [3, 1], hidden_size=2)", x: "float32[4, 2, 3]", w: "weight float32[1, 8, 3]", r: "weight float32[1, 8, 2]", reference: engine}

    - match: ["MaxPool(x, dilations=dilations, outputs=n, **_)"]
      when: n > 1 or x.rank > 4 or is_dilated(dilations)
      because: it pools one or two axes, ignores dilations, and numbers the places in its own way
      examples:
        - {graph: "MaxPool(x, kernel_shape=[2, 2], outputs=2)", x: "float32[N, 2, 4, 5]", reference: engine}

    - match: ["AveragePool(x, **_)", "LpPool(x, **_)", GlobalAveragePool(x), GlobalMaxPool(x)]
      when: x.rank > 4
      because: with three axes, it mixes up the batch and the channels
      examples:
        - {graph: "AveragePool(x, kernel_shape=[2, 2, 2])", x: "float32[N, 3, 4, 4, 5]"}
        - {graph: "LpPool(x, kernel_shape=[2, 2, 2])", x: "float32[N, 3, 4, 4, 5]"}
        - {graph: "GlobalAveragePool(x)", x: "float32[N, 3, 4, 4, 5]"}
        - {graph: "GlobalMaxPool(x)", x: "float32[N, 3, 4, 4, 5]"}

    - match: AveragePool(_, ceil_mode=1, count_include_pad=1, **_)
      because: it counts cells beyond the padding
      examples:
        - {graph: "AveragePool(x, kernel_shape=[3], strides=[2], pads=[1, 0], ceil_mode=1, count_include_pad=1)", x: "float32[N, 2, 9]", reference: engine}

    - match: ["Conv(x, w, *bias, group=groups, auto_pad=padding, **_)", "ConvTranspose(x, w, *bias, group=groups, auto_pad=padding, **_)"]
      when: not is_constant(w, *bias) or (x.rank > 4 and (groups > 1 or padding != "NOTSET"))
      because: it needs constant weights, and over three axes one group and explicit pads
      examples:
        - {graph: "Conv(x, w, group=2)", x: "float32[N, 4, 3, 4, 5]", w: "weight float32[4, 2, 2, 2, 2]", reference: engine}
        - {graph: "ConvTranspose(x, w, group=2)", x: "float32[N, 4, 3, 4, 5]", w: "weight float32[4, 2, 2, 2, 2]", reference: engine}
        - {graph: "ConvTranspose(x, w, group=2)", x: "float32[N, 4, 4, 5]", w: "float32[4, 3, 2, 2]", reference: engine}

  preparations:
    - match: ["GRU(x, *rest, outputs=_, **_)", "LSTM(x, *rest, outputs=_, **_)"]
      when: is_taken_for_one(x)
      because: its converter takes a dynamic first axis to be 1, and builds a single step, unless the data hides the size
      emit: again(with_hidden_sizes(x), *rest)
      examples:
        - {graph: "GRU(x, w, r, hidden_size=2, linear_before_reset=1)", x: "float32[T, 2, 3]", w: "weight float32[1, 6, 3]", r: "weight float32[1, 6, 2]"}
        - {graph: "LSTM(x, w, r, hidden_size=2)", x: "float32[T, 2, 3]", w: "weight float32[1, 8, 3]", r: "weight float32[1, 8, 2]"}

    - match: NonMaxSuppression(boxes, scores, *limits, **_)
      when: is_taken_for_one(boxes)
      because: its converter takes a dynamic batch to be one image, unless the data hides the size
      emit: again(with_hidden_sizes(boxes), scores, *limits)
      examples: [{graph: "NonMaxSuppression(Concat(p, p + 3, axis=2), s, [5], [0.3], [0.5])", p: "float32[N, 12, 2]", s: "float32[N, 3, 12]"}]

    - match: TopK(x, k, axis=axis, largest=largest, **_)
      when: is_read(1)
      because: it gives equal elements in any order, so they are chosen, and then ordered, by keys that all differ
      let:
        length: cast(scalar(k), "int32")
        values: TopK(x, k, axis=axis, largest=largest)[0]
        previous: Gather(values, Max(iota(scalar(k)) - 1, 0), axis=axis)
        worst: narrow(values, axis, -1)
        side: cast(x > worst, "int32") - cast(x < worst, "int32")
        lead: side * cast(-size(x, axis) if largest else size(x, axis), "int32")
        chosen: least_first(places(x, axis, size(x, axis)) + lead, k, axis)
        order: TopK(GatherElements(x, chosen, axis=axis), k, axis=axis, largest=largest)[1]
        runs: CumSum(cast(~Equal(values, previous), "int32"), axis)
        # Beyond this length the keys would overflow, and the order stays.
        keys: Where(length > 46340, places(x, axis, scalar(k)), runs * length + cast(order, "int32"))
      emit: (values, GatherElements(chosen, GatherElements(order, least_first(keys, k, axis), axis=axis), axis=axis))
      examples:
        - {graph: "TopK(Floor(x), [3], axis=1)", x: "float32[N, 9, 4]"}
        - {graph: "TopK(x, [size(x, 1)], largest=0)", x: "int64[N, H] in -2..2"}

    - match: Conv(x, w, bias, pads=pads, strides=strides, dilations=dilations, kernel_shape=_)
      when: >
        is_constant(w) and w.rank == 4 and w.shape[2] == w.shape[3] > 1 and prod([*(strides or []), *(dilations or [])]) == 1
        and (w.shape[2] > 3 or model_has("GridSample"))
      because: >
        Winograd's method loses digits, too many with a large kernel or where the model samples at places that it computes.
        A row of zeros keeps it from being used
      emit: without_winograd(x, w, bias, pads)
      examples:
        - graph: Conv(x, w, pads=[2, 2, 2, 2])
          x: "float32[N, 3, H, W]"
          w: "weight float32[4, 3, 5, 5]"
          unrewritten: the error shows only where a model amplifies it

    - match: MaxPool(x := Pad(_, _, fill), **_)
      when: fill is not None and is_constant(fill) and only_number(fill) < -2 ** 24
      because: no maximum is below -2²⁴, not even that of a window in the padding
      let: {pooled: again(x)}
      emit: Where(pooled > -2 ** 24, pooled, fill)
      examples: [{graph: "MaxPool(Pad(x, [0, 0, 0, 0, 0, 0, 0, 2], -inf), kernel_shape=[1, 2])", x: "float32[N, 2, 3, 4]", reference: engine}]

  rewrites:
    - match: ["Softmax(x, axis=axis)", "LogSoftmax(x, axis=axis)"]
      when: axis_in(x, axis) < x.rank - 1 and (model_has("If") or model_has("Loop"))
      because: in a branch or a loop, its converter may take this for the op of opset 11, which spans the later axes too
      emit: swap_axes(again(swap_axes(x, axis, -1), axis=-1), axis, -1)
      examples:
        - graph: "branch(n > 1, lambda: [Softmax(x, axis=1)], lambda: [LogSoftmax(x, axis=0)])"
          x: "float32[N, 3, 4, 2]"
          n: "int64[] = [2]"
          unrewritten: it reads the opset from stray memory

    - match: x / n
      when: is_float(n) and depends_only_on_sizes(n)
      because: its converter computes such a divisor in advance, with a batch of 1
      emit: x * Reciprocal(n)
      examples:
        - {graph: "ReduceSum(x, [0]) / cast([size(x, 0)], 'float32')", x: "float32[N, 3]"}
        - {graph: "x / Sqrt(cast(Shape(x), 'float32'))", x: "float32[N, 2]"}

    - match: LSTM(*inputs, outputs=n, **_)
      when: n < 3
      because: its converter crashes unless it has all three outputs
      emit: again(*inputs, outputs=3)[:n]
      examples: [{graph: "LSTM(x, w, r, hidden_size=2)", x: "float32[4, N, 3]", w: "weight float32[1, 8, 3]", r: "weight float32[1, 8, 2]"}]

    - match: a < b
      when: is_float(a)
      because: it compares the bits of floats as if they were integers
      emit: Greater(b, a)
      examples: [{a: "float32[N, 8]", b: "float32[N, 8]"}]

    - match: Equal(a, b)
      when: is_float(a)
      because: it compares bits, so that -0 is not 0 and NaN is NaN
      emit: (a >= b) & (a <= b)
      examples: [{a: "float32[3] = [-0.0, nan, 1]", b: "float32[3] = [0, nan, 1]"}]

    - match: &binary
        ["Add(a, b)", "Sub(a, b)", "Mul(a, b)", "Div(a, b)", "Pow(a, b)", "Max(a, b)", "Min(a, b)", a > b, a >= b, a <= b]
      when: is_float(a) and is_constant(a) and count(a) == 1 and a.rank == b.rank > 2
      because: where a single number of the same rank comes first, it forgets that the other's channels are packed
      emit: again(scalar(a), b)
      examples:
        - graph: "[op(c, Conv(x, w)) for op in (Add, Sub, Mul, Div, Pow, Max, Min, Greater, GreaterOrEqual, LessOrEqual)]"
          x: "float32[N, 2, 2, 3]"
          w: "weight float32[3, 2, 1, 1]"
          c: "weight float32[1, 1, 1, 1] = [0.7]"

    - match: *binary
      when: is_float(a) and (stretches(a, b) or stretches(b, a))
      because: where a constant stretches a single number that is packed as a channel, it reads past the result
      emit: again(a, Expand(b, sizes(a))) if is_constant(a) else again(Expand(a, sizes(b)), b)
      examples:
        - graph: "[op(Exp(Conv(x, w)), c) for op in (Add, Sub, Mul, Div, Pow, Max, Min, Greater, GreaterOrEqual, LessOrEqual)]"
          x: "float32[1, 2, 1, 1]"
          w: "weight float32[1, 2, 1, 1]"
          c: "weight float32[6]"

    - match: ["y := Greater(a, b)", "y := GreaterOrEqual(a, b)", "y := LessOrEqual(a, b)"]
      when: is_float(a) and not (is_plain_operand(a, y) and is_plain_operand(b, y))
      because: where it broadcasts floats, it may compare their bits
      emit: settled(*broadcast_together(a, b))
      examples: [{a: "float32[9, 1]", b: "float32[9]"}]

    - match: y := Where(condition, a, b)
      when: not all(is_plain_operand(each, y) for each in (condition, a, b))
      because: it does not always broadcast the operands
      emit: settled(*broadcast_together(condition, a, b))
      examples: [{condition: "bool[N, 3, 5]", a: "float32[N, 3, 5]", b: "float32[3, 1]"}]

    - match: IsNaN(x)
      when: is_float(x)
      because: it has no such op
      emit: ~(x >= x)
      examples: [{x: "float32[3] = [inf, nan, 1]"}]

    - match: Cast(x, to="bool")
      when: x.dtype != "bool"
      because: its bools are integers, which this cast leaves as they are
      emit: ~Equal(x, 0)
      examples: [{graph: "cast(cast(x, 'bool'), 'int32')", x: "int32[N, 5]"}]

    - match: Cast(byte := Cast(x, **_), **_)
      when: is_byte(byte)
      because: its converter drops such a cast, or crashes on it
      emit: as_byte(x, byte)
      examples: [{graph: "cast(cast(x, 'uint8'), 'int64')", x: "int32[N, 5] in -500..500"}]

    - match: y := Cast(x, **_)
      when: is_byte(y) and is_float(x)
      because: it crashes on a cast from floats to bytes
      emit: cast(x, "int32")
      examples: [{graph: "cast(x, 'uint8')", x: "float32[N, 5] in 0..255"}]

    - match: Pad(w, *rest, **_)
      when: is_constant(w, *rest)
      because: a convolution needs its weight stored
      pattern: weights.stored
      examples:
        - graph: Conv(x, Pad(w, [0, 0, 0, 0, 0, 0, 1, 0]))
          x: "float32[1, 40, 5, 5]"
          w: "weight float32[40, 40, 3, 3]"
          unrewritten: the convolution is only slower as a product

    - match: Abs(x)
      because: it turns NaN into 0, and rounds integers to float32
      emit: Where(x > 0, x, 0 - x)
      examples: [{x: "int32[2] = [-16777217, 3]"}, {x: "float32[2] = [nan, -3]"}]

    - match: Clip(x, low, high)
      when: is_float(x) and (low is None or high is None or not is_constant(low, high) or only_number(low) > only_number(high))
      because: a missing bound stands for the largest finite number, and the lower bound wins
      emit: between_bounds(x, low, high)
      examples: [{x: "float32[3] = [inf, -inf, 1]", low: 0}]

    - match: ["Max(a, b, c, *others)", "Min(a, b, c, *others)"]
      because: with three operands, it does not broadcast
      emit: again(again(a, b), c, *others)
      examples: [{a: "float32[N, 3, 4]", b: "float32[N, 3, 4]", c: "float32[N, 1, 4]"}]

    - match: Gelu(x)
      because: it takes the usual formula for the approximation by tanh
      let: {half: x * 0.5}
      emit: half * Erf(x * sqrt(0.5)) + half
      examples: [{x: "float32[N, 50]", unrewritten: the error is below 0.001}]

    - match: ["ReduceMean(square := x ** 2, axes, keepdims=keep)", "ReduceMean(square := x * x, axes, keepdims=keep)"]
      when: is_float(x)
      because: it makes a layer norm of what follows, and takes any scale to run along the reduced axes
      emit: ReduceSum(square, axes, keepdims=keep) / like(reduction_count(square, known_axes(axes)), x)
      examples:
        - {graph: "x / Sqrt(ReduceMean(x ** 2, [1]) + 0.01) * s", x: "float32[N, 3, 4, 5]", s: "weight float32[5]"}
        - {graph: "x / Sqrt(ReduceMean(x * x, [1]) + 0.01) * s", x: "float32[N, 3, 4, 5]", s: "weight float32[5]"}

    - match: ConvTranspose(x, w, bias, **_)
      when: x.rank > 4 and bias is not None
      because: over three axes, it gives some channels the wrong bias
      emit: again(x, w) + along(bias, 1, x.rank)
      examples: [{graph: "ConvTranspose(x, w, b, strides=[2, 2, 2])", x: "float32[N, 3, 2, 2, 2]", w: "weight float32[3, 8, 2, 2, 2]", b: "weight float32[8]"}]

    - match: [(x := Conv) + c, (x := ConvTranspose) + c]
      when: is_constant(c) and count(c) != 1
      because: &by_count it takes a constant for a bias by its number of elements alone
      emit: x - -c
      examples:
        - {graph: "Conv(x, w) + c", x: "float32[N, 3, 5, 5]", w: "weight float32[5, 3, 1, 1]", c: "weight float32[5]"}
        - {graph: "ConvTranspose(x, w) + c", x: "float32[N, 3, 5, 5]", w: "weight float32[3, 5, 1, 1]", c: "weight float32[5]"}

    - match: [(x := Relu) + c, (x := Clip) + c, (x := BatchNormalization) + c]
      when: is_float(x) and is_constant(c) and count(c) != 1
      because: it adds the constant to the bias of a convolution that has taken these in
      emit: x - -c
      examples:
        - {graph: "Relu(Conv(x, w)) + c", x: &small "float32[N, 3, 5, 5]", w: &five "weight float32[5, 3, 1, 1]", c: "weight float32[5, 1, 1]"}
        - {graph: "Clip(Conv(x, w), 0, 6) + c", x: *small, w: *five, c: "weight float32[5, 1, 1]"}
        - {graph: "BatchNormalization(Conv(x, w), c, c, c, c) + c", x: *small, w: *five, c: "weight float32[5] in 1..2"}

    - match: [(x := MatMul) + c, (x := Gemm) + c]
      when: is_constant(c) and is_no_row(c)
      because: *by_count
      emit: x - -c
      examples:
        - {graph: a @ w + c, a: "float32[N, 5, 4]", w: "weight float32[4, 5]", c: "weight float32[5, 1]"}
        - {graph: "Gemm(a, w) + c", a: "float32[5, 4]", w: "weight float32[4, 5]", c: "weight float32[5, 1]"}

    - match: Gemm(a, b, c, beta=beta, **_)
      when: c is not None and is_no_row(c)
      because: *by_count
      emit: again(a, b) + scaled(c, beta)
      examples: [{a: "float32[5, 4]", b: "weight float32[4, 5]", c: "weight float32[5, 1]"}]

    - match: ["Add(a, b)", "Sub(a, b)", "Mul(a, b)", "Div(a, b)", "Pow(a, b)", "Max(a, b)", "Min(a, b)"]
      when: is_float(a) and (adds_axes(a, b) or adds_axes(b, a))
      because: where a single number adds axes to a convolution's result, it forgets that the channels are packed
      emit: again(at_rank(a, b.rank), b) if adds_axes(b, a) else again(a, at_rank(b, a.rank))
      examples:
        - graph: "[op(Conv(x, w), [[[[[2.0]]]]]) for op in (Add, Sub, Mul, Div, Pow, Max, Min)]"
          x: "float32[N, 3, 4, 4]"
          w: "weight float32[5, 3, 1, 1]"

    - match: a @ b
      when: not shares_batch(a, b)
      because: it does not broadcast the batch of both matrices
      emit: settled(with_batch_of(a, b), with_batch_of(b, a))
      examples: [{a: "float32[N, 1, 3, 4]", b: "float32[2, 4, 5]"}]

    - match: a @ b
      when: b.rank == 1
      because: its converter takes a constant vector for a matrix
      emit: squeeze(a @ unsqueeze(b, [1]), [-1])
      examples: [{a: "float32[N, 4]", b: "weight float32[4]", unrewritten: *corrupts}]

    - match: ["GatherElements(x, indices, axis=axis)"]
      when: may_be_negative(indices)
      because: &negative it does not count negative indices from the end
      emit: settled(x, from_front(indices, size(x, axis)))
      examples: [{x: "float32[N, 3]", indices: "int64[N, 5] in -3..3", axis: 1}]

    - match: ScatterElements(x, indices, updates, axis=axis)
      when: may_be_negative(indices)
      because: *negative
      emit: settled(x, from_front(indices, size(x, axis)), updates)
      examples: [{x: "float32[2, 3]", indices: "int64[2, 1] = [0, -1]", updates: "float32[2, 1]", axis: 1}]

    - match: Slice
      because: it misreads bounds that are out of order or before the axis, and crashes on some negative steps
      pattern: slice_bounds.plain_slice
      examples:
        - {graph: "Slice(x, [-100], [-1], [1], [2])", x: "float32[N, T]"}
        - {graph: "Slice(x, [1], [-100], [1])", x: "float32[N, 3]"}
        - {graph: "flip(x, [0, 1])", x: "float32[N, 3, 4, 5]"}
        - {graph: "Slice(x, [100, 1], [0, 4], [1, 2], [-2, 2])", x: "float32[N, T, 5]"}

    - match: Split(x, sections, axis=axis)
      when: sections is not None and (not is_constant(sections) or 0 in known(sections))
      because: it fails on an empty part
      let: {ends: running_totals(entries(sections))}
      emit: "[narrow(x, axis, start, end) for start, end in zip([0] + ends[:-1], ends)]"
      examples: [{x: "float32[N, 3]", sections: [0, 3], axis: 1}]

    - match: BitwiseAnd(a, b)
      when: is_integer(a)
      because: &bits it has no bitwise ops, and their usual spelling needs 64 bits
      emit: common_bits(cast(a, "int32"), cast(b, "int32"))
      examples: &words [{a: "int64[N, 4] in -9999..9999", b: "int64[4] in -999..999"}]

    - match: BitwiseOr(a, b)
      when: is_integer(a)
      because: *bits
      emit: cast(a, "int32") - cast(BitwiseAnd(a, b), "int32") + cast(b, "int32")
      examples: *words

    - match: BitwiseXor(a, b)
      when: is_integer(a)
      because: *bits
      emit: cast(BitwiseOr(a, b), "int32") - cast(BitwiseAnd(a, b), "int32")
      examples: *words

    - match: ReduceMax(x, axes, **_)
      when: runs_as_it_is and emptiable_axes(x, axes)
      because: &no_elements over no elements, it gives 0 or crashes
      emit: settled(with_neutral(x, emptiable_axes(x, axes), -inf if is_float(x) else -2 ** 31), axes)
      examples: [{graph: "ReduceMax(Compress(x, x > 9))", x: "float32[N]"}]

    - match: ReduceMin(x, axes, **_)
      when: runs_as_it_is and emptiable_axes(x, axes)
      because: *no_elements
      emit: settled(with_neutral(x, emptiable_axes(x, axes), inf if is_float(x) else 2 ** 31 - 1), axes)
      examples: [{graph: "ReduceMin(Compress(x, x > 9))", x: "float32[N]"}]

    - match: [Relu(x := Log), Relu(x := Where)]
      when: is_float(x)
      because: on its own it multiplies by 0, which turns the minus infinity of a logarithm or a mask into NaN
      emit: Max(x, 0)
      examples:
        - {graph: Relu(Log(x)), x: "float32[2] = [0, 3]"}
        - {graph: "Relu(Where(x > 1, x, -inf))", x: "float32[2] = [0, 3]"}

    - match: [RandomNormal, RandomNormalLike, RandomUniform, RandomUniformLike]
      because: its random ops draw the same numbers on every run
      refuse: random numbers would be the same on every run
      examples:
        - {graph: "x + RandomNormal(shape=[3])", x: "float32[3]", refused: &same on every run, unrewritten: &vague the refusal is only less clear}
        - {graph: RandomNormalLike(x), x: "float32[3]", refused: *same, unrewritten: *vague}
        - {graph: "x + RandomUniform(shape=[3])", x: "float32[3]", refused: *same, unrewritten: *vague}
        - {graph: RandomUniformLike(x), x: "float32[3]", refused: *same, unrewritten: *vague}

    - match: Relu(x)
      when: is_float(x) and not sole(x)
      because: &fused it merges this into the op before it, even if that one's result is an output
      emit: Max(x, 0)
      examples: [{graph: "(y := x + x * x, Relu(y))", x: "float32[N, 4, 4, 4]"}]

    - match: Clip(x, low, high)
      when: is_float(x) and not sole(x)
      because: *fused
      emit: between_bounds(x, low, high)
      examples: [{graph: "(y := x @ w, Clip(y, 0, 6))", x: "float32[N, 4, 4, 4]", w: "weight float32[4, 4]"}]

  probed:  # written by `make probe`
    Abs: float32 int64 int32 float16 float64 int8 uint8
    Acos: float32 float16 float64
    Acosh: float32 float16 float64
    Add: float32 int64 int32 float16 float64 int8 uint8
    And: bool
    ArgMax: {T: float32 int64 int32 float16 float64 int8 uint8, select_last_index: 0}
    ArgMin: {T: float32 float16 float64 uint8, select_last_index: 0}
    Asin: float32 float16 float64
    Asinh: float32 float16 float64
    Atan: float32 float16 float64
    Atanh: float32 float16 float64
    AveragePool: float32 float16 float64
    BatchNormalization: float32 float16 float64
    BitShift: uint8
    Cast:
      - {T1: float32 int64 int32 float16 float64 int8 uint8 bool, T2: float32 int64 int32 float16 float64 int8}
      - {T1: int64 int32 int8 bool, T2: float32 int64 int32 float16 float64 int8 uint8 bool}
      - {T1: int64 int32 int8 uint8 bool, T2: float32 int64 int32 float16 float64 int8 uint8}
    CastLike:
      - {T1: float32 int64 int32 float16 float64 int8 uint8 bool, T2: float32 int64 int32 float16 float64 int8 uint8}
      - {T1: int64 int32 float16 float64 int8 bool, T2: float32 int64 int32 float16 float64 int8 uint8 bool}
    Ceil: float32 float16 float64
    Celu: float32
    Clip: float32 int64 int32 float16 float64
    Compress: float32 int64 int32 float16 float64 int8 uint8 bool
    Concat: float32 int64 int32 float16 float64 int8 uint8 bool
    ConcatFromSequence: float32 int64 int32 float16 float64 int8 uint8 bool
    ConstantOfShape: {T2: float32 int64 int32 float64 bool}
    Conv: float32 float16 float64
    ConvTranspose: float32 float16 float64
    Cos: float32 float16 float64
    Cosh: float32 float16 float64
    CumSum: {T: float32 int64 int32 float16 float64, T2: int64 int32}
    DepthToSpace: float32 int64 int32 float16 float64 int8 uint8 bool
    DequantizeLinear: int32
    Det: float32 float16 float64
    Div: float32 int64 int32 float16 float64 int8 uint8
    Einsum: float32 float16 float64
    Elu: float32 float16 float64
    Equal: float32 int64 int32 float16 float64 int8 uint8 bool
    Erf: float32 float16 float64
    Exp: float32 float16 float64
    Expand: float32 int64 int32 float16 float64 int8 uint8 bool
    EyeLike: float32 int64 int32 float16 float64 int8 uint8 bool
    Flatten: float32 int64 int32 float16 float64 int8 uint8 bool
    Floor: float32 float16 float64
    GRU: {T: float32 float16 float64, direction: forward bidirectional, linear_before_reset: 1}
    Gather: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    GatherElements: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    GatherND: float32 int64 int32 float16 float64 int8 uint8 bool
    Gelu: float32 float16 float64
    Gemm: {T: float32 float16 float64, transA: 0}
    GlobalAveragePool: float32 float16 float64
    GlobalLpPool: float32 float16 float64
    GlobalMaxPool: float32 float16 float64
    Greater: float32 int64 int32 float16 float64 int8 uint8
    GreaterOrEqual: float32 int64 int32 float16 float64 int8 uint8
    GridSample: {T1: float32 float16 float64, mode: linear nearest, padding_mode: zeros border}
    HardSigmoid: float32 float16 float64
    HardSwish: float32 float16 float64
    Identity: float32 int64 int32 float16 float64 int8 uint8 bool
    If: {V: float32 int64 int32 float16 float64 int8 uint8 bool}
    InstanceNormalization: float32 float16 float64
    LRN: float32 float16 float64
    LSTM: {T: float32 float16 float64, direction: forward bidirectional}
    LayerNormalization: float32 float16 float64
    LeakyRelu: float32 float16 float64
    Less: int64 int32 int8 uint8
    LessOrEqual: float32 int64 int32 float16 float64 int8 uint8
    Log: float32 float16 float64
    LogSoftmax: float32 float16 float64
    Loop: {V: float32 int64 int32 float16 float64 int8 uint8 bool}
    LpNormalization: float32 float16 float64
    LpPool: float32 float16 float64
    MatMul: float32 float16 float64
    Max: float32 int64 int32 float16 float64 int8 uint8
    MaxPool: float32 float16 float64 int8 uint8
    MaxRoiPool: float32 float16
    Min: float32 int64 int32 float16 float64 int8 uint8
    Mod: int64 int32 int8 uint8
    Mul: float32 int64 int32 float16 float64 int8 uint8
    Neg: float32 int64 int32 float16 float64 int8
    NonMaxSuppression: {center_point_box: 0}
    NonZero: float32 int64 int32 float16 float64 int8 uint8 bool
    Not: bool
    OneHot: {T3: float32 int64 int32 float16 float64 bool}
    Or: bool
    PRelu: float32 float16 float64
    Pad: {T: float32 int64 int32 float16 float64 int8 uint8 bool, mode: constant reflect edge}
    Pow:
      - {T: float32 float16 float64, T1: float32 float16 float64}
      - {T: int64 int32, T1: int64 int32 int8 uint8}
    QuantizeLinear: {T1: float32, T3: uint8}
    RNN: {T: float32 float16 float64, direction: forward bidirectional}
    Range: float32 int64 int32 float64
    Reciprocal: float32 float16 float64
    ReduceL1: float32 int64 int32 float16 float64
    ReduceL2: float32 float16 float64
    ReduceLogSum: float32 float16 float64
    ReduceLogSumExp: float32 float16 float64
    ReduceMax: float32 int64 int32 float16 float64 int8 uint8
    ReduceMean: float32 int64 int32 float16 float64
    ReduceMin: float32 int64 int32 float16 float64 int8 uint8
    ReduceProd: float32 int64 int32 float16 float64
    ReduceSum: float32 int64 int32 float16 float64
    ReduceSumSquare: float32 int64 int32 float16 float64
    Relu: float32 int64 int32 float16 float64 int8
    Reshape: float32 int64 int32 float16 float64 int8 uint8 bool
    Resize:
      - {T1: float32 int64 int32 float16 float64 int8 uint8, mode: nearest, coordinate_transformation_mode: asymmetric half_pixel align_corners pytorch_half_pixel, nearest_mode: floor round_prefer_floor}
      - {T1: float32 int64 int32 float16 float64 int8 uint8, mode: nearest, coordinate_transformation_mode: align_corners, nearest_mode: floor round_prefer_floor round_prefer_ceil}
      - {T1: float32 int64 int32 float16 float64 int8 uint8, mode: linear, coordinate_transformation_mode: asymmetric half_pixel align_corners pytorch_half_pixel, antialias: 0}
      - {T1: float32 int64 int32 float16 float64 int8 uint8, mode: linear cubic, coordinate_transformation_mode: asymmetric align_corners, exclude_outside: 0, antialias: 0}
    ReverseSequence: float32 int64 int32 float16 float64 int8 uint8 bool
    RoiAlign: {T1: float32 float16 float64, mode: avg}
    ScatterElements: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32, reduction: none}
    ScatterND: {T: float32 int64 int32 float16 float64 int8 uint8 bool, reduction: none}
    Selu: float32 float16 float64
    SequenceAt: float32 int64 int32 float16 float64 int8 uint8 bool
    SequenceConstruct: float32 int64 int32 float16 float64 int8 uint8 bool
    SequenceEmpty: float32 int64 int32 float16 float64 int8 bool
    SequenceErase: float32 int64 int32 float16 float64 int8 uint8 bool
    SequenceInsert: float32 int64 int32 float16 float64 int8 uint8 bool
    SequenceLength: float32 int64 int32 float16 float64 int8 uint8 bool
    Shape: float32 int64 int32 float16 float64 int8 uint8 bool
    Sigmoid: float32 float16 float64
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
    SplitToSequence: float32 float16 float64 bool
    Sqrt: float32 float16 float64
    Squeeze: float32 int64 int32 float16 float64 int8 uint8 bool
    Sub: float32 int64 int32 float16 float64 int8
    Sum: float32 float16 float64
    Tan: float32 float16 float64
    Tanh: float32 float16 float64
    ThresholdedRelu: float32 float16 float64
    Tile: float32 int64 int32 float16 float64 int8 uint8 bool
    TopK: float32 int64 int32 float16 float64 int8 uint8
    Transpose: float32 int64 int32 float16 float64 int8 uint8 bool
    Trilu: float32 int64 int32 float16 float64 int8 uint8 bool
    Unique: {T: int64 int32 int8 uint8 bool, sorted: 1}
    Unsqueeze: float32 int64 int32 float16 float64 int8 uint8 bool
    Where: {T: float32 int64 int32 float16 float64 int8 uint8 bool}
    Xor: bool
