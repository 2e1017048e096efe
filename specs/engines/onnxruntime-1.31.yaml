# What ONNX Runtime 1.32 has mended. Each older release's file starts from the next, and so has the faults of all later ones.
define:
  spoils(factor, x): only_number(factor) is not None and (x.dtype == "float64" or factor.rank > x.rank)

  # Infinity moves down to make room for NaN.
  sort_keys(x): Where(x < inf, x, Where(x > 0, like(largest_finite(x), x), inf))

engine:
  name: onnxruntime-1.31
  from: onnxruntime
  title: ONNX Runtime 1.31
  tested: 1.31.0
  runner: onnxruntime-1.31

  lacks:
    - match: Mod(a, _, fmod=1)
      when: a.dtype in ("int64", "uint64")
      because: the kernel goes through doubles
      examples: [{graph: "Mod(a, 10, fmod=1)", a: "int64[2] = [2**62 + 1, -2**62 - 3]"}]

  rewrites:
    - match: Split(x, axis=axis, num_outputs=parts)
      when: not splits_evenly(x, axis, parts)
      because: it fails where a part is empty
      emit: split_by_sizes(x, axis, parts)
      examples: [{x: "float32[3, Z]", axis: 1, parts: 2, opset: 18}]

    - match:
        - ReduceL1(x, axes, **_)
        - ReduceL2(x, axes, **_)
        - ReduceLogSum(x, axes, **_)
        - ReduceLogSumExp(x, axes, **_)
        - ReduceMax(x, axes, **_)
        - ReduceMean(x, axes, **_)
        - ReduceMin(x, axes, **_)
        - ReduceProd(x, axes, **_)
        - ReduceSum(x, axes, **_)
        - ReduceSumSquare(x, axes, **_)
      when: not count(x) and any(axis < 0 for axis in known_axes(axes))
      because: it ignores negative axes when the tensor is empty
      emit: again(x, axes_in(x, known_axes(axes)))
      examples: [{x: "float32[Z, 3] in 1..2", axes: [-1]}]

    - match: ["ArgMax(x, axis=axis, **_)", "ArgMin(x, axis=axis, **_)"]
      when: axis < 0 and not count(x)
      because: it ignores a negative axis when the tensor is empty
      emit: again(x, axis=axis_in(x, axis))
      examples: [{x: "float32[Z, 3]", axis: -1}]

    - match: [Max, Min, Clip, Sign]
      because: &halves it compares the lower 32 bits of int64 as if they had a sign
      pattern: extremes.by_comparison
      examples:
        - {graph: "Max(x, 3)", x: &wide "int64[2, 4] = [2**31 + 5, 7, 2**32 - 1, -2**31 - 5]"}
        - {graph: "Min(x, 3, -x)", x: *wide}
        - {graph: "Clip(x, 0, 9)", x: *wide}
        - {graph: "Sign(x)", x: *wide}

    - match: [ReduceMax, ReduceMin]
      because: *halves
      pattern: extremes.by_place
      examples:
        - {graph: "ReduceMax(x, [1], keepdims=0)", x: "int64[N, 8] = [2**31 + 5, 1, 2, 3, 4, 5, 6, 7]"}
        - {graph: "ReduceMin(x)", x: "int64[N, 8] = [2**31 + 5, 1, 2, 3, 4, 5, 6, 7]"}

    - match: TopK(x, k, axis=axis, **_)
      when: may_hold_nan(x)
      because: a NaN spoils the order, where it should count as the greatest
      let:
        keys, places: again(sort_keys(cast(x, "float32") if x.dtype == "float16" else x), k)
      emit: (GatherElements(x, places, axis=axis), places)
      examples:
        - {graph: "TopK(x, [5], largest=0)", x: &spoilt "float32[N, 5] = [1, inf, nan, -inf, 0]", reference: engine}
        - {graph: "TopK(x, [1])", x: *spoilt, reference: engine}

    - match: ArgMax(x, **_)
      when: may_hold_nan(x)
      because: &stops in a vector it stops at a NaN, which Paddle passes over
      emit: again(Where(x > -inf, x, -inf))
      examples: [{x: "float32[4] = [1, nan, inf, 2]", reference: engine}]

    - match: ArgMin(x, **_)
      when: may_hold_nan(x)
      because: *stops
      emit: again(Where(x < inf, x, inf))
      examples: [{x: "float32[4] = [1, nan, -inf, 2]", reference: engine}]

    - match:
        - AveragePool(padded := Pad(x, pads, fill, axes), **_)
        - AveragePool(padded := Cast(Pad(x, pads, fill, axes), **_), **_)
        - MaxPool(padded := Pad(x, pads, fill, axes), **_)
        - MaxPool(padded := Cast(Pad(x, pads, fill, axes), **_), **_)
      when: is_plus_zero(fill)
      because: it merges zeros that are padded on into the pool's own padding, which no maximum counts and no window may fill
      emit: again(padded_apart(padded, x, pads, axes, opset))
      examples:
        - {graph: "-MaxPool(Pad(x, [0, 0, 1, 1, 0, 0, 1, 1]), kernel_shape=[3, 3])", x: &low "float32[N, 2, 4, 4] in -2..-1"}
        - {graph: "-MaxPool(Pad(x, [0, 0, 1, 1, 0, 0, 1, 1]), kernel_shape=[3, 3])", x: *low, opset: 10}
        - graph: -MaxPool(cast(Pad(x, [0, 0, 1, 1, 0, 0, 1, 1]), "float32"), kernel_shape=[3, 3])
          x: "float64[N, 2, 4, 4] in -2..-1"
        - {graph: "-AveragePool(Pad(x, [0, 0, 2, 2, 0, 0, 2, 2]), kernel_shape=[2, 2])", x: *low}
        - graph: -AveragePool(cast(Pad(x, [0, 0, 2, 2, 0, 0, 2, 2]), "float32"), kernel_shape=[2, 2])
          x: "float64[N, 2, 4, 4]"

    - match: ["(product := _ @ _) * factor", "(product := _ @ _) / factor"]
      when: spoils(factor, product)
      because: &factors it merges a factor into a product as a float32, and through 1.22 forgets its rank
      emit: again(Sum(product), factor)
      examples:
        - {graph: -(a @ b * 1.7), a: &doubles "float64[3, 3]", b: *doubles}
        - {graph: -(a @ b / 1.7), a: *doubles, b: *doubles}

    - match: ["(a := x * factor) @ b", "(a := x / factor) @ b"]
      when: spoils(factor, x)
      because: *factors
      emit: Sum(a) @ b
      examples: [{graph: (a * 1.7) @ b, a: *doubles, b: *doubles}, {graph: (a / 1.7) @ b, a: *doubles, b: *doubles}]

    - match: ["a @ (b := x * factor)", "a @ (b := x / factor)"]
      when: spoils(factor, x)
      because: *factors
      emit: a @ Sum(b)
      examples: [{graph: a @ (b * 1.7), a: *doubles, b: *doubles}, {graph: a @ (b / 1.7), a: *doubles, b: *doubles}]

  ops:  # written by `make tables`: where its registry of CPU kernels differs
    BitShift: uint8 uint32 uint64
    Pad:
      - {opsets: 9..10, T: float32 float16 float64}
      - {opsets: 11..12, T: float32 uint8 int8 int32 int64 float16 float64 uint32 uint64}
      - {opsets: 13..23, T: float32 uint8 int8 int32 int64 bool float16 float64 uint32 uint64}
