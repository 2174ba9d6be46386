"""Post-quantum key encapsulation: NTRU+, Streamlined NTRU Prime and NTRU.

>>> from nccsign import kem
>>> key = kem.PrivateKey.generate("NTRU+768")
>>> public = kem.PublicKey.from_bytes(key.public_key().to_bytes(), "NTRU+768")
>>> secret, ciphertext = public.encapsulate()
>>> key.decapsulate(ciphertext) == secret
True

NTRU+ raises InvalidCiphertext for a bad ciphertext. The others reject implicitly: for a bad
ciphertext of the right length, they give an unrelated secret.
"""

from nccsign._errors import InvalidCiphertext
from nccsign.kem._keys import PARAMETER_SETS, ParameterSet, PrivateKey, PublicKey

__all__ = ["PARAMETER_SETS", "InvalidCiphertext", "ParameterSet", "PrivateKey", "PublicKey"]
