#include "core/changes.h"

#include <math.h>
#include <string.h>

double changes_value(uint32_t code, bool is_float) {
    if (!is_float) return code & 1 ? -(double)(code >> 1) - 1 : (double)(code >> 1);
    float value = 0;
    memcpy(&value, &code, sizeof value);
    return value;
}

static inline uint8_t *write_number(uint8_t *out, uint32_t number) {
    for (; number > 0x7F; number >>= 7) *out++ = (uint8_t)(number | 0x80);
    *out++ = (uint8_t)number;
    return out;
}

uint8_t *changes_write_run(uint8_t *out, ChangeRun run, int32_t *written) {
    out = write_number(out, (uint32_t)(run.start - *written) << 1 | (run.length > 1));
    if (run.length > 1) out = write_number(out, (uint32_t)run.length);
    *written = run.start + run.length;
    return write_number(out, run.code);
}

static inline uint32_t code_at(const Layer *layer, int32_t cell) {
    if (layer->type != LAYER_F32) return changes_code((int32_t)layer_get(layer, cell));
    uint32_t bits = 0;
    memcpy(&bits, (const float *)layer->data + cell, sizeof bits);
    return bits;
}

uint8_t *changes_write(const Layer *layer, const int32_t *cells, int32_t count, int32_t *written, uint8_t *out) {
    for (int32_t i = 0; i < count;) {
        ChangeRun run = {cells[i], 1, code_at(layer, cells[i])};
        while (++i < count && cells[i] == run.start + run.length && code_at(layer, cells[i]) == run.code) run.length++;
        out = changes_write_run(out, run, written);
    }
    return out;
}

static uint32_t read_number(ChangeReader *reader) {
    uint32_t number = 0;
    for (int shift = 0; shift < 32 && reader->next < reader->end; shift += 7) {
        uint8_t byte = *reader->next++;
        number |= (uint32_t)(byte & 0x7F) << shift;
        if (byte < 0x80) return number;
    }
    reader->damaged = true;
    return 0;
}

bool changes_next(ChangeReader *reader, int32_t count) {
    if (reader->next == reader->end) return false;
    uint32_t head = read_number(reader), length = head & 1 ? read_number(reader) : 1, code = read_number(reader);
    int64_t start = (int64_t)reader->run.start + reader->run.length + (head >> 1);
    reader->damaged |= start + length > count;
    if (reader->damaged) return false;
    reader->run = (ChangeRun){(int32_t)start, (int32_t)length, code};
    return true;
}

bool changes_apply(Layer *layer, const uint8_t *bytes, size_t size) {
    ChangeReader reader = {.next = bytes, .end = bytes + size};
    marks_forget(layer->marks);
    while (changes_next(&reader, layer->count)) {
        double value = changes_value(reader.run.code, layer->type == LAYER_F32);
        if (isnan(value)) return false;
        Layer part = *layer;
        part.data = (uint8_t *)layer->data + (size_t)reader.run.start * layer_type_size(layer->type);
        part.count = reader.run.length;
        layer_fill(&part, value);
    }
    return !reader.damaged;
}
