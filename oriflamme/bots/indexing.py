"""Numba allows for a negative index at every use of a record's array. Our code has none, and is faster without.

Importing this turns that off for our own functions alone. A test runs them on lists that refuse a negative index.
"""

import operator
from typing import Any

from numba import types
from numba.core.imputils import lower_builtin
from numba.np import arrayobj

_OURS = f"{__name__.partition('.')[0]}."


def _pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    items = arrayobj.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.gep(items, [context.cast(builder, args[1], signature.args[1], types.intp)], inbounds=True)


def _is_ours(context: Any) -> bool:
    return bool(context.fndesc and context.fndesc.modname.startswith(_OURS))


@lower_builtin(operator.getitem, types.NestedArray, types.Integer)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    if not _is_ours(context):
        return arrayobj.getitem_arraynd_intp(context, builder, signature, args)
    return builder.load(_pointer(context, builder, signature, args))


@lower_builtin(operator.setitem, types.NestedArray, types.Integer, types.Any)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    if not _is_ours(context):
        return arrayobj.setitem_array(context, builder, signature, args)
    value = context.cast(builder, args[2], signature.args[2], signature.args[0].dtype)
    builder.store(value, _pointer(context, builder, signature, args))
    return context.get_dummy_value()
