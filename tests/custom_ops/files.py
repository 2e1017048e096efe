"""Write a model of one custom op in either format. Paddle does so only once it has compiled the op."""

from tests.legacy import handmade
from tests.support import pir


def flat_feed(slots):
    """Slots hold an array or a list of them. Each array is an input of the model."""
    return {f"{_plain(slot)}{index}": array for slot, held in slots.items() for index, array in enumerate(_all(held))}


def write_pir(folder, op, slots, results, attrs, shape_of):
    """`results` gives an array of each result's type, by slot; `shape_of` declares an input."""
    model = pir.Model()
    inputs = {name: model.input(name, shape_of(array), array.dtype.name) for name, array in flat_feed(slots).items()}
    operands = []
    for slot, held in slots.items():
        members = [inputs[name] for name in flat_feed({slot: held})]
        if isinstance(held, list):
            members = [model.op("0.combine", *members)]
            model.ops[-1]["O"][0]["TT"] = {"#": "0.t_vec", "D": [model.ops[-1]["O"][0]["TT"]] * len(held)}
        operands += members
    model.op(f"3.{op}", *operands, **attrs)
    model.ops[-1]["O"] = [model.result(array.dtype.name, [-1] * array.ndim) for array in results.values()]
    for result in model.ops[-1]["O"]:
        model.output(result["%"])
    return model.save(folder)


def write_legacy(folder, op, slots, results, attrs, shape_of):
    model = handmade.Model(2_006_002, **{name: (a.dtype.name, shape_of(a)) for name, a in flat_feed(slots).items()})
    for slot, array in results.items():
        model.declare(f"out_{slot}", array.dtype.name, [-1] * array.ndim)
    inputs = {slot: list(flat_feed({slot: slots[slot]})) for slot in sorted(slots)}
    model.op(op, inputs, {slot: f"out_{slot}" for slot in sorted(results)}, **attrs)
    folder.mkdir(parents=True, exist_ok=True)
    return model.fetch(*(f"out_{slot}" for slot in results)).save(folder)


def _plain(slot):
    return slot.partition("@")[0].strip("_").lower()


def _all(held):
    return held if isinstance(held, list) else [held]
