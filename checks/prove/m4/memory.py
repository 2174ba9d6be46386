"""Memory, in which each byte remembers the store that wrote it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from checks.prove.m4.values import ANY, Pair, Range, Unproved, Value, fields, half

TABLES, BUFFERS, SPACING = 0x1000_0000, 0x2000_0000, 0x10000


class Store(NamedTuple):
    value: Value
    address: int
    line: int


class Memory:
    def __init__(self) -> None:
        self.bytes: dict[int, Store] = {}
        self.free = BUFFERS

    def fill(self, address: int, values: Iterable[Value], size: int, line: int = 0) -> None:
        for value in values:
            store = Store(value, address, line)
            for at in range(address, address + size):
                self.bytes[at] = store
            address += size

    def put(self, values: Iterable[Value], size: int) -> int:
        """The address of a new buffer. Nothing lies beside it."""
        self.free += SPACING
        self.fill(self.free, values, size)
        return self.free

    def write(self, address: int, value: Value, size: int, line: int) -> None:
        if address < BUFFERS or address not in self.bytes or address + size - 1 not in self.bytes:
            raise Unproved("it writes outside its buffers")
        self.fill(address, (value,), size, line)

    def read(self, address: int, size: int) -> Value:
        """A word, or a signed half. What takes a store apart otherwise is any bits."""
        try:
            stores = [self.bytes[at] for at in range(address, address + size)]
        except KeyError:
            raise Unproved("it reads outside its buffers") from None
        value, start, _ = first = stores[0]
        whole = all(store is first for store in stores)
        if size == 4:
            return value if whole else Pair(self.read(address, 2), self.read(address + 2, 2))
        return half(value, address > start) if whole and address - start != 1 else ANY

    def bit(self, index: int) -> tuple[Range, int] | None:
        """Which bit of which number, counting from address 0. None if that is not known."""
        value, start, _ = self.bytes[index // 8]
        index -= 8 * start
        if (found := fields(value)) is None or not found.are_apart():
            return None
        offset = max((offset for offset in found.parts if offset <= index), default=None)
        return None if offset is None else (found.parts[offset], index - offset)

    def field(self, index: int, width: int) -> Value:
        """The number that is packed from that bit on."""
        bits = [self.bit(index + i) for i in range(width)]
        if bits[0] and bits == [(bits[0][0], i) for i in range(width)]:
            return bits[0][0]
        return ANY
