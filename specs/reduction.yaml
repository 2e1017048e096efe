define:
  reduced_axes(x, axis): axes_in(x, axis) if axis and x.rank else None

sum:
  inputs: [x, axis: ints]
  attrs: [dtype: optional dtype, keepdim: bool]
  let:
    result_dtype: dtype or ("int64" if x.dtype in ("bool", "int32") else x.dtype)
  emit: ReduceSum(cast(x, result_dtype), reduced_axes(x, axis), keepdims=keepdim)
  examples:
    - {call: "x.sum()", x: "float32[N, 4]"}
    - {call: "x.sum([0, -1], keepdim=True)", x: "bool[N, 3, 4]"}

max:
  inputs: [x, axis: ints]
  attrs: [keepdim: bool]
  emit: ReduceMax(x, reduced_axes(x, axis), keepdims=keepdim)
  examples:
    - {call: "x.max(1)", x: "float32[N, 4]"}

all:
  inputs: [x]
  attrs: [axis: ints, keepdim: bool]
  emit: ReduceMin(cast(x, "bool"), reduced_axes(x, axis), keepdims=keepdim)
  examples:
    - {call: "x.all(1)", x: "bool[N, 2]"}

any:
  inputs: [x]
  attrs: [axis: ints, keepdim: bool]
  emit: ReduceMax(cast(x, "bool"), reduced_axes(x, axis), keepdims=keepdim)
  examples:
    - {call: "x.any(1)", x: "bool[N, 2]"}

min:
  inputs: [x, axis: ints]
  attrs: [keepdim: bool]
  emit: ReduceMin(x, reduced_axes(x, axis), keepdims=keepdim)
  examples:
    - {call: "x.min(1)", x: "float32[N, 4] in 0.1..2"}

mean:
  inputs: [x, axis: ints]
  attrs: [keepdim: bool]
  emit: ReduceMean(x, reduced_axes(x, axis), keepdims=keepdim)
  examples:
    - {call: "x.mean(1)", x: "float32[N, 4] in 0.1..2"}

prod:
  inputs: [x, axis: ints]
  attrs: [keepdim: bool, reduce_all: bool]
  emit: ReduceProd(x, None if reduce_all else reduced_axes(x, axis), keepdims=keepdim)
  examples:
    - {call: "x.prod(1)", x: "float32[N, 4] in 0.1..2"}

p_norm:
  inputs: [x]
  attrs: [porder: float, axis: int, keepdim: bool, asvector: bool]
  skip: {epsilon: only the gradient uses it}
  let:
    axes: None if asvector else reduced_axes(x, [axis])
  lower:
    - when: porder == 2
      emit: ReduceL2(x, axes, keepdims=keepdim)
    - when: porder == 1
      emit: ReduceL1(x, axes, keepdims=keepdim)
  examples:
    - {call: "F.normalize(x)", x: "float32[N, 4] in 0.1..2"}
