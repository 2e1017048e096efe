define:
  # One row for each sequence, by a pooltype of Paddle's. An empty sequence gives pad_value.
  pooled_sequences(x, lengths, kind, pad_value):
    - when: kind in ("FIRST", "LAST")
      let:
        rows: first_rows(lengths) if kind == "FIRST" else first_rows(lengths) + lengths - 1
      emit: Gather(with_spare_row(x, pad_value), Where(lengths > 0, rows, size(x, 0)))
    - let:
        counts: along(lengths, 0, x.rank)
        whole: >
          ReduceMax(padded(x, lengths, lowest(x)), [1], keepdims=0) if kind == "MAX"
          else ReduceSum(padded(x, lengths), [1], keepdims=0)
        divisor: max(like(counts, x), 1)
        result: whole / divisor if kind == "AVERAGE" else whole / Sqrt(divisor) if kind == "SQRT" else whole
      emit: result if kind != "MAX" and pad_value == 0 else Where(counts > 0, result, like(pad_value, x))

  one_for_each(x, count, lengths):
    provided(x, agree(count, size(lengths, 0)), "the numbers of sequences must agree")

  has_usual_activations(names, usual): names is None or names in (usual, usual * 2)
