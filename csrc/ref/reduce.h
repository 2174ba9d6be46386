// Arithmetic modulo q.

// 2^-32 a, of magnitude at most |a| / 2^32 + q / 2.
INLINE int32_t montgomery_reduce(int64_t a) {
    int32_t multiple = (int32_t)((uint32_t)a * (uint32_t)Q_INVERSE);
    return (int32_t)((a - (int64_t)multiple * Q) >> 32);
}

INLINE int32_t montgomery_mul(int32_t a, int32_t b) {
    return montgomery_reduce((int64_t)a * b);
}

// q is near 2^23, so a shift nearly divides by it. The result is below q in magnitude for |a| <
// 2^30.
INLINE int32_t reduce32(int32_t a) {
    return a - ((a + (1 << 22)) >> 23) * Q;
}

INLINE int32_t add_q_if_negative(int32_t a) {
    return a + (a >> 31 & Q);
}

// a mod q, in [0, q), for |a| < 2^30.
INLINE int32_t canonical(int32_t a) {
    return add_q_if_negative(reduce32(a));
}
