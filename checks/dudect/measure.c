// measure SET KERNEL COUNT SEED
//
// Times a kernel COUNT times, each on the fixed secrets or on fresh ones, as a coin decides.
// Prints a histogram, in lines of: ticks, count with fixed secrets, count with fresh ones.
#include "compiler.h"
#include "probe.h"
#include "ticks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_N 2304
#define MAX_TAU 32
#define BINS (1 << 20) // The last also takes all longer times.
#define WARM_UP 100

enum {
    FIXED,
    FRESH
};

static const struct nccsign_probe *set;
static uint64_t histogram[BINS][2];

static ALIGNED int32_t f[MAX_N], g[MAX_N], out[MAX_N], a_hat[MAX_N];
static ALIGNED uint8_t challenge[4 * MAX_N], operand[8 * MAX_N];

// ---- Inputs. Both classes run the same instructions on the same addresses: only values differ.

static uint64_t splitmix64(uint64_t *state) {
    uint64_t x = *state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

// The seed of this measurement's secrets.
static uint64_t secrets;

static void draw(int32_t *polynomial, int32_t least, int32_t most) {
    const uint64_t values = (uint64_t)(most - least + 1);
    uint64_t state = secrets;
    for (size_t i = 0; i < set->n; i += 2) {
        const uint64_t bits = splitmix64(&state);
        polynomial[i] = least + (int32_t)((uint32_t)bits * values >> 32);
        polynomial[i + 1] = least + (int32_t)((bits >> 32) * values >> 32);
    }
    secrets = state;
}

static void draw_below(int32_t *polynomial, int32_t bound) {
    draw(polynomial, 1 - bound, bound - 1);
}

static void draw_public_operands(void) {
    uint16_t positions[MAX_TAU];
    const uint32_t signs = set->sample_challenge(positions, (const uint8_t[32]){0});
    set->prepare_challenge((void *)challenge, positions, signs);
    draw(a_hat, 1, set->q - 1);
}

// ---- The kernels, within the bounds of scheme/kernels.h

static void draw_reduced(void) {
    draw_below(f, set->q);
}

static void draw_transformed(void) {
    draw_below(f, 16 * set->q);
}

static void draw_secret_product(void) {
    draw_below(f, set->gamma1);
    draw(g, -1, 1);
    set->prepare_secret((void *)operand, g);
}

static void draw_t0_product(void) {
    draw_below(f, set->gamma2);
    draw_below(g, 1 << 10); // The range of t0 in the set with the smallest d.
    set->prepare_t((void *)operand, g);
}

static void draw_unrounded(void) {
    draw_below(f, 3 * set->q);
    draw(g, -1, 1);
}

// About one coefficient in n reaches the bound, so that both verdicts are common.
static void draw_near_bound(void) {
    draw_below(f, set->gamma1 + set->gamma1 / (int32_t)set->n);
}

static void draw_hinted(void) {
    draw_below(f, 2 * set->gamma2);
    draw(g, 0, (set->q - 1) / (2 * set->gamma2) - 1);
}

static void ntt(void) {
    set->ntt(out, f);
}

static void intt(void) {
    set->intt(f);
}

static void pointwise(void) {
    set->pointwise(f, a_hat);
}

static void add_secret_product(void) {
    set->add_secret_product(f, (void *)challenge, (void *)operand);
}

static void add_t0_product(void) {
    set->add_t0_product(f, (void *)challenge, (void *)operand);
}

static void power2round(void) {
    set->power2round(out, f, g);
}

static void decompose(void) {
    set->decompose(out, f);
}

static void make_hints(void) {
    set->make_hints((uint8_t *)out, f, g);
}

static void reaches(void) {
    set->reaches(f, set->gamma1);
}

// A small leak, which the test must detect: the norm check, and one branch on one secret bit.
static void control(void) {
    reaches();
    if (f[0] & 1)
        __asm__ volatile("nop");
}

static const struct kernel {
    const char *name;
    void (*draw)(void), (*run)(void);
} kernels[] = {
    {"ntt", draw_reduced, ntt},
    {"intt", draw_reduced, intt},
    {"pointwise", draw_transformed, pointwise},
    {"add_secret_product", draw_secret_product, add_secret_product},
    {"add_t0_product", draw_t0_product, add_t0_product},
    {"power2round", draw_unrounded, power2round},
    {"decompose", draw_unrounded, decompose},
    {"make_hints", draw_hinted, make_hints},
    {"reaches", draw_near_bound, reaches},
    {"control", draw_near_bound, control},
};

// ---- Measuring

static void measure(const struct kernel *kernel, uint64_t count, uint64_t seed) {
    const uint64_t fixed = splitmix64(&seed);
    for (uint64_t i = 0; i < WARM_UP + count; i++) {
        const uint64_t class = splitmix64(&seed) >> 63;
        uint64_t fresh_mask = -class;
        __asm__("" : "+r"(fresh_mask)); // Keeps the choice from becoming a branch.
        secrets = fixed ^ (splitmix64(&seed) & fresh_mask);
        kernel->draw();

        const uint64_t start = ticks();
        kernel->run();
        const uint64_t elapsed = ticks() - start;
        histogram[elapsed < BINS ? elapsed : BINS - 1][class] += i >= WARM_UP;
    }
}

static const struct kernel *find_kernel(const char *name) {
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++)
        if (strcmp(kernels[i].name, name) == 0)
            return &kernels[i];
    return NULL;
}

int main(int argc, char **argv) {
    const struct kernel *kernel;
    if (argc != 5 || !(set = nccsign_probe(atoi(argv[1]))) || !(kernel = find_kernel(argv[2]))) {
        fprintf(stderr, "usage: measure SET KERNEL COUNT SEED\n");
        return 2;
    }
    assert(set->n <= MAX_N && set->tau <= MAX_TAU);
    assert(set->challenge_operand_size <= sizeof challenge);
    assert(set->secret_operand_size <= sizeof operand && set->t_operand_size <= sizeof operand);

    draw_public_operands();
    measure(kernel, strtoull(argv[3], NULL, 10), strtoull(argv[4], NULL, 10));
    for (size_t i = 0; i < BINS; i++)
        if (histogram[i][FIXED] || histogram[i][FRESH])
            printf("%zu %" PRIu64 " %" PRIu64 "\n", i, histogram[i][FIXED], histogram[i][FRESH]);
}
