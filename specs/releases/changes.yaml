# Ops whose meaning depends on the release that wrote the file, in either format. Each key names rules, and an
# older rule may have a change of its own.

legacy.elementwise_mod: {before: 2.0, op: legacy.truncated_mod, because: an integer remainder had the dividend's sign}
legacy.elementwise_floordiv: {before: 2.6, op: legacy.truncated_floordiv, because: it rounded towards zero}
legacy.reduce_sum: {before: 2.0, op: legacy.narrow_sum, because: a sum of int32 was never widened}
pool2d: {before: 2.0, op: legacy.whole_window_pool2d, because: &window an average counted all of an overhanging window}
pool3d: {before: 2.0, op: legacy.whole_window_pool3d, because: *window}
leaky_relu: {before: 2.0, op: legacy.leaky_maximum, because: it gave the greater of x and alpha * x}
elu: {before: 2.0, op: legacy.summed_elu, because: it added both halves of the curve}
legacy.hard_shrink: {before: 2.0, op: legacy.doubling_shrink, because: a negative threshold doubled what lay within}
mish: {before: 2.0, op: legacy.two_sided_mish, because: the threshold counted below zero too}
yolo_box: {before: 2.0, op: legacy.square_yolo_box, because: it took the map's height for its width too}
legacy.generate_proposals: {before: 2.0, op: legacy.unfilled_proposals, because: an image could get no box at all}
squeeze: {before: 2.0, op: legacy.strict_squeeze, because: it failed on an axis whose size is not 1}

round: {before: 3.1, op: legacy.round, because: halves were rounded away from zero}
digamma: {before: 3.1, op: legacy.digamma, because: it gave NaN at zero}
trace: {before: 3.1, op: legacy.trace, because: the order of the two axes did not count}
matrix_rank: {before: 3.1, op: legacy.narrow_rank, because: &rank the rank was an int32}
matrix_rank_tol: {before: 3.1, op: legacy.narrow_rank_tol, because: *rank}
matrix_rank_atol_rtol: {before: 3.1, op: legacy.narrow_rank_atol_rtol, because: *rank}
hardshrink: {before: 3.1.1, op: legacy.hard_shrink, because: the threshold itself became zero too}
grid_sample: {before: 3.2, op: legacy.grid_sample, because: a tie between the nearest cells went away from zero}
bilinear_interp, nearest_interp, linear_interp, bicubic_interp, trilinear_interp:
  before: 3.3
  op: legacy.bilinear_interp_v2
  because: sizes were scaled in float32, and a line or a volume shrank to its first cell

rms_norm: {when: begin_norm_axis, op: fused_rms_norm_quant}  # Paddle 3.3 gave the name to another op
eigh: {when: UPLO = UPLO, set: {UPLO: U}}  # pinv passed the attribute's name, and whatever is not L means U
