// The vector sort: a bitonic merge sort of 64 columns, each of 8 to 13 words.
//
// A block is one vector for each row, so it holds LANES columns. In the sorted order, lane l of
// block b is column l * BLOCKS + b. So every merge but the last two or three compares whole vectors
// only. A merge compares each word with its mirror image, then columns at halving distances, and
// ends by sorting each column in registers.
#include "schemes/sort/sort.h"

#include "schemes/sort/tables/networks.h"
#include "vector/sort/ops.h"

#define COLUMNS 64
#define BLOCKS (COLUMNS / LANES)
#define LOG2_BLOCKS (6 - LOG2_LANES)
#define MAX_ROWS 16

INLINE void order(vec *low, vec *high) {
    const vec least = vec_min(*low, *high);
    *high = vec_max(*low, *high);
    *low = least;
}

// One row of all blocks lies together, so that the distance between blocks is a constant.
INLINE int32_t *place(int32_t *words, size_t row, size_t block) {
    return words + row * COLUMNS + block * LANES;
}

// ---- Within columns

enum column_pass {
    FIRST_PASS,  // The columns hold anything.
    MIDDLE_PASS, // They are bitonic.
    LAST_PASS    // They are bitonic, and only their low bytes are wanted.
};

// Column c goes to the start of columns[c].
INLINE void store_low_bytes(uint8_t columns[][MAX_ROWS], const vec x[], size_t rows) {
    vec fours[MAX_ROWS / 4] = {0};
    UNROLLED_FOR (size_t row = 0; row < rows; row++)
        fours[row / 4] = vec_or(
            fours[row / 4], vec_shift_left(vec_and(x[row], vec_splat(0xff)), (int)(row % 4 * 8)));
    exchange_lanes(&fours[0], &fours[1], 1);
    exchange_lanes(&fours[2], &fours[3], 1);
    exchange_lanes(&fours[0], &fours[2], 2);
    exchange_lanes(&fours[1], &fours[3], 2);
    UNROLLED_FOR (size_t lane = 0; lane < LANES; lane++)
        memcpy(columns[lane * BLOCKS], (uint8_t *)&fours[lane % 4] + lane / 4 * MAX_ROWS, MAX_ROWS);
}

#define ORDER_ROWS(low, high) order(&x[low], &x[high]);
#define APPLY_NETWORK(count, sorting, merging)                                                     \
    if (rows == count && pass == FIRST_PASS) {                                                     \
        sorting(ORDER_ROWS)                                                                        \
    } else if (rows == count) {                                                                    \
        merging(ORDER_ROWS)                                                                        \
    }

INLINE void sort_columns(int32_t *words, size_t rows, enum column_pass pass,
                         uint8_t columns[][MAX_ROWS]) {
    ROLLED_FOR (size_t block = 0; block < BLOCKS; block++) {
        vec x[MAX_ROWS];
        UNROLLED_FOR (size_t row = 0; row < rows; row++)
            x[row] = vec_load(place(words, row, block));
        EACH_NETWORK(APPLY_NETWORK)
        if (pass == LAST_PASS) {
            store_low_bytes(columns + block, x, rows);
        } else {
            UNROLLED_FOR (size_t row = 0; row < rows; row++)
                vec_store(place(words, row, block), x[row]);
        }
    }
}

#define SORT_COLUMNS_OF(count, ...)                                                                \
    if (rows == count && pass == FIRST_PASS)                                                       \
        sort_columns(words, count, FIRST_PASS, columns);                                           \
    if (rows == count && pass == MIDDLE_PASS)                                                      \
        sort_columns(words, count, MIDDLE_PASS, columns);                                          \
    if (rows == count && pass == LAST_PASS)                                                        \
        sort_columns(words, count, LAST_PASS, columns);

NOINLINE void within_columns(int32_t *words, size_t rows, enum column_pass pass,
                             uint8_t columns[][MAX_ROWS]){EACH_NETWORK(SORT_COLUMNS_OF)}

// ---- Across columns

// Orders 2^stages vectors at each halving distance.
INLINE void order_halves(vec x[], unsigned stages) {
    const size_t count = (size_t)1 << stages;
    UNROLLED_FOR (unsigned stage = 1; stage <= stages; stage++) {
        const size_t distance = count >> stage;
        UNROLLED_FOR (size_t i = 0; i < count; i++) {
            if (!(i & distance))
                order(&x[i], &x[i + distance]);
        }
    }
}

