"""Bob signs a one-time hybrid key, and Alice sends it a message that she encrypts and signs.

Each has the other's signing key beforehand. Once Bob drops the one-time key, nobody can open the
box. This is an illustration, not a protocol: nothing shows Alice that his offer is recent.
It needs the extra nccsign[hybrid].
"""

import nccsign
from nccsign import hybrid

SET = "NTRU+768-X25519"
# What is signed starts with its purpose, so that the signature serves no other.
OFFER, ANSWER = f"example offer of an {SET} key:".encode(), b"example answer to an offer:"


def make_offer(bob: nccsign.PrivateKey) -> tuple[hybrid.PrivateKey, bytes, bytes]:
    one_time_key = hybrid.PrivateKey.generate(SET)
    offer = one_time_key.public_key().to_bytes()
    return one_time_key, offer, bob.sign(OFFER + offer)


def send(
    alice: nccsign.PrivateKey, bob: nccsign.PublicKey, offer: bytes, signature: bytes, text: bytes
) -> tuple[bytes, bytes]:
    bob.verify(signature, OFFER + offer)
    # The box is bound to its sender, so it does not open under anyone else's signature.
    sender = alice.public_key().fingerprint.encode()
    box = hybrid.PublicKey.from_bytes(offer, SET).encrypt(text, associated_data=sender)
    return box, alice.sign(ANSWER + offer + box)


def receive(
    key: hybrid.PrivateKey, alice: nccsign.PublicKey, box: bytes, signature: bytes
) -> bytes:
    alice.verify(signature, ANSWER + key.public_key().to_bytes() + box)
    return key.decrypt(box, associated_data=alice.fingerprint.encode())


def main() -> None:
    alice, bob = nccsign.PrivateKey.generate(), nccsign.PrivateKey.generate()

    one_time_key, offer, signature = make_offer(bob)
    print(f"Bob offers an {SET} key of {len(offer)} bytes, with a signature of {len(signature)}.")

    box, signature = send(alice, bob.public_key(), offer, signature, b"Meet at noon.")
    print(f"Alice answers with a signed box of {len(box)} bytes.")

    print(f"Bob reads: {receive(one_time_key, alice.public_key(), box, signature).decode()}")


if __name__ == "__main__":
    main()
