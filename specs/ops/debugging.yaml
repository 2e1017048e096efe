print:
  inputs: [in: any]
  skip:
    first_n, message, summarize, print_phase, is_forward: concerns the printed text
    print_tensor_name, print_tensor_type, print_tensor_shape: concerns the printed text
    print_tensor_layout, print_tensor_lod: concerns the printed text
  warn: nothing is printed
  emit: in_
  complex: {warn: nothing is printed, emit: in_}
  examples:
    - {call: "paddle.static.Print(x, message='x') * 2", x: "float32[N]", warns: printed}

check_numerics:
  inputs: [tensor]
  skip:
    op_type, var_name, stack_height_limit, output_dir: concerns the report
    check_nan_inf_level: decides between a report and an error
  warn: a NaN or an infinity is only counted; it is not reported and does not stop the run
  let:
    x: flatten(tensor)
    counts: "[ReduceSum(cast(found, 'int64')) for found in (IsNaN(x), IsInf(x), Equal(x, 0))]"
    numbers: Where(IsNaN(x), Gather(x, 0), x)  # the extremes pass over a NaN, unless it comes first
  emit: Concat(*counts, axis=0), cast(Concat(ReduceMax(numbers), ReduceMin(numbers), ReduceMean(x), axis=0), "float32")
  examples:
    - {call: "paddle._C_ops.check_numerics(x, '', '', 3, -1, '')", x: "float32[N, 3]", warns: counted}
    - {call: "paddle._C_ops.check_numerics(x, '', '', 3, -1, '')", x: "float64[5] = [0, nan, inf, -3]", warns: counted}