// Merges sorted runs of 2^stages blocks in pairs, as far as bitonic columns.
INLINE void merge_blocks(int32_t *words, size_t rows, unsigned stages) {
    const size_t run = (size_t)1 << stages;
    ROLLED_FOR (size_t row = 0; row < rows; row++) {
        UNROLLED_FOR (size_t block = 0; block < BLOCKS; block += 2 * run) {
            int32_t *lower = place(words, row, block);
            int32_t *upper = place(words, rows - 1 - row, block + run);
            vec low[BLOCKS / 2], high[BLOCKS / 2];
            UNROLLED_FOR (size_t i = 0; i < run; i++) {
                low[i] = vec_load(lower + i * LANES);
                high[run - 1 - i] = vec_load(upper + (run - 1 - i) * LANES);
                order(&low[i], &high[run - 1 - i]);
            }
            order_halves(low, stages);
            UNROLLED_FOR (size_t i = 0; i < run; i++)
                vec_store(lower + i * LANES, low[i]);
            order_halves(high, stages);
            UNROLLED_FOR (size_t i = 0; i < run; i++)
                vec_store(upper + i * LANES, high[i]);
        }
    }
}

// Merges sorted runs of 2^stages lanes in pairs, as far as bitonic lanes. The greater half comes
// out reversed, which leaves it bitonic.
INLINE void merge_lanes(int32_t *words, size_t rows, unsigned stages) {
    const unsigned run = 1u << stages;
    int32_t *back = place(words, rows - 1, BLOCKS - 1);
    ROLLED_FOR (int32_t *front = words; front < back; front += 2 * LANES, back -= 2 * LANES) {
        UNROLLED_FOR (size_t i = 0; i < 2; i++) {
            vec a = vec_load(front + i * LANES), b = vec_load(back - i * LANES);
            exchange_lanes(&a, &b, run);
            b = reverse_runs(b, 2 * run);
            order(&a, &b);
            UNROLLED_FOR (unsigned stage = 1; stage <= stages; stage++) {
                exchange_lanes(&a, &b, run >> stage);
                order(&a, &b);
            }
            UNROLLED_FOR (unsigned stage = 0; stage <= stages; stage++)
                exchange_lanes(&a, &b, 1u << stage);
            vec_store(front + i * LANES, a);
            vec_store(back - i * LANES, b);
        }
    }
}

// Takes bitonic lanes as far as bitonic columns.
NOINLINE void across_blocks(int32_t *words, size_t rows) {
    ROLLED_FOR (size_t row = 0; row < rows; row++) {
        vec x[BLOCKS];
        UNROLLED_FOR (size_t block = 0; block < BLOCKS; block++)
            x[block] = vec_load(place(words, row, block));
        order_halves(x, LOG2_BLOCKS);
        UNROLLED_FOR (size_t block = 0; block < BLOCKS; block++)
            vec_store(place(words, row, block), x[block]);
    }
}

void sort_low_bytes(uint8_t *low, int32_t *words, size_t count) {
    const size_t rows = SORT_ROOM(count) / COLUMNS;
    uint8_t columns[COLUMNS][MAX_ROWS];
    for (size_t i = count; i < SORT_ROOM(count); i++)
        words[i] = INT32_MAX;

    within_columns(words, rows, FIRST_PASS, columns);
    UNROLLED_FOR (unsigned stages = 0; stages < LOG2_BLOCKS; stages++) {
        merge_blocks(words, rows, stages);
        within_columns(words, rows, MIDDLE_PASS, columns);
    }
    UNROLLED_FOR (unsigned stages = 0; stages < LOG2_LANES; stages++) {
        merge_lanes(words, rows, stages);
        across_blocks(words, rows);
        within_columns(words, rows, stages + 1 < LOG2_LANES ? MIDDLE_PASS : LAST_PASS, columns);
    }

    // Each column overwrites the spare bytes of the one before, and the last has no room for its
    // own.
    for (size_t column = 0; column < COLUMNS - 1; column++)
        memcpy(low + column * rows, columns[column], MAX_ROWS);
    memcpy(low + (COLUMNS - 1) * rows, columns[COLUMNS - 1], rows);
}
