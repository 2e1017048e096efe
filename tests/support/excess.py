"""Small files that stand for a vast amount of work. Each takes a folder, and gives the command's arguments."""

import yaml

from tests.support import growing, pir


def _with_spec(spec):
    def arguments(folder):
        model = pir.Model()
        model.output(model.op("relu", model.input("x", [-1, 4])))
        graph = model.save(folder)
        (folder / "rules.yaml").write_text(yaml.safe_dump(spec, sort_keys=False))
        return [graph, "--spec", folder / "rules.yaml"]

    return arguments


def _aliased(first, levels):
    """A configuration in which each list holds the one before it ten times."""

    def arguments(folder):
        model = pir.Model()
        model.output(model.op("relu", model.input("x", [-1, 3, -1, -1])))
        lines = [f"a0: &a0 {first}", *(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]" for n in range(levels))]
        (folder / "inference.yml").write_text("\n".join(lines))
        return [model.save(folder), "--preprocess", "bgr"]

    return arguments


def _rule(emit, **let):
    return _with_spec({"relu": {"inputs": ["x"], "let": let, "emit": emit}})


def _doubling(step):
    """`a60` is a list of 2 ** 60 numbers, in 61 objects."""
    return {"a0": "[1]"} | {f"a{n + 1}": step.format(f"a{n}") for n in range(60)}


_NESTED = _doubling("[{0}, {0}]")
_LONG, _CONSTANT = "[1] * 100000", "cast(list(range(65536)), 'float32')"
_ENTRIES, _LENGTH = "more than 10000000 entries", "a list of more than 100000 entries"
_REWRITES = [
    {"match": "Relu(x)", "emit": "sum([Tanh(x + i) for i in range(20000)])"},
    {"match": "Tanh(x)", "when": "len([0 for i in range(90000)]) == 0", "emit": "x"},
]

# With each, a part of its refusal.
EXCESS = {
    "lists of lists in a graph": (lambda folder: [growing.nested_lists(300).save(folder)], "of the list is a list"),
    "aliases of aliases in inference.yml": (_aliased("x", 30), "aliases"),
    "aliases of a long text there": (_aliased("x" * 1_000_000, 4), "aliases"),
    "nested lists as an operand": (_rule("x + a60", **_NESTED), _ENTRIES),
    "nested lists as an attribute": (_rule("Transpose(x, perm=a60)", **_NESTED), _ENTRIES),
    "nested lists compared": (_rule("x * (a60 == [a59, a59[:]])", **_NESTED), _ENTRIES),
    "nested lists as a result": (_rule("(x, a60)", **_NESTED), _ENTRIES),
    "nested lists by zip": (_rule("x * len(a60)", **_doubling("list(zip({0}, {0}))")), _ENTRIES),
    "many slices": (_rule("x * len([b[:] for _ in range(90000)])", b=_LONG), _ENTRIES),
    "many searches": (_rule("x * len([2 in b for _ in range(90000)])", b=_LONG), _ENTRIES),
    "many long lists": (_rule(f"x * len([{_LONG} for _ in range(90000)])"), _ENTRIES),
    "many folds": (_rule("x * len([c + i for i in range(40000)])", c=_CONSTANT), _ENTRIES),
    "many nodes from a helper": (_rule("sum([sum([x + i] * 100000) for i in range(4000)])"), _ENTRIES),
    "a vast product": (_rule("x * prod([2 ** 4000] * 100000)"), "more than 4096 bits"),
    "a product with a list": (_rule("x * len(prod([[1], 10 ** 9]))"), "needs numbers or tensors"),
    "a vast rank": (_rule("at_rank(x, 10 ** 9)"), _LENGTH),
    "a vast split": (_rule("Split(x, num_outputs=10 ** 9)[0]"), _LENGTH),
    "a vast number of results": (_rule("pd.tanh(x, outputs=10 ** 9)[0]"), _LENGTH),
    "rewrites within a rewrite": (_with_spec({"rewrites": _REWRITES}), "more than 100000 steps"),
}
