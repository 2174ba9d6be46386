"""Sign and verify with every parameter set."""

import nccsign

MESSAGE = b"Meet at noon."
ALTERED = b"Meet at nine."
ROW = "{:<12} {:<8} {:>10} {:>12} {:>10}   {:<10} {}"


def verdict(key: nccsign.PublicKey, signature: bytes, message: bytes) -> str:
    try:
        key.verify(signature, message)
    except nccsign.InvalidSignature:
        return "rejected"
    return "accepted"


def main() -> None:
    print(
        f"nccsign {nccsign.__version__}, with {' and '.join(nccsign.backends())}. Sizes in bytes.\n"
    )
    print(
        ROW.format("set", "backend", "public key", "private key", "signature", "message", "altered")
    )
    for name in nccsign.PARAMETER_SETS:
        key = nccsign.PrivateKey.generate(name)
        signature = key.sign(MESSAGE)
        published = key.public_key().to_bytes()

        # The verifier needs only bytes: the length of a key names its set.
        public_key = nccsign.PublicKey.from_bytes(published)
        verdicts = [verdict(public_key, signature, message) for message in (MESSAGE, ALTERED)]

        sizes = len(published), len(key.to_bytes()), len(signature)
        print(ROW.format(name, key.backend, *sizes, *verdicts))
        if verdicts != ["accepted", "rejected"]:
            raise SystemExit(f"{name} gave the wrong verdict")


if __name__ == "__main__":
    main()
