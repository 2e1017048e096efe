# Bitwise ops in int64 arithmetic, which wraps around as bits do.
define:
  wide(x): cast(x, "int64")
  sign_bit(): -2 ** 63
  is_low_mask(x): x.rank == 0 and is_constant(x) and 0 <= known(x) < 2 ** 62 and not known(x) & (known(x) + 1)
  hexadecimal_digits(x, places): Unsqueeze(Where(x < 0, x - sign_bit(), x), [x.rank]) / places % 16

  common_bits(a, b, dtype):
    - when: is_low_mask(b)
      emit: a % (known(b) + 1)
    - when: is_low_mask(a)
      emit: b % (known(a) + 1)
    - let:
        places: "[16 ** digit for digit in range(bit_width(dtype) // 4)]"
        table: "[i & j for i in range(16) for j in range(16)]"
        pairs: hexadecimal_digits(a, places) * 16 + hexadecimal_digits(b, places)
        column: Gather(table, pairs) @ [[place] for place in places]  # unlike ReduceSum, MatMul is exact for int64
        common: squeeze(column, [-1])
      emit: Where((a < 0) & (b < 0), common + sign_bit(), common) if bit_width(dtype) == 64 else common

  powers_of_two(): "[2 ** n for n in range(63)] + [sign_bit(), 0]"

rewrites:
  - match: BitwiseNot(x)
    emit: ~x if x.dtype == "bool" else -1 - wide(x)
    examples: [{x: "int32[N, 5]"}, {x: "bool[N, 5]"}]

  - match: BitwiseAnd(a, b)
    emit: a & b if a.dtype == "bool" else common_bits(wide(a), wide(b), a.dtype)
    examples:
      - {a: "int64[N, 5] in -99999..99999", b: "int64[5] in -99999..99999"}
      - {a: "int32[N, 5] in -99..99", b: 15}
      - {a: "weight int64[] = 7", b: "int64[N, 5] in -99..99"}
      - {a: "int64[N, 5] in -99..99", b: "weight int64[] = -1"}
      - {a: "bool[N, 5]", b: "bool[5]"}

  - match: BitwiseOr(a, b)
    lower:
      - when: a.dtype == "bool"
        emit: a | b
      - let: {common: "common_bits(wide(a), wide(b), a.dtype)"}
        emit: wide(a) - common + wide(b)
    examples: [{a: "int16[N, 5] in -999..999", b: "int16[5] in -999..999"}, {a: "bool[N, 5]", b: "bool[5]"}]

  - match: BitwiseXor(a, b)
    lower:
      - when: a.dtype == "bool"
        emit: a ^ b
      - let: {common: "common_bits(wide(a), wide(b), a.dtype)"}
        emit: wide(a) - common + wide(b) - common
    examples: [{a: "uint8[N, 5] in 0..256", b: "uint8[5] in 0..256"}, {a: "bool[N, 5]", b: "bool[5]"}]

  - match: BitShift(x, places, direction=direction)
    let:
      number: wide(x)
      count: Clip(wide(places), 0, 64)
    lower:
      - when: direction == "LEFT"
        emit: number * Gather(powers_of_two(), count)
      - let:
          divisor: Gather(powers_of_two(), Min(count, 62))
          is_negative: number < 0
          # Inverting a negative number before and after makes the division round down.
          quotient: Where(count > 62, 0, Where(is_negative, -1 - number, number) / divisor)
          signed: Where(is_negative, -1 - quotient, quotient)
        lower:
          - when: lowest(x) < 0
            emit: signed
          - emit: Where(is_negative, signed + Gather([0] + powers_of_two()[63::-1], count), signed)
    examples:
      - {x: "uint8[N, 5] in 0..256", places: "uint8[5] in 0..8", direction: LEFT, opset: 10}
      - {x: "uint64[3] = [2**64 - 5, 2**63, 77]", places: "uint64[3] = [1, 63, 2]", direction: RIGHT, opset: 10}
      - {x: "int64[3] = [-5, -2**62, 77]", places: "int64[3] = [1, 63, 2]", direction: RIGHT, opset: 10}
