#include "trial.h"

#include <stdio.h>
#include <stdlib.h>

#define HEADER_BYTES 2
#define MAX_ALLOCATIONS 128

static void *allocations[MAX_ALLOCATIONS];
static size_t allocation_count;

void require(bool holds, const char *condition, const char *file, int line) {
    if (holds)
        return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    abort();
}

void *allocate(size_t size) {
    void *memory = malloc(size);
    REQUIRE(memory && allocation_count < MAX_ALLOCATIONS);
    return allocations[allocation_count++] = memory;
}

struct bytes new_bytes(size_t size) {
    return (struct bytes){memset(allocate(size), 0xa5, size), size};
}

struct bytes copy(struct bytes original) {
    return (struct bytes){memcpy(allocate(original.size), original.data, original.size),
                          original.size};
}

struct bytes new_key(const struct trial *trial, const struct library *library, unsigned kind) {
    return new_bytes(library->key_memory(trial->set, kind));
}

struct bytes take(struct trial *trial, size_t size) {
    const struct bytes field = new_bytes(size);
    for (size_t i = 0; i < size; i++)
        field.data[i] = trial->input[trial->taken++ % trial->input_size];
    return field;
}

struct bytes take_rest(struct trial *trial) {
    return take(trial, trial->taken < trial->input_size ? trial->input_size - trial->taken : 0);
}

bool equal(struct bytes a, struct bytes b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

bool is_wiped(struct bytes memory) {
    return memory.data[0] == 0 && memcmp(memory.data, memory.data + 1, memory.size - 1) == 0;
}

bool exports_as(const struct library *library, struct bytes key, struct bytes encoded) {
    const struct bytes exported = new_bytes(encoded.size);
    return library->export(key.data, exported.data, exported.size) == NCCSIGN_OK &&
           equal(exported, encoded);
}

struct bytes load_public_key(const struct trial *trial, const struct library *library,
                             struct bytes encoded, int expected) {
    const struct bytes key = new_key(trial, library, NCCSIGN_PUBLIC);
    const int status =
        library->load_public(key.data, key.size, trial->set, encoded.data, encoded.size);
    REQUIRE(status == expected);
    REQUIRE(status == NCCSIGN_OK ? exports_as(library, key, encoded) : is_wiped(key));
    return key;
}

int verify(const struct library *library, struct bytes key, struct bytes signature,
           struct bytes message) {
    return library->verify(key.data, signature.data, signature.size, message.data, message.size);
}

static void pick_keccak_path(const struct library *library, unsigned choice) {
    unsigned paths = 1;
    while (library->keccak_path(paths))
        paths++;
    REQUIRE(library->use_keccak_path(choice % paths) == NCCSIGN_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size <= HEADER_BYTES)
        return 0;
    const unsigned set = data[0] % NCCSIGN_SETS;
    struct trial trial = {
        .set = set,
        .options = data[1],
        .libraries = {[REF] = linked_library(), [VECTOR] = vector_library()},
        .ref = nccsign_probe(set),
        .input = data + HEADER_BYTES,
        .input_size = size - HEADER_BYTES,
    };
    REQUIRE(trial.libraries[VECTOR].verify != trial.libraries[REF].verify);
    pick_keccak_path(&trial.libraries[VECTOR], data[0] / NCCSIGN_SETS);
    fuzz(&trial);
    while (allocation_count)
        free(allocations[--allocation_count]);
    return 0;
}
