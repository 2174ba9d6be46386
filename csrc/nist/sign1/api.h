// NIST's interface to NCC-Sign-1.
#ifndef NCCSIGN_NIST_SIGN1_API_H
#define NCCSIGN_NIST_SIGN1_API_H

#define CRYPTO_ALGNAME "NCC-Sign-1"
#define CRYPTO_PUBLICKEYBYTES 1760
#define CRYPTO_SECRETKEYBYTES 2688
#define CRYPTO_BYTES 2912

#define NCCSIGN_NIST(call) nccsign_sign1_##call
#include "../sign.inc"

#endif
