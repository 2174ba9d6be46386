// NIST's interface to sntrup761.
#ifndef NCCSIGN_NIST_SNTRUP761_API_H
#define NCCSIGN_NIST_SNTRUP761_API_H

#define CRYPTO_ALGNAME "sntrup761"
#define CRYPTO_PUBLICKEYBYTES 1158
#define CRYPTO_SECRETKEYBYTES 1763
#define CRYPTO_CIPHERTEXTBYTES 1039
#define CRYPTO_BYTES 32

#define NCCSIGN_NIST(call) nccsign_sntrup761_##call
#define NCCSIGN_NIST_DRAWS_WORDS
#include "../kem.inc"

#endif
