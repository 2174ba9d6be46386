"""Names for annotations, without `typing`, which would double the time of `import nccsign`."""

import sys

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Any, Generic, NamedTuple, NoReturn, Protocol, TypeVar

    from typing_extensions import Buffer, Self

    class BinaryFile(Protocol):
        def read(self, size: int, /) -> Buffer | None: ...

else:
    from collections import namedtuple

    Any = BinaryFile = NoReturn = Self = object
    if sys.version_info >= (3, 12):
        from collections.abc import Buffer
    else:
        Buffer = bytes | bytearray | memoryview

    def TypeVar(name, bound):
        return object

    class Generic:
        __slots__ = ()

        def __class_getitem__(cls, _):
            return cls

    class _FromAnnotations(type):
        def __new__(cls, name, bases, body):
            if not bases:
                return super().__new__(cls, name, bases, body)
            fields = body["__annotations__"]
            defaults = [body[field] for field in fields if field in body]
            return namedtuple(name, fields, defaults=defaults, module=body["__module__"])

    class NamedTuple(metaclass=_FromAnnotations):
        """For fields alone, in a module with `from __future__ import annotations`."""


__all__ = ["Any", "BinaryFile", "Buffer", "Generic", "NamedTuple", "NoReturn", "Self", "TypeVar"]
