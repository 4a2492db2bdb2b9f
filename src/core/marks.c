#include "core/marks.h"

// 0 if it is no partner.
static uint8_t bit_of(const Marks *marks, const Marks *partner) {
    for (int i = 0; i < marks->partner_count; i++) {
        if (marks->partners[i] == partner) return (uint8_t)(1U << i);
    }
    return 0;
}

static uint8_t start_afresh(Marks *marks, const Marks *partner, int32_t block_count) {
    if (!bit_of(marks, partner)) {
        if (marks->partner_count == MARK_PARTNERS) marks_forget(marks);
        marks->partners[marks->partner_count++] = partner;
    }
    uint8_t bit = bit_of(marks, partner);
    for (int32_t block = 0; block < block_count; block++) marks->blocks[block] |= bit;
    return bit;
}

// Each must know the other: a new layer may have the address of a partner that is gone.
MarkPair marks_pair(Marks *first, Marks *second, int32_t cell_count) {
    uint8_t bit = bit_of(first, second), other_bit = second ? bit_of(second, first) : bit;
    if (!bit || !other_bit) {
        bit = start_afresh(first, second, marks_block_count(cell_count));
        other_bit = second ? start_afresh(second, first, marks_block_count(cell_count)) : bit;
    }
    return (MarkPair){{first->blocks, second ? second->blocks : first->blocks}, {bit, other_bit}};
}

void marks_clear(Marks *first, Marks *second, int32_t cell_count) {
    if (!first || !second) return;
    MarkPair pair = marks_pair(first, second, cell_count);
    for (int side = 0; side < 2; side++) {
        uint8_t *blocks = pair.blocks[side], others = (uint8_t)~pair.bits[side];
        for (int32_t block = 0, count = marks_block_count(cell_count); block < count; block++) blocks[block] &= others;
    }
}
