# OpenCV 4's dnn module, on the CPU. At run time each tensor is float32 and has at least two axes: a cast does nothing,
# and a vector is a column.
define:
  is_low(x): x.rank < 2 and not is_constant(x)
  row(x): at_rank(x, 2)
  # Only a sum gives a scalar that it can hold.
  as_scalar(x): ReduceSum(as_number(reshape(x, [1, 1])) if x.dtype == "bool" else reshape(x, [1, 1]), keepdims=0)
  is_scalar_of(x): made_by(x) == "ReduceSum" and x.rank == 0 and count(first_operand(x)) == 1
  was_bool(x): made_by(x) == "Cast" and first_operand(x).dtype == "bool"
  truncated(x): Floor(Where(x < 0, Ceil(x), x))
  as_number(x): cast(x, "float32")

  # A constant as the result of a layer.
  computed(c):
    let:
      first: as_number(narrow(reshape(some_input(), [1, -1]), 1, 0, 1))
      values: reshape(as_number(row(c)) - as_number(first > first), sizes(c))
    emit: values > 0 if c.dtype == "bool" else values

  positions(x, axis, start, end, step): list(range(x.shape[axis])[start:end:step])
  taken(x, axis, places):
    - when: places == list(range(x.shape[axis]))
      emit: x
    - when: places == list(range(places[0], places[-1] + 1))
      emit: Slice(x, [places[0]], [places[-1] + 1], [axis])
    - emit: Gather(x, places, axis=axis)

  are_even(pads): pads is None or pads[:len(pads) // 2] == pads[len(pads) // 2:]

engine:
  name: opencv4
  int8: none  # its weights must be stored as floats
  title: OpenCV 4
  from: opencv5
  tested: 4.14.0
  needs: every input fed as float32
  runner: opencv4
  opset: 13
  opsets: 13..17
  dynamic_sizes: false
  data_sizes: false
  control_flow: none
  last_resort: none
  max_unrolled: 5000  # it does not finish a graph of 20,000 nodes in three minutes
  empty_tensors: false
  dtypes: float32 int64 int32 bool
  integer_bits: 25

  workarounds:
    stored_constants: its layers do not run on constants alone
    separate_constants: it makes a layer of a constant for each reader, and names it after the constant
    read_inputs: it cannot be fed an input that nothing reads

  ops:
    # The rewrites make these right.
    AveragePool: {T: float32, auto_pad: NOTSET VALID SAME_UPPER}
    Cast: {T1: float32 float16 int64 int32 int8 uint8 bool, T2: float32 float16 int64 int32 int8 uint8 bool}
    # It folds these; only a size that depends on the data leaves one.
    Range: any
    Shape: any
    # It cannot read a constant of bools.
    Concat: float32 int64 int32
    Equal: float32 int64 int32
    GatherElements: float32 int64 int32
    ScatterElements: {T: float32 int64 int32, reduction: none}
    ScatterND: {T: float32 int64 int32, reduction: none}
    Where: {T: float32 int64 int32}
    # It pads SAME_LOWER as SAME_UPPER.
    Conv: {T: float32, auto_pad: NOTSET VALID SAME_UPPER}
    MaxPool: {T: float32, auto_pad: NOTSET VALID SAME_UPPER}
    # It reads an integer fill as a float's bits.
    Pad: {T: float32, mode: constant reflect edge}
    # It mixes up the directions and the batch, and takes no computed state.
    GRU: none
    LSTM: {T: float32, direction: forward bidirectional}
    # These take their operands for granted, and little is lost by spelling them out.
    Einsum: none
    Celu: none
    Selu: none
    Softsign: none
    ThresholdedRelu: none
    LayerNormalization: none
    Resize:
      - {T1: float32, mode: nearest, coordinate_transformation_mode: asymmetric, nearest_mode: floor}
      - {T1: float32, mode: linear, coordinate_transformation_mode: asymmetric half_pixel align_corners, antialias: 0}
    # As in OpenCV 5.
    DequantizeLinear: none
    QuantizeLinear: none
    LogSoftmax: none
    Softplus: none
    ReduceL1: none
    ReduceL2: none
    ReduceLogSum: none
    ReduceLogSumExp: none
    ReduceSumSquare: none

  lacks:
    - match: LSTM(_, _, _, _, _, _, _, peepholes, outputs=_, **_)
      when: peepholes is not None
      because: it is wrong with peepholes
      examples:
        - graph: LSTM(x, w, r, None, None, None, None, p, hidden_size=2)
          x: "float32[4, 2, 3]"
          w: "weight float32[1, 8, 3]"
          r: "weight float32[1, 8, 2]"
          p: "weight float32[1, 6]"
          reference: engine

    - match: y := Resize(x, _, scales, *_, mode=mode, **_)
      when: >
        (mode == "nearest" or scales is not None) and x.rank == 4 and count(x) and count(y)
        and not (is_constant(scales) and all([new % old == 0 for old, new in zip(x.shape, y.shape)])
        and all([each % 1 == 0 for each in ([] if scales is None else known(scales))]))
      because: it computes its own scales from the sizes, and rounds them
      examples: [{graph: "Resize(x, None, [1, 1, 1.5, 0.7], mode='linear')", x: "float32[1, 2, 5, 6]"}]

    - match: Pad(x, pads, fill, *_, mode=mode)
      when: >
        not is_constant(pads, fill) or min(known(pads)) < 0
        or (mode != "constant" and (x.rank != 4 or any(known(pads)[:2] + known(pads)[4:6])))
      because: it does not crop, takes a constant fill, and reflects or repeats only the edges of an image
      examples: [{x: "float32[4, 4]", pads: [1, 0, 2, 1], mode: reflect}]

    - match: [GlobalAveragePool(x), GlobalMaxPool(x)]
      when: x.rank > 4
      because: it pools whole images, but not volumes
      examples: [{graph: GlobalAveragePool(x) + GlobalMaxPool(x), x: "float32[1, 2, 3, 3, 2]"}]

    - match: MaxPool(x, dilations=dilations, outputs=n, **_)
      when: n > 1 or is_dilated(dilations)
      because: it ignores dilations, and counts indices within each channel
      examples: [{graph: "MaxPool(x, kernel_shape=[2, 2], dilations=[2, 2])", x: "float32[1, 2, 7, 7]"}]

    - match: PRelu(x, slope)
      when: >
        not is_constant(slope) or x.rank < 2 or slope.rank > x.rank
        or not (count(slope) == 1 or count(slope) == at_rank(slope, x.rank).shape[1] == x.shape[1])
      because: it takes one constant slope for each channel
      examples: [{x: "float32[2, 3, 3]", slope: "weight float32[3]"}]

    - match: ["BatchNormalization(x, *rest, **_)", "InstanceNormalization(x, *rest, **_)"]
      when: not is_constant(*rest)
      because: it takes constant parameters
      examples:
        - {graph: "BatchNormalization(x, s, s, s, s * s)", x: "float32[2, 3, 4]", s: "float32[3]"}
        - {graph: "InstanceNormalization(x, s, s)", x: "float32[2, 3, 4]", s: "float32[3]"}

    - match: ConvTranspose(x, w, b, pads=pads, dilations=dilations, **_)
      when: x.rank != 4 or not is_constant(w, b) or is_dilated(dilations) or not are_even(pads)
      because: it takes only images, with constant weights, even padding and no dilation
      examples: [{x: "float32[1, 2, 3, 3]", w: "float32[2, 2, 2, 2]"}]

  preparations:
    - match: Conv(x, w, bias, pads=pads)
      when: is_constant(w) and w.shape[2:] == (3, 3) and model_has("GridSample")
      because: >
        Winograd's method loses too many digits where the model samples at places that it computes. A row of zeros
        keeps it from being used
      emit: without_winograd(x, w, bias, pads)
      examples:
        - graph: GridSample(Conv(x, w, pads=[1, 1, 1, 1]), grid)
          x: "float32[1, 3, 14, 14]"
          w: "weight float32[4, 3, 3, 3]"
          grid: "float32[1, 2, 2, 2] in -1..1"
          unrewritten: the error shows only where a model amplifies it

    - match: Cast(sole(RandomUniform(shape=shape, seed=seed, dtype="float64")) * span, to="int64")
      when: 0 < (only_number(span) or 0) <= 2 ** 16
      because: it has no doubles, and floats choose evenly enough among so few integers
      let: {choices: only_number(span)}
      emit: cast(Min(Floor(RandomUniform(shape=shape, seed=seed, dtype="float32") * choices), max(choices - 1, 0)), "int64")
      examples: [{graph: "x + cast(RandomUniform(shape=[2, 3], dtype='float64') * 0.99, 'int64')", x: "int64[2, 3]"}]

  rewrites:
    # Integers and bools.
    - match: y := Cast(x, **_)
      when: is_float(x) and y.dtype in ("int32", "int64") and made_by(unviewed(x)) != "Floor"
      because: a cast keeps the fraction
      emit: truncated(x)
      examples: [{graph: "cast(x, 'int32') * 2", x: "float32[3, 4]"}]

    - match: Cast(x, to="bool")
      when: not (is_scalar_of(x) and was_bool(first_operand(x)))
      because: a cast keeps the number
      emit: Abs(as_number(x)) > 0 if is_integer(x) else ~Equal(x, 0)
      examples: [{graph: "cast(cast(x, 'bool'), 'int32') * 2", x: "float32[1, 3] = [0, 0.5, -3]"}]

    - match: a / b
      when: is_integer(a)
      because: it divides integers as floats
      emit: Floor(as_number(a - Mod(a, b, fmod=1)) / as_number(b) + 0.5)
      examples: [{graph: a / 3 * 3, a: "int32[3, 4] in -20..20", unrewritten: it then only warns}]

    - match: a @ b
      when: is_integer(a)
      because: it multiplies only by a constant of floats
      emit: as_number(a) @ as_number(b)
      examples: [{graph: "a @ [[1, 2], [3, -4]]", a: "int32[3, 2] in -9..9"}]

    - match: a & b
      because: it has no logic
      emit: as_number(a) + as_number(b) > 1
      examples: [{a: "bool[3, 4]", b: "bool[3, 4]"}]

    - match: a | b
      because: it has no logic
      emit: as_number(a) + as_number(b) > 0
      examples: [{a: "bool[3, 4]", b: "bool[3, 4]"}]

    - match: a ^ b
      because: it has no logic
      emit: Equal(as_number(a) + as_number(b), 1)
      examples: [{a: "bool[3, 4]", b: "bool[3, 4]"}]

    - match: IsNaN(x)
      because: it has no such layer
      emit: ~(x >= -inf)
      examples: [{x: "float32[1, 4] = [nan, inf, -inf, 0]"}]

    - match: Where(condition, a, b)
      when: is_constant(condition)
      because: it cannot read a constant of bools
      emit: Where(computed(condition), a, b)
      examples: [{graph: "Where([True, False], a, b)", a: "float32[3, 2]", b: "float32[3, 2]"}]

    - match: Gather(x, indices, **_)
      when: is_constant(x) and x.dtype == "bool"
      because: it cannot read a constant of bools
      emit: again(as_number(x), indices) > 0
      examples: [{graph: "Gather([True, False], i)", i: "int64[2, 2] in 0..2"}]

    # Constants where it expects a layer.
    - match: Identity(c)
      when: is_constant(c)
      because: a constant cannot be an output
      emit: computed(c)
      examples: [{graph: "[-x, cast([1, 2], 'float32')]", x: "float32[3, 2]"}]

    - match:
        - AveragePool(c, *rest, **_)
        - Conv(c, *rest, **_)
        - ConvTranspose(c, *rest, **_)
        - DepthToSpace(c, *rest, **_)
        - Elu(c, *rest, **_)
        - Gemm(c, *rest, **_)
        - GlobalAveragePool(c, *rest, **_)
        - GlobalMaxPool(c, *rest, **_)
        - HardSigmoid(c, *rest, **_)
        - HardSwish(c, *rest, **_)
        - InstanceNormalization(c, *rest, **_)
        - LeakyRelu(c, *rest, **_)
        - LRN(c, *rest, **_)
        - MaxPool(c, *rest, **_)
        - PRelu(c, *rest, **_)
        - RandomNormalLike(c, *rest, **_)
        - Resize(c, *rest, **_)
        - Softmax(c, *rest, **_)
        - SpaceToDepth(c, *rest, **_)
      when: is_constant(c)
      because: the first operand has to come from a layer
      emit: again(computed(c), *rest)
      examples:
        - graph: >
            [-x, AveragePool(c, kernel_shape=[2, 2]), Conv(c, c), ConvTranspose(c, transpose(c, [1, 0, 2, 3])),
            DepthToSpace(c, blocksize=2), Elu(c), Gemm(Flatten(c), Flatten(c), transB=1), GlobalAveragePool(c),
            GlobalMaxPool(c), HardSigmoid(c), HardSwish(c), InstanceNormalization(c, [1] * 4, [0] * 4), LeakyRelu(c),
            LRN(c, size=3), MaxPool(c, kernel_shape=[2, 2]), PRelu(c, [0.5]), Resize(c, None, [1, 1, 2, 2], mode="linear"),
            Softmax(c), Round(RandomNormalLike(c, scale=0.01)), SpaceToDepth(c, blocksize=2)]
          x: "float32[2, 2]"
          c: "weight float32[1, 4, 2, 2]"
          opset: 14
          reference: engine

    - match: Concat(*parts, **_)
      when: any([is_constant(part) for part in parts]) and any([not (is_constant(part) or made_by(part)) for part in parts])
      because: beside a constant, it forgets to copy an input of the model
      emit: again(*[like(computed(part), part) if is_constant(part) else part for part in parts])
      examples: [{graph: "Concat(x, w, axis=0)", x: "float32[3, 2]", w: "weight float32[3, 2]"}]

    # Vectors and scalars. Only reshapes and casts see any.
    - match: ["y := Flatten(x, **_)", "y := Squeeze(x, _)", "y := Unsqueeze(x, _)"]
      because: it counts the axes that it holds, and adds only one at a time
      emit: Reshape(x, cast(sizes(y), "int64"))
      examples: [{graph: "Flatten(-Unsqueeze(-Squeeze(x, [0]), [0, 1]))", x: "float32[1]"}]

    - match: y := Reshape(x, _, **_)
      when: 0 in (x.rank, y.rank)
      because: it reshapes nothing to or from a scalar
      lower:
        - when: y.rank == 0
          emit: as_scalar(x) if x.rank else x
        - when: is_scalar_of(x)
          emit: reshape(first_operand(x), sizes(y))
        - emit: reshape(Expand(x, [1, 1]), sizes(y))
      examples: [{graph: "reshape(x, [1, 1]) + reshape(-reshape(v, []), [1, 1])", x: "float32[]", v: "float32[1, 1]"}]

    - match: y := Reshape(x, shape, **_)
      when: count(y) and known(shape) != sizes(y)
      because: a 0 copies a size that it holds, which need not be the model's
      emit: Reshape(x, cast(sizes(y), "int64"))
      examples: [{graph: "Reshape(Gather(x, 1), [0, 1]) + x", x: "float32[3, 3]", unrewritten: it depends on the layer before}]

    - match: [Add, Div, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, Max, Min, Mod, Mul, Pow, Sub, Sum, Where]
      because: it broadcasts a vector as a column
      pattern: matrices.elementwise
      examples:
        - graph: >
            [x + v, x - v, x * v, x / v, x ** v, Mod(x, v, fmod=1), Max(x, v), Min(x, v), Sum(x, v, x), Equal(x, v),
            x < v, x <= v, x > v, x >= v, Where(x > 2, x, v)]
          x: "float32[3, 3] in 1..3"
          v: "float32[3] in 1..3"

    - match: [
        Abs, Acos, Acosh, Asin, Asinh, Atan, Atanh, Ceil, Clip, Cos, Cosh, Elu, Erf, Exp, Floor, HardSigmoid, HardSwish,
        LeakyRelu, Log, Neg, Not, Reciprocal, Relu, Round, Shrink, Sigmoid, Sign, Sin, Sinh, Sqrt, Tan, Tanh,
      ]
      because: it fails on a vector that a reshape has made
      pattern: matrices.elementwise
      examples:
        - graph: >
            [Abs(flatten(m)), Acos(x), Acosh(x + 1), Asin(x), Asinh(x), Atan(x), Atanh(x), Ceil(x), Clip(x, 0, 0.5), Cos(x),
            Cosh(x), Elu(x), Erf(x), Exp(x), Floor(x * 9), HardSigmoid(x), HardSwish(x), LeakyRelu(x), Log(x), -x, ~b,
            Reciprocal(x), Relu(x), Round(x), Shrink(x), Sigmoid(x), Sign(x), Sin(x), Sinh(x), Sqrt(x), Tan(x), Tanh(x)]
          m: "float32[2, 3]"
          x: "float32[3] = [0.2, 0.4, 0.7]"
          b: "bool[3]"
          opset: 14
          unrewritten: it depends on the layer before

    - match: y := Expand(x, _)
      when: count(x) and count(y) and (x.rank, y.shape) != (0, (1, 1))
      because: it broadcasts a vector as a column, and fails where the last size stays 1
      let:
        source: at_rank(x, max(y.rank, 2))
        wanted_sizes: "[1] * (source.rank - y.rank) + sizes(y)"
        repeats: "[new // old for new, old in zip(wanted_sizes, sizes(source))]"
      emit: reshape(Tile(source, repeats) if prod(repeats) > 1 else source, sizes(y))
      examples: [{graph: "Expand(x, [3, 3])", x: "float32[3]"}, {graph: "Expand(x, [2, 3, 1])", x: "float32[3, 1]"}]

    - match: y := a @ b
      when: min(a.rank, b.rank) < 2 or (b.rank > 2 and a.shape[:-2] != b.shape[:-2])
      because: it takes no vectors, and broadcasts batches wrongly
      let:
        left: row(a)
        right: b if b.rank > 1 else unsqueeze(b, [1])
        batch: sizes(y)[:max(left.rank, right.rank) - 2]
        wide: right if right.rank == 2 else expand(right, batch + sizes(right)[-2:])
      emit: reshape(expand(left, batch + sizes(left)[-2:]) @ wide, sizes(y))
      examples:
        - {a: "float32[3]", b: "float32[2, 3, 4]"}
        - {a: "float32[2, 1, 3, 3]", b: "weight float32[2, 3, 4]"}

    - match: Gemm(a, b, c, beta=beta, **_)
      when: not is_constant(c)
      because: it broadcasts a computed row as a column
      emit: again(a, b) + (c if beta == 1 else c * beta)
      examples: [{a: "float32[3, 3]", b: "float32[3, 3]", c: "float32[3]"}]

    - match: y := Gather(x, indices, axis=axis)
      when: min(x.rank, y.rank) < 2 or is_low(indices) or x.shape[:-1] == (1,)
      because: it counts the axes that it holds, and misreads the stride of a single row
      let: {deep: "at_rank(x, 3)"}
      emit: reshape(Gather(deep, row(indices), axis=axis_in(x, axis) + deep.rank - x.rank), sizes(y))
      examples: [{x: "float32[3]", indices: "int64[2] in -3..3", axis: -1}]

    - match: ["y := ArgMax(x, keepdims=0, **_)", "y := ArgMin(x, keepdims=0, **_)"]
      because: it may write a vector of results to a buffer that nothing reads
      emit: reshape(again(x, keepdims=1), sizes(y))
      examples:
        - graph: ArgMax(x, axis=1, keepdims=0) + ArgMin(x, axis=1, keepdims=0)
          x: "float32[1, 9]"
          unrewritten: it depends on which buffers are reused

    - match: ["y := ArgMax(x, **_)", "y := ArgMin(x, **_)", "y := Softmax(x, **_)"]
      when: x.rank == 1
      because: it counts the axes that it holds
      emit: reshape(again(row(x), axis=1), sizes(y))
      examples: [{graph: "[ArgMax(x, axis=-1), ArgMin(x, axis=-1), Softmax(x)]", x: "float32[3]"}]

    - match:
        - y := Concat(*parts, **_)
        - y := GatherElements(*parts, **_)
        - y := ScatterElements(*parts, **_)
      when: y.rank == 1
      because: it counts the axes that it holds
      emit: flatten(again(*[row(part) for part in parts], axis=1))
      examples:
        - graph: Concat(GatherElements(x, i), ScatterElements(x, i, [1, 2]), [3], axis=0)
          x: "float32[3]"
          i: "int64[2] = [2, 0]"

    - match: ["Split(x, rest, **_)", "TopK(x, rest, **_)"]
      when: x.rank == 1
      because: it counts the axes that it holds
      emit: "[flatten(part) for part in again(row(x), rest, axis=1)]"
      examples: [{graph: "[*Split(x, [2, 3]), *TopK(x, [2])]", x: "float32[5]"}]

    - match: CumSum(x, _, **_)
      when: x.rank == 1
      because: it counts the axes that it holds
      emit: flatten(again(row(x), 1))
      examples: [{graph: "CumSum(x, -1)", x: "float32[4]"}]

    - match: Tile(x, repeats)
      when: x.rank == 1 and is_constant(repeats)
      because: it counts the axes that it holds
      emit: flatten(Tile(row(x), [1, *known(repeats)]))
      examples: [{x: "float32[3]", repeats: [2]}]

    - match: Pad(x, pads, fill, **_)
      when: x.rank == 1 and is_constant(pads)
      because: it counts the axes that it holds
      emit: flatten(again(row(x), [0, known(pads)[0], 0, known(pads)[1]], fill))
      examples: [{x: "float32[3]", pads: [1, 2], fill: 1, unrewritten: it depends on the layer before}]

    - match: y := ScatterND(x, indices, updates, **_)
      when: min(x.rank, indices.rank, updates.rank) < 2
      because: it counts the axes that it holds
      let:
        tuples: reshape(indices, [-1, size(indices, -1)])
        rest: sizes(x)[indices.shape[-1]:]
      emit: reshape(again(unsqueeze(x, [-1]), tuples, reshape(updates, [-1, *rest, 1])), sizes(y))
      examples: [{x: "float32[4]", indices: "int64[2, 1] = [3, 0]", updates: "float32[2]", unrewritten: it depends on the layer before}]

    - match:
        - y := ReduceMax(x, axes, **_)
        - y := ReduceMean(x, axes, **_)
        - y := ReduceMin(x, axes, **_)
        - y := ReduceProd(x, axes, **_)
        - y := ReduceSum(x, axes, **_)
      when: count(x) and x.rank and (y.rank < 2 or len(known_axes(axes)) != 1) and (x.shape, axes) != ((1, 1), None)
      because: it is right only along one axis of a matrix or more
      let:
        reduced: sorted(axes_in(x, known_axes(axes))) or list(range(x.rank))
        moved: transpose(x, [axis for axis in range(x.rank) if axis not in reduced] + reduced)
      emit: reshape(again(reshape(moved, [count(y), -1]), [1], keepdims=1), sizes(y))
      examples:
        - graph: "[ReduceMax(x, a), ReduceMean(x, a), ReduceMin(x, a), ReduceProd(x, a), ReduceSum(x, a)]"
          x: "float32[3] in 1..2"
          a: [-1]

    # Other forms.
    - match: GatherND(x, indices)
      when: count(x)
      because: its integers are short, and the offsets are seen to fit only if each column is bounded on its own
      let:
        spanned: sizes(x)[:indices.shape[-1]]
        columns: "[Min(from_front(Gather(indices, n, axis=-1), span), span - 1) for n, span in enumerate(spanned)]"
        offsets: sum([column * prod([1, *spanned[n + 1:]]) for n, column in enumerate(columns)])
      emit: Gather(reshape(x, [prod(spanned), *sizes(x)[len(spanned):]]), offsets)
      examples: [{graph: "GatherND(x, Concat([[0]], ArgMax(x, axis=1), axis=1))", x: "float32[1, 5000]"}]

    - match: y := Range(start, _, step)
      when: count(y)
      because: it takes only constant bounds
      emit: start + like(iota(count(y)), y) * step
      examples: [{graph: "Range(n, n + 3, 1)", n: "int64[] = [2]"}]

    - match: y := Slice(x, starts, ends, axes, steps)
      when: count(x) and count(y) and is_constant(starts, ends, axes, steps)
      because: it is right only for bounds within the axis, in steps of 1
      let:
        sliced: list(range(count(starts))) if axes is None else axes_in(x, known(axes))
        strides: "[1] * len(sliced) if steps is None else known(steps)"
        places: positions(x, sliced[0], known(starts)[0], known(ends)[0], strides[0])
        is_plain: >
          steps is None and known_axes(axes) == sliced and len(sliced) == 1
          and known(starts) == places[:1] and known(ends) == [places[-1] + 1]
      lower:
        - when: x.rank == 1
          emit: flatten(taken(row(x), 1, places))
        - when: len(sliced) > 1
          emit: Slice(taken(x, sliced[0], places), known(starts)[1:], known(ends)[1:], sliced[1:], strides[1:])
        - when: not is_plain
          emit: taken(x, sliced[0], places)
      examples: [{x: "float32[5, 4]", starts: [-2, 1], ends: [-9, 9], axes: [0, -1], steps: [-1, 1]}]

    - match: Concat(*parts, axis=axis)
      when: any([count(part) == 0 for part in parts]) and any([count(part) != 0 for part in parts])
      because: it has no tensors without elements
      emit: Concat(*[part for part in parts if count(part) != 0], axis=axis)
      examples: [{graph: "Concat(x, narrow(x, 1, 0, 0), x, axis=1)", x: "float32[3, 2]"}]

    - match: AveragePool(x, pads=pads, count_include_pad=1, **_)
      when: any(pads or [])
      because: it never counts the padding
      emit: again(with_pads(x, pads, 0), pads=None, count_include_pad=0)
      examples: [{graph: "AveragePool(x, kernel_shape=[3, 3], pads=[1] * 4, count_include_pad=1)", x: "float32[1, 2, 5, 5]"}]

    - match: Conv(x, w, b, **_)
      when: b is not None and not is_constant(w, b)
      because: it takes a bias only if the weights too are constant
      emit: again(x, w) + along(b, 1, x.rank)
      examples: [{x: "float32[1, 2, 4, 4]", w: "weight float32[3, 2, 2, 2]", b: "float32[3]"}]

    - match: Conv(x, w, b, pads=pads, **_)
      when: not are_even(pads)
      because: its depthwise and one-dimensional kernels pad both ends alike
      emit: again(with_pads(x, pads, 0), w, b, pads=None)
      examples: [{x: "float32[1, 2, 7]", w: "weight float32[3, 2, 3]", pads: [0, 1]}]

    - match: Conv(x, w, b, pads=pads, dilations=dilations, **_)
      when: count(x) and any(pads or []) and w.shape[1:] == (1, 3, 3) and (min(x.shape[2:]) < 3 or is_dilated(dilations))
      because: its depthwise kernel reads past the edges of a narrow image
      emit: again(with_pads(x, pads, 0), w, b, pads=None)
      examples: [{graph: "Conv(x, w, group=4, pads=[1] * 4)", x: "float32[1, 4, 1, 2]", w: "weight float32[4, 1, 3, 3]"}]

  probed:  # written by `make probe`
    Abs: float32 int64 int32 float16 float64 int8 uint8
    Acos: float32 float16 float64
    Acosh: float32 float16 float64
    Add: float32 int64 int32 float16 float64
    ArgMax: float32 int64 int32 float16 float64 int8 uint8
    ArgMin: float32 int64 int32 float16 float64 int8 uint8
    Asin: float32 float16 float64
    Asinh: float32 float16 float64
    Atan: float32 float16 float64
    Atanh: float32 float16 float64
    AveragePool: {T: float32 float16 float64, count_include_pad: 0}
    BatchNormalization: float32 float16 float64
    Cast:
      - {T1: float32 int64 int32 float16 float64 int8 uint8 bool, T2: float32 float16 float64 bool}
      - {T1: int64 int32 int8 uint8 bool, T2: float32 int64 int32 float16 float64 int8 uint8 bool}
    Ceil: float32 float16 float64
    Celu: float32
    Clip: float32 float16 float64
    Concat: float32 int64 int32 float16 float64 int8 uint8 bool
    Conv: float32 float16 float64
    ConvTranspose: float32 float16 float64
    Cos: float32 float16 float64
    Cosh: float32 float16 float64
    CumSum: {T: float32 int64 int32 float64, T2: int64 int32}
    DepthToSpace: float32 int64 int32 float16 float64 int8 uint8 bool
    DequantizeLinear: int32 int8
    Div: float32 float16 float64
    Einsum: float32 int64 int32 float16 float64 int8 uint8
    Elu: float32 float16 float64
    Equal: float32 int64 int32 float16 float64 int8 uint8 bool
    Erf: float32 float16 float64
    Exp: float32 float16 float64
    Expand: float32 int64 int32 float16 float64 int8 uint8 bool
    Flatten: float32 int64 int32 float16 float64 int8 uint8 bool
    Floor: float32 float16 float64
    GRU: {T: float32 float16 float64, direction: forward bidirectional, linear_before_reset: 1}
    Gather: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    GatherElements: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    Gelu: {T: float32 float16 float64, approximate: none}
    Gemm: float32 float16 float64
    GlobalAveragePool: float32 float16 float64
    GlobalMaxPool: float32 float16 float64
    Greater: float32 int64 int32 float16 float64 int8 uint8
    GreaterOrEqual: float32 int64 int32 float16 float64 int8 uint8
    GroupNormalization: float32 float16 float64
    HardSigmoid: float32 float16 float64
    HardSwish: float32 float16 float64
    Identity: float32 int64 int32 float16 float64 int8 uint8 bool
    InstanceNormalization: float32 float16 float64
    LRN: float32 float16 float64
    LSTM: float32 float16 float64
    LayerNormalization: float32 float16 float64
    LeakyRelu: float32 float16 float64
    Less: float32 int64 int32 float16 float64 int8 uint8
    LessOrEqual: float32 int64 int32 float16 float64 int8 uint8
    Log: float32 float16 float64
    LogSoftmax: float32 float16 float64
    MatMul: float32 int64 int32 float16 float64
    Max: float32 int64 int32 float16 float64 int8 uint8
    MaxPool: float32 float16 float64 int8 uint8
    Mean: float32 float16 float64
    Min: float32 int64 int32 float16 float64 int8 uint8
    Mish: float32 float16 float64
    Mod:
      - {T: float32 int64 int32 float16 float64 int8 uint8, fmod: 1}
      - {T: int64 int32 int8 uint8}
    Mul: float32 int64 int32 float16 float64
    Neg: float32 int64 int32 float16 float64 int8
    Not: bool
    PRelu: float32 float16 float64
    Pad: {T: float32 int64 int32 float16 float64 int8 uint8 bool, mode: constant reflect edge}
    Pow:
      - {T: float32 float16 float64, T1: float32 int64 int32 float16 float64 int8 uint8}
      - {T: float32 int64 int32 float16 float64, T1: int64 int32 int8 uint8}
    QuantizeLinear: {T1: float32 int32, T3: int8}
    RandomNormalLike: float32 float16 float64
    Reciprocal: float32 float16 float64
    ReduceL1: float32 int64 int32 float16 float64
    ReduceL2: float32 float16 float64
    ReduceLogSum: float32 float16 float64
    ReduceLogSumExp: float32 float16 float64
    ReduceMax: float32 int64 int32 float16 float64 int8 uint8
    ReduceMean: float32 float16 float64
    ReduceMin: float32 int64 int32 float16 float64 int8 uint8
    ReduceProd: float32 int64 int32 float16 float64
    ReduceSum: float32 int64 int32 float16 float64
    ReduceSumSquare: float32 int64 int32 float16 float64
    Relu: float32 float16 float64
    Reshape: float32 int64 int32 float16 float64 int8 uint8 bool
    Resize:
      - {T1: float32 int64 int32 float16 float64 int8 uint8, mode: nearest, coordinate_transformation_mode: asymmetric, nearest_mode: floor}
      - {T1: float32 int64 int32 float16 float64 int8 uint8, mode: nearest, coordinate_transformation_mode: half_pixel align_corners pytorch_half_pixel, nearest_mode: round_prefer_ceil}
      - {T1: float32 int64 int32 float16 float64 int8 uint8, mode: nearest, coordinate_transformation_mode: align_corners, nearest_mode: round_prefer_floor round_prefer_ceil}
      - {T1: float32 int64 int32 float16 float64 int8 uint8, mode: linear, coordinate_transformation_mode: asymmetric half_pixel align_corners pytorch_half_pixel, antialias: 0}
    Round: float32 float16 float64
    ScatterElements: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    ScatterND: float32 int64 int32 float16 float64 int8 uint8 bool
    Selu: float32 float16 float64
    Shrink: float32 int64 int32 float16 float64 int8 uint8
    Sigmoid: float32 float16 float64
    Sign: float32 int64 int32 float16 float64 int8 uint8
    Sin: float32 float16 float64
    Sinh: float32 float16 float64
    Slice: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    Softmax: float32 float16 float64
    Softplus: float32 float16 float64
    Softsign: float32 float16 float64
    SpaceToDepth: float32 int64 int32 float16 float64 int8 uint8 bool
    Split: float32 int64 int32 float16 float64 int8 uint8 bool
    Sqrt: float32 float16 float64
    Squeeze: float32 int64 int32 float16 float64 int8 uint8 bool
    Sub: float32 int64 int32 float16 float64
    Sum: float32 float16 float64
    Tan: float32 float16 float64
    Tanh: float32 float16 float64
    ThresholdedRelu: float32 float16 float64
    Tile: float32 int64 int32 float16 float64 int8 uint8 bool
    TopK: float32 int64 int32 float16 float64 int8 uint8
    Transpose: float32 int64 int32 float16 float64 int8 uint8 bool
    Unsqueeze: float32 int64 int32 float16 float64 int8 uint8 bool
    Where: {T: float32 int64 int32 float16 float64 int8 uint8 bool}
