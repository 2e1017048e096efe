define:
  softplus_tail(x): Log(Exp(-Abs(x)) + 1)
  total(x): ReduceSum(x, keepdims=False)
  reduced(loss, reduction):
    - when: reduction == "none" or not loss.rank
      emit: loss
    - emit: total(loss) if reduction == "sum" else total(loss) / like(prod(sizes(loss)), loss)
  # The entry of each label's class; the labels have the axis of classes too, at size 1.
  picked(x, labels, is_ignored, axis): GatherElements(x, Where(is_ignored, 0, labels), axis=axis)
  # Paddle puts -1e20 in the place of the logarithm of 0.
  tolerant_log(x): Where(Equal(x, 0), -1e20, Log(x))
  # The turns from the root to each label's leaf: a node (negative beyond the leaf), and whether to go right there.
  binary_tree_path(label, num_classes):
    let:
      leaves: reshape(cast(label, "int64"), [-1, 1]) + num_classes
      below: leaves / [2 ** level for level in range(63) if 2 ** level < num_classes]
    emit: "[below / 2 - 1, below % 2]"

cross_entropy_with_softmax:
  inputs: [input, label]
  attrs: [soft_label: bool, use_softmax: bool, ignore_index: int, axis: int]
  skip: {numeric_stable_mode: both modes compute the same function}
  let:
    classes: axis_in(input, axis)
    # On a CPU, Paddle keeps each logit within 64 of the greatest.
    logits: Max(input - ReduceMax(input, [classes]), -64) if use_softmax else None
    probabilities: Softmax(logits, axis=classes) if use_softmax else input
    logarithms: LogSoftmax(logits, axis=classes) if use_softmax else tolerant_log(input)
  lower:
    - when: soft_label
      emit: probabilities, -ReduceSum(label * logarithms, [classes])
    - let:
        labels: reshape(cast(label, "int64"), [*sizes(input)[:classes], 1, *sizes(input)[classes + 1:]])
        is_ignored: Equal(labels, ignore_index)
      emit: probabilities, Where(is_ignored, 0, -picked(logarithms, labels, is_ignored, classes))
  examples:
    - {call: "F.softmax_with_cross_entropy(x, y, return_softmax=True)", x: "float32[N, 5]", y: "int64[N, 1] in 0..5"}
    - call: F.softmax_with_cross_entropy(x, y, ignore_index=-1, axis=1)
      x: float64[N, 4, H] in -90..90
      y: int32[N, 1, H] in -1..4
    - {call: "F.softmax_with_cross_entropy(x, y, True, axis=0)", x: "float32[N, 5]", y: "float32[N, 5] in 0..1"}
    - call: F.cross_entropy(x, y, reduction='none', use_softmax=False)
      x: float32[2, 3] = [0, 0.5, 0.5]
      y: int64[2] = [0, 1]
    - call: F.softmax_with_cross_entropy(x, y, return_softmax=True, axis=0)
      x: float32[4, H]
      y: int64[1, H] in 0..4

margin_cross_entropy:
  inputs: [logits, label]
  attrs: [margin1: float, margin2: float, margin3: float, scale: float]
  require: {nranks: 1}
  skip: {"ring_id, rank": there is one process, return_softmax: a result that nothing reads is dropped}
  let:
    labels: reshape(cast(label, "int64"), [-1, 1])
    cosines: GatherElements(logits, labels, axis=1)
    widened: cosines if margin1 == 1 and margin2 == 0 else Cos(Acos(cosines) * margin1 + margin2)
    scores: ScatterElements(logits, labels, widened - margin3, axis=1) * scale
  emit: Softmax(scores), -GatherElements(LogSoftmax(scores), labels, axis=1)
  examples:
    - call: F.margin_cross_entropy(x, y, 1.5, 0.25, 0.125, 4.0, False, reduction=None)
      x: float32[N, 4] in -1..1
      y: int64[N] in 0..4
      expect: |
        is_label = np.arange(4) == y[:, None]
        scores = 4 * np.where(is_label, np.cos(np.arccos(x) * 1.5 + 0.25) - 0.125, x)
        (np.log(np.exp(scores).sum(1)) - scores[is_label])[:, None]
    - call: "[F.margin_cross_entropy(x, y, *m, 0.0, 1.0, False, reduction=None) for m in [(2.0, 0.0), (1.0, 0.5)]]"
      x: float32[1, 2] = [0.5, 0]
      y: int64[1] = [0]
      expect: "[np.float32([[np.log1p(np.exp(-np.cos(angle)))]]) for angle in (2 * np.pi / 3, np.pi / 3 + 0.5)]"

