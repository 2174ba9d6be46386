// Where the proof is in the source, and what it says when it fails.
#ifndef PROVE_REPORT_H
#define PROVE_REPORT_H

#include <setjmp.h>
#include <stdbool.h>

// A use of an operation, a call of a kernel, or a clause of a contract.
struct site {
    const char *file, *name;
    int line;
    bool reached, by_value;
} __attribute__((aligned(32)));

struct site *enter_site(struct site *site);
void leave_site(struct site **site);
struct site *current_site(void);

// Evaluates an expression at a new site. The linker gathers the sites, reached or not.
#define AT_SITE(name, ...)                                                                         \
    ({                                                                                             \
        static struct site site                                                                    \
            __attribute__((section("sites"), used)) = {__FILE__, name, __LINE__};                  \
        struct site *entered __attribute__((cleanup(leave_site))) = enter_site(&site);             \
        __VA_ARGS__;                                                                               \
    })

void list_sites(void);

// Names the culprit, if there is one, and then the open sites; and exits.
_Noreturn void fail(const struct site *culprit, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// For an input that an operation does not admit. It fails, or else jumps to `on_refusal`.
#define REQUIRE_OF_INPUT(holds, ...) ((holds) ? (void)0 : (refuse(), fail(__VA_ARGS__)))
void refuse(void);
extern jmp_buf *on_refusal;

#endif
