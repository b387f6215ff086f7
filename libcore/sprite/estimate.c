#include "sprite/estimate.h"

#include <stdlib.h>
#include <string.h>

static bool is_joined(const wv_cell *cell) {
    return cell[1].offset == cell[0].offset + 1 && cell[1].offset % ROW_BYTES != 0;
}

static int32_t least(int32_t one, int32_t other) {
    return one < other ? one : other;
}

// How many cycles a pointer saves by resting on a cell, which then needs no offset.
static int resting_gain(const wv_drawing *drawing, int position) {
    unsigned at = drawing->cells_before[position];
    if (at == drawing->count || drawing->cells[at].offset != position) {
        return 0;
    }
    unsigned first = at;
    unsigned last = at;
    while (first > 0 && is_joined(&drawing->cells[first - 1])) {
        first--;
    }
    while (last + 1 < drawing->count && is_joined(&drawing->cells[last])) {
        last++;
    }
    bool stored_here = (at - first) % 2 == 0 || (last - first) % 2 == 0;
    return (stored_here + (drawing->cells[at].keep != 0)) * drawing->timings->near_offset;
}

static void plan_travel(wv_drawing *drawing, int32_t (*arrival)[2]) {
    const wv_sprite_timings *timings = drawing->timings;
    int advance = timings->cycles[OP_SET][REG_B] + timings->cycles[OP_ADVANCE][REG_X];
    for (int from = drawing->span - 1; from >= 0; from--) {
        int beyond = from + INT8_MAX + 2;
        unsigned next = beyond < drawing->span ? drawing->cells_before[beyond] : drawing->count;
        int32_t *travel = drawing->travel[from];
        travel[0] = travel[1] =
            (int32_t)(drawing->count - next) * (timings->far_offset - timings->near_offset) * CYCLE;
        int needed = next < drawing->count ? drawing->cells[next].offset : 0;
        for (int to = needed - INT8_MAX; needed > 0 && to <= needed - INT8_MIN; to++) {
            int point = timings->cycles[OP_POINT][REG_U] + offset_cycles(timings, to - from);
            travel[0] =
                least(travel[0], point * CYCLE + least(arrival[to][0], arrival[to][1] + P[12]));
            if (to - from <= UINT8_MAX) {
                travel[1] = least(travel[1], advance * CYCLE + arrival[to][1]);
            }
        }
        travel[1] = least(travel[0], travel[1]);
        int gain = resting_gain(drawing, from) * CYCLE;
        arrival[from][0] = travel[0] - gain;
        arrival[from][1] = travel[1] - gain;
    }
}

bool wv_drawing_open(wv_drawing *drawing, const wv_frame *frame, unsigned shift,
                     const wv_sprite_timings *timings) {
    unsigned columns = wv_frame_columns(frame, shift);
    size_t span = frame->height * ROW_BYTES + UINT8_MAX;
    *drawing = (wv_drawing){
        .timings = timings,
        .cells = calloc((size_t)frame->height * columns, sizeof *drawing->cells),
        .span = (int)span,
        .cells_before = calloc(span, sizeof *drawing->cells_before),
        .travel = calloc(2 * span, sizeof *drawing->travel),
    };
    if (drawing->cells == NULL || drawing->cells_before == NULL || drawing->travel == NULL) {
        return false;
    }
    for (unsigned offset = 0; offset < span; offset++) {
        drawing->cells_before[offset] = (uint16_t)drawing->count;
        if (offset / ROW_BYTES < frame->height && offset % ROW_BYTES < columns) {
            wv_cell cell = wv_frame_cell(frame, shift, offset / ROW_BYTES, offset % ROW_BYTES);
            if (cell.keep != UINT8_MAX) {
                drawing->cells[drawing->count++] = cell;
            }
        }
    }
    plan_travel(drawing, drawing->travel + span);
    return true;
}

void wv_drawing_close(wv_drawing *drawing) {
    free(drawing->cells);
    free(drawing->cells_before);
    free(drawing->travel);
}

static unsigned band_size(const wv_drawing *drawing, unsigned first) {
    if (drawing->count - first <= MAX_BAND_CELLS) {
        return drawing->count - first;
    }
    unsigned row = drawing->cells[first + MAX_BAND_CELLS].offset / ROW_BYTES;
    return drawing->cells_before[row * ROW_BYTES] - first;
}

