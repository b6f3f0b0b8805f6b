"""How the kernel is compiled, and the processor's operations that numba does not offer.

A `Vector` is one layer of the network, held in registers. LLVM fits it to whatever processor
it finds. Plain loops over arrays go through memory, and take several times as long.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils, types
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic, models, register_model

from euchre.ai.cache import cache_folder

#: Numba's records, arrays and vectors, which mypy cannot see into.
Native: TypeAlias = Any
F = TypeVar("F", bound=Callable[..., Any])
WIDTH = 64

numba.config.CACHE_DIR = str(cache_folder())  # type: ignore[attr-defined]
# The kernel allocates nothing, so it can do without reference counts (`_nrt`), which are slow.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class _Inner(CPUDispatcher):
    """Numba compiles a function again for each width and constant that it is called with.

    Passing every integer as 64 bits leaves one version, and a much shorter first start.
    """

    def get_call_template(self, args: Any, kws: Any) -> Any:
        widened = [types.int64 if isinstance(a, types.Integer | types.Boolean) else a for a in args]
        return super().get_call_template(tuple(widened), kws)


def inner(function: F) -> F:
    """Compile a function that only compiled code calls."""
    options = _OPTIONS | {"nopython": True, "no_cpython_wrapper": True}
    return cast(F, _Inner(function, targetoptions=options))


def entry(function: F) -> F:
    """Compile a function that Python calls. It is kept on disk, and releases the GIL."""
    return cast(F, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))


_FLOAT, _I32, _I64 = ir.FloatType(), ir.IntType(32), ir.IntType(64)
_LANES = ir.VectorType(_FLOAT, WIDTH)
_ZERO = ir.Constant(_LANES, None)


class Vector(types.Type):
    """Numba's type for `_LANES`."""


_VECTOR = Vector("Vector")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _LANES)  # type: ignore[no-untyped-call]


def _operation(definition: Callable[..., Any]) -> Callable[..., Native]:
    """Callers leave out the first argument, and get the result that the signature names."""
    return intrinsic(definition)


def _call(builder: Any, name: str, returns: Any, *args: Any, **flags: Any) -> Any:
    kind = ir.FunctionType(returns, [arg.type for arg in args])
    function = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
    return builder.call(function, args, **flags)


def _address(context: Any, builder: Any, kind: Any, table: Any, index: Any) -> Any:
    data = context.make_array(kind)(context, builder, table).data
    return builder.gep(builder.bitcast(data, _LANES.as_pointer()), [index])


@_operation
def count(typing: Any, bits: Any) -> Any:
    """How many bits are set."""
    return types.int64(types.int64), lambda c, b, s, args: _call(b, "llvm.ctpop.i64", _I64, *args)


@_operation
def lowest(typing: Any, bits: Any) -> Any:
    """The index of the lowest set bit."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(0))

    return types.int64(types.int64), build


@_operation
def row(typing: Any, table: Any, index: Any) -> Any:
    """One row of a contiguous float32 table that is `WIDTH` wide."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, table, *args), align=4)

    return _VECTOR(table, types.int64), build


@_operation
def bytes_sum(typing: Any, table: Any, indexes: Any, start: Any, end: Any) -> Any:
    """The sum of the rows `indexes[start:end]` of a contiguous int8 table that is `WIDTH` wide.

    Such a row is one cache line, and they are added as 16-bit integers: both save much time.
    """

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        narrow, wide = (ir.VectorType(ir.IntType(bits), WIDTH) for bits in (8, 16))
        rows = context.make_array(table)(context, builder, args[0]).data
        rows = builder.bitcast(rows, narrow.as_pointer())
        chosen = context.make_array(indexes)(context, builder, args[1]).data
        total = cgutils.alloca_once_value(builder, wide(None))  # type: ignore[no-untyped-call]
        with cgutils.for_range(builder, args[3], start=args[2]) as loop:
            index = builder.zext(builder.load(builder.gep(chosen, [loop.index])), _I64)
            loaded = builder.sext(builder.load(builder.gep(rows, [index]), align=1), wide)
            builder.store(builder.add(builder.load(total), loaded), total)
        return builder.sitofp(builder.load(total), _LANES)

    return _VECTOR(table, indexes, types.int64, types.int64), build


@_operation
def put(typing: Any, table: Any, index: Any, vector: Any) -> Any:
    """Write one row."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, table, *args[:2]), align=4)

    return types.void(table, types.int64, _VECTOR), build


@_operation
def add(typing: Any, total: Any, vector: Any, times: Any) -> Any:
    """`total + vector * times`."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_ZERO, args[2], _I32(0))
        spread = builder.shuffle_vector(first, _ZERO, ir.VectorType(_I32, WIDTH)(None))
        return _call(builder, f"llvm.fmuladd.v{WIDTH}f32", _LANES, args[1], spread, args[0])

    return _VECTOR(_VECTOR, _VECTOR, types.float32), build


@_operation
def gated(typing: Any, vector: Any, gate: Any) -> Any:
    """`vector` where `gate` is positive, and zero elsewhere."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[1], _ZERO), args[0], _ZERO)

    return _VECTOR(_VECTOR, _VECTOR), build


@_operation
def positive(typing: Any, vector: Any) -> Any:
    """A bit for each positive lane."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(builder.fcmp_ordered(">", args[0], _ZERO), _I64)

    return types.int64(_VECTOR), build


@_operation
def dot(typing: Any, first: Any, second: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        name, products = f"llvm.vector.reduce.fadd.v{WIDTH}f32", builder.fmul(*args)
        return _call(builder, name, _FLOAT, _FLOAT(0), products, fastmath=("reassoc",))

    return types.float32(_VECTOR, _VECTOR), build