nll_loss:
  inputs: [input, label, weight: optional]
  attrs: [ignore_index: int, reduction: [none, mean, sum]]
  let:
    labels: unsqueeze(label, [1])
    is_ignored: Equal(labels, ignore_index)
    class_weights: like(1, input) if weight is None else Gather(weight, Where(is_ignored, 0, labels))
    weights: Where(is_ignored, 0, class_weights)
    losses: squeeze(Where(is_ignored, 0, -picked(input, labels, is_ignored, 1) * weights), [1])
    total_weight: total(weights)
  lower:
    - when: reduction == "none"
      emit: losses
    - when: reduction == "sum"
      emit: total(losses), total_weight
    - emit: total(losses) / Where(Equal(total_weight, 0), 1, total_weight), total_weight
  examples:
    - call: "[F.nll_loss(x, y, w, 1, reduction) for reduction in ('none', 'mean', 'sum')]"
      x: float32[H, 4]
      y: int64[H] in 0..4
      w: float32[4] in 0..1
    - call: F.nll_loss(x, y), F.nll_loss(x, y, reduction='none')
      x: float64[N, 4, 2, 3]
      y: int64[N, 2, 3] in 0..4
    - {call: "F.nll_loss(x, y)", x: "float32[N, 4]", y: "int64[N] = [-100]"}

bce_loss:
  inputs: [input, label]
  emit: (label - 1) * Max(Log(1 - input), -100) - label * Max(Log(input), -100)
  examples:
    - call: F.binary_cross_entropy(x, y, reduction='none')
      x: float32[N, 3] = [0, 0.3, 1]
      y: float32[N, 3] in 0..1

sigmoid_cross_entropy_with_logits:
  inputs: [x, label, pos_weight: optional]
  attrs: [normalize: bool, ignore_index: int]
  let:
    tail: softplus_tail(x)
    losses: Relu(x) - x * label + tail if pos_weight is None else (1 - label) * x + pos_weight * (tail + Relu(-x))
    kept: Where(Equal(cast(label, "int32"), ignore_index), 0, losses)
  emit: kept / total(like(Abs(label - ignore_index) > 1e-6, x)) if normalize else kept
  examples:
    - call: F.binary_cross_entropy_with_logits(x, y, reduction='none')
      x: float32[N, 3] in -100..100
      y: float32[N, 3] in 0..1
    - call: paddle._C_ops.sigmoid_cross_entropy_with_logits(x, y, w, True, -1)
      x: float64[N, 3]
      y: float64[N, 3] = [0, -1, 1, 0.5]
      w: float64[N, 3] in 0..3

kldiv_loss:
  inputs: [x, label]
  attrs: [reduction: [none, mean, sum, batchmean], log_target: bool]
  let:
    losses: Exp(label) * (label - x) if log_target else Where(label <= 0, 0, label * (Log(label) - x))
  emit: total(losses) / like(size(x, 0), x) if reduction == "batchmean" else reduced(losses, reduction)
  examples:
    - call: "[paddle._C_ops.kldiv_loss(x, y, r, False) for r in ('none', 'mean', 'sum', 'batchmean')]"
      x: float64[N, H]
      y: float64[N, H]
    - {call: "F.kl_div(x, y, 'none', log_target=True)", x: "float32[N, 3]", y: "float32[N, 3]"}

huber_loss:
  inputs: [input, label]
  attrs: [delta: float]
  let:
    residual: label - input
  emit: Where(Abs(residual) <= delta, residual * residual * 0.5, (Abs(residual) - delta / 2) * delta), residual
  examples:
    - {call: "F.smooth_l1_loss(x, y, 'none', 0.7)", x: "float32[N, H]", y: "float32[N, H]"}
    - {call: "raw_op('huber_loss', [x, y], [x, x], delta=0.7)", x: "float32[N, H]", y: "float32[N, H]"}

hinge_loss:
  inputs: [logits, labels]
  emit: Relu(1 - logits * (labels * 2 - 1))
  examples:
    - {call: "paddle._C_ops.hinge_loss(x, y)", x: "float32[H, 1]", y: "float32[H, 1] = [0, 1]"}

log_loss:
  inputs: [input, label]
  attrs: [epsilon: float]
  emit: (label - 1) * Log(1 - input + epsilon) - label * Log(input + epsilon)
  examples:
    - {call: "F.log_loss(x, y, 0.01)", x: "float32[H, 1] in 0..1", y: "float32[H, 1] in 0..1"}

