# ONNX Runtime's CPU provider.
define:
  is_single(x): x.dtype in ("float32", "float16")
  is_half(x): x.dtype in ("float16", "bfloat16")
  seems_to_be(x, number): only_number(x) not in (None, number) and rounded_to(only_number(x), "float32") == number
  in_plain_arithmetic(x): like(unmarked(x), x)
  has_int8_zero(zero): zero is not None and zero.dtype == "int8" and known(zero) == 0
  is_time_major(x, p): x.rank > 2 and p[:-2] == list(range(1, x.rank - 1))

  # Its fusions of a layer norm and of an RMS norm.
  are_trailing(x, axes): axes is not None and sorted_axes(x, axes) == list(range(x.rank))[x.rank - len(known_axes(axes)):]
  sorted_axes(x, axes): "[axis for axis in range(x.rank) if axis in axes_in(x, known_axes(axes))]"
  is_odd_scale(scale, x, axes): >
    are_trailing(x, axes) and len(known_axes(axes)) in (scale.rank, x.rank)
    and scale.shape != x.shape[x.rank - len(known_axes(axes)):]

  # It casts float16 on its own.
  needs_cast(x, operand): is_float(operand) and x.dtype != ("float32" if is_half(operand) else operand.dtype)
  cast_and_transposed(x, p, operand): >
    like(Transpose(cast(x, "float32" if is_half(operand) else operand.dtype), perm=p), operand)

  # x * scale + shift, with one number or one for each channel.
  is_per_channel(x, c): >
    is_convolved(x) and is_static(x.shape[1]) and x.shape[1] > 0 and is_finite(c) and c.rank <= 4
    and (count(c) == 1 or (c.rank >= 3 and c.shape[-3] == count(c) == x.shape[1]))
  as_batch_norm(x, scale, shift): >
    BatchNormalization(x, *[for_each_channel(x, numbers) for numbers in (scale, shift, 0, 1)], epsilon=0.0)

  is_last(x, axes): known(axes) in ([-1], [x.rank - 1])
  is_unflattened(y, rows): >
    rows.rank == 2 < y.rank and count(rows) is None and is_static(y.shape[-1]) and 0 < y.shape[-1] == rows.shape[1]
    and made_by(rows) in ("Add", "Gemm", "LayerNormalization")
  has_narrow_heads(x, axis): x.rank == 4 and x.dtype == "float32" and is_static(x.shape[axis]) and 1 < x.shape[axis] <= 16

  # Attention over [batch, length, heads * width], from operands that have their heads first.
  is_attention(scores, axis, v): >
    v.dtype == "float32" and scores.rank == v.rank == 4 and axis in (-1, 3) and v.shape[:2] == scores.shape[:2]
    and is_static(v.shape[3]) and v.shape[3] > 0 and attention_parts(scores) is not None
  heads_joined(x, order):
    let: {y: "transpose(x, order)"}
    emit: reshape(y, [*sizes(y)[:2], y.shape[2] * y.shape[3]])
  all_joined(q, k, v): "[heads_joined(q, [0, 2, 1, 3]), heads_joined(k, [0, 3, 1, 2]), heads_joined(v, [0, 2, 1, 3])]"
  heads_apart(y, heads): swap_axes(reshape(y, [*sizes(y)[:2], heads, y.shape[2] // heads]), 1, 2)
  whole_mask(mask, rows, columns): >
    mask if mask is None else Expand(at_rank(mask, 4), [1, 1, rows, columns])
  never_empty(x): >
    x if x is None or count(x) else Pad(x, Concat([0] * x.rank, cast(Equal(Shape(x), 0), "int64"), axis=0))

  # Rotary positions, for x with its heads as axis 1 or 2. The tables do not vary along that axis.
  head_axis(x, cosines, sines):
    - when: x.rank != 4 or x.dtype != "float32" or cosines.shape != sines.shape or not 0 < cosines.rank <= 4
      emit: None
    - let:
        shape: "[*[1] * (4 - cosines.rank), *cosines.shape]"
        axes: "[axis for axis in (1, 2) if shape[axis] == 1 and is_static(x.shape[axis]) and x.shape[axis] > 0]"
      emit: axes[0] if axes and is_static(x.shape[3]) and x.shape[3] > 0 else None
  is_half_turn(x, first, second, cosines, sines): >
    head_axis(x, cosines, sines) and cosines.shape[-1] == x.shape[3] and has_equal_halves(cosines) and has_equal_halves(sines)
    and first.shape == second.shape == (*x.shape[:3], x.shape[3] / 2)
  rotary_operands(x, cosines, sines):
    let:
      axis: head_axis(x, cosines, sines)
      tables: "[squeeze(at_rank(narrow(each, -1, 0, x.shape[3] // 2), 4), [axis]) for each in (cosines, sines)]"
      spread: unsqueeze(tables[0], [axis])
      fits: all(spread.shape[other] in (1, x.shape[other]) for other in (0, 3 - axis))
      whole: x if fits else Expand(x, [*sizes(spread)[:3], 1])
      batch, length: size(whole, 0), size(whole, 3 - axis)
      rows: whole if axis == 1 else reshape(whole, [batch, length, x.shape[2] * x.shape[3]])
    emit: "[rows, *[expand(each, [batch, length, x.shape[3] // 2]) for each in tables]]"
  with_heads_of(y, x): y if y.rank == 4 else reshape(y, [*sizes(y)[:2], *x.shape[2:]])
  rotated(x, cosines, sines, in_pairs):
    let:
      rows, c, s: rotary_operands(x, cosines, sines)
      heads: x.shape[2] if rows.rank == 3 else 0
    emit: with_heads_of(RotaryEmbedding(rows, c, s, num_heads=heads, interleaved=in_pairs), x)

engine:
  name: onnxruntime
  int8: asymmetric
  title: ONNX Runtime
  tested: 1.32.0
  runner: onnxruntime
  may_round: int32 uint32 int64 uint64 float64

  ops:
    # The float64 kernels are registered, but fail when they run.
    GRU: float32 float16
    LSTM: float32 float16
    # It expands these functions instead of having a kernel.
    HardSwish: float32 float16
    Mish: float32 float16

  lacks:
    - match: Pad(x, *_, mode="wrap")
      when: not count(x)
      because: it fails on an empty batch
      examples: [{graph: "Pad(x, [0, 1, 0, 2], mode='wrap')", x: "float32[Z, 3]", opset: 19}]

    - match: ["GRU(*_, layout=1, outputs=_, **_)", "LSTM(*_, layout=1, outputs=_, **_)", "RNN(*_, layout=1, outputs=_, **_)"]
      because: no kernel takes the batch first
      examples:
        - {graph: "GRU(x, w, r, hidden_size=2, layout=1)", x: "float32[N, T, 3]", w: "float32[1, 6, 3]", r: "float32[1, 6, 2]"}
        - {graph: "LSTM(x, w, r, hidden_size=2, layout=1)", x: "float32[N, T, 3]", w: "float32[1, 8, 3]", r: "float32[1, 8, 2]"}
        - {graph: "RNN(x, w, r, hidden_size=2, layout=1)", x: "float32[N, T, 3]", w: "float32[1, 2, 3]", r: "float32[1, 2, 2]"}

    - match: y := EyeLike(x, **_)
      when: '"float16" in (x.dtype, y.dtype)'
      because: it does not widen float16 here
      examples: [{graph: "EyeLike(x, dtype='float16')", x: "float32[N, 3]"}]

    - match: OneHot(indices, depth, values, **_)
      when: not (indices.rank and indices.dtype == depth.dtype == "int64" and values.dtype in ("float32", "int64"))
      because: its kernels serve a few combinations of dtypes, and no scalar index
      examples: [{indices: "int64[] = [1]", depth: 3, values: [0.0, 1.0]}]

    - match: ScatterND(*_, reduction=reduction)
      when: reduction != "none"
      because: its threads race where places repeat, while ScatterElements takes them in turn
      examples:
        - graph: ScatterND(x, indices, updates, reduction="add")
          x: "float32[3, N]"
          indices: "int64[5, 1] in -3..3"
          updates: "float32[5, N]"
          opset: 18
          unrewritten: fails only now and then

  passes: collected_rows plain_choices picked_rows joined_products late_upsampling padded_channels

  own_ops:
    - match: sole(Softmax(scores, axis=axis)) @ (v := Transpose)
      when: opset < 23 and is_attention(scores, axis, v) and not has_narrow_heads(v, 3)
      because: it reads the heads in place. Narrow ones are faster as they are written below
      let:
        q, k, scale, mask: attention_parts(scores)
        operands: all_joined(q, k, v)
        bias: "[] if mask is None else [None, None, whole_mask(mask, size(q, 2), size(k, 3))]"
      lower:
        - when: q.shape[3] == v.shape[3] and made_by(q) == made_by(k) == "Transpose" and not thin_axes(scores)
          emit: >
            heads_apart(custom("com.microsoft", "MultiHeadAttention", *operands, *bias, like=operands[0],
            num_heads=q.shape[1], scale=scale), q.shape[1])
      examples:
        - graph: >
            Softmax(Transpose(q, perm=[0, 2, 1, 3]) @ Transpose(k, perm=[0, 2, 3, 1]) * 0.1 + m) @ Transpose(k, perm=[0, 2, 1, 3])
          q: "float32[Z, H, 2, 32]"
          k: "float32[Z, T, 2, 32]"
          m: "float32[Z, 1, 1, T]"

    - match: &half_turn
        - sole(x * cosines) + sole(Concat(-(second := Slice(x, middle, _, axes)), first := Slice(x, [0], middle, axes), axis=axis) * sines)
        - sole(x * cosines) + sole(Concat((second := Slice(x, middle, _, axes)) * -1, first := Slice(x, [0], middle, axes), axis=axis) * sines)
      when: opset < 23 and is_last(x, axes) and axis in (-1, 3) and is_half_turn(x, first, second, cosines, sines)
      because: one pass instead of seven
      let:
        rows, c, s: rotary_operands(x, cosines, sines)
        places: reshape(iota(size(c, 0) * size(c, 1)), sizes(c)[:2])
        # It wants a table no shorter than the sequence, even for an empty batch.
        tables: "[Pad(Reshape(each, [-1, c.shape[2]]), [0, 0, size(c, 1), 0]) for each in (c, s)]"
      emit: with_heads_of(custom("com.microsoft", "RotaryEmbedding", rows, places, *tables, like=rows), x)
      examples:
        - graph: x * Cos(t := Concat(a, a, axis=-1)) + Concat(-narrow(x, 3, 2), narrow(x, 3, 0, 2), axis=3) * Sin(t)
          x: "float32[Z, T, 3, 4]"
          a: "float32[T, 1, 2]"
        - graph: x * Cos(t := Concat(a, a, axis=-1)) + Concat(narrow(x, 3, 2) * -1, narrow(x, 3, 0, 2), axis=3) * Sin(t)
          x: "float32[Z, 3, T, 4]"
          a: "float32[T, 2]"

  optimizations:
    - match: sole(Softmax(scores, axis=axis)) @ v
      when: opset >= 23 and is_attention(scores, axis, v) and not is_dequantized(v)
      because: it reads the heads in place, and a GPU has a kernel that never stores the scores
      let:
        q, k, scale, mask: attention_parts(scores)
        heads: q.shape[1]
      lower:
        - when: made_by(q) == made_by(k) == made_by(v) == "Transpose"
          emit: heads_apart(Attention(*all_joined(q, k, v), mask, scale=scale, q_num_heads=heads, kv_num_heads=heads), heads)
        - emit: Attention(q, swap_axes(k, 2, 3), v, mask, scale=scale)
      examples:
        - graph: >
            Softmax((Transpose(q, perm=[0, 2, 1, 3]) * 0.5) @ Transpose(k, perm=[0, 2, 3, 1]) + m) @ Transpose(v, perm=[0, 2, 1, 3])
          q: "float32[Z, H, 2, 4]"
          k: "float32[Z, T, 2, 4]"
          v: "float32[Z, T, 2, 3]"
          m: "float32[Z, 1, 1, T]"
          opset: 23
        - {graph: Softmax(q @ k / 3) @ v, q: "float32[N, 2, H, 4]", k: "float32[N, 2, 4, T]", v: "float32[N, 2, T, 4]", opset: 23}

    - match: *half_turn
      when: opset >= 23 and is_last(x, axes) and axis in (-1, 3) and is_half_turn(x, first, second, cosines, sines)
      because: one pass instead of seven
      emit: rotated(x, cosines, sines, 0)
      examples:
        - graph: x * Cos(t := Concat(a, a, axis=-1)) + Concat(-narrow(x, 3, 2), narrow(x, 3, 0, 2), axis=3) * Sin(t)
          x: "float32[Z, T, 3, 4]"
          a: "float32[T, 1, 2]"
          opset: 23
        - graph: x * t + Concat(narrow(x, 3, 2) * -1, narrow(x, 3, 0, 2), axis=3) * t
          x: "float32[Z, 3, 2, 4]"
          t: "weight float32[2, 4] = [1, 2, 1, 2, 3, 4, 3, 4]"
          opset: 23

    - match: >
        y := Reshape(Concat(Unsqueeze((a := Slice(x, [0], _, axes, [2])) * cosines - (b := Slice(x, [1], _, axes, [2])) * sines, last),
        Unsqueeze(a * sines + b * cosines, last), axis=axis), _, **_)
      when: >
        opset >= 23 and is_last(x, axes) and known(last) in ([-1], [4]) and axis in (-1, 4) and head_axis(x, cosines, sines)
        and a.shape[3] == b.shape[3] == cosines.shape[-1] == x.shape[3] / 2
      because: one pass instead of eleven
      let:
        result: rotated(x, cosines, sines, 1)
      lower:
        - when: result.shape == y.shape
          emit: result
      examples:
        - graph: >
            Reshape(Concat(Unsqueeze((a := Slice(x, [0], [9], [3], [2])) * c - (b := Slice(x, [1], [9], [3], [2])) * s, [4]),
            Unsqueeze(a * s + b * c, [4]), axis=4), [0, 0, 0, 4])
          x: "float32[Z, 3, T, 4]"
          c: "float32[T, 2]"
          s: "float32[T, 2]"
          opset: 23

    - match: x * c
      when: is_per_channel(x, c)
      because: &blocked a batch norm runs in its blocked layout, while Mul and Add make it reorder the tensor twice
      emit: as_batch_norm(x, c, 0)
      examples: [{graph: "Relu(Conv(x, w)) * 0.5", x: "float32[N, 3, H, W]", w: "weight float32[4, 3, 1, 1]"}]

    - match: sole(BatchNormalization(x, scale, shift, mean, variance, epsilon=epsilon)) + c
      when: is_per_channel(x, c) and is_constant(shift) and holds_only(shift, 0)
      because: *blocked
      emit: BatchNormalization(x, scale, for_each_channel(x, c), mean, variance, epsilon=epsilon)
      examples:
        - graph: HardSwish(Conv(x, w)) * 0.5 + c
          x: "float32[N, 3, H, W]"
          w: "weight float32[4, 3, 1, 1]"
          c: "weight float32[4, 1, 1]"

    - match: x + c
      when: is_per_channel(x, c)
      because: *blocked
      emit: as_batch_norm(x, 1, c)
      examples: [{graph: "Relu(Conv(x, w)) + 0.5", x: "float32[N, 3, H, W]", w: "weight float32[4, 3, 1, 1]"}]

    - match: AveragePool(sole(BatchNormalization(x, *numbers, epsilon=epsilon)), pads=pads, auto_pad="NOTSET", **_)
      when: is_convolved(x) and not any(pads)
      because: fewer numbers are left to scale
      emit: BatchNormalization(again(x), *numbers, epsilon=epsilon)
      examples:
        - graph: AveragePool(Relu(Conv(x, w)) * 2 + 1, kernel_shape=[2, 2])
          x: "float32[N, 3, H, W]"
          w: "weight float32[4, 3, 1, 1]"

    - match: x + sole(x * gate)
      when: made_by(gate) in ("HardSigmoid", "Sigmoid") and size_of(gate) < size_of(x)
      because: one pass over the large tensor instead of two
      emit: x * (gate + 1)
      examples: [{graph: x + x * HardSigmoid(s), x: "float32[N, 3, H, W]", s: "float32[N, 3, 1, 1]"}]

    - match: Softmax(x, axis=axis)
      when: >
        x.dtype == "float32" and x.rank >= 4 and axis_in(x, axis) == 1 and is_static(x.shape[1]) and 0 < x.shape[1] <= 64
        and prod([n if is_static(n) else 64 for n in x.shape[2:]]) >= 1024 and not is_dequantized(x)
      because: it moves the axis to the end, and then takes each pixel's few numbers on their own
      let:
        powers: Exp(x - ReduceMax(x, [1]))
      emit: powers / ReduceSum(powers, [1])
      examples: [{x: "float32[N, 3, 32, 32]", axis: 1}]

    - match: (centered := x - ReduceMean(x, axes)) / Sqrt(ReduceMean(centered ** 2, axes) + epsilon)
      # Older releases subtract the square of the mean, which cancels where an input is far from zero.
      when: >
        opset >= 17 and x.dtype == "float32" and x.rank == 4 and known(axes) in ([1], [-3]) and is_static(x.shape[1])
        and only_number(epsilon) is not None and epsilon.rank <= 4 and not may_hold_nan(x)
      because: &channels_last it fuses a layer norm only over the last axis
      let:
        normal: LayerNormalization(move_axis(x, 1, 3), for_each_channel(x, 1), epsilon=only_number(epsilon))
      emit: move_axis(normal, 3, 1)
      examples: &channel_norm
        - graph: (c := (y := Conv(x, w)) - ReduceMean(y, [1])) / Sqrt(ReduceMean(c ** 2, [1]) + 0.01) * s + s
          x: "float32[Z, 3, H, W]"
          w: "weight float32[4, 3, 1, 1]"
          s: "weight float32[4, 1, 1]"

    - match: sole(Transpose(sole(LayerNormalization(x, scale, epsilon=epsilon)), perm=[0, 3, 1, 2])) * c
      when: is_constant(c) and holds_only(scale, 1) and c.shape in ((x.shape[3], 1, 1), (1, x.shape[3], 1, 1))
      because: *channels_last
      emit: move_axis(LayerNormalization(x, flatten(c), epsilon=epsilon), 3, 1)
      examples: *channel_norm

    - match: sole(Transpose(sole(LayerNormalization(x, scale, epsilon=epsilon)), perm=[0, 3, 1, 2])) + c
      when: is_constant(c) and c.shape in ((x.shape[3], 1, 1), (1, x.shape[3], 1, 1))
      because: *channels_last
      emit: move_axis(LayerNormalization(x, scale, flatten(c), epsilon=epsilon), 3, 1)
      examples: *channel_norm

    - match:
        - sole(x * Reciprocal(Sqrt(ReduceMean(x ** 2, axes) + epsilon))) * scale
        - sole(x * Reciprocal(Sqrt(ReduceMean(x * x, axes) + epsilon))) * scale
        - sole(x / Sqrt(ReduceMean(x ** 2, axes) + epsilon)) * scale
        - sole(x / Sqrt(ReduceMean(x * x, axes) + epsilon)) * scale
      when: >
        x.dtype == "float32" and is_last(x, axes) and is_constant(scale) and scale.shape == x.shape[-1:]
        and only_number(epsilon) is not None and epsilon.rank <= x.rank
      because: it runs this op in one pass, and so too the formula that stands for it below opset 23
      emit: RMSNormalization(x, scale, epsilon=only_number(epsilon))
      examples:
        - {x: "float32[Z, 3, 4]", axes: [2], epsilon: 0.1, scale: "weight float32[4]"}
        - {x: "float32[Z, 3, 4]", axes: [-1], epsilon: 0.1, scale: "weight float32[4]", opset: 23}

    - match: y := sole(product := x @ w) + bias
      when: >
        x.dtype == "float32" and x.rank > 2 and w.rank == 2 and is_constant(w, bias) and bias.rank == 1 and count(w)
        and product.shape == y.shape and count(x) is None and (opset >= 14 or fixed_target((), y.shape) is not None)
        and not is_dequantized(x)
      because: Gemm adds a bias faster than Add, and it makes this change by itself only where the sizes are fixed
      let:
        rows: Reshape(x, [-1, w.shape[0]])
        # Where the result is far wider, as for a vocabulary, a column of ones is cheaper still.
        is_wide: w.shape[1] >= 32 * w.shape[0] >= 1024 and bias.shape == w.shape[1:] and sole(w) and sole(bias)
        result: >
          Pad(rows, [0, 0, 0, 1], 1) @ Concat(w, unsqueeze(bias, [0]), axis=0) if is_wide else Gemm(rows, w, bias)
        target: fixed_target((), y.shape)
      emit: reshape(result, [*sizes(x)[:-1], w.shape[1]]) if target is None else Reshape(result, target)
      examples:
        - {x: "float32[Z, T, 3]", w: "weight float32[3, 4]", bias: "weight float32[4]"}
        - {x: "float32[Z, T, 32]", w: "weight float32[32, 1024]", bias: "weight float32[1024]"}

    - match:
        - Gelu(sole(y := Reshape(rows, target, allowzero=z)), **_)
        - Relu(sole(y := Reshape(rows, target, allowzero=z)))
      when: is_unflattened(y, rows)
      because: &flat what lies between two Gemms needs no reshapes
      emit: Reshape(again(rows), target, allowzero=z)
      examples:
        - {graph: Gelu(x @ w + b), x: "float32[Z, T, 3]", w: "weight float32[3, 4]", b: "weight float32[4]"}
        - {graph: Relu(x @ w + b), x: "float32[Z, T, 3]", w: "weight float32[3, 4]", b: "weight float32[4]"}

    - match: (y := Reshape(rows, target, allowzero=z)) * sole(Sigmoid(y))
      when: is_unflattened(y, rows)
      because: *flat
      emit: Reshape(rows * Sigmoid(rows), target, allowzero=z)
      examples: [{graph: (y := x @ w + b) * Sigmoid(y), x: "float32[Z, T, 3]", w: "weight float32[3, 4]", b: "weight float32[4]"}]

    - match: sole(y := Reshape(rows := Gemm, target, allowzero=z)) + x
      when: is_unflattened(y, rows) and x.shape == y.shape
      because: *flat
      emit: Reshape(Reshape(x, [-1, y.shape[-1]]) + rows, target, allowzero=z)
      examples: &residual
        - graph: LayerNormalization(x @ w + b + x, b)
          x: "float32[Z, T, 4]"
          w: "weight float32[4, 4]"
          b: "weight float32[4]"

    - match: LayerNormalization(y := Reshape(rows, target, allowzero=z), scale, bias, axis=axis, **_)
      when: is_unflattened(y, rows) and axis_in(y, axis) == y.rank - 1 and scale.rank == 1 and (bias is None or bias.rank == 1)
      because: *flat
      emit: Reshape(again(rows, scale, bias, axis=-1), target, allowzero=z)
      examples: *residual

    - match: Transpose(sole(heads := Reshape(sole(Slice(x, start, end, axes)), _, **_)), perm=p)
      when: >
        opset < 23 and p in ([0, 2, 1, 3], [0, 2, 3, 1]) and has_narrow_heads(heads, 3) and is_last(x, axes)
        and is_static(heads.shape[2], x.shape[-1]) and None not in (known(start), known(end))
        and (x.shape[:-1] == heads.shape[:2] or (x.rank == 2 and is_static(heads.shape[1]) and heads.shape[1] > 0
        and x.shape[0] == heads.shape[0] * heads.shape[1]))
      because: one transpose serves queries, keys and values, and its products read either order in place
      let:
        first, width: (only_number(start), heads.shape[2] * heads.shape[3])
        parts: x.shape[-1] // max(width, 1)
      lower:
        - when: >
            parts in (2, 3) and parts * width == x.shape[-1] and first in range(0, x.shape[-1], width)
            and only_number(end) == first + width
          let:
            batch, length: "sizes(x)[:2] if x.rank == 3 else (-1, heads.shape[1])"
            # With the reshape behind it, the transpose is not moved past the split.
            moved: swap_axes(reshape(x, [batch, length, parts * width]), 1, 2)
            all_heads: reshape(moved, [batch, parts * heads.shape[2], heads.shape[3], length])
            part: Split(all_heads, [heads.shape[2]] * parts, axis=1)[first // width]
          emit: part if p[3] == 1 else swap_axes(part, 2, 3)
      examples:
        - graph: "[Transpose(Reshape(narrow(x, 2, i, i + 8), [0, 0, 2, 4]), perm=[0, 2, *p]) for i, p in [(0, [1, 3]), (8, [3, 1])]]"
          x: "float32[Z, T, 16]"

    - match: Transpose(sole((weights := Softmax) @ (v := Transpose)), perm=[0, 2, 1, 3])
      when: opset < 23 and has_narrow_heads(v, 3) and weights.rank == 4
      because: its products are slow where the result has short rows
      emit: Transpose(swap_axes(v, 2, 3) @ swap_axes(weights, 2, 3), perm=[0, 3, 1, 2])
      examples:
        - graph: Transpose(Softmax(s) @ Transpose(v, perm=[0, 2, 1, 3]), perm=[0, 2, 1, 3])
          s: "float32[Z, 2, H, T]"
          v: "float32[Z, T, 2, 4]"

    - match: y := x + Expand(z, shape)
      when: is_all_zeros(z)
      because: &broadcasts Paddle broadcasts the operands of `where` by adding zeros
      emit: x if x.shape == y.shape else Expand(x + z, shape)
      examples: [{graph: "x + Expand([0.0], Shape(y))", x: "float32[3]", y: "float32[N, 3]"}]

    - match: y := x + (zeros := ConstantOfShape(shape, **_))
      when: is_all_zeros(zeros)
      because: *broadcasts
      emit: x if x.shape == y.shape else Expand(x, shape)
      examples: [{graph: "x + full_like(y, 0)", x: "float32[3]", y: "float32[N, 3]"}]

    - match: y := x + (zeros := Cast)
      when: x.shape == y.shape and is_all_zeros(zeros)
      because: *broadcasts
      emit: x
      examples: [{graph: "x + cast(z, 'float32')", x: "float32[N, 5000]", z: "weight bool[5000] = [0]"}]

    - match: Cast(sole(Expand(x, shape)), to=dtype)
      because: *broadcasts
      emit: Expand(cast(x, dtype), shape)
      examples: [{x: "float32[3]", shape: [2, 3], dtype: bool}]

    - match:
        - y := Where(Expand(c, _), a, b)
        - y := Where(c, Expand(a, _), b)
        - y := Where(c, a, Expand(b, _))
      when: is_float(y) and y.shape in (c.shape, a.shape, b.shape)
      because: *broadcasts
      emit: Where(c, a, b)
      examples:
        - {graph: "Where(Expand(c, Shape(x)), x, 1.0)", c: "bool[3]", x: "float32[N, 3]"}
        - {graph: "Where(c, Expand(a, Shape(x)), x)", c: "bool[3]", a: "float32[3]", x: "float32[N, 3]"}
        - {graph: "Where(c, x, Expand(a, Shape(x)))", c: "bool[3]", a: "float32[3]", x: "float32[N, 3]"}

    - match: LayerNormalization(sole(x := a + b), scale, bias, outputs=_, **_)
      when: opset >= 17 and x.dtype == "float32" and x.rank == 3 and a.shape == b.shape
      because: it fuses an Add here into SkipLayerNormalization, whose CPU kernel is slower than the two ops apart
      emit: again(Sum(a, b), scale, bias)
      examples: [{a: "float32[N, 3, 4]", b: "float32[N, 3, 4]", scale: "weight float32[4]"}]

    # Rounding twice to the same levels changes nothing, and commutes with bounds.
    - match: QuantizeLinear(sole(x), step, zero, **_)
      when: has_int8_zero(zero) and step.rank == 0 and bounded_layer(x) is not None
      because: it computes a convolution in int8 only where a pair follows at once
      let:
        y: bounded_layer(x)
      emit: again(bounded_alike(x, DequantizeLinear(again(y, step, zero), step, zero)), step, zero)
      examples:
        - graph: >
            DequantizeLinear(QuantizeLinear(Clip(Relu(Conv(DequantizeLinear(x, 0.5, z), DequantizeLinear(w, 0.25, z))),
                                                 -89.0, 89.0), 0.7, z), 0.7, z)
          x: "int8[N, 2, 4, 4] in -60..60"
          w: "weight int8[3, 2, 3, 3]"
          z: "weight int8[] = [0]"

  rewrites:
    - match: ["GRU(x, *_, outputs=_, **_)", "LSTM(x, *_, outputs=_, **_)"]
      when: emptiable_axes(x, [1]) and has_kernel
      because: an empty batch aborts the process
      pattern: empty_batches.as_empty_sequence
      examples:
        - graph: GRU(x, w, r, hidden_size=2, linear_before_reset=1, outputs=2)
          x: "float32[T, N, 3]"
          w: "weight float32[1, 6, 3]"
          r: "weight float32[1, 6, 2]"
          unrewritten: &aborts it would take the test's process with it
        - graph: LSTM(x, w, r, hidden_size=2, outputs=3)
          x: "float32[T, N, 3]"
          w: "weight float32[1, 8, 3]"
          r: "weight float32[1, 8, 2]"
          unrewritten: *aborts

    - match: Attention(q, k, v, mask, **_)
      when: has_kernel and (not (count(q) and count(k)) or (mask is not None and is_float(mask)))
      because: >
        it fails on an empty batch or sequence, and on a mask that broadcasts over the queries. Where a mask hides a whole
        row with the least float or with -inf, it gives 0 for a mean or for NaN
      let:
        exact: mask * (1 - 2**-23) + ReduceMax(mask, [-1]) * 0 if mask is not None and is_float(mask) else mask
        result: settled(*[never_empty(x) for x in (q, k, v, whole_mask(exact, size(q, -2), size(k, -2)))])
      emit: result if count(q) else Slice(result, [0] * (q.rank - 1), sizes(q)[:-1], list(range(q.rank - 1)))
      examples:
        - graph: Attention(q, k, k, m, scale=1.0)
          reference: Softmax(q @ swap_axes(k, 2, 3) + m) @ k
          q: "float32[Z, 1, 3, 4]"
          k: "float32[Z, 1, 2, 4]"
          m: "float32[3, 2] = [0, -inf, -inf, -inf, -3.4028234663852886e38, -3.4028234663852886e38]"
          opset: 23

    - match: Clip(x := Relu, low, high)
      when: not is_single(x)
      because: it merges the Relu into the Clip, and then fails to load unless they are float32
      emit: between_bounds(x, low, high)
      examples: [{graph: "Clip(Relu(x), -3, 1)", x: "float64[N, 3]"}, {graph: "Clip(Relu(x), -3, 1)", x: "int8[N, 3]"}]

    - match: Clip(x, low, high)
      when: is_float(x) and (low is None or high is None) and has_kernel
      because: a missing bound stands for the largest finite number
      emit: Clip(x, -inf if low is None else low, inf if high is None else high)
      examples: [{x: "float32[3] = [inf, -inf, 1]", low: 0}]

    - match: one / x
      when: only_number(one) == 1
      because: it turns `1 / b * c` into `c / b`, which is wrong for integers, and forgets the rank of the 1
      lower:
        - when: not is_float(x)
          emit: Where(Equal(Abs(x), one), x, 0)
        - when: one.rank > x.rank
          emit: one / at_rank(x, one.rank)
      examples:
        - {graph: 1 / x * y, x: "int64[4] = [2, 1, -1, -3]", y: "int64[4] = [7]"}
        - {graph: "[[[1.0]]] / x * x", x: "float32[N, 3]"}

    - match: x / (root := Sqrt(ReduceMean(_ ** power, _, keepdims=keeps) + epsilon))
      when: only_number(power) != 2 or not keeps or only_number(epsilon) is None or epsilon.rank > x.rank
      because: it takes this for a norm, whatever the power, the epsilon and the shape of the mean are
      emit: x / Sum(root)
      examples:
        - {graph: "(c := x - ReduceMean(x, [-1])) / Sqrt(ReduceMean(c ** 4, [-1]) + 0.1) * s + s", x: "float32[N, 4]", s: &scale "weight float32[4]"}
        - {graph: "x / Sqrt(ReduceMean(x ** 2, [-1], keepdims=0) + 0.1) * s", x: "float32[4, 4]", s: *scale}
        - {graph: "x / Sqrt(ReduceMean(x ** 2, [-1]) + s * s) * s", x: "float32[N, 4]", s: "float32[4]"}

    - match:
        - (normal := x / Sqrt(ReduceMean(_ ** 2, axes) + _)) * scale
        - (normal := Cast(x / Sqrt(ReduceMean(_ ** 2, axes) + _), **_)) * scale
      when: is_odd_scale(scale, x, axes)
      because: it fuses a norm whose scale has other sizes than the axes of the mean, and then fails
      emit: Sum(normal) * scale
      examples:
        - {graph: "x / Sqrt(ReduceMean(x ** 2, [-1]) + 0.1) * s", x: "float32[N, 1]", s: *scale}
        - {graph: "x / Sqrt(ReduceMean(x ** 2, [-1]) + 0.1) * s", x: "float32[N, 4]", s: "weight float32[1]"}
        - {graph: "x / Sqrt(ReduceMean(x ** 2, [-1]) + 0.1) * 2", x: "float32[4]"}
        - {graph: "cast(x / Sqrt(ReduceMean(x ** 2, [-1]) + 0.1), 'float64') * s", x: "float32[N, 1]", s: "weight float64[4]"}

    - match: x + c
      when: x.dtype == "float64" and seems_to_be(c, 0)
      because: &rounds_constants it drops arithmetic with a constant that is 0 or 1 when rounded to float32
      emit: Sum(x, c)
      examples: [{graph: Reciprocal(-x + 3e-50), x: "float64[2] = [1e-50, 0]"}]

    - match: x - c
      when: x.dtype == "float64" and seems_to_be(c, 0)
      because: *rounds_constants
      emit: Sum(x, -c)
      examples: [{graph: Reciprocal(-x - 3e-50), x: "float64[2] = [1e-50, 0]"}]

    - match: [x * c, x / c]
      when: x.dtype == "float64" and seems_to_be(c, 1)
      because: *rounds_constants
      emit: -again(x, -c)
      examples:
        - {graph: Reciprocal(1.00000002 * -x), x: "float64[2] = [1, -3]"}
        - {graph: Reciprocal(-x / 1.00000002), x: "float64[2] = [1, -3]"}

    - match: Gather(x, indices := Range(start, limit, step), **_)
      when: opset >= 11 and not is_natural(start, limit, step)
      because: it turns a gathered Range into a Slice, where a negative bound means something else
      emit: again(x, disguised(indices))
      examples:
        - {graph: "-Gather(x, Range(-2, size(x, 0), 1), axis=1)", x: "float32[N, 3]"}
        - {graph: "-Gather(x, Range(size(x, 0), -1, -1), axis=1)", x: "float32[N, 4]"}

    - match: y := Expand(x, shape)
      when: 0 in y.shape and x.dtype != "bfloat16"
      because: it drops an Expand that only takes a size from 1 to 0
      let:
        own: cast([*[1] * (y.rank - x.rank), *sizes(x)], "int64")
        asked: cast([*[1] * (y.rank - len(entries(shape))), *entries(shape)], "int64")
      emit: full(entries(Where(Equal(own, 1), asked, own)), 0, x.dtype)
      examples: [{graph: "-Expand(-x, [3, 0])", x: "float32[3, 1]"}]

    - match: Reshape(x, shape, allowzero=1)
      when: opset < 14
      because: it makes the target [0, -1], which fails on an empty batch
      pattern: reshaping.hidden_target
      examples: [{graph: "reshape(x, [size(x, 0), size(x, 1) * size(x, 2)])", x: "float32[Z, H, W]", opset: 13}]

    - match: ScatterElements(x, indices, updates, reduction=reduction, **_)
      when: reduction != "none" and (is_half(x) or x.dtype == "bool")
      because: its reductions lack these dtypes
      emit: again(cast(x, "float32"), indices, cast(updates, "float32"))
      examples: [{x: "float16[3]", indices: [1, 1], updates: "float16[2]", reduction: add}]

    - match: DFT(x, length, axis, inverse=1)
      when: x.dtype == "float64" and has_kernel
      because: its inverse scales by a float32
      let:
        forward: again(x if x.shape[-1] == 1 else x * [1, -1], length, axis, inverse=0)
      emit: forward * [1, -1] / like(size(forward, -2 if axis is None else known_axes(axis)[0]), x)
      examples: [{x: "float64[N, 7, 2]", axis: 1}]

    - match: a @ b
      when: b.rank == 1 and a.rank > 1 and is_float(a)
      because: fused with a Transpose of the matrix, a product with a vector reads it wrongly
      emit: Squeeze(a @ Unsqueeze(b, [1]), [a.rank - 1])
      examples: [{graph: Transpose(x) @ v, x: "float32[2, 3]", v: "float32[2]"}]

    - match: ["(a := Cast(Transpose(x, perm=p), **_)) @ b", "(a := Transpose(x, perm=p)) @ b"]
      when: is_time_major(x, p) and needs_cast(x, a)
      because: &crashes a cast between a time-major transpose and a product crashes it as it loads
      emit: cast_and_transposed(x, p, a) @ b
      examples:
        - {graph: "cast(Transpose(x, perm=[1, 0, 2]), 'float32') @ y", x: "int64[3, 2, 3]", y: "float32[3, 3]"}
        - {graph: "Transpose(x, perm=[1, 0, 2]) @ y", x: "float16[3, 2, 3]", y: "float16[3, 3]"}

    - match: ["a @ (b := Cast(Transpose(x, perm=p), **_))", "a @ (b := Transpose(x, perm=p))"]
      when: is_time_major(x, p) and needs_cast(x, b)
      because: *crashes
      emit: a @ cast_and_transposed(x, p, b)
      examples:
        - {graph: "y @ cast(Transpose(x, perm=[1, 0, 2]), 'float32')", x: "int64[3, 2, 3]", y: "float32[3, 3]"}
        - {graph: "y @ Transpose(x, perm=[1, 0, 2])", x: "float16[3, 2, 3]", y: "float16[3, 3]"}

    - match: ["MatMul(x, w, *rest)", "Gemm(x, w, *rest, **_)"]
      when: is_dequantized(w) and not is_dequantized(x)
      because: where only the weight is quantized, it quantizes the other operand too
      emit: again(x, in_plain_arithmetic(w), *rest)
      examples:
        - {graph: "x @ DequantizeLinear(w, 0.02, cast(0, 'int8'))", x: "float32[4, 32]", w: "weight int8[32, 16] in -127..127"}
        - graph: Gemm(x, DequantizeLinear(w, 0.02, cast(0, 'int8')))
          x: "float32[4, 32]"
          w: "weight int8[32, 16] in -127..127"

    - match: ["Conv(x, w, bias, **_)", "ConvTranspose(x, w, bias, **_)", "Gemm(x, w, bias, **_)"]
      when: is_dequantized(x) and not is_dequantized(w)
      because: where only the input is quantized, it quantizes the weight too, with one scale for all channels
      emit: again(in_plain_arithmetic(x), w, bias)
      examples:
        - graph: QuantizeLinear(Conv(DequantizeLinear(x, 1.0, cast(0, 'uint8')), w), 1.0, cast(0, 'uint8'))
          x: "uint8[1, 1, 2, 2] = [1, 2, 3, 0]"
          w: "weight float32[2, 1, 1, 1] = [1000, 1]"
        - graph: QuantizeLinear(ConvTranspose(DequantizeLinear(x, 1.0, cast(0, 'uint8')), w), 1.0, cast(0, 'uint8'))
          x: "uint8[1, 1, 2, 2] = [1, 2, 3, 0]"
          w: "weight float32[1, 2, 1, 1] = [1000, 1]"
        - graph: QuantizeLinear(Gemm(DequantizeLinear(x, 1.0, cast(0, 'uint8')), w), 1.0, cast(0, 'uint8'))
          x: "uint8[4, 1] = [1, 2, 3, 0]"
          w: "weight float32[1, 2] = [1000, 1]"

    - match: QuantizeLinear(x := DequantizeLinear(QuantizeLinear, inner, _, **_), scale, zero, **_)
      when: known(inner) != known(scale)
      because: it merges two pairs in a row into one, which rounds less
      emit: again(in_plain_arithmetic(x), scale, zero)
      examples:
        - graph: -DequantizeLinear(QuantizeLinear(DequantizeLinear(QuantizeLinear(x, 0.1, z), 0.1, z), 0.5, z), 0.5, z)
          x: "float32[2, 3] in 0..2"
          z: "weight uint8[] = [0]"

    - match: QuantizeLinear(x, scale, zero, **_)
      when: opset >= 21 and has_int8_zero(zero) and runs_as_it_is
      because: &pairs it fails to load an int8 pair before a reshape, as it turns the pair into uint8
      emit: cast(again(x, scale, cast(128, "uint8"), output_dtype=0), "float32") - 128
      examples: &int8_pair
        - graph: Sigmoid(flatten(DequantizeLinear(QuantizeLinear(x, 0.02, cast(0, 'int8')), 0.02, cast(0, 'int8'))))
          x: "float32[2, 3]"
          opset: 21

    - match: DequantizeLinear(Cast(Cast(unsigned, **_) - 128, **_), scale, zero, **_)
      when: opset >= 21 and has_int8_zero(zero) and unsigned.dtype == "uint8" and runs_as_it_is
      because: *pairs
      emit: again(unsigned, scale, cast(128, "uint8"))
      examples: *int8_pair

  probed:  # written by `make tables`, from the registry of CPU kernels
    Abs: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64
    Acos: float32 float16
    Acosh: float32 float16
    Add:
      - {opsets: 9..13, T: float32 int32 int64 float16 float64 uint32 uint64}
      - {opsets: 14..23, T: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64}
    AffineGrid: float32 float16 float64
    And: any
    ArgMax: float32 uint8 int8 int32 int64 float16 float64
    ArgMin: float32 uint8 int8 int32 int64 float16 float64
    Asin: float32 float16
    Asinh: float32 float16
    Atan: float32 float16
    Atanh: float32 float16
    Attention:
      - {T1: float16, T2: float16, U: bool float16}
      - {T1: float32 float16, T2: float32 float16, U: float32 bool float16}
    AveragePool: float32 float16
    BatchNormalization:
      - {T: float32 float16, T1: float32 float16, T2: float32 float16}
      - {T: float64, T1: float64, T2: float64}
    BitShift: uint8 uint16 uint32 uint64
    BitwiseAnd: uint8 int8 uint16 int16 int32 int64 uint32 uint64
    BitwiseNot: uint8 int8 uint16 int16 int32 int64 uint32 uint64
    BitwiseOr: uint8 int8 uint16 int16 int32 int64 uint32 uint64
    BitwiseXor: uint8 int8 uint16 int16 int32 int64 uint32 uint64
    Cast: {T1: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, T2: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
    Ceil: float32 float16 float64
    Celu: any
    Clip:
      - {opsets: 9..11, T: float32 float16}
      - {opsets: 12..23, T: float32 uint8 int8 int32 int64 float16 float64 uint32 uint64}
    Col2Im: float32 float16
    Compress: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Concat: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    ConcatFromSequence: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    ConstantOfShape: {T2: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
    Conv: float32 float16
    ConvTranspose: float32 float16
    Cos: float32 float16 float64
    Cosh: float32 float16
    CumSum: {T: float32 int32 int64 float16 float64, T2: int32 int64}
    DFT: {T1: float32 float16 float64, T2: int32 int64}
    DeformConv: float32 float16 float64
    DepthToSpace:
      - {opsets: 9..10, T: float32 float16 float64}
      - {opsets: 11..23, T: float32 uint8 int8 float16 float64}
    DequantizeLinear:
      - {opsets: 10..18, T1: uint8 int8 int32}
      - {opsets: 19..20, T1: uint8 int8 int32, T2: float32 float16, T3: float32 float16}
      - {opsets: 21..23, T1: uint8 int8 uint16 int16 int32, T2: float32 float16, T3: float32 float16}
    Det: float32 float16
    Div:
      - {opsets: 9..13, T: float32 int32 int64 float16 float64 uint32 uint64}
      - {opsets: 14..23, T: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64}
    Dropout:
      - {opsets: 9..11, T: float32 float16 float64}
      - {opsets: 12..23, T: float32 float16 float64, T1: float32 float16 float64}
    Einsum: float32 int32 int64 float16 float64
    Elu: float32 float16
    Equal:
      - {opsets: 9..10, T: float32 int32 int64 bool float16 float64}
      - {opsets: 11..23, T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64}
    Erf: float32 float16
    Exp: float32 float16 float64
    Expand: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64
    EyeLike: {T1: float32 int32 int64 float16 float64 uint64, T2: float32 int32 int64 float16 float64 uint64}
    Flatten: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Floor: float32 float16 float64
    GRU: float32 float16 float64
    Gather: {T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, Tind: int32 int64}
    GatherElements: {T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, Tind: int32 int64}
    GatherND: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Gelu: float32 float16
    Gemm: float32 float16 float64
    GlobalAveragePool: float32 float16
    GlobalLpPool: {opsets: 9..21, T: float32 float16}
    GlobalMaxPool: float32 float16
    Greater: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64
    GreaterOrEqual: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64
    GridSample:
      - {opsets: 16..19, T1: float32 float16, T2: float32 float16}
      - {opsets: 20..23, T1: float32 float16, T2: float32 float16}
      - {opsets: 20..23, T1: float64, T2: float64}
    HardSigmoid: float32 float16
    Hardmax: float32 float16
    Identity: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    InstanceNormalization: float32 float16
    IsInf:
      - {opsets: 10..19, T1: float32 float16 float64}
      - {opsets: 20..23, T1: float32 float16 float64 bfloat16}
    IsNaN:
      - {opsets: 9..19, T1: float32 float16 float64}
      - {opsets: 20..23, T1: float32 float16 float64 bfloat16}
    LRN: float32 float16
    LSTM: float32 float16 float64
    LayerNormalization: {T: float32 float16 float64 bfloat16, U: float32 float16}
    LeakyRelu: float32 float16
    Less: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64
    LessOrEqual: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64
    Log: float32 float16 float64
    LogSoftmax: float32 float16 float64
    LpNormalization: float32 float16 float64
    LpPool: float32 float16
    MatMul: float32 int32 int64 float16 float64 uint32 uint64
    Max:
      - {opsets: 9..11, T: float32 float16 float64}
      - {opsets: 12..23, T: float32 uint8 int8 int32 int64 float16 float64 uint32 uint64}
    MaxPool:
      - {opsets: 9..11, T: float32 float16 float64}
      - {opsets: 12..23, T: float32 uint8 int8 float16 float64}
    MaxRoiPool: {opsets: 9..21, T: float32 float16}
    Mean: float32 float16
    Min:
      - {opsets: 9..11, T: float32 float16 float64}
      - {opsets: 12..23, T: float32 uint8 int8 int32 int64 float16 float64 uint32 uint64}
    Mod: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64
    Mul:
      - {opsets: 9..13, T: float32 int32 int64 float16 float64 uint32 uint64}
      - {opsets: 14..23, T: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64}
    Multinomial: {opsets: 9..21, T1: float32 float16, T2: int32 int64}
    Neg: float32 int8 int16 int32 int64 float16 float64
    NonMaxSuppression: any
    NonZero: float32 uint8 int32 int64 bool float16
    Not: any
    OneHot:
      - {T1: float32 int32 int64 float16, T2: float32 float16, T3: float32 float16}
      - {T1: float32 int64 float16, T2: int64, T3: int64}
      - {T1: int32 int64, T2: int32, T3: float32 float16}
      - {T1: int64, T2: float32 float16, T3: int32}
      - {T1: int64, T2: int64, T3: float32 float16}
    Or: any
    PRelu: float32 float16
    Pad:
      - {opsets: 9..10, T: float32 float16 float64}
      - {opsets: 11..12, T: float32 uint8 int8 int32 int64 float16 float64 uint32 uint64}
      - {opsets: 13..20, T: float32 uint8 int8 int32 int64 bool float16 float64 uint32 uint64}
      - {opsets: 21..23, T: float32 uint8 int8 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
    Pow:
      - {opsets: 9..11, T: float32 float16 float64, T1: float32 float16 float64}
      - {opsets: 12..23, T: float32 int32 int64 float16 float64, T1: float32 int32 int64 float16 float64}
    QuantizeLinear:
      - {opsets: 10..18, T1: float32 float16, T3: uint8 int8}
      - {opsets: 19..20, T1: float32 float16, T2: float32 float16, T3: uint8 int8}
      - {opsets: 21..23, T1: float32 float16, T2: float32 float16, T3: uint8 int8 uint16 int16}
    RMSNormalization:
      - {T: float16, V: float16}
      - {T: float32 float16, V: float32 float16}
      - {T: float64, V: float64}
    RNN: float32 float16
    RandomNormal: {opsets: 9..21, T: float32 float16 float64}
    RandomNormalLike: {opsets: 9..21, T1: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, T2: float32 float16 float64}
    RandomUniform: {opsets: 9..21, T: float32 float16 float64}
    RandomUniformLike: {opsets: 9..21, T1: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, T2: float32 float16 float64}
    Range: float32 int16 int32 int64 float16 float64
    Reciprocal: float32 float16 float64
    ReduceL1: float32 int32 int64 float16 float64
    ReduceL2: float32 int32 int64 float16 float64
    ReduceLogSum: float32 int32 int64 float16 float64
    ReduceLogSumExp: float32 int32 int64 float16 float64
    ReduceMax:
      - {opsets: 9..11, T: float32 int32 int64 float16 float64}
      - {opsets: 12..19, T: float32 uint8 int8 int32 int64 float16 float64}
      - {opsets: 20..23, T: float32 uint8 int8 int32 int64 bool float16 float64}
    ReduceMean: float32 int32 int64 float16 float64
    ReduceMin:
      - {opsets: 9..11, T: float32 int32 int64 float16 float64}
      - {opsets: 12..19, T: float32 uint8 int8 int32 int64 float16 float64}
      - {opsets: 20..23, T: float32 uint8 int8 int32 int64 bool float16 float64}
    ReduceProd: float32 int32 int64 float16 float64
    ReduceSum: float32 int32 int64 float16 float64
    ReduceSumSquare: float32 int32 int64 float16 float64
    Relu:
      - {opsets: 9..13, T: float32 float16 float64}
      - {opsets: 14..23, T: float32 int8 int32 float16 float64}
    Reshape: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Resize: float32 uint8 int8 int32 float16
    ReverseSequence: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    RoiAlign: {opsets: 10..21, T1: float32 float16 float64}
    RotaryEmbedding: float32 float16
    Round: float32 float16 float64
    ScatterElements: {T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, Tind: int32 int64}
    ScatterND: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Selu: float32 float16
    SequenceAt: {S: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, I: int32 int64, T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
    SequenceConstruct: {T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, S: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
    SequenceEmpty: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    SequenceErase: {S: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, I: int32 int64}
    SequenceInsert: {S: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, I: int32 int64}
    SequenceLength: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Shape: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Shrink: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64 bfloat16
    Sigmoid: float32 float16 float64
    Sign: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64 bfloat16
    Sin: float32 float16 float64
    Sinh: float32 float16
    Size: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64
    Slice:
      - {opsets: 9..9, T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
      - {opsets: 10..23, T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, Tind: int32 int64}
    Softmax: float32 float16 float64
    Softplus: float32 float16
    Softsign: float32 float16
    SpaceToDepth: float32 uint8 int8 float16 float64
    Split: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    SplitToSequence: {T: float32 int32 int64 bool float16 float64, I: int32 int64, S: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
    Sqrt: float32 float16 float64
    Squeeze: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Sub:
      - {opsets: 9..13, T: float32 int32 int64 float16 float64 uint32 uint64}
      - {opsets: 14..23, T: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64}
    Sum: float32 float16 float64
    Tan: float32 float16
    Tanh: float32 float16 float64
    ThresholdedRelu: float32 float16
    Tile: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64
    TopK:
      - {opsets: 9..10, T: float32 float16 float64}
      - {opsets: 11..23, T: float32 uint8 int8 int16 int32 int64 float16 float64}
    Transpose: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Trilu: float32 int32 int64 bool float16 float64
    Unique: float32 int8 int64 float16 float64
    Unsqueeze: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Where: {T: float32 uint8 int8 int32 int64 float16 float64 uint32}
    Xor: any
