// What the report needs from C. Python reads this file too, so it holds only declarations.
#include <stddef.h>
#include <stdint.h>

// Calls `function` with each row of arguments in turn, and all that `times` over.
void call_each(void *function, const uintptr_t (*rows)[8], size_t count, size_t times);

// A perf_event_open counter of this thread in user mode, or -1. Reading it gives three uint64_t:
// the count, and the times for which it was enabled and running.
int open_counter(uint32_t type, uint64_t event);

// Until stop_sampling, which returns their number, stores where the calling thread is at intervals.
int start_sampling(uintptr_t *addresses, size_t capacity, int microseconds);
size_t stop_sampling(void);

// The address at which the library that holds `address` is loaded, or 0; and that library's path.
uintptr_t library_at(uintptr_t address, const char **path);
