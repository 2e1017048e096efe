# What a file is fitted to without --target: ONNX Runtime, and as many other engines as cost it nothing.
engine:
  name: default
  from: onnxruntime-1.21  # which also serves 1.22, the oldest release that the file is for
  opsets: 9..23  # the last needs 1.23, and with quantization 1.24
  runner: onnxruntime
  title: ONNX Runtime

  workarounds:
    computed_empty_vectors: OpenVINO reads a stored one that control flow carries as a scalar

  ops:
    QuantizeLinear:  # as inherited, but that 1.23 alone lacks it at opset 23
      - {opsets: 10..20, T1: float32 float16, T3: uint8 int8}
      - {opsets: 21..23, T1: float32 float16, T3: uint8 int8 uint16 int16}

  rewrites:
    - match: Gather(x, index, axis=axis)
      when: x.rank > 1 and x.shape[axis] == 1 and known(index) in (0, -1)
      because: ncnn cannot pick the one image of a batch
      emit: squeeze(x, [axis_in(x, axis)])
      examples: [{graph: "Gather(MaxPool(x, kernel_shape=[2, 2]), 0)", x: "float32[1, 3, H, W]", engine: ncnn}]

    - match:
        - y := Reshape(steps := GRU(*_, outputs=_, **_), _, **_)
        - y := Reshape(steps := LSTM(*_, outputs=_, **_), _, **_)
      when: 1 in steps.shape[1:3]
      because: ncnn knows a recurrent op only together with the nodes that join its directions
      let:
        joined: >
          squeeze(steps, [1]) if steps.shape[1] == 1 else
          Reshape(Transpose(steps, perm=[0, 2, 1, 3]), [0, 0, 2 * steps.shape[3]])
        target: fixed_target(joined.shape, y.shape)
      lower:
        - when: joined.shape == y.shape
          emit: joined
        - when: target is not None
          emit: Reshape(joined, target)
      examples:
        - graph: -Reshape(GRU(x, w, r, hidden_size=4, linear_before_reset=1), [1, -1, 4])
          x: "float32[T, 1, 3]"
          w: "weight float32[1, 12, 3]"
          r: "weight float32[1, 12, 4]"
          engine: ncnn
        - graph: -Reshape(LSTM(x, w, r, hidden_size=4, direction="bidirectional"), [-1, 8])
          x: "float32[T, 1, 3]"
          w: "weight float32[2, 16, 3]"
          r: "weight float32[2, 16, 4]"
          engine: ncnn

    - match: y := Unsqueeze(x, _)
      when: y.rank > x.rank + 1 and count(y)
      because: OpenCV 4 adds only one axis at a time
      emit: Reshape(x, y.shape)
      examples: [{graph: "y * Unsqueeze(x, [2, 3])", x: "float32[N, 3]", y: "float32[N, 3, 4, 5]", opset: 13, engine: opencv4}]

    - match: Softmax(sole(sole((q := Transpose) * c) @ k), **_)
      when: made_by(k) == "Split" and q.dtype == "float32" and count(q) and count(c) == 1 and is_constant(c) and c.rank <= q.rank
      because: RKNN fails to fuse attention whose scale comes before the product and whose weights are transposed
      emit: again(q @ k * c)
      examples:
        - graph: >
            (parts := Split(Tanh(x), [2, 2, 2], axis=1))[2] @ swap_axes(Softmax(swap_axes(parts[0], 2, 3) * 0.25 @ parts[1]), 2, 3)
          x: "float32[1, 6, 5, 8]"
          opset: 19
          engine: rknn

    - match: [y := x * ones, "y := x * ConstantOfShape(_, value=ones)"]
      when: count(y) and count(x) and count(x) < count(y) and holds_only(ones, 1)
      because: RKNN drops a product with ones, even where they broadcast the other operand
      emit: expand(x, sizes(y))
      examples:
        - graph: Concat(other, ones * Sigmoid(x), axis=1)
          x: "float32[1, 2, 1, 1]"
          ones: "weight float32[1, 2, 4, 4] = [1]"
          other: "float32[1, 2, 4, 4]"
          opset: 19
          engine: rknn
        - graph: Concat(other, full([1, 2, 80, 80], 1, "float32") * Sigmoid(x), axis=1)
          x: "float32[1, 2, 1, 1]"
          other: "float32[1, 2, 80, 80]"
          opset: 19
          engine: rknn

    - match: a < b
      when: is_float(a)
      because: MNN's Less compares the bits of floats, which is wrong where both are negative
      emit: Greater(b, a)
      examples: [{a: "float32[N, 8]", b: "float32[N, 8]", engine: mnn}, {a: "float32[N, 8]", b: -0.5, engine: mnn}]

    - match: ScatterElements(x, indices, updates, axis=axis, **_)
      when: axis < 0
      because: OpenCV 5 crashes on a negative axis here
      emit: again(x, indices, updates, axis=axis + x.rank)
      examples: [{x: "float32[2, 4]", indices: "int64[2, 1] in 0..4", updates: "float32[2, 1]", axis: -1, engine: opencv5}]

    - match: ["y := Conv(x, w, bias, **_)", "y := ConvTranspose(x, w, bias, **_)"]
      when: is_unbiased_on_levels(y, x, w, bias) and not sole(y)
      because: without a bias, OpenVINO scales a result wrongly for a quantizer that shares it with another reader
      emit: again(x, w, least_bias(y))
      examples:
        - graph: >
            (y := Conv(DequantizeLinear(QuantizeLinear(x, 0.5, z), 0.5, z), DequantizeLinear(w, 0.125, z)))
            * DequantizeLinear(QuantizeLinear(y, 0.0625, z), 0.0625, z)
          x: "float32[N, 4, H, W]"
          w: "weight int8[4, 4, 1, 1] in -4..4"
          z: "weight int8[] = [0]"
          engine: openvino
        - graph: >
            (y := ConvTranspose(DequantizeLinear(QuantizeLinear(x, 0.5, z), 0.5, z), DequantizeLinear(w, 0.125, z)))
            * DequantizeLinear(QuantizeLinear(y, 0.0625, z), 0.0625, z)
          x: "float32[N, 4, H, W]"
          w: "weight int8[4, 4, 1, 1] in -4..4"
          z: "weight int8[] = [0]"
          engine: openvino
