// What the first release's headers declare. A header that disagrees with this does not compile.
#include "kem.h"
#include "library.h"
#include "nccsign.h"

#define IS(name, value) _Static_assert(name == (value), #name)
#define AT(type, field, words) IS(offsetof(struct type, field), (words) * sizeof(size_t))

IS(NCCSIGN_PUBLIC, 1);
IS(NCCSIGN_PRIVATE, 2);
IS(NCCSIGN_OK, 0);
IS(NCCSIGN_BAD_ARGUMENT, -1);
IS(NCCSIGN_ZETA_MEETS_ZERO, -2);
IS(NCCSIGN_T1_OUT_OF_RANGE, -3);
IS(NCCSIGN_SECRET_OUT_OF_RANGE, -4);
IS(NCCSIGN_KEY_INCONSISTENT, -5);
IS(NCCSIGN_KEY_WEAK, -6);
IS(NCCSIGN_TOO_MANY_ATTEMPTS, -7);
IS(NCCSIGN_Z_OUT_OF_RANGE, -8);
IS(NCCSIGN_TOO_MANY_HINTS, -9);
IS(NCCSIGN_HASH_DIFFERS, -10);
IS(NCCSIGN_KEM_SOURCE_STUCK, -20);
IS(NCCSIGN_KEM_KEY_OUT_OF_RANGE, -21);
IS(NCCSIGN_KEM_KEY_DAMAGED, -22);
IS(NCCSIGN_KEM_KEY_ENCODING, -23);
IS(NCCSIGN_KEM_KEY_INVERSE, -24);
IS(NCCSIGN_KEM_KEY_SHAPE, -25);
IS(NCCSIGN_KEM_CIPHERTEXT_REJECTED, -26);
IS(NCCSIGN_1, 0);
IS(NCCSIGN_3, 1);
IS(NCCSIGN_5P, 2);
IS(NCCSIGN_5, 3);
IS(NCCSIGN_SETS, 4);
IS(NCCSIGN_SEED_SIZE, 32);
IS(NCCSIGN_MU_SIZE, 64);
IS(NCCSIGN_1_PUBLIC_KEY_SIZE, 1760);
IS(NCCSIGN_1_PRIVATE_KEY_SIZE, 2688);
IS(NCCSIGN_1_SIGNATURE_SIZE, 2912);
IS(NCCSIGN_3_PUBLIC_KEY_SIZE, 2336);
IS(NCCSIGN_3_PRIVATE_KEY_SIZE, 3552);
IS(NCCSIGN_3_SIGNATURE_SIZE, 3872);
IS(NCCSIGN_5P_PUBLIC_KEY_SIZE, 3104);
IS(NCCSIGN_5P_PRIVATE_KEY_SIZE, 4448);
IS(NCCSIGN_5P_SIGNATURE_SIZE, 5152);
IS(NCCSIGN_5_PUBLIC_KEY_SIZE, 3200);
IS(NCCSIGN_5_PRIVATE_KEY_SIZE, 5568);
IS(NCCSIGN_5_SIGNATURE_SIZE, 6080);
IS(NCCSIGN_MAX_KEY_MEMORY, 65536);
IS(NCCSIGN_MAX_BATCH, 256);
IS(NCCSIGN_KEM_SECRET_SIZE, 32);

AT(nccsign_set_info, name, 0);
AT(nccsign_set_info, level, 1);
AT(nccsign_set_info, public_key_size, 2);
AT(nccsign_set_info, private_key_size, 3);
AT(nccsign_set_info, signature_size, 4);
AT(nccsign_set_info, public_memory, 5);
AT(nccsign_set_info, private_memory, 6);
AT(nccsign_kem_set, name, 0);
AT(nccsign_kem_set, public_key_size, 1);
AT(nccsign_kem_set, private_key_size, 2);
AT(nccsign_kem_set, ciphertext_size, 3);
AT(nccsign_kem_set, shared_secret_size, 4);
AT(nccsign_kem_set, public_memory, 5);
AT(nccsign_kem_set, private_memory, 6);
AT(nccsign_kem_set, scratch_size, 7);
AT(nccsign_kem_set, encapsulation_random_size, 8);

void nccsign_wipe(void *, size_t);
const char *nccsign_vector_backend(void);
const char *nccsign_keccak_path(unsigned);
int nccsign_use_keccak_path(unsigned);
uint32_t nccsign_midr(void);
const char *nccsign_compiler(void);
const struct nccsign_set_info *nccsign_set_info(unsigned);
size_t nccsign_key_memory(unsigned, unsigned);
int nccsign_generate(void *, size_t, unsigned, const uint8_t *, size_t, const uint8_t *, size_t);
int nccsign_load_private(void *, size_t, unsigned, const uint8_t *, size_t, int);
int nccsign_load_public(void *, size_t, unsigned, const uint8_t *, size_t);
int nccsign_derive_public(void *, size_t, const void *);
int nccsign_export(const void *, uint8_t *, size_t);
int nccsign_export_public(const void *, uint8_t *, size_t);
int nccsign_sign(const void *, uint8_t *, size_t, const uint8_t *, size_t, const uint8_t *, size_t);
int nccsign_sign_mu(const void *, uint8_t *, size_t, const uint8_t *, size_t, const uint8_t *,
                    size_t);
int nccsign_verify(const void *, const uint8_t *, size_t, const uint8_t *, size_t);
int nccsign_verify_mu(const void *, const uint8_t *, size_t, const uint8_t *, size_t);
size_t nccsign_batch_memory(void);
int nccsign_sign_many(const void *, uint8_t *, size_t, size_t, const void *const *, const size_t *,
                      const uint8_t *, size_t, void *, size_t);
int nccsign_verify_many(int *, size_t, const void *const *, const size_t *, const uint8_t *,
                        const size_t *, const void *const *, const size_t *, void *, size_t);
const struct nccsign_kem_set *nccsign_kem_set(unsigned);
int nccsign_kem_begin(void *, size_t, unsigned);
int nccsign_kem_generate(void *, size_t, const uint8_t *, size_t, void *, size_t);
int nccsign_kem_load_private(void *, size_t, unsigned, const uint8_t *, size_t, void *, size_t);
int nccsign_kem_load_public(void *, size_t, unsigned, const uint8_t *, size_t);
int nccsign_kem_derive_public(void *, size_t, const void *);
int nccsign_kem_export(const void *, uint8_t *, size_t);
int nccsign_kem_export_public(const void *, uint8_t *, size_t);
int nccsign_kem_encapsulate(const void *, uint8_t *, size_t, uint8_t *, size_t, const uint8_t *,
                            size_t);
int nccsign_kem_decapsulate(const void *, uint8_t *, size_t, const uint8_t *, size_t);
