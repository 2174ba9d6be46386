#include "library.h"

const char *nccsign_status_text(int status) {
    switch (status > 0 ? NCCSIGN_OK : status) {
    case NCCSIGN_OK:
        return "success";
    case NCCSIGN_BAD_ARGUMENT:
        return "an argument has the wrong size, or is not what the call takes";
    case NCCSIGN_RANDOM_FAILED:
        return "the source of random bytes failed";
    case NCCSIGN_ZETA_MEETS_ZERO:
        return "the random bytes give no usable signing key";
    case NCCSIGN_T1_OUT_OF_RANGE:
        return "the public key has a coefficient of t1 out of range";
    case NCCSIGN_SECRET_OUT_OF_RANGE:
        return "the private key has a coefficient out of range";
    case NCCSIGN_KEY_INCONSISTENT:
        return "the parts of the private key do not belong together";
    case NCCSIGN_KEY_WEAK:
        return "the private key is weak";
    case NCCSIGN_TOO_MANY_ATTEMPTS:
        return "signing took too many attempts";
    case NCCSIGN_Z_OUT_OF_RANGE:
        return "the signature is invalid: z is out of range";
    case NCCSIGN_TOO_MANY_HINTS:
        return "the signature is invalid: it has too many hints";
    case NCCSIGN_HASH_DIFFERS:
        return "the signature does not match the message and the key";
    case NCCSIGN_KEM_SOURCE_STUCK:
        return "the random bytes give no usable KEM key";
    case NCCSIGN_KEM_KEY_OUT_OF_RANGE:
        return "the key has a value out of range";
    case NCCSIGN_KEM_KEY_DAMAGED:
        return "the private key is damaged";
    case NCCSIGN_KEM_KEY_ENCODING:
        return "the key is not packed as the scheme packs it";
    case NCCSIGN_KEM_KEY_INVERSE:
        return "the private key's f_p is not the inverse of its f";
    case NCCSIGN_KEM_KEY_SHAPE:
        return "the private key is not one that key generation makes";
    case NCCSIGN_KEM_CIPHERTEXT_REJECTED:
        return "the ciphertext is rejected";
    default:
        return "unknown status";
    }
}
