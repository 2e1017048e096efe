"""Models that repeat one thing any number of times. Each function takes that number, and gives a model to `save`."""

from tests.legacy import handmade
from tests.support import pir


def _integer(model, number, shape=(1,)):
    return model.full(number, shape, "int64")


def _joined(model, array):
    model.output(model.op("array_to_tensor", array, gives=("float32", [-1]), axis=0, use_stack=False))
    return model


def _filled_array(model, x, count):
    """x, 2x, 3x, ..."""
    array, y = model.array("float32", [2]), x
    for _ in range(count):
        model.op("array_write_", array, y, model.op("array_length", array, gives=("int64", [1])))
        y = model.op("add", y, x)
    return array


def appends(count):
    model = pir.Model()
    return _joined(model, _filled_array(model, model.input("x", [2]), count))


def legacy_appends(count):
    model = handmade.Model(x=("float32", [2]))
    model.declare("array", kind=13)
    model.apply("assign", {"X": "x"}, "y")
    for _ in range(count):
        model.apply("lod_array_length", {"X": "array"}, "length", "int64", [1])
        model.op("write_to_array", {"X": "y", "I": "length"}, {"Out": "array"})
        model.op("elementwise_add", {"X": "y", "Y": "x"}, {"Out": "y"}, axis=-1)
    model.apply("tensor_array_to_tensor", {"X": "array"}, "joined", axis=0, use_stack=False)
    return model.fetch("joined")


def overwrites(count):
    """Each member becomes the sum of itself and the one before."""
    model = pir.Model()
    array = _filled_array(model, model.input("x", [2]), count)
    for index in range(1, count):
        pair = [model.op("array_read", array, _integer(model, at)) for at in (index - 1, index)]
        model.op("array_write_", array, model.op("add", *pair), _integer(model, index))
    return _joined(model, array)


def pops(count):
    """The sum of the members, taken from the front."""
    model = pir.Model()
    array = _filled_array(model, total := model.input("x", [2]), count)
    for _ in range(count):
        model.op("array_pop", array, index=0)
        model.ops[-1]["O"].append(member := model.result("float32", [2]))
        total = model.op("add", total, member["%"])
    model.output(total)
    return model


def writes_at_run_time(count):
    """Every write goes to the position `i`."""
    model = pir.Model()
    x, i = model.input("x", [2]), model.input("i", [1], "int64")
    array, y = _filled_array(model, x, 2), x
    for _ in range(count):
        model.op("array_write_", array, y := model.op("add", y, x), i)
    return _joined(model, array)


def old_states(count):
    """A copy of the array is read after the array itself has been overwritten, at positions known and not."""
    model = pir.Model()
    x, i = model.input("x", [2]), model.input("i", [1], "int64")
    array, first = _filled_array(model, x, count), _integer(model, 0)
    copy = model.op("assign_array", array)
    model.op("array_write_", array, model.op("multiply", x, model.full(-1, [])), first)
    model.output(_concat(model, *(model.op("array_read", source, at) for source in (array, copy) for at in (first, i))))
    return model


def _counted_loop(model, initial, body):
    """It runs `n` times."""
    n, zero, one = model.input("n", [], "int64"), _integer(model, 0, []), _integer(model, 1, [])

    def is_left(step):
        return model.op("less_than", step, n, gives=("bool", []))

    def counted(step, *values):
        following = model.op("add", step, one)
        return [is_left(following), following, *body(*values)]

    return model.loop_of(is_left(zero), [zero, *initial], counted)[1:]


def _concat(model, *parts):
    return model.op("concat", model.op("0.combine", *parts), model.full(0, dtype="int32"))


def carried_chain(count):
    """The first value grows, and each other takes the negative of the one before: the growth moves on by one a step."""
    model = pir.Model()
    x = model.input("x", [2])
    minus_one = model.full(-1, [])

    def shift(*values):
        return [_concat(model, values[0], x), *(model.op("multiply", value, minus_one) for value in values[:-1])]

    model.output(_concat(model, *_counted_loop(model, [x] * count, shift)))
    return model


def carried_arrays(count):
    """The same with arrays, of which all but the first start empty."""
    model = pir.Model()
    x = model.input("x", [2])
    initial = [_filled_array(model, x, 1), *(model.array("float32", [2]) for _ in range(count - 1))]
    last = _counted_loop(model, initial, lambda *arrays: [arrays[0], *arrays[:-1]])[-1]
    model.output(model.op("array_length", last, gives=("int64", [1])))
    return model


def carried_scalars(count):
    """The same with values of which all but the first start as a scalar, and take a vector's rank."""
    model = pir.Model()
    x = model.input("x", [1])
    initial = [x, *[model.full(1, [])] * (count - 1)]
    model.output(_counted_loop(model, initial, lambda *values: [values[0], *values[:-1]])[-1])
    return model


def nested_lists(depth):
    """Paddle has no list of lists. This one stands for 2 ** depth tensors."""
    model = pir.Model()
    members = model.input("x", [2])
    for _ in range(depth):
        members = model.op("0.combine", members, members)
    model.output(model.op("concat", members, model.full(0, dtype="int32")))
    return model
