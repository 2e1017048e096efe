# Quantization in plain arithmetic, where the target has no op for its kind.
define:
  levels(x, scale, zero, axis, dtype):
    let:
      steps: Round(cast(x, "float32") / per_axis(scale, x, axis))
    emit: Clip(steps if zero is None else steps + per_axis(zero, x, axis), lowest(dtype), highest(dtype))

rewrites:
  - match: ["QuantizeLinear(*_, block_size=block, **_)", "DequantizeLinear(*_, block_size=block, **_)"]
    below: 21
    when: block
    refuse: there is no quantization in blocks
    examples:
      - {graph: "QuantizeLinear(x, s, block_size=2)", x: "float32[2, 4]", s: "float32[2, 2]", refused: in blocks}
      - {graph: "DequantizeLinear(x, s, block_size=2)", x: "int8[2, 4]", s: "float32[2, 2]", refused: in blocks}

  - match: y := QuantizeLinear(x, scale, zero, axis=axis, output_dtype=dtype, **_)
    below: 21
    when: not runs_as_it_is or (opset < 13 and scale.rank) or dtype
    emit: levels(x, scale, zero, axis, y.dtype)
    examples:
      - {x: "float32[N, 3]", scale: [0.01, 0.1, 0.5], zero: "weight int8[3]", opset: 12}
      - {x: "float32[N, 3]", scale: 0.01, dtype: int8}

  - match: DequantizeLinear(x, scale, zero, axis=axis, output_dtype=dtype, **_)
    below: 21
    when: not runs_as_it_is or (opset < 13 and scale.rank) or dtype
    warn: the target cannot mark this quantization, so the values are plain floats
    emit: dequantized(x, scale, zero, axis)
    examples: [{x: "int8[N, 3]", scale: [0.01, 0.1, 0.5], zero: "weight int8[3]", opset: 12}]
