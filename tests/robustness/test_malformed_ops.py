"""What fuzzing has found: ops that Paddle would not accept are refused, and never reach Python's own errors."""

import math
import random

import numpy as np
import pytest

import pd2onnx
from tests.fuzz.findings import attempt
from tests.fuzz.targets import TARGETS
from tests.robustness.samples import legacy_affine, written
from tests.support import pir
from tests.support.command import ROOT

IMAGE = "float32", [1, 4, 6, 6]
VECTOR = "float32", [4]
SCALAR = "float32", []
NCHW = {"data_format": "NCHW"}
WINDOW = {"kernel_sizes": [2, 2], "strides": [1, 1], "paddings": [0] * 4, "dilations": [1, 1]}
CONV = {"strides": [1, 1], "paddings": [0, 0], "padding_algorithm": "EXPLICIT", "groups": 1, **NCHW}
RESIZE = {"out_d": -1, "interp_method": "bilinear", "align_corners": False, "align_mode": 0, **NCHW}
ANCHORS = {"anchor_sizes": [8.0], "variances": [1.0], "stride": [2.0, 2.0], "offset": 0.5}
RNN = {"dropout_prob": 0.0, "is_bidirec": False, "hidden_size": 2, "num_layers": 1, "mode": "GRU", "is_test": True}
PRIORS = {"min_sizes": [2.0], "max_sizes": [], "variances": [1.0], "step_w": 0.0, "step_h": 0.0, "offset": 0.5}
PRIORS |= {"flip": True, "clip": False, "min_max_aspect_ratios_order": False}
PYRAMID = {"min_level": 2, "max_level": 5, "refer_scale": 224, "pixel_offset": True}
DRAW = {"shape": [1], "input_dim_idx": 0, "output_dim_idx": 0, "min": 0.0, "max": 1.0, "seed": 0}
DRAW |= {"diag_num": 1, "diag_step": 0, "diag_val": 1.0}
LEVELS = {"bit_length": 8, "round_type": 1}

# An operand is an input's (dtype, shape), a list of those, a constant, or None.
CASES = [
    ("conv2d", [IMAGE, IMAGE], CONV | {"dilations": [1]}, "the lengths 2 and 1, which must be equal"),
    ("pixel_unshuffle", [("float32", [4, 4])], NCHW | {"downscale_factor": 2}, "the length 2, not 4"),
    ("pixel_unshuffle", [IMAGE], NCHW | {"downscale_factor": 0}, "expected downscale_factor > 0"),
    ("pixel_shuffle", [IMAGE], NCHW | {"upscale_factor": 0}, "expected upscale_factor > 0"),
    ("shuffle_channel", [IMAGE], {"group": 0}, "expected groups > 0"),
    ("unfold", [IMAGE], WINDOW | {"strides": [0, 1]}, "malformed"),
    ("fold", [("float32", [1, 4, 4])], WINDOW | {"output_sizes": [3, 3], "paddings": [0]}, "len(paddings) == 4"),
    ("overlap_add", [("complex64", [4, 4])], {"hop_length": 0, "axis": 0}, "expected hop_length > 0"),
    ("split_with_num", [VECTOR, np.int64([0])], {"num": 0}, "expected num > 0"),
    ("slice", [VECTOR, np.int64([]), np.int64([1])], {"axes": [0], "decrease_axis": [0]}, "len(starts) =="),
    ("concat", [[], np.int64([0])], {}, "expected len(x) > 0"),
    ("concat", [[SCALAR, SCALAR], np.int64([0])], {}, "member.rank > 0"),
    ("multi_dot", [[VECTOR, VECTOR, VECTOR, VECTOR]], {}, "malformed"),
    ("index_put", [VECTOR, [("int64", [1])] * 2, SCALAR], {"accumulate": False}, "len(vectors) <= x.rank"),
    ("qr", [VECTOR], {"mode": "reduced"}, "expected x.rank >= 2"),
    ("cross", [VECTOR, VECTOR], {"axis": 9}, "no axis has the size 3"),
    ("gather_tree", [("int64", [2])] * 2, {}, "expected ids.rank == 3"),
    ("pow", [("int64", [2])], {"y": math.inf}, "power"),
    ("anchor_generator", [IMAGE], ANCHORS | {"aspect_ratios": [math.nan]}, "malformed"),
    ("bilinear_interp", [IMAGE, None, None, None], RESIZE | {"out_h": 1, "out_w": 1, "scale": [math.inf]}, "malformed"),
    ("fake_quantize_abs_max", [VECTOR], LEVELS | {"bit_length": 2**31 - 1}, "1 <= bit_length <= 64"),
    ("logcumsumexp", [("int32", [2])], {"axis": 0, "flatten": False, "exclusive": False, "reverse": False}, "int32"),
    ("frame", [VECTOR], {"frame_length": 2, "hop_length": 1, "axis": 0.0}, "axis=0.0 is not supported"),
    ("put_along_axis", [SCALAR, ("int64", []), SCALAR], {"axis": 0, "reduce": "add", "include_self": True}, "axis"),
    ("isclose", [("complex64", [])] * 4, {"equal_nan": False}, "malformed"),
    ("rnn", [IMAGE, [], [], None, None], RNN, "len(pre_state) =="),
    ("maxout", [SCALAR], {"groups": 1, "axis": 0}, "expected x.rank > 0"),
    ("prior_box", [IMAGE, IMAGE], PRIORS | {"aspect_ratios": [math.inf]}, "0 < number < inf"),
    ("distribute_fpn_proposals", [("float32", [2, 4]), None], PYRAMID | {"refer_level": -5000}, "< 64"),
    ("uniform_random_batch_size_like", [VECTOR], DRAW | {"dtype": "complex64"}, "not is_complex(dtype)"),
    ("group_norm", [IMAGE, IMAGE, None], NCHW | {"epsilon": 0.1, "groups": 2}, "expected is_vector(scale)"),
    ("instance_norm", [IMAGE, None, IMAGE], {"epsilon": 0.1}, "expected is_vector(bias)"),
    ("subtract", [np.array([True]), np.array([True])], {}, "bool"),
]


