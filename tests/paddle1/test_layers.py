"""Each layer of Paddle 1.8.5, as that release saves it and as earlier ones did."""

import re
from pathlib import Path

import pytest
import yaml

LAYERS = yaml.safe_load(Path(__file__).with_name("layers.yaml").read_text())
ENTRIES = [{"call": entry} if isinstance(entry, str) else entry for entry in LAYERS["calls"]]


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry["call"][:50])
def test_layer(entry, paddle1, tmp_path):
    named = set(re.findall(r"(?<![\w.'])\w+\b(?!=)", entry["call"]))
    tensors = {name: source for name, source in LAYERS["tensors"].items() if name in named}
    feeds = paddle1.export_example(tensors | entry, tmp_path)
    warned, *_ = paddle1.compare_at_every_age(tmp_path, feeds, entry.get("tolerance"), entry.get("check") != "shape")
    assert entry["warns"] in warned if "warns" in entry else not warned
