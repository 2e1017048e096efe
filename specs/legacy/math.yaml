relu:
  pointwise: true
  also: [abs, acos, acosh, angle, asin, asinh, atan, atanh, bitwise_not, ceil, celu, conj, cos, cosh, elu,
         erf, erfinv, exp, expm1, floor, gelu, hard_shrink: hardshrink, hard_sigmoid: hardsigmoid, hard_swish,
         i0, i0e, i1, i1e, imag, isfinite_v2: isfinite, isinf_v2: isinf, isnan_v2: isnan, lgamma, log,
         log10, log1p, log2, logical_not, logit, logsigmoid, polygamma, real, reciprocal, relu6, rsqrt,
         selu, sigmoid, sign, silu, sin, sinh, soft_relu, softplus, softsign, sqrt, square, stanh, swish, tan, tanh, tanh_shrink,
         brelu: hardtanh]
digamma: {op: digamma, pointwise: true}
round: {op: round, pointwise: true, defaults: {decimals: 0}}
isnan: {also: [isinf, isfinite]}
trunc: {pointwise: true, take: {input: X}}
leaky_relu: {pointwise: true, take: {negative_slope: alpha}}
mish: {pointwise: true, take: {lambda: threshold}}
softshrink: {pointwise: true, take: {threshold: lambda}}
thresholded_relu: {pointwise: true, defaults: {value: 0.0}}
prelu: {also: [maxout, log_softmax, gumbel_softmax]}
rrelu: {outputs: [Out, Noise]}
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
elementwise_fmax:
  op: fmax
  pointwise: true
  require: {axis: -1}
  also: [elementwise_fmin: fmin, elementwise_heaviside: heaviside, minus: subtract]
equal:
  pointwise: true
  require: {axis: -1}
  also: [not_equal, less_than, less_equal, greater_than, greater_equal, logical_and, logical_or, logical_xor,
         bitwise_and, bitwise_or, bitwise_xor, nextafter, lerp]
atan2: {pointwise: true, take: {x: X1, y: X2}}
complex: {take: {real: X, imag: Y}}
as_complex: {also: [as_real, equal_all]}
equal_reduce: {op: equal_all, require: {axis: -1}}
allclose: {also: [isclose], take: {x: Input, y: Other}}
sum: {op: add_n, pointwise: true, take: {inputs: X}}

reduce_sum:
  take: {keepdim: keep_dim, dtype: out_dtype}
  skip: &in_dtype {in_dtype: the input has its own dtype}
  cases: &axes_or_all
    - {when: reduce_all, set: {axis: []}}
    - {take: {axis: AxisTensor | AxisTensorList | dim}}
reduce_mean:
  also: [reduce_max: max, reduce_min: min, reduce_amax: amax, reduce_amin: amin, reduce_all: all, reduce_any: any,
         reduce_prod: prod]
  op: mean
  take: {keepdim: keep_dim}
  require: {out_dtype: -1}
  skip: *in_dtype
  cases: *axes_or_all
frobenius_norm: {take: {axis: dim}, require: {out_dtype: -1}, skip: *in_dtype}
mean: {set: {axis: [], keepdim: false}}
logsumexp: {also: [cumsum, logcumsumexp, p_norm, dist, renorm, clip_by_norm, squared_l2_norm, l1_norm]}
cumprod: {defaults: {exclusive: false, reverse: false}}
cummax: {also: [cummin], outputs: [out, indices]}
norm: {outputs: [Out, Norm]}
