# Ops that came with Paddle 3, which can still write this format.
binomial:
  also: [bitwise_left_shift, bitwise_right_shift, copysign, depthwise_conv2d_bias, depthwise_conv3d_bias,
         embedding_with_scaled_gradient, gammaincc, gammaln, gemm_epilogue,
         interp_antialias, linear_v2, lu_solve, masked_fill, matrix_rank_atol_rtol, random,
         reduce_as, restrict_nonzero, rint, shape64, standard_gamma, std, svdvals, swiglu, trunc_divide, var, variance,
         view_slice]
full_int_array: {defaults: {dtype: 5}}
index_select_strided: {defaults: {axis: 0}}
lp_pool2d: {take: {kernel_size: KernelSizeTensor | KernelSizeTensorList | kernel_size}}
nansum: {take: &axes {axis: AxisTensor | AxisTensorList | axis}}
baddbmm: {take: {alpha: Alpha, beta: Beta}}
conv2d_transpose_bias: {take: {x: Input}}
range_v2: {}
exponential: {take: {lam: lambda}}
truncated_gaussian_random: {defaults: {a: -2.0, b: 2.0, dtype: 5, mean: 0.0, seed: 0, std: 1.0}}
check_numerics: {outputs: [stats, values]}
fast_ln: {outputs: [y, mean, invvar]}
fast_rms_norm: {also: [fused_rms_norm_ext], outputs: [y, invvar]}
fused_rms_norm_quant: {outputs: [out, residual_out]}
flash_attn_qkvpacked: {outputs: [out], defaults: {is_test: false}}
fractional_max_pool2d: {also: [fractional_max_pool3d], outputs: [out, mask]}
max_pool2d_v2: {outputs: [out]}
max_with_index: {also: [min_with_index], take: {dim: DimTensor | dim}, outputs: [values, indices]}
median: {take: *axes, outputs: [out, medians]}
slogdet_v2: {outputs: [sign, logdet]}
