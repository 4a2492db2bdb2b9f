#include "core/cells.h"

#include <string.h>

#include "core/bits.h"
#include "core/exact_math.h"
#include "core/memory.h"

int32_t cells_sample(const int32_t *cells, int32_t count, double chance, Rng *rng, int32_t *out) {
    int32_t written = 0;
    if (chance > 0.05) { // gaps this short are cheaper to roll through than to compute
        uint64_t key = rng_next(rng), limit = (uint64_t)((chance < 1 ? chance : 1) * 0x1p32);
        for (int32_t i = 0; i < count; i++) {
            out[written] = cells ? cells[i] : i;
            written += hash_cell(key, (uint32_t)i) < limit;
        }
        return written;
    }
    if (!(1 - chance < 1)) return 0;
    double scale = 1 / exact_log(1 - chance);
    for (int32_t next = 0;; next++) {
        double gap = exact_log(1 - rng_unit(rng)) * scale;
        if (gap >= count - next) return written;
        next += (int32_t)gap;
        out[written++] = cells ? cells[next] : next;
    }
}

void cells_shuffle(int32_t *cells, int32_t count, Rng *rng) {
    for (int32_t i = count - 1; i > 0; i--) {
        int32_t other = (int32_t)((rng_next(rng) >> 32) * (uint64_t)(i + 1) >> 32), cell = cells[i];
        cells[i] = cells[other];
        cells[other] = cell;
    }
}

// Bits that sort as the float does. Adding 0 makes -0 equal to 0.
static uint32_t sortable(float value) {
    uint32_t bits = 0;
    value += 0.0F;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, SHORT_LIST = 96 };

// For a short list this is quicker than clearing the counts of a radix sort.
static void sort_by_insertion(int32_t *cells, const float *keys, int32_t count) {
    uint32_t sorted[SHORT_LIST];
    for (int32_t next = 0; next < count; next++) {
        uint32_t key = sortable(keys[next]);
        int32_t cell = cells[next], place = next;
        for (; place > 0 && sorted[place - 1] > key; place--) {
            sorted[place] = sorted[place - 1];
            cells[place] = cells[place - 1];
        }
        sorted[place] = key;
        cells[place] = cell;
    }
}

