#include "library.h"

struct library vector_library(void) {
    return linked_library();
}
