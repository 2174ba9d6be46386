// QEMU cannot take single features from its "max" CPU, on which every figure is traced: another CPU
// would change the C library's memset. So the linker's --wrap hides them from the library.
#include "common/cpu.h"

bool is_older_core;

bool __real_nccsign_cpu_has(unsigned features);

bool __wrap_nccsign_cpu_has(unsigned features) {
    return __real_nccsign_cpu_has(features) && !is_older_core;
}
