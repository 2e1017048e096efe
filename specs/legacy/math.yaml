relu:
  pointwise: true
  also: [abs, angle, bitwise_not, ceil, conj, cos, elu, erf, exp, floor, gelu, hard_sigmoid: hardsigmoid, hard_swish,
         imag, isfinite_v2: isfinite, isinf_v2: isinf, isnan_v2: isnan, log, log10, logical_not, real, relu6, rsqrt,
         sigmoid, sign, silu, sin, softplus, sqrt, square, swish, tanh]
round: {pointwise: true, defaults: {decimals: 0}}
leaky_relu: {pointwise: true, take: {negative_slope: alpha}}
prelu: {also: [log_softmax, gumbel_softmax]}
softmax: {skip: {data_format: the axis alone decides}}

scale: {pointwise: true, take: {scale: ScaleTensor | scale}}
increment: {pointwise: true, take: {value: step}}
clip: {pointwise: true}
pow:
  pointwise: true
  cases:
    - {when: FactorTensor, op: elementwise_pow, take: {y: FactorTensor}}
    - {take: {y: factor}}

elementwise_add:
  pointwise: true
  also: [elementwise_sub, elementwise_mul, elementwise_div, elementwise_floordiv, elementwise_mod, elementwise_pow,
         elementwise_max, elementwise_min]
equal:
  pointwise: true
  require: {axis: -1}
  also: [not_equal, less_than, less_equal, greater_than, greater_equal, logical_and, logical_or, logical_xor,
         bitwise_and, bitwise_or, bitwise_xor]
complex: {take: {real: X, imag: Y}}
as_complex: {also: [as_real]}
sum: {op: add_n, pointwise: true, take: {inputs: X}}

reduce_sum:
  take: {keepdim: keep_dim, dtype: out_dtype}
  skip: &in_dtype {in_dtype: the input has its own dtype}
  cases: &axes_or_all
    - {when: reduce_all, set: {axis: []}}
    - {take: {axis: AxisTensor | AxisTensorList | dim}}
reduce_mean:
  also: [reduce_max: max, reduce_min: min, reduce_all: all, reduce_any: any, reduce_prod: prod]
  op: mean
  take: {keepdim: keep_dim}
  require: {out_dtype: -1}
  skip: *in_dtype
  cases: *axes_or_all
mean: {set: {axis: [], keepdim: false}}
cumsum: {also: [p_norm]}
