"""The base64 of PEM keys, through csrc/common/base64.h. The signing library holds it."""

from __future__ import annotations

from base64 import b64encode, encodebytes
from collections.abc import Iterator

from nccsign import PARAMETER_SETS
from tools.driver.process import Driver
from tools.schemes.base import Exit, expect, seed

LARGEST_KEY = max(each.private_key_size for each in PARAMETER_SETS.values())


def convert(driver: Driver, function: str, size: int, data: bytes, verdict: str = "OK") -> Exit:
    """Every character is secret, white space included."""
    reply = driver.call(f"nccsign_base64_{function}", driver.blank(size), driver.secret(data))
    # Decoding declassifies one mask for each character: whether it is a digit.
    public = 4 * len(data) if function == "decode" else 0
    kept = len(data) // 2 if verdict == "OK" else 0
    return Exit(f"base64 {function} to {size}", expect(reply, verdict), True, kept, (), public)


def both_ways(driver: Driver, key: bytes) -> Iterator[Exit]:
    yield (end := convert(driver, "encode", len(b64encode(key)), key))
    assert end.reply.output == b64encode(key)
    yield (end := convert(driver, "decode", len(key), encodebytes(key)))
    assert end.reply.output == key


def exits(driver: Driver, secret: int) -> Iterator[Exit]:
    for key in (seed(secret, size) for size in (60, 61, 62)):
        yield from both_ways(driver, key)
    text = encodebytes(key)
    yield convert(driver, "decode", 10, text, "BAD_ARGUMENT")
    yield convert(driver, "outline", len(text), text)
    for name, data in (("raw", key), ("PEM", b"-----BEGIN " + text)):
        reply = driver.call("nccsign_base64_is_armoured", driver.secret(data))
        assert reply.result == (name == "PEM")
        yield Exit(f"armour of {name}", reply, may_declassify=4)


def extremes(driver: Driver, secret: int) -> Iterator[Exit]:
    for size in (0, 1, LARGEST_KEY):
        yield from both_ways(driver, seed(secret, size))
