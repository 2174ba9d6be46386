"""Checking bytes arguments."""

from __future__ import annotations

from _weakref import ref  # `weakref` itself would slow down `import nccsign`.
from collections.abc import Iterable
from itertools import repeat

from nccsign._backends import import_library
from nccsign._types import Any, Buffer

_ffi = import_library("sign", "ref").ffi  # Every library takes its arrays of bytes.
_lent: dict[int, tuple[object, object]] = {}


def _format_has_pointers(item_format: str) -> bool:
    codes = "".join(item_format.split(":")[::2])  # A field's name stands between colons.
    return not set(codes).isdisjoint("OP&X")  # See PEP 3118.


def _ctype_has_pointers(ctype: Any) -> bool:
    """ctypes gives a union or a packed structure the format of plain bytes."""
    item = getattr(ctype, "_type_", "")
    if hasattr(ctype, "contents") or hasattr(ctype, "errcheck"):  # To data, or to a function.
        return True
    if isinstance(item, type):
        return _ctype_has_pointers(item)
    fields = (field for base in ctype.__mro__ for field in vars(base).get("_fields_", ()))
    return item in ("O", "P", "z", "Z") or any(_ctype_has_pointers(each[1]) for each in fields)


def _has_pointers(view: memoryview) -> bool:
    if view.itemsize == 1:
        return False
    is_ctypes = hasattr(view.obj, "_b_base_")
    return _ctype_has_pointers(type(view.obj)) if is_ctypes else _format_has_pointers(view.format)


def byte_view(value: Buffer, name: str) -> memoryview:
    """A view of `value`, which keeps it from being resized. Its size is `nbytes`, not `len`."""
    if isinstance(value, str):
        raise TypeError(f"{name} must be bytes, not str: encode it first")
    try:
        view = memoryview(value)
    except TypeError:
        raise TypeError(f"{name} must be bytes-like, not {type(value).__name__}") from None
    except ValueError as error:  # As for NumPy's strings of any length, which are pointers too.
        raise TypeError(f"{name} must be bytes-like, but gives no buffer: {error}") from None
    if _has_pointers(view):
        raise TypeError(f"{name} must be data, not objects or pointers: serialize it first")
    if not view.c_contiguous:
        raise TypeError(f"{name} must be a contiguous buffer: copy it with bytes() first")
    return view


def is_one_message(value: Any) -> bool:
    """Whether iterating over it would give single characters or numbers."""
    if isinstance(value, str | memoryview):
        return True
    try:
        view = memoryview(value)
    except (TypeError, ValueError):
        return False
    of_messages = view.format.endswith(("s", "x", "}")) or _has_pointers(view)  # Strings, records.
    return view.ndim == 1 and not of_messages


def refuse_cut_strings(values: Any, name: str) -> None:
    """NumPy gives out the strings of an array or a record without their trailing zero bytes.

    Those may be padding, or the end of a digest. Only the caller knows.
    """
    dtype: Any = getattr(values, "dtype", None)
    if getattr(dtype, "kind", None) == "S":
        widths: Iterable[int] = repeat(dtype.itemsize)
    elif getattr(dtype, "names", None) and not values.shape:
        widths = (dtype[each].itemsize if dtype[each].kind == "S" else 0 for each in dtype.names)
    else:
        return
    for index, (value, width) in enumerate(zip(values, widths, strict=False)):
        if isinstance(value, bytes) and len(value) < width:
            raise TypeError(
                f"NumPy drops the zero bytes that end string {index} of {name}: "
                f'keep them with the dtype "V{width}", or drop them with tolist()'
            )


def as_array(data: bytes | memoryview) -> Any:
    """As C's array. A view stays out of the collector's reach for as long as that lives.

    Older CPythons crash on clearing a view that is still in use, as in an exception's cycle.
    So nothing else may give one to `from_buffer`.
    """
    array = _ffi.from_buffer("uint8_t[]", data)
    if type(data) is not bytes:
        watch = ref(array, lambda dead: _lent.pop(id(dead)))
        _lent[id(watch)] = watch, data
    return array


def for_c(value: Buffer, name: str) -> Any:
    """`value` as cffi takes it for a pointer, without a copy. Its `len` is its size in bytes."""
    if type(value) is bytes:
        return value
    view = byte_view(value, name)
    return as_array(view) if view.nbytes else b""
