// For each set, reads zeta and xi. Then, on each Keccak path, writes the public key and the
// deterministic signature of the empty message, which it has verified.
#include "nccsign.h"
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>

static void require(int holds, const char *step) {
    if (!holds) {
        fprintf(stderr, "failed: %s\n", step);
        exit(EXIT_FAILURE);
    }
}

static void print_hex(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        printf("%02x", bytes[i]);
    putchar('\n');
}

static void answer(unsigned set, const uint8_t seeds[64]) {
    static uint8_t private_key[1 << 18], public_key[1 << 18], encoded[1 << 14], signature[1 << 14];
    const size_t key_size = nccsign_probe(set)->public_key_size;
    const size_t size = nccsign_probe(set)->signature_size;
    const uint8_t *const nothing = seeds;

    require(!nccsign_generate(private_key, sizeof private_key, set, seeds, 32, seeds + 32, 32),
            "generate");
    require(!nccsign_derive_public(public_key, sizeof public_key, private_key), "derive");
    require(!nccsign_export(public_key, encoded, key_size), "export");
    require(!nccsign_load_public(public_key, sizeof public_key, set, encoded, key_size), "load");
    require(nccsign_sign(private_key, signature, size, nothing, 0, nothing, 0) > 0, "sign");
    require(!nccsign_verify(public_key, signature, size, nothing, 0), "verify");
    print_hex(encoded, key_size);
    print_hex(signature, size);
}

int main(void) {
    for (unsigned set = 0; set < NCCSIGN_SETS; set++) {
        uint8_t seeds[64];
        require(fread(seeds, sizeof seeds, 1, stdin) == 1, "read");
        for (unsigned path = 0; nccsign_use_keccak_path(path) == NCCSIGN_OK; path++)
            answer(set, seeds);
    }
    return EXIT_SUCCESS;
}
