// Keccak-f[1600] with a state in each lane of a `word`. The including file defines keccak_rounds on
// 25 of those, INTRINSIC(name) for that width, and load_pairs and store_pairs, which move two
// adjacent words of every second state.
INLINE void permute_lanes(keccak_state *const states[]) {
    word a[25];
    UNROLLED_FOR (unsigned i = 0; i < 25; i += 2) {
        const unsigned first = i < 24 ? i : 23; // The last two words overlap the two before.
        const word even = load_pairs(states, 8 * first), odd = load_pairs(states + 1, 8 * first);
        a[first] = INTRINSIC(unpacklo_epi64)(even, odd);
        a[first + 1] = INTRINSIC(unpackhi_epi64)(even, odd);
    }
    keccak_rounds(a);
    UNROLLED_FOR (unsigned i = 0; i < 25; i += 2) {
        const unsigned first = i < 24 ? i : 23;
        store_pairs(states, 8 * first, INTRINSIC(unpacklo_epi64)(a[first], a[first + 1]));
        store_pairs(states + 1, 8 * first, INTRINSIC(unpackhi_epi64)(a[first], a[first + 1]));
    }
}
