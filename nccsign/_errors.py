"""The package's exceptions."""


class InvalidSignature(Exception):
    """The signature is not this key's signature of this message."""

    __module__ = "nccsign"


class InvalidKey(ValueError):
    """The data is not a sound key of the kind asked for."""

    __module__ = "nccsign"


class WeakKey(InvalidKey):
    """An undamaged private key from KpqClean's faulty sampler."""

    __module__ = "nccsign"
