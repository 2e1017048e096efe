version: 1

bookkeeping:
  exported_by: names a tool

refused:
  not worth it: [my_debug_*]

define:
  gained(x, gain): x if gain == 1 else x * gain

scaled_relu:
  also: [scaled_relu_v2]
  inputs: [x]
  attrs: [gain: float]
  require: {mode: [fast, exact]}
  skip: {"seed, salt": nothing is random}
  limits: none
  let: {positive: "Where(x > 0, x, 0)"}
  lower:
    - when: not is_float(x)
      refuse: integers
    - when: x.dtype == "float16"
      warn: it rounds twice
      emit: gained(pd.relu(x), gain)
    - emit: gained(positive, gain)
  examples:
    - {call: "scaled_relu(x)", x: "float32[N, 2]"}

plain:
  inputs: [x, seed: unused]
  in_place: none
  parts: [x]
  domain: com.example
  onnx: Plain
  rename: {slope: alpha}

every_kind:
  inputs: [a: tensor, b: optional, c: list, d: array, e: scalar, f: size, h: sizes, i: int, j: optional ints, k: float,
           l: floats, m: any]
  attrs: [n: bool, o: int, p: ints, q: floats, r: number, s: numbers, t: str, u: layout, v: dtype, w: optional dtype,
          y: any, z: [1, two]]
  mutates: a
  misrecorded: a reason
  complex: real(a)
  emit: (a, b, c, d, e, f, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, y, z, inf, nan, pi)

every_helper:
  inputs: [x]
  emit: >
    (abs(x=x), ceil_div(a=x, b=x), choose(condition=x, then=x, otherwise=x), equal(a=x, b=x), log(x=x), max(x),
    min(x), prod(items=x), sqrt(x=x), sum(items=x), along(x=x, axis=x, rank=x), at_rank(x=x, rank=x),
    axes_in(x=x, axes=x), axis_in(x=x, axis=x), channels_first(x=x, layout=x), entries(x=x),
    expand(x=x, shape=x), flatten(x=x), flip(x=x, axes=x), is_channels_last(layout=x), is_static(x),
    move_axis(x=x, source=x, destination=x), narrow(x=x, axis=x, start=x, end=x), reshape(x=x, shape=x),
    scalar(x=x), size(x=x, axis=x), sizes(x=x), squeeze(x=x, axes=x), swap_axes(x=x, first=x, second=x),
    to_layout(x=x, layout=x), transpose(x=x, perm=x), unsqueeze(x=x, axes=x), cast(x=x, dtype=x),
    complex_of(real_part=x, imag_part=x), floating(x=x), full(shape=x, value=x, dtype=x),
    full_like(x=x, value=x, dtype=x), highest(x=x), imag(x=x), iota(count=x), is_complex(x=x), is_float(x=x),
    is_integer(x=x), known(x=x), like(x=x, model=x), lowest(x=x), real(x=x),
    custom(x, x, x, like=x, domain_version=x), wanted(index=x),)

helpers_for_sequences:
  inputs: [x]
  emit: (lengths_of(x=x), levels_of(x=x), with_lengths(x=x, lengths=x))
