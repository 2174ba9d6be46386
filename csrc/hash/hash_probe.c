#include "probe.h"
#include "hash/sponge.h"

#ifdef NCCSIGN_PROBES
void nccsign_probe_hash(uint8_t *out, size_t out_size, const uint8_t *in, size_t in_size,
                        size_t growth, unsigned function, unsigned streams, unsigned sharing) {
    const struct sponge_function functions[] = {SHAKE128, SHAKE256, SHA3_256};
    struct sponge sponges[NCCSIGN_PROBE_STREAMS], *each[NCCSIGN_PROBE_STREAMS] = {0};
    for (unsigned i = 0; i < streams; i++, out += out_size, in += in_size, in_size += growth) {
        const size_t head = in_size & 7;
        each[i] = &sponges[i];
        sponge_start(each[i], functions[function], out, out_size, in, head, in + head,
                     in_size - head);
    }
    if (sharing == NCCSIGN_PROBE_CARRIED_BY_THE_FIRST)
        sponge_finish_carrying(each[0], each + 1, streams - 1);
    sponge_finish_all(each, streams, sharing == NCCSIGN_PROBE_ALL_TOGETHER ? KECCAK_MAX_LANES : 1);
}
#endif
