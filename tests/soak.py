"""Run many operations on every backend and set, and print how much memory grew, as JSON."""

import argparse
import gc
import json
import os
import resource
import sys
from collections import deque
from itertools import chain, islice, product, repeat

import nccsign
from nccsign import InvalidKey, InvalidSignature, PrivateKey, PublicKey

MESSAGE = bytearray(b"a message")


def failing(error, function, *arguments, **options):
    def operation():
        try:
            function(*arguments, **options)
        except error:
            return
        raise AssertionError(f"{function.__name__} did not raise {error.__name__}")

    return operation


def operations(backend, parameter_set, quick_repeats, kept):
    def generate():
        key = PrivateKey.generate(parameter_set, backend=backend)
        key.public_key()
        kept.append(key)

    key = PrivateKey.generate(parameter_set, backend=backend)
    public, signature = key.public_key(), key.sign(MESSAGE)
    sk, pk = key.to_bytes(), public.to_bytes()
    slow = [
        generate,
        lambda: key.sign(MESSAGE),
        lambda: public.verify(signature, MESSAGE),
        lambda: PrivateKey.from_bytes(sk, backend=backend),
        lambda: PublicKey.from_bytes(pk, backend=backend),
        failing(InvalidSignature, public.verify, signature, b"another message"),
        failing(InvalidKey, PrivateKey.from_bytes, bytes(len(sk)), backend=backend),
        failing(InvalidKey, PublicKey.from_bytes, b"\xff" * len(pk), backend=backend),
    ]
    quick = [
        key.to_bytes,
        public.to_bytes,
        failing(InvalidSignature, public.verify, bytes(len(signature)), MESSAGE),
        failing(InvalidSignature, public.verify, signature[1:], MESSAGE),
        failing(InvalidKey, PublicKey.from_bytes, sk, backend=backend),
        failing(TypeError, key.sign, "text"),
        failing(ValueError, key.sign, MESSAGE, randbytes=lambda size: b""),
        failing(ValueError, PrivateKey.generate, backend=backend, randbytes=lambda size: b""),
    ]
    return slow + quick * quick_repeats


def usage():
    gc.collect()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "resident_kib": peak // 1024 if sys.platform == "darwin" else peak,
        "objects": sys.getallocatedblocks(),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--quick-repeats", type=int, default=1, help="for each slow operation")
    parser.add_argument("--leak", action="store_true", help="keep every generated key")
    options = parser.parse_args()

    # A new program inherits the peak of the one that started it, which would hide growth.
    if child := os.fork():
        sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))

    kept = deque(maxlen=None if options.leak else 0)
    mix = [
        operation
        for case in product(nccsign.backends(), nccsign.PARAMETER_SETS)
        for operation in operations(*case, options.quick_repeats, kept)
    ]

    def usage_after(count):
        for operation in islice(chain.from_iterable(repeat(mix)), count):
            operation()
        return usage()

    before, after = usage_after(3 * len(mix)), usage_after(options.count)
    print(json.dumps({name: after[name] - before[name] for name in before}))


if __name__ == "__main__":
    main()
