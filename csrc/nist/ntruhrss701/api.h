// NIST's interface to ntruhrss701.
#ifndef NCCSIGN_NIST_NTRUHRSS701_API_H
#define NCCSIGN_NIST_NTRUHRSS701_API_H

#define CRYPTO_ALGNAME "ntruhrss701"
#define CRYPTO_PUBLICKEYBYTES 1138
#define CRYPTO_SECRETKEYBYTES 1450
#define CRYPTO_CIPHERTEXTBYTES 1138
#define CRYPTO_BYTES 32

#define NCCSIGN_NIST(call) nccsign_ntruhrss701_##call
#include "../kem.inc"

#endif
