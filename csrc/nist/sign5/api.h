// NIST's interface to NCC-Sign-5.
#ifndef NCCSIGN_NIST_SIGN5_API_H
#define NCCSIGN_NIST_SIGN5_API_H

#define CRYPTO_ALGNAME "NCC-Sign-5"
#define CRYPTO_PUBLICKEYBYTES 3200
#define CRYPTO_SECRETKEYBYTES 5568
#define CRYPTO_BYTES 6080

#define NCCSIGN_NIST(call) nccsign_sign5_##call
#include "../sign.inc"

#endif
