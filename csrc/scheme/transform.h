// The NTT and its inverse, as the backend's stages in turn.

NOINLINE void ntt(int32_t *out, const int32_t *in) {
    for (unsigned stage = 0; stage < NTT_STAGES; stage++)
        ntt_stage(out, stage ? out : in, stage);
}

NOINLINE void intt(int32_t *f) {
    for (unsigned stage = NTT_STAGES; stage--;)
        intt_stage(f, stage);
}