label_smooth:
  inputs: [label, prior_dist: optional]
  attrs: [epsilon: float]
  let:
    share: epsilon / like(size(label, -1), label) if prior_dist is None else flatten(prior_dist) * epsilon
  emit: label * (1 - epsilon) + share
  examples:
    - {call: "F.label_smooth(x), F.label_smooth(x, p, 0.3)", x: "float32[N, 2, H]", p: "float32[1, H]"}

identity_loss:
  inputs: [x]
  attrs: [reduction: [0, 1, 2]]
  emit: reduced(x, ["sum", "mean", "none"][reduction])
  examples:
    - {call: "[paddle.incubate.identity_loss(x, r) * 2 for r in ('sum', 'mean', 'none')]", x: "float32[N, 3]"}

hsigmoid_loss:
  inputs: [x, label, w, bias: optional, path: optional, code: optional]
  attrs: [num_classes: int]
  skip: {is_sparse: only concerns the gradient}
  let:
    nodes, turns: binary_tree_path(label, num_classes) if path is None else (path, code)
    is_beyond: CumSum(cast(nodes < 0, "int64"), 1) > 0
    is_missing: nodes >= size(w, 0)
    rows: Where(is_beyond | is_missing, 0, nodes)
    weighted: ReduceSum(Gather(w, rows) * unsqueeze(x, [1]), [2], keepdims=False)
    biased: weighted if bias is None else weighted + Gather(flatten(bias), rows)
    # A step beyond the leaf has the logit 0, and so adds log 2, as in Paddle.
    logits: Where(is_beyond, 0, Where(is_missing, nan, Min(Max(biased, -40), 40)))
    softened: Log(Exp(logits) + 1)
  emit: ReduceSum(softened - Where(Equal(turns, 0), 0, logits), [1]), softened, w
  limits: a label whose path leaves the weights gives NaN, where Paddle reads stray memory
  examples:
    - call: F.hsigmoid_loss(x, y, 5, w, b)
      x: float32[H, 3]
      y: int64[H] in 0..5
      w: float32[4, 3]
      b: float32[4, 1]
    - call: F.hsigmoid_loss(x, y, 4, w, None, path, code)
      x: float64[N, 3]
      y: int64[N, 1] in 0..4
      w: float64[4, 3]
      path: int64[N, 3] = [0, 2, -1, 0, -1, 3]
      code: int64[N, 3] in 0..2
    - {call: "F.hsigmoid_loss(x, y, 300, w)", x: "float32[H, 3]", y: "int64[H] in 0..300", w: "float32[299, 3]"}

accuracy:
  inputs: [x: unused, indices, label]
  misrecorded: the two counts are recorded as float32
  let:
    correct: total(cast(ReduceSum(cast(Equal(indices, reshape(label, [-1, 1])), "int32"), [1]) > 0, "int32"))
    count: size(indices, 0)
  emit: cast(correct, "float32") / cast(max(count, 1), "float32"), correct, cast(count, "int32")
  examples:
    - {call: "paddle._C_ops.accuracy(x, i, y)", x: "float32[H, 2]", i: "int64[H, 2] in 0..3", y: "int64[H, 1] in 0..3"}

warpctc:
  inputs: [logits, label, logits_length, labels_length]
  attrs: [blank: int]
  skip: {norm_by_times: only scales the gradient}
  pattern: alignment.ctc
  examples:
    - call: F.ctc_loss(x, y, t, u, blank=3, reduction='none')
      x: float32[H, 5, 4]
      y: int32[5, 3] = [0, 1, 2, 1, 1, 0, 2, 2, 2]
      t: int64[5] = [7, 5, 4, 3, 1]
      u: int64[5] = [3, 3, 3, 0, 1]
    - call: F.ctc_loss(x, y, t, u, reduction='none')
      x: float64[6, N, 4]
      y: int32[N, 2] in 1..4
      t: int64[N] in 3..7
      u: int64[N] in 1..3

warprnnt:
  inputs: [input, label, input_lengths, label_lengths]
  attrs: [blank: int]
  skip: {fastemit_lambda: only shapes the gradient}
  expects: input.rank == 4
  pattern: alignment.transducer
  examples:
    - call: F.rnnt_loss(x, y, t, u, 3, 0.25, 'none')
      x: float64[N, 5, 3, 4]
      y: int32[N, 2] in 0..3
      t: int32[N] = [5, 2, 1]
      u: int32[N] = [2, 1, 0]
