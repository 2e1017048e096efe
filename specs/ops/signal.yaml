define:
  # The position of each sample of each frame: [frames, frame_length].
  frame_positions(length, frame_length, hop_length):
    expects: hop_length > 0
    emit: >
      unsqueeze(iota((length - frame_length) // hop_length + 1) * hop_length, [1]) + iota(frame_length)

fft_c2c:
  inputs: [x]
  attrs: [axes: ints, normalization: [backward, forward, ortho], forward: bool]
  refuse: its operand must be complex
  complex: {pattern: fourier.complex_to_complex}
  examples:
    - {call: "paddle.fft.fft(x), paddle.fft.ifft(x, norm='forward')", x: "complex64[H]"}
    - {call: "paddle.fft.ifftn(x, axes=[2, 0]), paddle.fft.fft2(x)", x: "complex128[N, 4, W]"}
    - {call: "paddle.fft.fft(x, axis=0, norm='forward'), paddle.fft.ifft(x, norm='ortho')", x: "complex64[4, N]"}

fft_r2c:
  inputs: [x]
  attrs: [axes: ints, normalization: [backward, forward, ortho], forward: bool, onesided: bool]
  pattern: fourier.real_to_complex
  examples:
    - {call: "paddle.fft.rfft(x), paddle.fft.ihfft(x), paddle.fft.ifft(x, norm='forward')", x: "float32[H]"}
    - {call: "paddle.fft.rfftn(x, axes=[2, 0]), paddle.fft.ifftn(x)", x: "float64[D, 1, W]"}
    - {call: "paddle.fft.rfft(x, norm='ortho')", x: "float32[N, 400]"}

fft_c2r:
  inputs: [x]
  attrs: [axes: ints, normalization: [backward, forward, ortho], forward: bool, last_dim_size: int]
  refuse: its operand must be complex
  complex: {expects: len(axes) > 0, pattern: fourier.complex_to_real}
  examples:
    - {call: "paddle.fft.irfft(x), paddle.fft.hfft(x, norm='ortho')", x: "complex64[T]"}
    - {call: "paddle.fft.irfft(x, n=7, norm='forward'), paddle.fft.hfft(x, n=1)", x: "complex64[N, 4]"}
    - {call: "paddle.fft.irfftn(x, axes=[2, 0]), paddle.fft.hfft2(x)", x: "complex128[D, 3, W]"}

frame:
  inputs: [x]
  attrs: [frame_length: int, hop_length: int, axis: [0, -1]]
  parts: [x]
  let:
    positions: frame_positions(size(x, axis), frame_length, hop_length)
  emit: Gather(x, positions if axis == 0 else transpose(positions, [1, 0]), axis=axis_in(x, axis))
  examples:
    - {call: "paddle.signal.frame(x, 4, 2), paddle.signal.frame(x, 3, 4, axis=0)", x: "int64[H]"}
    - {call: "paddle.signal.frame(x, 4, 2), paddle.signal.frame(x, 3, 1, axis=0)", x: "complex64[T, 2, H]"}

overlap_add:
  inputs: [x]
  attrs: [hop_length: int, axis: [0, -1]]
  parts: [x]
  misrecorded: a complex result is recorded as float32
  expects: hop_length > 0
  pattern: overlap.add_frames
  examples:
    - {call: "paddle.signal.overlap_add(x, 2), paddle.signal.overlap_add(x, 4, axis=0)", x: "int64[H, D]"}
    - {call: "paddle.signal.overlap_add(x, 3), paddle.signal.overlap_add(x, 2, axis=0)", x: "complex64[N, 4, 6, T]"}

stft:
  inputs: [x, window]
  attrs: [n_fft: int, hop_length: int, normalized: bool, onesided: bool]
  let:
    frames: Gather(x, frame_positions(size(x, 1), n_fft, hop_length), axis=1) * window
    scaling: >
      "ortho" if normalized else "backward"
    spectra: pd.fft_r2c(frames, axes=[2], normalization=scaling, forward=True, onesided=onesided)
  emit: unpacked(swap_axes(packed(spectra), 1, 2))
  examples:
    - {call: "paddle._C_ops.stft(x, w, 4, 2, True, True)", x: "float32[N, 11]", w: "weight float32[4]"}
    - call: paddle._C_ops.stft(x, w, 4, 3, False, False)
      x: float64[N, 7]
      w: float64[4]
      expect: np.stack([np.fft.fft(x[:, :4] * w), np.fft.fft(x[:, 3:] * w)], 2)
