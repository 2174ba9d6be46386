"""Names for annotations, without `typing`, which would double the time of `import nccsign`."""

import sys

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Any, NoReturn, Protocol

    from typing_extensions import Buffer, Self

    class BinaryFile(Protocol):
        def read(self, size: int, /) -> Buffer | None: ...

else:
    Any = BinaryFile = NoReturn = Self = object
    if sys.version_info >= (3, 12):
        from collections.abc import Buffer
    else:
        Buffer = bytes | bytearray | memoryview

__all__ = ["Any", "BinaryFile", "Buffer", "NoReturn", "Self"]
