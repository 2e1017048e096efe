# Resizing, padding and normalizing pictures, as float32 [N, 3, H, W]. Sizes are computed in integers.
define:
  height(x): size(x, 2)
  width(x): size(x, 3)
  short_side(x): min(size(x, 2), size(x, 3))
  long_side(x): max(size(x, 2), size(x, 3))
  # Both are written so that they are seen not to be negative.
  quotient_up(a, b): (a + max(b - 1, 0)) // b
  quotient_to_even(a, b): (2 * a + b) // (4 * b) + (2 * a + max(3 * b - 1, 0)) // (4 * b)
  multiple_up(side, factor): side if factor is None else ceil_div(side, factor) * factor
  ratio(a, b): cast(a, "float32") / cast(b, "float32")
  scaled_sides(x, new, old): "[max(quotient_to_even(side * new, old), 1) for side in sizes(x)[2:]]"
  sides_within(x, limits):
    let:
      by_short: scaled_sides(x, min(limits), short_side(x))
      by_long: scaled_sides(x, max(limits), long_side(x))
    emit: "[min(a, b) for a, b in zip(by_short, by_long)]"

  per_channel(numbers): along(cast(numbers, "float32"), 1, 4)
  swapped(x): {pattern: pixels.swap_channels}
  # The factor comes last, where it can pass zero padding and join the first convolution.
  normalized(x, scale, mean, std):
    - when: scale <= 0 or min(std) <= 0
      refuse: the scale and the standard deviations must be positive
    - let:
        shifted: x - per_channel([each / scale for each in mean]) if any(mean) else x
      emit: shifted if std == [scale] * 3 else shifted * per_channel([scale / each for each in std])

  bordered(x, before, after, fill):
    - when: is_static(before, after) and not any(before + after)
      emit: x
    - when: fill == fill[:1] * 3
      emit: Pad(x, [0, 0, *before, 0, 0, *after], fill[0] or None)
    - emit: Pad(x - per_channel(fill), [0, 0, *before, 0, 0, *after]) + per_channel(fill)
  # A picture that is too large fails in the Reshape, where a negative Pad would cut it without a word.
  padded_to(x, sides, fill):
    - when: any(is_static(old) and old > new for old, new in zip(sizes(x)[2:], sides))
      refuse: the picture is larger than the size that it is padded to
    - let:
        amounts: "[max(new - old, 0) for old, new in zip(sizes(x)[2:], sides)]"
      emit: reshape(bordered(x, [0, 0], amounts, fill), [*sizes(x)[:2], *sides])
  # A padding step's results: the picture, and how much of each side is not padding.
  with_share(result, x, share): (result, share * ratio(sizes(x)[2:], sizes(result)[2:]))
  trimmed(x, share):
    - when: holds_only(share, 1)
      emit: x
    - emit: Slice(x, [0, 0], cast(Max(cast(sizes(x)[2:], "float32") * share + 0.5, 1), "int64"), [2, 3])

  # cv2.resize, or with a method that starts with pil_, Image.resize. Both round a picture of bytes.
  resized(x, sides, method, is_bytes):
    - when: all(same_size(old, new) for old, new in zip(sizes(x)[2:], sides))
      emit: x
    - when: method in ("linear", "cubic")
      emit: as_bytes(Resize(x, None, None, [*sizes(x)[:2], *sides], mode=method), method, is_bytes)
    - when: method in ("nearest", "area", "lanczos")
      emit: resampled(x, sides, sizes(x)[2:], sides, method, is_bytes)
    - let: {narrowed: "as_bytes(filtered(x, 3, sides[1], method), method, is_bytes)"}
      emit: as_bytes(filtered(narrowed, 2, sides[0], method), method, is_bytes)
  as_bytes(x, method, is_bytes):
    - when: not is_bytes or method in ("nearest", "pil_nearest")
      emit: x
    - when: method in ("linear", "area", "pil_linear")
      emit: Floor(x + 0.5)
    - emit: Clip(Floor(x + 0.5), 0, 255)

  # Along each axis, `old` pixels of the source make `new` ones. Given a factor, cv2 keeps it although it rounds the sides.
  resampled(x, sides, old, new, method, is_bytes):
    - when: method == "area"
      let:
        shrinks: cast(min(old[0] - new[0], old[1] - new[1]), "float32") >= 0
        rows, columns: "[area_weights(size(x, 2 + i), sides[i], old[i], new[i], shrinks) for i in (0, 1)]"
      emit: as_bytes(weighed(weighed(x, 3, columns), 2, rows), method, is_bytes)
    - let: {lowered: "sampled(x, 2, sides[0], old[0], new[0], method)"}
      emit: as_bytes(sampled(lowered, 3, sides[1], old[1], new[1], method), method, is_bytes)
  sampled(x, axis, count, old, new, method):
    - when: method == "nearest"
      emit: Gather(x, Min(iota(count) * old / new, size(x, axis) - 1), axis=axis)
    - let:
        centres: (cast(iota(count), "float32") + 0.5) * ratio(old, new) - 0.5
        reach: 1 if method == "linear" else 2 if method == "cubic" else 4
        taps: "[Floor(centres) + step for step in range(1 - reach, reach + 1)]"
        weights: "[tap_weight(Abs(tap - centres), method, reach) for tap in taps]"
        last: cast(size(x, axis) - 1, "float32")
      emit: >
        sum(Gather(x, cast(Min(Relu(tap), last), "int64"), axis=axis) * along(weight / sum(weights), axis, 4)
        for tap, weight in zip(taps, weights))
  tap_weight(d, method, reach):
    - when: method == "linear"
      emit: 1 - d
    - when: method == "cubic"
      emit: Where(d < 1, (1.25 * d - 2.25) * d * d + 1, (((d - 5) * d + 8) * d - 4) * -0.75)
    - let: {angle: "Max(d, 1e-6) * pi"}
      emit: Where(d < reach, Sin(angle) * Sin(angle / reach) * reach / (angle * angle), 0)
  # Unless both sides shrink, cv2 blends two neighbours.
  area_weights(length, count, old, new, shrinks):
    let:
      cells: unsqueeze(cast(iota(length), "float32"), [1])
      starts: cast(iota(count), "float32") * ratio(old, new)
      overlaps: Relu(Min(cells + 1, starts + ratio(old, new)) - Max(cells, starts))
      first: iota(count) * old / new
      onward: ratio(Max((iota(count) + 1) * old - (first + 1) * new, 0) % old, old)
      place: Min(cast(first, "float32") + onward, cast(length - 1, "float32"))
    emit: Where(shrinks, overlaps / ReduceSum(overlaps, [0]), Relu(1 - Abs(cells - place)))
  weighed(x, axis, weights): x @ weights if axis == 3 else swap_axes(weights, 0, 1) @ x
  # Pillow widens its filter as it shrinks.
  filtered(x, axis, count, method):
    - when: method == "pil_nearest"
      emit: Gather(x, (iota(count) * 2 + 1) * size(x, axis) / (count * 2), axis=axis)
    - when: method == "pil_lanczos"
      let:
        step: ratio(size(x, axis), count)
        cells: unsqueeze(cast(iota(size(x, axis)), "float32") + 0.5, [1])
        weights: tap_weight(Abs(cells - (cast(iota(count), "float32") + 0.5) * step) / Max(step, 1), method, 3)
      emit: weighed(x, axis, weights / ReduceSum(weights, [0]))
    - emit: >
        Resize(x, None, None, [count if each == axis else size(x, each) for each in range(4)],
        mode=method[4:], antialias=1, exclude_outside=1, cubic_coeff_a=-0.5)
