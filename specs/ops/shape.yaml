define:
  # What -1 stands for in an empty tensor: zeros cancel one for one.
  rest_of_empty(x, shape):
    let:
      old: "[extent for extent in sizes(x) if extent != 0]"
      new: "[extent for extent in shape if extent != 0]"
    emit: prod(old) // -prod(new) if x.rank - len(old) == len(shape) - len(new) else 0

shape:
  inputs: [input]
  emit: cast(Shape(input), "int32")
  complex: cast(Shape(real(input)), "int32")
  examples:
    - {call: "paddle._C_ops.shape(x), paddle._C_ops.shape(z)", x: "float32[N, 4, H]", z: "complex64[N]"}

numel:
  inputs: [x]
  emit: cast(prod(sizes(x)), "int64")
  complex: cast(prod(sizes(real(x))), "int64")
  examples:
    - {call: "paddle.numel(x), paddle.numel(z)", x: "float32[Z, 4, H]", z: "complex64[]"}

shape64:
  inputs: [input]
  emit: Shape(input)
  complex: Shape(real(input))
  examples:
    - {call: "paddle.shape(x), paddle.shape(z)", x: "float32[N, 4, H]", z: "complex64[]"}

is_empty:
  inputs: [x]
  emit: cast(equal(prod(sizes(x)), 0), "bool")
  complex: cast(equal(prod(sizes(real(x))), 0), "bool")
  examples:
    - {call: "paddle.is_empty(x), paddle.is_empty(y)", x: "float32[Z, 4]", y: "int64[]"}

reshape:
  inputs: [x, shape: sizes]
  also: [legacy_reshape]
  parts: [x]
  limits: >
    on a run in which dynamic sizes make the tensor empty, 0 still copies a size where Paddle takes it as zero,
    and a dynamic -1 beside a zero stops with an error; so does a 0 that is computed from sizes and meant to copy one
  lower:
    - when: not all(is_static(extent) or is_size(extent) for extent in shape)
      emit: Reshape(x, shape, allowzero=0 in x.shape)  # any entry may turn out to be 0 or -1
    - when: 0 in x.shape
      emit: reshape(x, [rest_of_empty(x, shape) if extent == -1 else extent for extent in shape])
    - emit: reshape(x, [size(x, axis) if extent == 0 else extent for axis, extent in enumerate(shape)])
  examples:
    - {call: "x.reshape([0, -1, 2])", x: "float32[N, H, 4]"}
    - {call: "x.reshape([paddle.shape(x)[1], 2, paddle.shape(x)[0], 2])", x: "float32[Z, H, 4]"}
    - {call: "x.reshape(s), x.reshape([s[2], -1])", x: "float32[N, 6]", s: "int32[3] = [0, -1, 2]"}
    - {call: "[x.reshape(s) for s in ([0, -1, 3], [0, 5], [-1, 4], [3, 0, 0])]", x: "float32[2, 0, 3]"}
    - {call: "x.reshape([0, -1]), x.reshape([-1, 2]), x.reshape([paddle.shape(x)[0], -1])", x: "float32[Z, 3, 2]"}
    - call: |
        grown = x.tile([n, 1]), paddle.ones([n - 1, paddle.shape(x)[1]])
        [y.reshape([paddle.shape(y)[1], paddle.shape(y)[0]]) for y in grown]
      x: float32[Z, H]
      n: int64[] = 1
    - {call: "x.reshape([]), x.reshape([]).reshape([1, -1])", x: "complex64[?1]"}
    - call: |
        raw_op('legacy_reshape', [x, s], [x.unsqueeze(1)])
      x: int32[2]
      s: int64[2] = [0, 1]
    - {call: "x.reshape(s)", x: "float32[2, 0, 3]", s: "int32[2] = [0, 5]"}

flatten:
  inputs: [x]
  attrs: [start_axis: int, stop_axis: int]
  parts: [x]
  let:
    start: axis_in(x, start_axis)
    stop: axis_in(x, stop_axis) + 1
  emit: reshape(x, [*sizes(x)[:start], prod(sizes(x)[start:stop]), *sizes(x)[stop:]])
  examples:
    - {call: "x.flatten(1, 2)", x: "float32[N, H, 3, W]"}
    - {call: "x.flatten(1), x.flatten(0, 1), x.flatten(-2, -1)", x: "float32[H, Z, 3]"}
    - {call: "x.flatten()", x: "float32[]"}

squeeze:
  inputs: [x, axis: sizes]
  parts: [x]
  limits: >
    Paddle keeps a named axis whose dynamic size is not 1; only an output can follow that, and elsewhere the converted
    model stops with an error;
    warns: an axis of dynamic size is kept, where Paddle drops it on each run in which its size is 1
  pattern: squeezing.drop_ones
  examples:
    - {call: "x.squeeze([1, -1, 1]), x[0].squeeze(), x[0, 0, 0].squeeze(-1)", x: "float32[2, 1, 3]"}
    - {call: "x.squeeze([1, 2, 3])", x: "float32[Z, 1, 3, 1]"}
    - {call: "paddle.squeeze(x, a)", x: "float32[N, 1, 3, 1]", a: "int32[1] = [-3]"}
    - {call: "paddle.arange(n).unsqueeze(0).squeeze().flip(0)", n: "int64[1] = [3]", warns: is kept}

unsqueeze:
  inputs: [x, axis: sizes]
  parts: [x]
  pattern: axes.insert_in_turn
  examples:
    - {call: "x.unsqueeze([0, 2]), x.unsqueeze([2, 0, -1, -4, 1]), x.unsqueeze([1, 1])", x: "float32[N, 3]"}
    - {call: "x.unsqueeze([-1, -1])", x: "complex64[]"}
    - {call: "paddle.unsqueeze(x, a)", x: "float32[Z, 3]", a: "int32[3] = [2, 0, -2]"}

transpose:
  inputs: [x]
  attrs: [perm: ints]
  also: [trans_layout]
  parts: [x]
  emit: transpose(x, perm)
  examples:
    - {call: "x.transpose([2, 0, 1])", x: "float32[N, 3, H]"}
    - {call: "paddle._C_ops.trans_layout(x, [1, 0]), z.transpose([-1, 0])", x: "float32[Z, 3]", z: "complex64[N, 2]"}
