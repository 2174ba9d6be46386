#define _POSIX_C_SOURCE 200809L // For O_CLOEXEC.

#include "neon/keccak_path.h"
#include "common/cpu.h"
#include "library.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Implementers, as MIDR_EL1's top byte names them.
enum {
    ARM = 0x41,
    QUALCOMM = 0x51,
    APPLE = 0x61,
    MICROSOFT = 0x6d
};

#define CORE(implementer, part) ((implementer) << 12 | (part))

// docs/architecture.md gives the measurements behind each group.
static enum keccak_path path_of_core(uint32_t midr, bool has_sha3) {
    const enum keccak_path sha3 = has_sha3 ? PATH_SHA3 : PATH_DEFERRED;
    if (midr >> 24 == APPLE)
        return sha3;
    switch (CORE(midr >> 24, midr >> 4 & 0xfff)) {
    case CORE(ARM, 0xd07): // Cortex-A57
    case CORE(ARM, 0xd08): // Cortex-A72
        return PATH_SCALAR;

    case CORE(ARM, 0xd0b):       // Cortex-A76
    case CORE(ARM, 0xd0e):       // Cortex-A76AE
    case CORE(ARM, 0xd0d):       // Cortex-A77
    case CORE(ARM, 0xd41):       // Cortex-A78
    case CORE(ARM, 0xd42):       // Cortex-A78AE
    case CORE(ARM, 0xd4b):       // Cortex-A78C
    case CORE(ARM, 0xd47):       // Cortex-A710
    case CORE(ARM, 0xd4d):       // Cortex-A715
    case CORE(ARM, 0xd81):       // Cortex-A720
    case CORE(ARM, 0xd89):       // Cortex-A720AE
    case CORE(ARM, 0xd87):       // Cortex-A725
    case CORE(ARM, 0xd8b):       // C1-Pro
    case CORE(QUALCOMM, 0x804):  // Kryo 4xx Gold, which is an A76
    case CORE(ARM, 0xd0c):       // Neoverse N1
    case CORE(ARM, 0xd49):       // Neoverse N2
    case CORE(MICROSOFT, 0xd49): // Cobalt 100, which is an N2
    case CORE(ARM, 0xd8e):       // Neoverse N3
        return PATH_HYBRID;

    case CORE(ARM, 0xd44): // Cortex-X1
    case CORE(ARM, 0xd4c): // Cortex-X1C
    case CORE(ARM, 0xd48): // Cortex-X2
    case CORE(ARM, 0xd4e): // Cortex-X3
    case CORE(ARM, 0xd82): // Cortex-X4
    case CORE(ARM, 0xd85): // Cortex-X925
    case CORE(ARM, 0xd90): // C1-Premium
    case CORE(ARM, 0xd8c): // C1-Ultra
    case CORE(ARM, 0xd40): // Neoverse V1
    case CORE(ARM, 0xd4f): // Neoverse V2
        return PATH_HYBRID_WIDE;

    case CORE(ARM, 0xd84):      // Neoverse V3
    case CORE(ARM, 0xd83):      // Neoverse V3AE
    case CORE(QUALCOMM, 0x001): // Oryon
    case CORE(0, 0):            // What Apple's hypervisor shows its guests
        return sha3;

    default:
        return PATH_DEFERRED;
    }
}

static bool is_hybrid(enum keccak_path path) {
    return path == PATH_HYBRID || path == PATH_HYBRID_WIDE;
}

// A thread may move between cores, so a mixed machine takes the path that hurts none of them much.
static enum keccak_path compromise(enum keccak_path a, enum keccak_path b) {
    if (a == b)
        return a;
    if (a == PATH_SCALAR || b == PATH_SCALAR) // Deferred rotations halve a Cortex-A72's speed.
        return PATH_SCALAR;
    return is_hybrid(a) && is_hybrid(b) ? PATH_HYBRID : PATH_DEFERRED;
}

enum keccak_path keccak_path_for(const uint32_t *midrs, size_t count, bool has_sha3) {
    enum keccak_path path = count ? path_of_core(midrs[0], has_sha3) : PATH_DEFERRED;
    for (size_t i = 1; i < count; i++)
        path = compromise(path, path_of_core(midrs[i], has_sha3));
    return path;
}

#define MAX_CORES 1024

#ifdef __APPLE__

static size_t find_midrs(uint32_t midrs[MAX_CORES]) {
    midrs[0] = (uint32_t)APPLE << 24;
    return 1;
}

#else

#define CPU_FOLDER "/sys/devices/system/cpu/"

// Whether the file has any text. It is cut to fit.
static bool read_text(char *text, size_t size, const char *name) {
    const int file = open(name, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    const ssize_t length = read(file, text, size - 1);
    close(file);
    text[length > 0 ? length : 0] = 0;
    return length > 0;
}

// One more than the last number of a list such as "0-3,8-11". musl's sysconf would count only the
// cores in this thread's affinity mask.
static unsigned long end_of_online_cores(void) {
    char list[4096];
    if (!read_text(list, sizeof list, CPU_FOLDER "online"))
        return 0;
    size_t start = strcspn(list, "\n");
    while (start && isdigit((unsigned char)list[start - 1]))
        start--;
    return strtoul(list + start, NULL, 10) + 1;
}

// Linux lists each core that is online. Without the list, the core that runs this stands for all.
static size_t find_midrs(uint32_t midrs[MAX_CORES]) {
    const int callers_errno = errno;
    const unsigned long end = end_of_online_cores();
    size_t count = 0;
    if (cpu_has(CPU_MIDR))
        midrs[count++] = nccsign_midr();
    for (unsigned long core = 0; core < end && count < MAX_CORES; core++) {
        char name[96], text[32];
        snprintf(name, sizeof name, CPU_FOLDER "cpu%lu/regs/identification/midr_el1", core);
        if (read_text(text, sizeof text, name))
            midrs[count++] = (uint32_t)strtoul(text, NULL, 16);
    }
    errno = callers_errno;
    return count;
}

#endif

enum keccak_path keccak_best_path(void) {
    static _Atomic enum keccak_path best = KECCAK_PATHS;
    if (best == KECCAK_PATHS) {
        uint32_t midrs[MAX_CORES];
        best = keccak_path_for(midrs, find_midrs(midrs), cpu_has(CPU_SHA3));
    }
    return best;
}
