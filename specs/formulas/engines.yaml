# What the files of several engines compute in the same way.
define:
  # What a cast to the dtype of `byte` gives, in int32.
  as_byte(x, byte):
    let: {whole: 'cast(x, "int32")'}
    emit: whole if is_lossless(x.dtype, byte.dtype) else (whole - lowest(byte)) % 256 + lowest(byte)
