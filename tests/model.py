"""docs/scheme.md in exact arithmetic. It shares no code and no constant with the library."""

from dataclasses import dataclass
from hashlib import shake_128, shake_256
from itertools import count

import numpy as np

OMEGA = 80


def hashed(data, size):
    return shake_256(data).digest(size)


def pack(values, bits):
    assert values.min() >= 0 and values.max() >> bits == 0
    digits = (values[:, None] >> np.arange(bits)) & 1
    return np.packbits(digits.astype(np.uint8), bitorder="little").tobytes()


def unpack(data, bits):
    digits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    return digits.reshape(-1, bits) @ (1 << np.arange(bits))


def secret_coefficients(stream):
    fields = unpack(stream, 2)
    return 1 - fields[fields != 3]


@dataclass(frozen=True)
class Key:
    zeta: bytes
    k: bytes
    s1: np.ndarray
    s2: np.ndarray
    t0: np.ndarray
    public: bytes
    private: bytes


class Scheme:
    """One parameter set. Polynomials are arrays of int64, which nothing here overflows."""

    def __init__(self, n, q, d, tau, gamma1, m, g, order, radices):
        self.n, self.q, self.d, self.tau, self.gamma1, self.m = n, q, d, tau, gamma1, m
        self.beta, self.gamma2 = 2 * tau, (q - 1) // (2 * m)
        self.t0_max = 1 << (d - 1)
        self.t1_max = (q + self.t0_max - 1) >> d
        self.t1_bits = self.t1_max.bit_length()
        self.z_bits, self.w1_bits = gamma1.bit_length(), (m - 1).bit_length()

        self.order, self.radices = order, radices
        self.powers = np.array([pow(g, e, q) for e in range(order)])
        # After each split, the e of every factor X^k - g^e.
        self.exponents = [np.array([order // 6, 5 * order // 6])]
        for r in radices:
            self.exponents.append(
                ((self.exponents[-1][:, None] + order * np.arange(r)) // r).ravel()
            )

    def multiply(self, f, g):
        """The schoolbook product over the integers, for |f| and |g| up to q."""
        n = self.n
        low, high, top = np.split(np.append(np.convolve(f, g), 0), [n, n + n // 2])
        # X^n = X^(n/2) - 1, and so X^(3n/2) = -1.
        return low + np.concatenate([-high - top, high])

    def _root_powers(self, exponents, radix, sign):
        """[block, j, i]: the i-th power of the root of the block's j-th factor."""
        return self.powers[sign * exponents.reshape(-1, radix, 1) * np.arange(radix) % self.order]

    def ntt(self, f):
        f = f % self.q
        for r, exponents in zip([2, *self.radices], self.exponents, strict=True):
            roots = self._root_powers(exponents, r, 1)
            f = roots @ f.reshape(len(roots), r, -1) % self.q
        return f.ravel()

    def intt(self, f):
        q, f = self.q, f % self.q
        for r, exponents in reversed(list(zip(self.radices, self.exponents[1:], strict=True))):
            roots = self._root_powers(exponents, r, -1).swapaxes(1, 2)
            f = roots @ f.reshape(len(roots), r, -1) % q * pow(r, -1, q) % q
        (first, second), (u, v) = f.reshape(2, -1), self.powers[self.exponents[0]]
        high = (first - second) * pow(int(u - v), -1, q) % q
        return np.concatenate([(first - u * high) % q, high])

    def pointwise(self, f, g):
        roots = self.powers[self.exponents[-1]]
        f, g = (each.reshape(len(roots), -1) % self.q for each in (f, g))
        degree, product = f.shape[1], np.zeros_like(f)
        for i, j in np.ndindex(degree, degree):
            wrapped = roots if i + j >= degree else 1
            product[:, (i + j) % degree] += f[:, i] * g[:, j] % self.q * wrapped
        return product.ravel() % self.q

    def times_a(self, a_hat, f):
        return self.intt(self.pointwise(a_hat, self.ntt(f)))

    def uniform_candidates(self, stream):
        """Those below q, zero included."""
        candidates = unpack(stream, 24) % (1 << self.q.bit_length())
        return candidates[candidates < self.q]

    def expand_a(self, zeta):
        kept = self.uniform_candidates(shake_128(zeta + bytes(2)).digest(9 * self.n))
        return kept[kept != 0][: self.n]

    def expand_s(self, seed):
        return secret_coefficients(hashed(seed + bytes(2), self.n))[: self.n]

    def challenge(self, c_tilde):
        stream = hashed(c_tilde, 1024)
        signs, b = int.from_bytes(stream[:4], "little"), 4 if self.n == 2304 else 3
        pairs = zip(stream[4::2], stream[5::2], strict=True)
        c = np.zeros(self.n, np.int64)
        for term, i in enumerate(range(self.n - self.tau, self.n)):
            j = next(j for u, v in pairs if (j := (u << b) + v % (1 << b)) <= i)
            c[i] = c[j]
            c[j] = 1 - 2 * (signs >> term & 1)
        return c

    def power2round(self, product, s2):
        t = product % self.q + s2
        t = np.where(t < 0, t + self.q, t)
        t1 = (t + self.t0_max - 1) >> self.d
        return t1, t - (t1 << self.d)

    def decompose(self, r):
        r1 = (r + self.gamma2 - 1) // (2 * self.gamma2)
        r0 = r - 2 * self.gamma2 * r1
        return np.where(r1 == self.m, 0, r1), r0 - (r1 == self.m)

    def make_hints(self, v, w1):
        return ((abs(v) > self.gamma2) | (v == -self.gamma2) & (w1 != 0)).astype(np.int64)

    def use_hints(self, hints, r1, r0):
        return (r1 + np.where(r0 > 0, hints, -hints)) % self.m

    def key(self, zeta, k, s1, s2):
        t1, t0 = self.power2round(self.times_a(self.expand_a(zeta), s1), s2)
        public = zeta + pack(t1, self.t1_bits)
        secrets = pack(1 - s1, 3) + pack(1 - s2, 3) + pack(self.t0_max - t0, self.d)
        return Key(zeta, k, s1, s2, t0, public, zeta + k + hashed(public, 32) + secrets)

    def generate(self, zeta, xi):
        """For a zeta that meets no zero."""
        b = hashed(xi, 96)
        return self.key(zeta, b[64:], self.expand_s(b[:64]), self.expand_s(b[32:]))

    def sign(self, key, message, rnd=b""):
        a_hat = self.expand_a(key.zeta)
        mu = hashed(hashed(key.public, 32) + message, 64)
        rho = hashed(key.k + rnd + mu, 64)
        for kappa in count():
            mask = hashed(rho + kappa.to_bytes(2, "little"), self.n * self.z_bits // 8)
            y = self.gamma1 - unpack(mask, self.z_bits)
            w1, w0 = self.decompose(self.times_a(a_hat, y))
            c_tilde = hashed(mu + pack(w1, self.w1_bits), 32)
            c = self.challenge(c_tilde)
            z, r0 = y + self.multiply(c, key.s1), w0 - self.multiply(c, key.s2)
            if abs(z).max() >= self.gamma1 - self.beta or abs(r0).max() >= self.gamma2 - self.beta:
                continue
            hints = self.make_hints(r0 + self.multiply(c, key.t0), w1)
            if hints.sum() <= OMEGA:
                return c_tilde + pack(self.gamma1 - z, self.z_bits) + pack(hints, 1)


SCHEMES = {
    "NCC-Sign-1": Scheme(1152, 8401537, 12, 25, 2**18, 32, 174396, 3456, [2] * 6 + [3] * 2),
    "NCC-Sign-3": Scheme(1536, 8397313, 12, 29, 2**18, 32, 86054, 1536, [2] * 8),
    "NCC-Sign-5p": Scheme(2048, 8380417, 11, 32, 2**18, 32, 834, 6144, [2] * 10),
    "NCC-Sign-5": Scheme(2304, 8404993, 13, 32, 2**19, 16, 4184677, 6912, [2] * 7 + [3] * 2),
}