bool cells_sort(int32_t *cells, const float *keys, int32_t count) {
    if (count <= SHORT_LIST) {
        sort_by_insertion(cells, keys, count);
        return true;
    }
    uint64_t *memory = memory_allocate(((size_t)count * 2 + 1) * sizeof *memory);
    if (!memory) return false;
    uint64_t *from = memory, *to = memory + count;
    for (int32_t i = 0; i < count; i++) from[i] = (uint64_t)sortable(keys[i]) << 32 | (uint32_t)cells[i];
    for (int shift = 32; shift < 64; shift += DIGIT_BITS) {
        int32_t places[DIGITS + 1] = {0};
        for (int32_t i = 0; i < count; i++) places[(from[i] >> shift) % DIGITS + 1]++;
        for (int digit = 0; digit < DIGITS; digit++) places[digit + 1] += places[digit];
        for (int32_t i = 0; i < count; i++) to[places[(from[i] >> shift) % DIGITS]++] = from[i];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    for (int32_t i = 0; i < count; i++) cells[i] = (int32_t)(from[i] & UINT32_MAX);
    memory_free(memory);
    return true;
}

int32_t cells_unique(const int32_t *cells, int32_t count, int32_t limit, int32_t *out) {
    size_t bytes = (size_t)limit / 8 + 1;
    uint8_t *seen = memory_allocate(bytes);
    if (!seen) return -1;
    if (cells && (size_t)count < bytes / 64) { // a short list clears only what it will read
        for (int32_t i = 0; i < count; i++) seen[cells[i] / 8] = 0;
    } else {
        memset(seen, 0, bytes);
    }
    int32_t written = 0;
    for (int32_t i = 0; i < count; i++) {
        uint32_t cell = (uint32_t)(cells ? cells[i] : i), known = seen[cell / 8];
        out[written] = (int32_t)cell;
        written += (int32_t)(~known >> cell % 8 & 1);
        seen[cell / 8] = (uint8_t)(known | 1U << cell % 8);
    }
    memory_free(seen);
    return written;
}

// Marks `first` and the cells after it that `bits` stands for.
static inline void mark_run(uint64_t *marks, int32_t first, uint64_t bits) {
    uint32_t word = (uint32_t)first / 64, place = (uint32_t)first % 64;
    marks[word] |= bits << place;
    if (place > 61) marks[word + 1] |= bits >> (64 - place);
}

int32_t cells_expand(const Grid *grid, const int32_t *cells, int32_t count, int32_t widened, int32_t *out) {
    enum { BATCH = 256 };
    int32_t words = grid->count / 64 + 1, width = grid->width;
    uint64_t *marks = memory_zeroed((size_t)words + 1, sizeof *marks);
    if (!marks) return -1;
    for (int32_t i = widened; i < count; i++) mark_run(marks, cells ? cells[i] : i, 1);
    for (int32_t i = 0; i < widened; i++) {
        int32_t cell = cells ? cells[i] : i, y = cell / width, x = cell - y * width, others[GRID_SIDES];
        if (x > 0 && x < width - 1 && y > 0 && y < grid->height - 1) {
            mark_run(marks, cell - width + (y & 1) - 1, 3);
            mark_run(marks, cell - 1, 7);
            mark_run(marks, cell + width + (y & 1) - 1, 3);
            continue;
        }
        grid_neighbors(grid, cell, others);
        mark_run(marks, cell, 1);
        for (int side = 0; side < GRID_SIDES; side++) {
            if (others[side] != NO_CELL) mark_run(marks, others[side], 1);
        }
    }
    int32_t *end = out, filled[BATCH] = {0}, whole_words = words - 1;
    for (int32_t first = 0; first < whole_words; first += BATCH) { // in two steps, to branch less on what is read
        int32_t found = 0;
        for (int32_t word = first; word < first + BATCH && word < whole_words; word++) {
            filled[found] = word;
            found += marks[word] != 0;
        }
        for (int32_t i = 0; i < found; i++) end = bits_list(marks[filled[i]], filled[i] * 64, end);
    }
    for (uint64_t bits = marks[whole_words]; bits; bits &= bits - 1) *end++ = whole_words * 64 + __builtin_ctzll(bits);
    memory_free(marks);
    return (int32_t)(end - out);
}

static inline bool mark_new(uint8_t *seen, int32_t cell) {
    uint8_t bit = (uint8_t)(1U << (uint32_t)cell % 8), known = seen[cell / 8];
    seen[cell / 8] = known | bit;
    return !(known & bit);
}

int32_t cells_within(const Grid *grid, const int32_t *cells, int32_t count, int32_t nearest, int32_t farthest,
                     int32_t *out) {
    uint8_t *seen = memory_zeroed((size_t)grid->count / 8 + 1, 1);
    if (!seen) return -1;
    int32_t written = 0, ring_start = 0, too_near = 0;
    for (int32_t i = 0; i < count; i++) {
        if (mark_new(seen, cells ? cells[i] : i)) out[written++] = cells ? cells[i] : i;
    }
    for (int32_t steps = 0; ring_start < written; steps++) {
        int32_t ring_end = written, others[GRID_SIDES];
        if (steps < nearest) too_near = ring_end;
        if (steps >= farthest) break;
        for (; ring_start < ring_end; ring_start++) {
            grid_neighbors(grid, out[ring_start], others);
            for (int side = 0; side < GRID_SIDES; side++) {
                if (others[side] != NO_CELL && mark_new(seen, others[side])) out[written++] = others[side];
            }
        }
    }
    memory_free(seen);
    memmove(out, out + too_near, (size_t)(written - too_near) * sizeof *out);
    return written - too_near;
}

bool cells_rise(const int32_t *cells, int32_t count) {
    int32_t falls = 0;
    for (int32_t i = 1; cells && i < count; i++) falls |= cells[i] <= cells[i - 1];
    return !falls;
}

enum { RUN = 32 };

// Counts the digits at `shift` of the values that begin with `prefix`. Neighbours are alike, so in most runs that is
// none of them, or one digit for all.
static inline void count_digits(const float *values, int32_t count, int shift, uint32_t prefix, int32_t *counts) {
    uint32_t digits[RUN], first = (sortable(values[0]) >> shift) - (prefix << DIGIT_BITS), any = 0, differ = 0;
    for (int32_t i = 0; i < count; i++) {
        digits[i] = (sortable(values[i]) >> shift) - (prefix << DIGIT_BITS);
        any |= digits[i] < DIGITS, differ |= digits[i] ^ first;
    }
    if (any && !differ) counts[first] += count;
    for (int32_t i = 0; any && differ && i < count; i++) counts[digits[i] % DIGITS] += digits[i] < DIGITS;
}

// Finds the answer's bits one digit at a time, by counting.
float values_at_rank(const float *values, int32_t count, int32_t rank) {
    uint32_t prefix = 0;
    for (int shift = 2 * DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
        int32_t counts[DIGITS] = {0}, digit = 0;
        for (int32_t first = 0; first < count; first += RUN) {
            count_digits(values + first, count - first < RUN ? count - first : RUN, shift, prefix, counts);
        }
        while (rank >= counts[digit]) rank -= counts[digit++];
        prefix = prefix << DIGIT_BITS | (uint32_t)digit;
    }
    uint32_t bits = prefix >> 31 ? prefix & INT32_MAX : ~prefix;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}
