define:
  transposed(x): swap_axes(x, -1, -2)
  transposed_if(is_transposed, x): transposed(x) if is_transposed else x
  as_matrix(x, axis): reshape(x, [prod(sizes(x)[:axis]), prod(sizes(x)[axis:])])
  # The complex matrix a + ib acts as this real one of twice the size.
  real_form(a, b): Concat(Concat(a, -b, axis=-1), Concat(b, a, axis=-1), axis=-2)
