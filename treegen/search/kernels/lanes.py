"""Vector instructions for kernels: a `Lanes` value holds one unsigned number for each of 64 guesses.

These emit LLVM's portable vector types, so the scans are vectorised by construction, on any processor,
and do not depend on the optimiser recognising a loop.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from treegen.search.kernels.jit import array_at, data_pointer

WIDTH = 64

Lanes = Any
"""A vector inside a kernel; it never reaches Python."""

_Emitter = Callable[..., Any]


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"Lanes{bits}")


class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _LanesType) -> None:
        super().__init__(manager, lanes, _vector(lanes.bits))


register_model(_LanesType)(_LanesModel)
_BYTES, _SHORTS = _LanesType(8), _LanesType(16)


def _vector(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), WIDTH)


def _splat(builder: Any, number: Any, vector: Any) -> Any:
    element = builder.trunc(number, vector.element)
    first = builder.insert_element(ir.Constant(vector, None), element, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.Constant(_vector(32), None))


def _call(builder: Any, name: str, *arguments: Any) -> Any:
    vector = arguments[0].type
    signature = ir.FunctionType(vector, [argument.type for argument in arguments])
    full_name = f"llvm.{name}.v{WIDTH}i{vector.element.width}"
    return builder.call(builder.module.declare_intrinsic(full_name, fnty=signature), arguments)


def _resize(builder: Any, vector: Any, bits: int) -> Any:
    if vector.type.element.width == bits:
        return vector
    return (builder.zext if vector.type.element.width < bits else builder.trunc)(vector, _vector(bits))


def _address(context: Any, builder: Any, matrix: Any, arguments: Any, target: Any = None) -> Any:
    data = data_pointer(context, builder, matrix, arguments[0])
    target = _vector(matrix.dtype.bitwidth) if target is None else target
    return builder.bitcast(builder.gep(data, [arguments[1]]), target.as_pointer())


def _typed(signature: Any, emit: _Emitter) -> Any:
    """What `intrinsic` wants, from a function of the IR builder and the arguments."""
    return signature, lambda context, builder, _, arguments: emit(builder, *arguments)


def _instruction(definition: _Emitter) -> Callable[..., Any]:
    return intrinsic(definition)  # type: ignore[no-any-return]


@_instruction
def load(_: Any, matrix: Any, offset: Any) -> Any:
    """The 64 entries of a C-ordered matrix from flat index `offset` on."""

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, matrix, arguments), align=1)

    return _LanesType(matrix.dtype.bitwidth)(matrix, types.int64), emit


@_instruction
def store(_: Any, matrix: Any, offset: Any, lanes: Any) -> Any:
    """Write 64 entries of a C-ordered matrix, whose type must be wide enough for their values."""

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        vector = _resize(builder, arguments[2], matrix.dtype.bitwidth)
        builder.store(vector, _address(context, builder, matrix, arguments), align=1)

    return types.none(matrix, types.int64, lanes), emit


@_instruction
def prefetch(_: Any, matrix: Any, offset: Any) -> Any:
    """Ask for the entries that a later `load` will read. An offset past the end does no harm."""

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        address = _address(context, builder, matrix, arguments, ir.IntType(8))
        for_reading, into_second_level, as_data = (ir.IntType(32)(flag) for flag in (0, 2, 1))
        signature = ir.FunctionType(ir.VoidType(), [address.type, *[as_data.type] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=signature)
        builder.call(function, [address, for_reading, into_second_level, as_data])

    return types.none(matrix, types.int64), emit


@_instruction
def array_over(_: Any, memory: Any, offset: Any, model: Any, shape: Any) -> Any:
    """An array of the type of `model` in `memory`, from byte `offset` on. `carray` needs reference counts."""

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        data = _address(context, builder, memory, arguments, context.get_data_type(model.dtype))
        sizes = [builder.extract_value(arguments[3], axis) for axis in range(model.ndim)]
        return array_at(context, builder, model, data, sizes)

    return model(memory, types.int64, model, types.UniTuple(types.int64, model.ndim)), emit


@_instruction
def like(_: Any, lanes: Any, number: Any) -> Any:
    """`number` in every lane, as wide as those of `lanes`."""
    return _typed(lanes(lanes, types.int64), lambda builder, model, value: _splat(builder, value, model.type))


@_instruction
def bytes_of(_: Any, number: Any) -> Any:
    """`number` in every 8-bit lane."""
    return _typed(_BYTES(types.int64), lambda builder, value: _splat(builder, value, _vector(8)))


@_instruction
def shorts_of(_: Any, number: Any) -> Any:
    """`number` in every 16-bit lane."""
    return _typed(_SHORTS(types.int64), lambda builder, value: _splat(builder, value, _vector(16)))


@_instruction
def to_bytes(_: Any, lanes: Any) -> Any:
    """8-bit lanes, with 255 for anything larger."""

    def emit(builder: Any, vector: Any) -> Any:
        return _resize(builder, _call(builder, "umin", vector, ir.Constant(vector.type, [255] * WIDTH)), 8)

    return _typed(_BYTES(lanes), emit)


@_instruction
def to_shorts(_: Any, lanes: Any) -> Any:
    """The same numbers in 16-bit lanes."""
    return _typed(_SHORTS(lanes), lambda builder, vector: _resize(builder, vector, 16))


@_instruction
def equal(_: Any, left: Any, right: Any) -> Any:
    """A byte of ones in the lanes where the two agree, and of zeros elsewhere."""
    return _typed(
        _BYTES(left, right), lambda builder, a, b: builder.sext(builder.icmp_unsigned("==", a, b), _vector(8))
    )


@_instruction
def either(_: Any, left: Any, right: Any) -> Any:
    """Bitwise or."""
    return _typed(left(left, right), lambda builder, a, b: builder.or_(a, b))


@_instruction
def both(_: Any, left: Any, right: Any) -> Any:
    """Bitwise and."""
    return _typed(left(left, right), lambda builder, a, b: builder.and_(a, b))


@_instruction
def add(_: Any, left: Any, right: Any) -> Any:
    """Sums that stop at the lane's largest value."""
    return _typed(left(left, right), lambda builder, a, b: _call(builder, "uadd.sat", a, b))


