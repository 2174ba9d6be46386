// Runs a target on the files that it is given, where there is no libFuzzer.
#include "trial.h"

#include <stdio.h>

int main(int argc, char **argv) {
    static uint8_t input[1 << 16];
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        REQUIRE(file);
        const size_t size = fread(input, 1, sizeof input, file);
        REQUIRE(feof(file));
        fclose(file);
        fprintf(stderr, "Running: %s\n", argv[i]);
        LLVMFuzzerTestOneInput(input, size);
    }
}
