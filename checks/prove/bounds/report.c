#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

extern struct site __start_sites[], __stop_sites[];

jmp_buf *on_refusal;
static struct site *open_sites[64];
static size_t depth;

struct site *enter_site(struct site *site) {
    site->reached = true;
    return open_sites[depth++] = site;
}

void leave_site(struct site **site) {
    (void)site;
    depth--;
}

struct site *current_site(void) {
    return depth ? open_sites[depth - 1] : NULL;
}

void list_sites(void) {
    for (const struct site *site = __start_sites; site < __stop_sites; site++)
        printf("%s %d %s %d %d\n", site->file, site->line, site->name, site->reached,
               site->by_value);
}

void refuse(void) {
    if (on_refusal) {
        depth = 0;
        longjmp(*on_refusal, 1);
    }
}

void fail(const struct site *culprit, const char *format, ...) {
    if (!culprit && depth)
        culprit = open_sites[--depth];
    if (culprit)
        fprintf(stderr, "%s:%d: %s: ", culprit->file, culprit->line, culprit->name);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    while (depth--)
        fprintf(stderr, "\n    %s:%d: in %s", open_sites[depth]->file, open_sites[depth]->line,
                open_sites[depth]->name);
    fputc('\n', stderr);
    exit(1);
}
