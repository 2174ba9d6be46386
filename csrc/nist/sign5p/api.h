// NIST's interface to NCC-Sign-5p.
#ifndef NCCSIGN_NIST_SIGN5P_API_H
#define NCCSIGN_NIST_SIGN5P_API_H

#define CRYPTO_ALGNAME "NCC-Sign-5p"
#define CRYPTO_PUBLICKEYBYTES 3104
#define CRYPTO_SECRETKEYBYTES 4448
#define CRYPTO_BYTES 5152

#define NCCSIGN_NIST(call) nccsign_sign5p_##call
#include "../sign.inc"

#endif
