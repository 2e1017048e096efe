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
