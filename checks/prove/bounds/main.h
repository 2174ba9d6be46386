// The program of one set. It tests the rules, or else runs the scheme and lists the sites.
#ifndef PROVE_MAIN_H
#define PROVE_MAIN_H

#include "checks/prove/bounds/shadow.h"

#include <stdlib.h>
#include <string.h>

#define EXPECT(claim) AT_SITE("EXPECT", (claim) ? (void)0 : fail(NULL, "%s is false", #claim))

static void run_scheme(void);
static void try_rules(void);

static int draw_bytes(void *context, uint8_t *out, size_t size) {
    (void)context;
    for (size_t i = 0; i < size; i++)
        out[i] = (uint8_t)(rand() >> 8);
    return 0;
}

int main(int count, char **arguments) {
    start_shadow(__builtin_frame_address(0));
    if (count > 1 && !strcmp(arguments[1], "rules"))
        try_rules();
    else
        run_scheme();
    list_sites();
}

#endif