static void index_cells(wv_band *band) {
    unsigned left = band->drawing->count - band->first;
    for (unsigned at = 0; at < left && at < band->count + MAX_BAND_CELLS / 2; at++) {
        wv_cell cell = band->cells[at];
        cell_set bit = at < band->count ? cell_range(at, 1) : LATER_CELLS;
        band->all |= bit;
        if (at + 1 < left && is_joined(&band->cells[at])) {
            band->joined |= bit;
        }
        if (cell.keep == 0) {
            band->solid |= bit;
            band->with_value[cell.value] |= bit;
        }
        for (unsigned value = 0; value <= UINT8_MAX; value++) {
            band->suited[value] |= suits(cell, value) ? bit : 0;
        }
    }
    for (unsigned at = 0; at < band->count; at++) {
        if ((pairs_in(band, band->solid) >> at & 1) != 0) {
            cell_set starts = word_starts(band, word_at(&band->cells[at]));
            band->repeats[at] =
                (starts & ~cell_range(at, 2) & ~(cell_range(at, 1) >> 1)) != 0 ? starts : 0;
        }
    }
}

// The cost of a write at an 8-bit offset, with a typical share of its loads of constants.
static int32_t write_estimate(const wv_band *band, unsigned at, unsigned data, bool push) {
    const wv_sprite_timings *timings = band->drawing->timings;
    const wv_cell *cells = band->cells + at;
    holdings held = {.pointers = SET_U, .constants = PUSHABLE};
    held.value[REG_U] = (uint16_t)(cells[0].offset + cells_carried(data));
    int32_t constants = 0;
    unsigned next = 0;
    for (unsigned reg = REG_A; reg <= REG_Y; reg++) {
        if ((data >> reg & 1) != 0 && reg <= REG_B) {
            wv_cell cell = cells[next++];
            held.value[reg] = cell.keep | cell.value;
            held.value[reg] = needs_and(cell) ? held.value[reg] : cell.value;
            constants += cell.keep == 0 ? P[0] : P[1];
        } else if ((data >> reg & 1) != 0) {
            if ((cells[next].keep | cells[next + 1].keep) != 0) {
                return INT16_MAX;
            }
            held.value[reg] = (uint16_t)word_at(&cells[next]);
            constants +=
                2 * P[0] - (band->repeats[at + next] != 0 ? P[3] : 0) + (reg == REG_Y ? P[15] : 0);
            next += 2;
        }
    }
    if ((data & SET_D) == SET_D && cells[0].keep != 0 && cells[1].keep != 0) {
        constants -= 2 * P[1];
    }
    coder out = {timings, &held, NULL, 0};
    make_write(&out, (cell_write){0, (uint8_t)data, push}, cells);
    return out.cycles * CYCLE + constants + (push ? P[13] : 0);
}

static void estimate_runs(wv_band *band) {
    static const uint8_t writes[] = {
        SET_A, SET_D, SET_X, SET_A | SET_X, SET_D | SET_X, SET_A | SET_X | SET_Y, PUSHABLE};
    for (unsigned at = band->count; at-- > 0;) {
        unsigned longest = lowest_cell(~(band->joined >> at)) + 1;
        for (unsigned count = 1; count <= longest; count++) {
            band->run[at][count] = INT32_MAX;
        }
        for (size_t i = 0; i < WV_COUNT_OF(writes) && cells_carried(writes[i]) <= longest; i++) {
            unsigned size = cells_carried(writes[i]);
            int32_t cost = write_estimate(band, at, writes[i], size > 2);
            for (unsigned count = size; count <= longest; count++) {
                band->run[at][count] =
                    least(band->run[at][count], cost + band->run[at + size][count - size]);
            }
        }
    }
}

void wv_band_init(wv_band *band, const wv_drawing *drawing, unsigned first) {
    memset(band, 0, sizeof *band);
    band->drawing = drawing;
    band->cells = drawing->cells + first;
    band->first = first;
    band->count = band_size(drawing, first);
    index_cells(band);
    estimate_runs(band);
}
