# What the files of several engines compute in the same way.
define:
  # What a cast to the dtype of `byte` gives, in int32.
  as_byte(x, byte):
    let: {whole: 'cast(x, "int32")'}
    emit: whole if is_lossless(x.dtype, byte.dtype) else (whole - lowest(byte)) % 256 + lowest(byte)

  is_dilated(dilations): prod(dilations or [1]) > 1
  with_pads(x, pads, fill): pad_spatial(x, pads[:x.rank - 2], pads[x.rank - 2:], fill)

  # The same convolution, with a row of zeros that makes its kernel oblong.
  without_winograd(x, w, bias, pads):
    let:
      top, left, bottom, right: pads or [0, 0, 0, 0]
    emit: Conv(x, Pad(w, [0, 0, 0, 0, 0, 0, 1, 0]), bias, pads=[top, left, bottom + 1, right])

  # A quantized convolution without a bias, and the least bias that an engine does not drop: one subnormal number.
  is_unbiased_on_levels(y, x, w, bias): >
    is_dequantized(x) and is_dequantized(w) and is_static(y.shape[1]) and y.shape[1] > 0
    and (bias is None or holds_only(bias, 0))
  least_bias(y): cast([2 ** -24 if y.dtype == "float16" else 2 ** -149, *[0.0] * (y.shape[1] - 1)], y.dtype)
