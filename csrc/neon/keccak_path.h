// The ways to run Keccak on AArch64, and which of them suits a machine.
#ifndef NCCSIGN_KECCAK_PATH_H
#define NCCSIGN_KECCAK_PATH_H

#include "common/compiler.h"

enum keccak_path {
    PATH_DEFERRED,
    PATH_SCALAR,
    PATH_HYBRID,
    PATH_HYBRID_WIDE,
    PATH_SHA3_PAIRS, // From here on, they need CPU_SHA3.
    PATH_SHA3,
    KECCAK_PATHS
};

// For a machine with cores of these MIDR_EL1 values. It depends on nothing else.
#define keccak_path_for PREFIXED(keccak_path_for)
enum keccak_path keccak_path_for(const uint32_t *midrs, size_t count, bool has_sha3);

// For this machine. The system is asked only once.
#define keccak_best_path PREFIXED(keccak_best_path)
enum keccak_path keccak_best_path(void);

#define keccak_path_in_use PREFIXED(keccak_path_in_use)
enum keccak_path keccak_path_in_use(void);

#endif
