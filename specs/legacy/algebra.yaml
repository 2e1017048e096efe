matmul_v2: {op: matmul, take: {transpose_x: trans_x, transpose_y: trans_y}}
matmul: {take: {transpose_x: transpose_X, transpose_y: transpose_Y}, require: {head_number: 1}}
mul: {op: matmul_with_flatten}
fc: {}
addmm: {take: {alpha: Alpha, beta: Beta}}
bilinear_tensor_product: {op: bilinear}
bmm: {also: [dot, mv, kron, multi_dot, matrix_power, cholesky, cholesky_solve, solve, triangular_solve]}
cos_sim: {outputs: [Out]}
fsp: {}
lstm_unit: {take: {c_prev: C_prev}, outputs: [C, H]}
cross: {take: {axis: dim}}
einsum: {take: {x: Operands}}
inverse: {also: [determinant: det, slogdeterminant: slogdet], take: {x: Input}}
lu: {take: {pivot: pivots}, outputs: [Out, Pivots, Infos]}
lu_unpack: {take: {y: Pivots}, outputs: [Pmat, L, U]}
qr: {outputs: [Q, R]}
svd: {outputs: [U, S, VH]}
eigh: {outputs: [Eigenvalues, Eigenvectors]}
eigvalsh: {take: {uplo: UPLO}, outputs: [Eigenvalues, Eigenvectors]}
lstsq: {outputs: [Solution, Residuals, Rank, SingularValues]}
matrix_rank:
  cases:
    - {when: TolTensor, op: matrix_rank_tol, take: {atol_tensor: TolTensor}}
    - {}
conv_shift: {}
squared_l2_distance: {outputs: [Out, sub_result]}

fft_c2c: {also: [fft_c2r, fft_r2c, frame, overlap_add, stft]}
