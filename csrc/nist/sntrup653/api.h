// NIST's interface to sntrup653.
#ifndef NCCSIGN_NIST_SNTRUP653_API_H
#define NCCSIGN_NIST_SNTRUP653_API_H

#define CRYPTO_ALGNAME "sntrup653"
#define CRYPTO_PUBLICKEYBYTES 994
#define CRYPTO_SECRETKEYBYTES 1518
#define CRYPTO_CIPHERTEXTBYTES 897
#define CRYPTO_BYTES 32

#define NCCSIGN_NIST(call) nccsign_sntrup653_##call
#define NCCSIGN_NIST_DRAWS_WORDS
#include "../kem.inc"

#endif
