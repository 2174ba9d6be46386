// NIST's interface to NCC-Sign-3.
#ifndef NCCSIGN_NIST_SIGN3_API_H
#define NCCSIGN_NIST_SIGN3_API_H

#define CRYPTO_ALGNAME "NCC-Sign-3"
#define CRYPTO_PUBLICKEYBYTES 2336
#define CRYPTO_SECRETKEYBYTES 3552
#define CRYPTO_BYTES 3872

#define NCCSIGN_NIST(call) nccsign_sign3_##call
#include "../sign.inc"

#endif
