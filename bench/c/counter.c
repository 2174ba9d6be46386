#define _GNU_SOURCE
#include "helpers.h"

#ifdef __linux__
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

int open_counter(uint32_t type, uint64_t event) {
    struct perf_event_attr attributes = {
        .type = type,
        .size = sizeof attributes,
        .config = event,
        .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .exclude_kernel = 1, // So that it needs no privilege.
        .exclude_hv = 1,
    };
    return (int)syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}
#else
int open_counter(uint32_t type, uint64_t event) {
    (void)type, (void)event;
    return -1;
}
#endif