def _operand(model, given):
    if given is None:
        return 0
    if isinstance(given, np.ndarray):
        return model.weight(f"w{len(model.ops)}", given)
    if isinstance(given, list):
        return model.op("0.combine", *(_operand(model, member) for member in given), gives=VECTOR)
    return model.input(f"x{len(model.ops)}", given[1], given[0])


@pytest.mark.parametrize(("op", "operands", "attrs", "cause"), CASES, ids=[case[0] for case in CASES])
def test_a_malformed_op_is_refused(op, operands, attrs, cause, refusal, tmp_path):
    model = pir.Model()
    model.output(model.op(op, *(_operand(model, given) for given in operands), **attrs))
    message = refusal(model.save(tmp_path))
    assert f"{op}: " in message and cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("define: {'f(*a)': '1'}\nrelu: {inputs: [x], emit: f(x)}", r"'\*a' cannot be used as a name"),
        ("define: {'f(a, )': a}\nrelu: {inputs: [x], emit: f(x)}", "'' cannot be used as a name"),
        ("relu: {inputs: [x], expects: x.rank > 0 and x.rank == 4, emit: x}", "malformed: expected x.rank == 4"),
    ],
)
def test_a_malformed_spec_is_refused(text, cause, tmp_path):
    spec = written(tmp_path, {"rules.yaml": text.encode()}) / "rules.yaml"
    with pytest.raises(pd2onnx.ConversionError, match=cause):
        pd2onnx.to_proto(pir.affine().save(tmp_path), specs=[spec])


@pytest.mark.parametrize("name", TARGETS)
def test_a_short_seeded_run_of_each_fuzzer_finds_nothing(name, tmp_path):
    target, rng = TARGETS[name], random.Random(0)
    own = {"pir": (ROOT / "tests/example/model/digits.json").read_bytes(), "programdesc": legacy_affine()}
    seeds = [own[name]] if name in own else list(target.seeds(None))[:3]
    for _ in range(60):
        content = target.mutate(rng.choice(seeds), rng)
        assert attempt(target, content, tmp_path) is None
