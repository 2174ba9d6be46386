// Tests of the rules against the real operations, on ranges of every size and values at their ends.
// Writing a lane checks its value against its range, so a trial only has to make the call.

#define TRIALS 1000

static int64_t draw_below(int64_t bound) {
    return (int64_t)((uint64_t)rand() << 31 | (uint64_t)rand()) % bound;
}

// Half of them are exact or nearly so, where a rule has the least to spare.
static range draw_range(range limits) {
    const int64_t span = limits.high - limits.low, size = span >> draw_below(20) * (rand() & 1);
    const range near_zero = range_intersection(limits, AT_MOST(size));
    const range from = near_zero.low <= near_zero.high ? near_zero : limits;
    const int64_t low = from.low + draw_below(from.high - from.low + 1) * (rand() % 8 != 0);
    const int64_t width = draw_below(rand() & 1 ? 2 : 2 * size + 1);
    return range_intersection(FROM_TO(low, low + width), limits);
}

static ranged drawn(int bits, range limits) {
    const range each = draw_range(limits);
    ranged out;
    for (size_t i = 0; i < 8 * VECTOR_BYTES / bits; i++) {
        const int64_t inside = each.low + draw_below(each.high - each.low + 1);
        const int64_t value = rand() & 1 ? inside : rand() & 1 ? each.low : each.high;
        (memcpy)((char *)&out + i * bits / 8, &value, bits / 8);
        write_lane(&out, out.tags, i, bits, each);
    }
    return out;
}

#define V8 drawn(8, ANY_SIGNED(8))
#define V16 drawn(16, ANY_SIGNED(16))
#define V32 drawn(32, ANY_SIGNED(32))
#define C16 ((int16_t)rand())
#define COUNT(bound) (rand() % (bound))

// The rule may refuse an input, but not nearly all of them.
#define TRY(...)                                                                                   \
    do {                                                                                           \
        static int tries, admitted;                                                                \
        static jmp_buf refused;                                                                    \
        on_refusal = &refused;                                                                     \
        setjmp(refused);                                                                           \
        for (; tries++ < TRIALS; admitted++) {                                                     \
            forget_ranges();                                                                       \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
        EXPECT(admitted > TRIALS / 50);                                                            \
    } while (0)

static void try_32_bits(void) {
    ranged a;
    TRY(vec_add(V32, V32));
    TRY(vec_sub(V32, vec_splat(rand())));
    TRY(vec_abs(V32));
    TRY(vec_max(V32, V32));
    TRY(vec_min_unsigned(V32, V32));
    TRY(a = V32, vec_min_unsigned(a, vec_add(a, vec_splat(rand() >> COUNT(31)))));
    TRY(vec_greater(V32, V32));
    TRY(vec_and(V32, V32), vec_or(V32, V32), vec_xor(V32, V32));
    TRY(a = V32, vec_sub(vec_add_sign_bit(a, V32), a));
    TRY(vec_shift_right_unsigned(V32, COUNT(32)));
    TRY(const int n = COUNT(32); a = V32; vec_sub(a, vec_shift_left(vec_shift_right(a, n), n)));
    TRY(a = V32, vec_mul_sub(a, vec_mul_shift(a, rand(), 33 + COUNT(16)), C16));
    TRY(vec_mul_to_bytes((ranged[]){V32, V32, V32, V32}, rand() >> 8));
    TRY(vec_sub_widened(V32, V16, COUNT(2), COUNT(15)));
    TRY(vec_sum(V32));
}

static void try_bytes(void) {
    ranged a;
    TRY(vec8_add(V8, drawn(8, ANY_UNSIGNED(8))), vec8_sub(V8, vec8_splat((int8_t)rand())));
    TRY(vec8_mul_sign(V8, drawn(8, AT_MOST(2))));
    TRY(vec8_equal(V8, V8));
    TRY(vec8_shift_right_unsigned(V8, 1 + COUNT(7)));
    TRY(vec_and(V8, V8), vec_or(V8, V8), vec_xor(V8, V8));
    TRY(vec_widen(V8, COUNT(2), 1), vec_widen(V16, COUNT(2), 2));
    TRY(vec_narrow(drawn(16, AT_MOST(130)), drawn(16, AT_MOST(130)), 1));
    TRY(vec_narrow(drawn(32, AT_MOST(33000)), drawn(32, AT_MOST(33000)), 2));
    TRY(a = drawn(32, AT_MOST(130)), vec_to_bytes((ranged[]){a, drawn(32, AT_MOST(130)), a, a}));
}

static void try_16_bits(void) {
    ranged a;
    TRY(vec16_add(V16, V16), vec16_sub(V16, V16), vec16_wrapped(vec16_mul(V16, V16)));
    TRY(vec16_mul_add(V16, V16, V16), vec16_mul_sub(V16, V16, V16));
    TRY(vec16_mul_round(V16, V16));
    TRY(const int16_t w = C16 % Q; a = V16; vec16_mul_sub(
            vec16_mul(a, vec16_splat(w)), vec16_mul_round(a, vec16_splat((int16_t)(w * 32768 / Q))),
            vec16_splat((int16_t)Q)));
    TRY(vec16_min_unsigned(V16, V16), vec16_max_unsigned(V16, V16));
    TRY(a = V16, vec16_min_unsigned(a, vec16_add(a, vec16_splat(C16))));
    TRY(vec16_and(V16, V16), vec16_or(V16, V16), vec16_xor(V16, V16));
    TRY(vec16_xor(V16, drawn(16, MASK)), vec16_select(drawn(16, MASK), V16, V16));
    TRY(vec16_greater(V16, V16), vec16_has_bit(V16, V16), vec16_equal(V16, V16));
    TRY(vec16_shift_left(V16, COUNT(16)), vec16_shift_right(V16, COUNT(16)));
    TRY(vec16_shift_right_unsigned(V16, COUNT(16)));
    TRY(vec16_join(V16, V16, 12));
    TRY(vec16_sum(V16));
}
