# ncnn, which reads ONNX through the converter pnnx.
define:
  starts_outside(x, starts, axes): any(start < -size(x, axis) for start, axis in zip(known(starts), known(axes)))
  spatial(x): range(2, x.rank)
  is_even(pads): pads is None or pads[:len(pads) // 2] == pads[len(pads) // 2:]
  is_endless(x): only_number(x) is not None and not -inf < only_number(x) < inf
  is_zero(state): state is None or holds_only(state, 0)
  as_image(x): reshape(x, [size(x, 0), size(x, 1), 1, -1])
  is_plain_window(kernel, pads, ceil): >
    not ceil and is_even(pads) and all(2 * pad <= size for pad, size in zip(pads or [0] * 2 * len(kernel), kernel * 2))

  # With these, rounding down finds the windows of the result `y`.
  whole_pads(x, y, kernel, strides, pads):
    let:
      own: pads or [0] * 2 * len(kernel)
      reaches: "[(y.shape[n + 2] - 1) * step + kernel[n] for n, step in enumerate(strides or [1] * len(kernel))]"
    emit: own[:len(kernel)] + [max(reach - own[n] - x.shape[n + 2], own[n + len(kernel)]) for n, reach in enumerate(reaches)]

  # A number as a tensor that is as long as the last axis of `y` with more than one element.
  spread(x, y):
    - when: not is_endless(x)
      emit: x
    - when: count(y) == 1
      refuse: a layer's parameter cannot be infinite or NaN
    - let: {axis: "max([n for n in range(y.rank) if y.shape[n] != 1])"}
      emit: expand(scalar(x), [size(y, axis)] + [1] * (y.rank - 1 - axis))

  # The quotient, which is exact where it is a multiple of one half.
  snapped(a, b):
    let:
      rough: a / b
      halves: Round(rough * 2) * 0.5
    emit: halves + (rough - halves) * Abs(Sign(halves * b - a))

engine:
  name: ncnn
  int8: none  # its weights must be stored as floats
  title: ncnn
  tested: 1.0.20261020
  needs: pnnx, and finite values
  runner: ncnn
  opset: 17
  opsets: 17..17
  dynamic_sizes: false
  data_sizes: false
  control_flow: none
  sequences: false
  empty_tensors: false
  max_rank: 5
  max_nodes: 10000  # pnnx takes minutes over a decoder of 500 unrolled steps
  may_round: none

  workarounds:
    stored_constants: its layers do not run on constants alone
    only_floats: it has no integers, bools or comparisons
    bools_as_integers: it reads no bool input, but an integer one can index a table
    merged_axes: it holds four axes beside the batch
    pytorch_forms: pnnx reads ONNX as PyTorch's ops, and guesses a batch axis

  ops:
    AveragePool: {T: float32, auto_pad: NOTSET}
    Conv: {T: float32, auto_pad: NOTSET}
    ConvTranspose: {T: float32, auto_pad: NOTSET}
    MaxPool: {T: float32, auto_pad: NOTSET}
    GridSample: {T1: float32, T2: float32}
    Resize:
      - {T1: float32, mode: nearest, coordinate_transformation_mode: asymmetric, nearest_mode: floor}
      - {T1: float32, mode: linear, coordinate_transformation_mode: half_pixel align_corners}
      - {T1: float32, mode: cubic, coordinate_transformation_mode: half_pixel align_corners, exclude_outside: 0, cubic_coeff_a: -0.75}
    ReduceSum: float32  # through a rewrite
    # Their results are vectors, whose axes pnnx restores for some readers only.
    GlobalAveragePool: none
    GlobalMaxPool: none
    LogSoftmax: none  # it takes the logarithm of a Softmax, which rounds small chances to 0
    # These were tried in one form; their expansions are right in all.
    Einsum: none
    RNN: none
    ReduceL1: none
    ReduceL2: none
    ReduceLogSumExp: none
    ReduceSumSquare: none
    Sum: none

  lacks:
    - match: GridSample(_, _, mode=mode, padding_mode=padding, **_)
      when: mode == "nearest" or padding == "reflection"
      because: it breaks ties away from zero, and reflects only once
      examples:
        - {graph: "GridSample(x, grid, padding_mode='reflection')", x: &plane "float32[1, 1, 4, 4]", grid: "float32[1, 3, 5, 2] in -4..4"}
        - {graph: "GridSample(x, grid, mode='nearest')", x: *plane, grid: "float32[1, 1, 3, 2] = [0, -1, 0.5, 1, -0.5, 0]"}

    - match: LSTM(*_, activations=names, outputs=_, **_)
      when: not has_usual_activations(names, ["Sigmoid", "Tanh", "Tanh"])
      because: it cannot load other activations
      examples:
        - graph: LSTM(x, w, r, hidden_size=2, activations=["Sigmoid", "Relu", "Sigmoid"])
          x: "float32[4, 2, 3]"
          w: "weight float32[1, 8, 3]"
          r: "weight float32[1, 8, 2]"
          reference: engine

    - match: Slice(x, starts, ends, axes, steps)
      when: not is_constant(starts, ends, axes) or not (steps is None or holds_only(steps, 1))
      because: it crops only between constant bounds, and without steps
      examples: [{x: "float32[N, 7]", starts: [1], ends: [7], axes: [1], steps: [2]}]

    - match: Pad(x, pads, fill, axes, mode=mode)
      when: >
        not is_constant(pads, fill) or is_endless(fill) or min(known(pads)) < 0
        or (x.rank == 4 and axes is None and any(known(pads)[::4]))
      because: it adds only a finite constant, at constant widths, and on the last three axes
      examples:
        - {x: "float32[2, 3, 4, 5]", pads: [1, 0, 0, 0, 1, 0, 0, 0]}
        - {x: "float32[N, 5]", pads: [0, -1, 0, 2], fill: 1.5}

    - match: Resize(x, _, scales, shape, **_)
      when: >
        x.rank != 4 or not is_constant(scales, shape)
        or (known(scales)[:2] != [1, 1] if shape is None else known(shape)[:2] != list(x.shape[:2]))
      because: it resizes only the height and width of images
      examples: [{graph: "Resize(x, None, None, [2, 3, 9], mode='linear')", x: "float32[2, 3, 6]"}]

    - match: LayerNormalization(x, scale, bias, axis=axis, outputs=n, **_)
      when: n > 1 or not is_constant(scale, bias) or not 1 < x.rank < 5 or axis_in(x, axis) != x.rank - 1 or scale.shape != x.shape[-1:]
      because: it normalizes only the last axis of a batch, with constant weights
      examples:
        - {x: "float32[2, 4, 6, 8]", scale: "weight float32[4, 6, 8]", bias: "weight float32[4, 6, 8]", axis: 1}
        - {x: "float32[N, 4, 8]", scale: "float32[8]", bias: "float32[8]"}

    - match: ["Conv(x, w, bias, **_)", "ConvTranspose(x, w, bias, **_)"]
      when: x.rank > 4 and not is_constant(w, bias)
      because: the weights for a volume are constants
      examples:
        - {x: "float32[1, 2, 3, 4, 5]", w: "float32[2, 2, 2, 2, 2]"}

    - match: MaxPool(x, dilations=dilations, outputs=n, **_)
      when: n > 1 or is_dilated(dilations)
      because: it has neither dilations nor indices
      examples: [{graph: "MaxPool(x, kernel_shape=[2, 2], dilations=[2, 1])", x: "float32[N, 2, 5, 4]"}]

    - match: InstanceNormalization(x, scale, bias, **_)
      when: not is_constant(scale, bias)
      because: its weights are constants
      examples: [{x: "float32[N, 3, 4, 5]", scale: "float32[3]", bias: "float32[3]"}]

    - match: PRelu(x, slope)
      when: not is_constant(slope) or not 1 < x.rank < 5 or at_rank(slope, x.rank).shape != (1, x.shape[1], 1, 1)[:x.rank]
      because: it has one constant slope for each entry of axis 1
      examples: [{x: "float32[2, 4, 6, 8]", slope: "weight float32[8]"}]

    - match:
        - GRU(x, w, r, bias, lengths, *states, outputs=n, **_)
        - LSTM(x, w, r, bias, lengths, *states, outputs=n, **_)
      when: n > 1 or lengths is not None or not is_constant(w, r, bias) or is_constant(x) or states
      because: its recurrent layers take constant weights and whole sequences, and lose the states of a batch
      examples:
        - {graph: "GRU(x, w, r, hidden_size=2, linear_before_reset=1, outputs=2)", x: "float32[4, 2, 3]", w: "weight float32[1, 6, 3]", r: "weight float32[1, 6, 2]"}
        - {graph: "LSTM(x, w, r, hidden_size=2)", x: "float32[4, 2, 3]", w: "float32[1, 8, 3]", r: "float32[1, 8, 2]"}

  preparations:
    - match:
        - GRU(x, w, r, bias, None, *states, outputs=_, **_)
        - LSTM(x, w, r, bias, None, *states, outputs=_, **_)
      when: states and all(is_zero(state) for state in states)
      because: its recurrent layers start from zeros, and take no constant states
      emit: again(x, w, r, bias)
      examples:
        - {graph: "GRU(x, w, r, None, None, [[[0, 0]]], hidden_size=2, linear_before_reset=1)", x: "float32[4, 1, 3]", w: "weight float32[1, 6, 3]", r: "weight float32[1, 6, 2]", unrewritten: it is unrolled}
        - {graph: "LSTM(x, w, r, None, None, [[[0, 0]]], [[[0, 0]]], hidden_size=2)", x: "float32[4, 1, 3]", w: "weight float32[1, 8, 3]", r: "weight float32[1, 8, 2]", unrewritten: it is unrolled}

    - match: (x < 0) | (1 / x < 0)
      because: 1 / -0 is NaN there
      refuse: ncnn cannot see the sign of a zero
      examples: [{x: "float32[2] = [-0.0, 1]", refused: sign of a zero, unrewritten: it is a refusal}]

    - match: [Ceil(a / b), Floor(a / b), "Cast(a / b, to='int32')", "Cast(a / b, to='int64')"]
      when: a.dtype == "float32"
      because: its division is off in the last bit, so that 14 / 7 rounds down to 1
      emit: again(snapped(a, b))
      examples:
        - {graph: "Ceil(a / b) + Floor(a / b) * 3", a: "float32[8] = [14, -14, 28, -35, 7, 3, -3, 0]", b: "float32[8] = [7, 7, 7, 7, 7, 2, 2, 5]"}
        - {graph: "cast(cast(a / 7, 'int32'), 'float32') + cast(cast(a / 14, 'int64'), 'float32')", a: "float32[4] = [14, -14, 28, 3]"}

  rewrites:
    - match: Identity(x)
      when: x.dtype == "float32" and not is_constant(x)
      because: pnnx drops it, and then crashes on an output that is an input or another output
      emit: LeakyRelu(x, alpha=1)
      examples: [{x: "float32[N, 3]"}]

    - match: Slice(x, starts, ends, axes, steps)
      when: is_constant(starts, ends, axes) and axes is not None and starts_outside(x, starts, axes)
      because: it reads stray memory from a start before the first element
      emit: again(x, [max(start, -size(x, axis)) for start, axis in zip(known(starts), known(axes))], ends, axes, steps)
      examples: [{x: "float32[2, 5, 4]", starts: [-9], ends: [3], axes: [1]}]

    - match: [y := a + b, y := a - b, y := a * b, y := a / b, "y := Max(a, b)", "y := Min(a, b)"]
      when: is_endless(a) or is_endless(b) or (not is_constant(a) and is_constant(b) and count(b) == 1 and b.rank > a.rank)
      because: a single number becomes a layer's parameter, which cannot be infinite and adds no axes
      emit: again(at_rank(spread(a, y), y.rank), at_rank(spread(b, y), y.rank))
      examples:
        - {graph: "Max(a + -inf, a)", a: "float32[N, 3]"}
        - {graph: "Min(inf - a, Max(a, -inf))", a: "float32[N, 3]"}
        - {graph: "Concat(a * [[[2]]], a / [[[3]]], Min(a, [[[0]]]), axis=0)", a: "float32[N, 3]"}
        - {graph: "Compress(a, a > 0) - inf", a: "float32[3]", refused: fixed sizes}

    - match: Concat(*parts, **_)
      when: any(only_number(part) is not None for part in parts) and not is_constant(*parts) and parts[0].dtype == "float32"
      because: pnnx takes a constant of one element for a number, which it cannot concatenate
      let:
        varying: "[part for part in parts if not is_constant(part)]"
        zero: Sign(narrow(flatten(varying[0]), 0, 0, 1)) * 0
      emit: again(*[part if only_number(part) is None else zero + part for part in parts])
      examples: [{graph: "Concat([9.0], x, [2.0], axis=0)", x: "float32[5]"}]

    - match: y := a @ b
      when: count(a) == 1 and is_constant(a) or count(b) == 1 and is_constant(b)
      because: pnnx takes a constant of one element for a number, which is no matrix
      emit: reshape(scalar(a) * b if is_constant(a) else a * scalar(b), sizes(y))
      examples: [{a: "float32[N, 4, 1]", b: [[3.0]]}, {a: [[3.0]], b: "float32[N, 1, 4]"}]

    - match: ["Max(a, b, c, *others)", "Min(a, b, c, *others)"]
      because: it reads two operands, and ignores the others
      emit: again(again(a, b), c, *others)
      examples: [{a: "float32[N, 3]", b: "float32[N, 3]", c: "float32[N, 3]"}]

    - match: Clip(x, low, high)
      when: not is_constant(low, high) or is_endless(low) or is_endless(high)
      because: its bounds are a layer's parameters, which are finite constants
      emit: between_bounds(x, None if holds_only(low, -inf) else low, None if holds_only(high, inf) else high)
      examples: [{graph: "Clip(x, -inf, 0.5)", x: "float32[N, 3]"}]

    - match: a / b
      when: a.dtype == "float32" and only_number(b) in [2.0 ** n for n in range(-24, 25)]
      because: its division is off in the last bit even by a power of two, which decides how halves round
      emit: a * (1 / b)
      examples: [{graph: "Round(a / 2)", a: "float32[8] = [-3, 3, 5, 7, 1, -1, 9, 11]"}]

    - match: Mod(a, b, fmod=1)
      when: a.dtype == "float32"
      because: with its inexact division, 4 % 2 is 2
      let: {quotient: "snapped(a, b)"}
      emit: a - Floor(Abs(quotient)) * Sign(quotient) * b
      examples: [{a: "float32[8] = [4, -4, 6, 2.5, -3.5, 0, 14, 1]", b: 2.0}]

    - match: x / (Abs(x) + 1)
      because: pnnx makes a Softsign of it, which ncnn lacks
      emit: x * (1 / (Abs(x) + 1))
      examples: [{x: "float32[N, 3]"}]

    - match: x - Tanh(x)
      because: pnnx makes a Tanhshrink of it, which ncnn lacks
      emit: x + -Tanh(x)
      examples: [{x: "float32[N, 3]"}]

    - match: Softmax(-x, **_)
      because: pnnx makes a Softmin of it, which ncnn lacks
      emit: again(x * -1)
      examples: [{x: "float32[N, 3]"}]

    - match: Transpose(sole(Softmax(Transpose(x, perm=p), axis=axis)), perm=q)
      because: pnnx takes the transposes for a swap with the last axis, whatever they move
      emit: transpose(Softmax(x, axis=p[axis]), [p[n] for n in q])
      examples: [{x: "float32[N, 4, 2, 3]", p: [0, 2, 1, 3], q: [0, 2, 1, 3], axis: -1}]

    - match: Split(x, axis=axis, num_outputs=parts)
      when: parts is not None
      because: pnnx reads a Split only with its sizes
      emit: split_by_sizes(x, axis, parts)
      examples: [{x: "float32[N, 6]", axis: 1, parts: 2}]

    - match: y := x ** power
      when: x.dtype == "float32" and only_number(power) != 2
      because: a power is exp(power * log(x)), which is wrong unless x is positive
      let:
        n: only_number(power)
        exponent: cast(power, "float32")
      lower:
        - when: n is not None and -16 <= n <= 16 and n == int(n) and n
          emit: at_rank(whole_power(x, int(n)) if n > 0 else 1 / whole_power(x, -int(n)), y.rank)
        - when: n in (0.5, -0.5)
          emit: at_rank(Sqrt(x) if n > 0 else 1 / Sqrt(x), y.rank)
        - let:
            is_zero: 1 - Abs(Sign(x))
            is_odd: Abs(exponent - Floor(exponent * 0.5) * 2)
            magnitude: Exp(Log(Abs(x) + is_zero) * exponent) * (1 - is_zero * Abs(Sign(exponent)))
          emit: magnitude * (1 - Relu(-Sign(x)) * is_odd * 2)
      examples:
        - {x: "float32[N, 8]", power: 3.0}
        - {x: "float32[8] = [0, 1, 2, 3, 0, 5, 6, 7]", power: 0.5}
        - {x: "float32[8] = [0, 0, -2, -2, 3, 0.5, -1.5, 7]", power: "float32[8] = [0, 1.5, 2, 3, -1.5, 2.5, -3, 0]"}

    - match: Softplus(x)
      because: it overflows from 89 on
      emit: Relu(x) + Log(Exp(-Abs(x)) + 1)
      examples: [{x: "float32[4] = [-100, 0, 2, 100]"}]

    - match: y := ReduceSum(x, axes, **_)
      when: x.dtype == "float32" and count(x)
      because: pnnx does not read the axes of a sum
      emit: reshape(ReduceMean(x, axes) * (size_of(x) // size_of(y)), sizes(y))
      examples: [{x: "float32[N, 3, 4]", axes: [1]}]

    - match: y := ReduceMean(x, axes, **_)
      let: {reduced: "sorted(axes_in(x, known_axes(axes)))"}
      because: pnnx fuses a normalization around it, which is wrong over several axes that include axis 1
      lower:
        - when: len(reduced) > 1 and reduced[0] < 2 and reduced == list(range(reduced[0], x.rank))
          emit: reshape(ReduceMean(reshape(x, sizes(x)[:reduced[0]] + [-1]), [-1]), sizes(y))
      examples:
        - {graph: "LayerNormalization(x, w, w, axis=1)", x: "float32[2, 4, 6, 8]", w: "weight float32[4, 6, 8]"}

    - match: ["y := ReduceMax(x, axes, **_)", "y := ReduceMin(x, axes, **_)"]
      when: len(known_axes(axes)) > 1
      because: pnnx reads an extreme over one axis, or over all
      let: {first: "again(x, known_axes(axes)[:1], keepdims=1)"}
      emit: reshape(again(first, known_axes(axes)[1:], keepdims=1), sizes(y))
      examples: [{x: "float32[N, 3, 4, 5]", axes: [1, 3]}]

    - match: Gemm(a, b, c, alpha=alpha, beta=beta, transA=turns_a, transB=turns_b)
      because: it is right only in a few forms, which pnnx also finds in a product and a sum
      let:
        product: (swap_axes(a, 0, 1) if turns_a else a) @ (swap_axes(b, 0, 1) if turns_b else b)
        scaled: product if alpha == 1 else product * alpha
      emit: scaled if c is None else scaled + (c if beta == 1 else c * beta)
      examples: [{a: "float32[N, 8]", b: "weight float32[8, 3]", c: "weight float32[1]"}]

    - match: y := Tile(x, repeats)
      when: is_constant(repeats)
      because: pnnx reads no Tile, but an Expand
      let:
        single: "[n for size in x.shape for n in (1, size)]"
        repeated: "[n for pair in zip(known(repeats), x.shape) for n in pair]"
      emit: reshape(expand(reshape(x, single), repeated), sizes(y))
      examples: [{x: "float32[N, 3, 4]", repeats: [2, 1, 3]}]

    - match: y := Col2Im(x, _, block, strides=strides, dilations=dilations, pads=pads)
      when: y.rank == 4 and count(y) and is_constant(block)
      because: it cannot add at positions, which a transposed convolution does
      let:
        kernel: known(block)
        steps, gaps, margins: strides or [1, 1], dilations or [1, 1], pads or [0] * 4
        rooms: "[size(y, n + 2) + margins[n] + margins[n + 2] - gaps[n] * (kernel[n] - 1) - 1 for n in (0, 1)]"
        cells: prod(kernel)
        taps: cast(Equal(along(iota(size(x, 1)) % cells, 0, 2), iota(cells)), x.dtype)
        windows: reshape(x, [*sizes(x)[:2], *[room // step + 1 for room, step in zip(rooms, steps)]])
      emit: >
        ConvTranspose(windows, reshape(taps, [-1, 1, *kernel]), group=y.shape[1], strides=steps, dilations=gaps,
                      pads=margins, output_padding=[room % step for room, step in zip(rooms, steps)])
      examples:
        - {graph: "Col2Im(x, [4, 3], [2, 2])", x: "float32[2, 8, 6]", unrewritten: &larger it takes a far larger product}
        - {graph: "Col2Im(x, [5, 6], [2, 3], strides=[2, 2], pads=[1, 0, 1, 0])", x: "float32[2, 12, 6]", unrewritten: *larger}

    - match: LayerNormalization(x, scale, None, **_)
      because: pnnx reads it only with a bias
      emit: again(x, scale, full_like(scale, 0))
      examples: [{x: "float32[N, 4, 8]", scale: "weight float32[8]"}]

    - match: InstanceNormalization(x, scale, bias, **_)
      when: x.rank != 4
      because: it normalizes only images
      emit: reshape(again(as_image(x), scale, bias), sizes(x))
      examples: [{x: "float32[N, 4, 7]", scale: "weight float32[4]", bias: "weight float32[4]"}]

    - match: BatchNormalization(x, scale, bias, mean, variance, epsilon=epsilon, **_)
      when: x.rank != 4 or not is_constant(scale, bias, mean, variance)
      because: it normalizes only images, with constant statistics
      let: {factor: scale / Sqrt(variance + epsilon)}
      emit: x * along(factor, 1, x.rank) + along(bias - mean * factor, 1, x.rank)
      examples: [{x: "float32[N, 4, 7]", scale: "float32[4]", bias: "float32[4]", mean: "float32[4]", variance: "float32[4] in 1..2"}]

    - match: y := MaxPool(x, kernel_shape=kernel, strides=strides, pads=pads, ceil_mode=ceil, **_)
      when: has_kernel and not is_plain_window(kernel, pads, ceil)
      because: pnnx reads only even pads
      emit: again(with_pads(x, whole_pads(x, y, kernel, strides, pads), -largest_finite(x)), pads=None, ceil_mode=0)
      examples: [{x: "float32[N, 4, 6, 8] in -5..-1", kernel: [3, 2], strides: [2, 1], pads: [1, 0, 0, 1]}]

    - match: y := AveragePool(x, kernel_shape=kernel, strides=strides, pads=pads, ceil_mode=ceil, count_include_pad=counts_pads)
      when: not is_plain_window(kernel, pads, ceil)
      because: pnnx reads only even pads, and counts what ceil_mode adds
      let:
        whole: whole_pads(x, y, kernel, strides, pads)
        counted: pads if pads and counts_pads else [0] * len(whole)
        cells: with_pads(full([1, 1, *sizes(x)[2:]], 1, x.dtype), counted, 1)
        rest: "[a - b for a, b in zip(whole, counted)]"
        shares: again(with_pads(cells, rest, 0), pads=None, ceil_mode=0)
      emit: again(with_pads(x, whole, 0), pads=None, ceil_mode=0) / shares
      examples:
        - {x: "float32[N, 4, 6, 8]", kernel: [3, 2], strides: [2, 1], pads: [1, 0, 0, 1]}
        - {x: "float32[N, 4, 6, 8]", kernel: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1], ceil: 1, counts_pads: 1, reference: engine}

    - match: y := ConvTranspose(x, w, bias, pads=pads, **_)
      when: not is_even(pads)
      because: pnnx reads only even pads
      let: {starts: "pads[:x.rank - 2]"}
      emit: Slice(again(x, w, bias, pads=None), starts, [a + n for a, n in zip(starts, y.shape[2:])], list(spatial(x)))
      examples: [{x: "float32[N, 4, 6, 8]", w: "weight float32[4, 3, 3, 3]", pads: [0, 1, 2, 0]}]

  probed:  # written by `make probe`
    Abs: float32 float16 float64
    Acos: float32 float16
    Acosh: float32 float16
    Add: float32 float16 float64
    Asin: float32 float16
    Asinh: float32 float16
    Atan: float32 float16
    Atanh: float32 float16
    AveragePool:
      - {T: float32 float16, ceil_mode: 0}
      - {T: float32 float16, count_include_pad: 0}
    BatchNormalization: float32 float16
    Cast:
      - {T1: float32, T2: float32}
      - {T1: float16, T2: float16}
      - {T1: float64, T2: float64}
    Ceil: float32 float16 float64
    Celu: float32
    Clip: float32
    Concat: float32 float16 float64
    Conv: float32
    ConvTranspose: float32
    Cos: float32 float16 float64
    Cosh: float32 float16
    DepthToSpace: {T: float32 float16 float64, mode: CRD}
    Div: float32 float16 float64
    Einsum: float32 float16 float64
    Elu: float32 float16
    Erf: float32 float16
    Exp: float32 float16 float64
    Expand: float32 float16 float64
    Flatten: float32 float16 float64
    Floor: float32 float16 float64
    GRU: {T: float32 float16, direction: forward bidirectional, linear_before_reset: 1}
    Gelu: float32 float16
    Gemm: float32 float16
    GlobalAveragePool: float32
    GlobalMaxPool: float32
    GridSample: float32 float16
    GroupNormalization: float32 float16
    HardSigmoid: float32 float16
    HardSwish: float32 float16
    Identity: float32 float16 float64
    InstanceNormalization: float32 float16
    LRN: float32 float16
    LSTM: {T: float32 float16, direction: forward bidirectional}
    LayerNormalization: float32 float16
    LeakyRelu: float32 float16 float64
    Log: float32 float16 float64
    LogSoftmax: float32 float16 float64
    MatMul: float32 float16 float64
    Max: float32 float16 float64
    MaxPool: float32 float16 float64
    Min: float32 float16 float64
    Mish: float32 float16 float64
    Mod: {T: float32 float16 float64, fmod: 1}
    Mul: float32 float16 float64
    Neg: float32 float16 float64
    PRelu: float32 float16
    Pad: {T: float32 float16 float64, mode: constant reflect edge}
    Pow: {T: float32 float16 float64, T1: float32 float16 float64}
    RMSNormalization: float32 float16
    RNN: {T: float32 float16, direction: forward}
    Reciprocal: float32 float16 float64
    ReduceL1: float32 float16 float64
    ReduceL2: float32 float16 float64
    ReduceLogSum: float32 float16 float64
    ReduceLogSumExp: float32 float16 float64
    ReduceMax: float32 float16 float64
    ReduceMean: float32 float16 float64
    ReduceMin: float32 float16 float64
    ReduceProd: float32 float16 float64
    ReduceSumSquare: float32 float16 float64
    Relu: float32 float16 float64
    Reshape: float32 float16 float64
    Resize:
      - {T1: float32 float16, mode: nearest, coordinate_transformation_mode: asymmetric, nearest_mode: floor}
      - {T1: float32 float16, mode: linear, coordinate_transformation_mode: half_pixel align_corners pytorch_half_pixel half_pixel_symmetric, antialias: 0}
      - {T1: float32 float16, mode: linear cubic, coordinate_transformation_mode: half_pixel align_corners pytorch_half_pixel half_pixel_symmetric, exclude_outside: 0, antialias: 0}
    Round: float32 float16 float64
    Sigmoid: float32 float16 float64
    Sign: float32 float16 float64
    Sin: float32 float16 float64
    Sinh: float32 float16
    Slice: {T: float32 float16 float64, Tind: int64 int32}
    Softmax: float32 float16 float64
    Softplus: float32 float16
    Split: float32 float16 float64
    Sqrt: float32 float16 float64
    Squeeze: float32 float16 float64
    Sub: float32 float16 float64
    Sum: float32 float16 float64
    Tan: float32 float16
    Tanh: float32 float16 float64
    Transpose: float32 float16 float64
    Unsqueeze: float32 float16 float64