@_instruction
def subtract(_: Any, left: Any, right: Any) -> Any:
    """Differences that stop at zero."""
    return _typed(left(left, right), lambda builder, a, b: _call(builder, "usub.sat", a, b))


@_instruction
def smaller(_: Any, left: Any, right: Any) -> Any:
    """The smaller of the two in each lane."""
    return _typed(left(left, right), lambda builder, a, b: _call(builder, "umin", a, b))


@_instruction
def where(_: Any, condition: Any, lanes: Any) -> Any:
    """`lanes` where `condition`, from `equal`, holds, and zero elsewhere."""
    return _typed(
        lanes(condition, lanes),
        lambda builder, mask, vector: builder.and_(builder.sext(mask, vector.type), vector),
    )


@_instruction
def powers_of_two(_: Any, exponents: Any) -> Any:
    """Two to the power of each byte's low three bits."""

    def emit(builder: Any, vector: Any) -> Any:
        ones, sevens = (ir.Constant(_vector(8), [number] * WIDTH) for number in (1, 7))
        return builder.shl(ones, builder.and_(vector, sevens))

    return _typed(_BYTES(exponents), emit)


@_instruction
def count_bits(_: Any, lanes: Any) -> Any:
    """The number of set bits in each lane."""
    return _typed(lanes(lanes), lambda builder, vector: _call(builder, "ctpop", vector))


@_instruction
def below(_: Any, lanes: Any, limit: Any) -> Any:
    """A 64-bit mask of the lanes that are less than `limit`, which must fit a lane."""

    def emit(builder: Any, vector: Any, number: Any) -> Any:
        less = builder.icmp_unsigned("<", vector, _splat(builder, number, vector.type))
        return builder.bitcast(less, ir.IntType(WIDTH))

    return _typed(types.int64(lanes, types.int64), emit)


@_instruction
def lowest_bit(_: Any, mask: Any) -> Any:
    """The position of the lowest set bit of a mask that is not zero."""
    return _typed(types.int64(types.int64), lambda builder, value: builder.cttz(value, ir.IntType(1)(1)))


@_instruction
def is_set(_: Any, flag: Any) -> Any:
    """Whether a one-byte array is nonzero, read afresh each time: another thread may have set it."""

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        data = data_pointer(context, builder, flag, arguments[0])
        return builder.icmp_unsigned("!=", builder.load_atomic(data, "monotonic", 1), ir.IntType(8)(0))

    return types.boolean(flag), emit
