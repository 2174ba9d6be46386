"""For tests that treat the keys of every family alike."""

from functools import partial

import nccsign


def loader(key):
    """from_bytes, for another key of this one's kind, set and backend."""
    signs = isinstance(key, nccsign.PrivateKey | nccsign.PublicKey)
    its_set = {} if signs else {"parameter_set": key.parameter_set}
    return partial(type(key).from_bytes, backend=key.backend, **its_set)


def flipped(data, position):
    return data[:position] + bytes([data[position] ^ 1]) + data[position + 1 :]


def refilling(rows):
    """Gives each row in the same buffers."""
    buffers = [bytearray() for _ in rows[0]]
    for row in rows:
        for buffer, content in zip(buffers, row, strict=True):
            buffer[:] = content
        yield buffers
