# Forms that keep an engine's optimizer from merging two ops.
define:
  # Zeros around `x`, in the dtype of `model`, that are not taken for a pool's padding.
  # Below version 11, the value is an attribute, and -0 equals 0.
  padded_apart(model, x, pads, axes, version):
    - when: is_float(x) and version >= 11
      emit: like(Pad(x, pads, -0.0, axes), model)
    - emit: like(Sum(Pad(floating(x), pads, None, axes)), model)
