# A spec as a user may have stored it. It must open, and mean the same, in every later release.
version: 1

define:
  is_plain(w): is_constant(w) and only_number(x=w) is None and not holds_only(x=w, number=0)

rewrites:
  - match: y := Relu(sole(x * w) + bias)
    when: is_plain(w) and size_of(w) < size_of(x) and opset >= 13
    because: this engine has no Relu
    let: {total: w * x + bias}
    emit: Max(total, cast(0, y.dtype))

  - match: ["LeakyRelu(x, alpha=0.5)", "Elu(x, **_)"]
    when: is_constant(x)
    emit: again(x)

engine:
  name: my-npu
  from: onnxruntime
  title: My NPU
  opset: 13
  ops:
    Relu: none
    Add: {T: float32}
  lacks:
    - match: Softmax(x, axis=axis)
      when: axis_in(x, axis) != x.rank - 1
      because: it normalizes only the last axis
  rewrites:
    - match: x * w
      when: is_constant(w) and w.rank < x.rank
      because: it does not broadcast across ranks
      emit: x * at_rank(w, x.rank)
