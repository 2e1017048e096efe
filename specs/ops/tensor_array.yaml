create_array:
  inputs: []
  attrs: [dtype: optional dtype]
  misrecorded: an array takes the dtype of what is written to it
  emit: SequenceEmpty(dtype=recorded_dtype() or dtype or "float32")
  examples:
    - call: paddle.tensor.manipulation.tensor_array_to_tensor(paddle.tensor.create_array("float32", [x, x * 2]), 0)[0]
      x: float32[N, 3]

array_write_:
  inputs: [array: array, x, i: size]
  misrecorded: an array takes the dtype of what is written to it
  pattern: tensor_arrays.write
  examples:
    - call: |
        a = paddle.tensor.create_array("float32", [x, x * 2])
        paddle.tensor.array_write(x * 3, i, a)
        paddle.tensor.array_write(x * 4, j, a)
        paddle.tensor.manipulation.tensor_array_to_tensor(a, 0)[0]
      x: float32[N, 3]
      i: int64[1] = [0]
      j: int64[1] = [2]
      opset: 11

array_read:
  inputs: [array: array, i: size]
  misrecorded: the file has the array's declared dtype
  pattern: tensor_arrays.read
  examples:
    - call: paddle.tensor.array_read(paddle.tensor.create_array("float32", [x, x * 2]), i)
      x: float32[N, 3]
      i: int64[1] = [1]
      opset: 11

array_length:
  inputs: [x: array]
  pattern: tensor_arrays.length
  examples:
    - call: paddle.tensor.array_length(paddle.tensor.array_write(x, i))
      x: float32[N, 3]
      i: int64[1] = [2]
      opset: 11

array_pop:
  inputs: [array: array]
  attrs: [index: int]
  mutates: array
  misrecorded: the file has the array's declared dtype
  pattern: tensor_arrays.pop
  examples:
    - call: |
        a = paddle.tensor.create_array("float32", [x, x * 2, x * 3])
        paddle._pir_ops.array_pop(a, -1), paddle._pir_ops.array_pop(a, 0), paddle.tensor.array_length(a)
      x: float32[N, 3]

slice_array_dense:
  inputs: [input: array, starts: sizes]
  misrecorded: the file has the array's declared dtype
  expects: len(starts) == 1
  pattern: tensor_arrays.read_first_of
  examples:
    - {call: "paddle.tensor.create_array('float32', [x, x * 2])[-1]", x: "float32[N, 3]"}

slice_array:
  inputs: [input: array, starts: sizes, ends: sizes]
  misrecorded: the file has the array's declared dtype
  expects: len(starts) == len(ends) == 1
  pattern: tensor_arrays.subrange
  examples:
    - call: |
        a = paddle.tensor.create_array("float32", [x, x * 2])
        paddle.tensor.array_write(x * 3, i, a)
        paddle.tensor.manipulation.tensor_array_to_tensor(a[1:], 0)[0]
      x: float32[N, 3]
      i: int64[1] = [2]
      opset: 11

assign_array:
  inputs: [x: array]
  misrecorded: the file has the array's declared dtype
  emit: x
  examples:
    - call: |
        a = paddle._pir_ops.assign(paddle.tensor.create_array("float32", [x, x * 2]))
        paddle.tensor.manipulation.tensor_array_to_tensor(a)[0]
      x: float32[N, 3]

array_to_tensor:
  inputs: [x: array]
  attrs: [axis: int, use_stack: bool]
  misrecorded: the file has the array's declared dtype
  pattern: tensor_arrays.join
  examples:
    - call: paddle.tensor.manipulation.tensor_array_to_tensor(paddle.tensor.create_array("float32", [x, y]), 1)
      x: float32[N, 3]
      y: float32[N, 3]
    - call: paddle.tensor.manipulation.tensor_array_to_tensor(paddle.tensor.array_write(x, i), 1, use_stack=True)
      x: float32[N, 3]
      i: int64[1] = [0]
      opset: 11
