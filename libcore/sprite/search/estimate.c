#include "sprite/search/estimate.h"

#include <stdlib.h>

// Weights, found by trial on art of many sizes.
enum {
    // What constants add to a write, for each cell.
    SOLID_CONSTANT = 16,
    BLEND_CONSTANT = 28,
    Y_CONSTANT = 34,
    REPEATED_WORD_SAVING = 16,
    // What each different constant that is still needed adds.
    BYTE_NEEDED = 16,
    WORD_NEEDED = 10,
    // What it is worth to hold one of those.
    BYTE_HELD = 12,
    WORD_HELD = 38,
    WORD_HELD_IN_Y = 30,
    // What it is worth to rest a pointer on a solid cell; a blended one is also read.
    RESTING = 20,
    X_AS_POINTER = 11,
    MOVE_FOR_PUSH = 80,
    NOISE = 16,
};

enum { IMPOSSIBLE = INT16_MAX };

static int32_t least(int32_t one, int32_t other) {
    return one < other ? one : other;
}

static int32_t far_penalty(const wv_estimator *guide) {
    return (guide->timings->far_offset - guide->timings->near_offset) * CYCLE;
}

// Pointers

// The first position beyond 8-bit offsets. A word at the greatest offset takes in one more cell,
// unless that has to be read by itself.
static int end_of_reach(const wv_drawing *drawing, int position) {
    int end = position + INT8_MAX + 1;
    unsigned at = cells_before(drawing, end - 1);
    const wv_cell *pair = drawing->cells + at;
    bool straddles = at + 1 < drawing->count && pair[1].offset == end && is_joined(pair);
    return end + (straddles && (pair[1].keep == 0 || pair[0].keep != 0));
}

// What a pointer at `position` saves in offsets, if cells are paired up from the left.
static int32_t arrival_gain(const wv_estimator *guide, const wv_drawing *drawing, int position) {
    unsigned at = cells_before(drawing, position);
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
    return (stored_here + (drawing->cells[at].keep != 0)) * guide->timings->near_offset * CYCLE;
}

// Given `arrival` for every later position.
static wv_travel best_hop(const wv_estimator *guide, const wv_drawing *drawing, int from,
                          const wv_travel *arrival) {
    const wv_sprite_timings *timings = guide->timings;
    unsigned next = cells_before(drawing, end_of_reach(drawing, from));
    int32_t staying = (int32_t)(drawing->count - next) * far_penalty(guide);
    wv_travel best = {staying, staying};
    if (next == drawing->count) {
        return best;
    }
    int advance = timings->cycles[OP_SET][REG_B] + timings->cycles[OP_ADVANCE][REG_X];
    int needed = drawing->cells[next].offset;
    for (int to = needed - INT8_MAX; to <= needed - INT8_MIN; to++) {
        int point = timings->cycles[OP_POINT][REG_U] + offset_cycles(timings, to - from);
        int32_t rest = least(arrival[to].by_offset, arrival[to].by_x + X_AS_POINTER);
        best.by_offset = least(best.by_offset, point * CYCLE + rest);
        if (to - from <= UINT8_MAX) {
            best.by_x = least(best.by_x, advance * CYCLE + arrival[to].by_x);
        }
    }
    best.by_x = least(best.by_x, best.by_offset);
    return best;
}

bool wv_estimator_open(wv_estimator *guide, const wv_drawing *drawing,
                       const wv_sprite_timings *timings) {
    guide->timings = timings;
    guide->onward = calloc((size_t)drawing->span, 2 * sizeof *guide->onward);
    if (guide->onward == NULL) {
        return false;
    }
    wv_travel *arrival = guide->onward + drawing->span;
    for (int from = drawing->span - 1; from >= 0; from--) {
        wv_travel onward = best_hop(guide, drawing, from, arrival);
        int32_t gain = arrival_gain(guide, drawing, from);
        guide->onward[from] = onward;
        arrival[from] = (wv_travel){onward.by_offset - gain, onward.by_x - gain};
    }
    return true;
}

static int32_t count_cells(cell_set set) {
    set -= set >> 1 & 0x5555555555555555U;
    set = (set & 0x3333333333333333U) + (set >> 2 & 0x3333333333333333U);
    return (int32_t)(((set + (set >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

void wv_estimate_travel(const wv_estimator *guide, wv_draft *draft) {
    const wv_band *band = &guide->band;
    cell_set behind = 0;
    int32_t onward = INT32_MAX;
    int32_t gain = 0;
    draft->near = draft->resting = 0;
    for (unsigned reg = REG_X; reg <= REG_U; reg++) {
        if (!is_pointer(&draft->held, reg)) {
            continue;
        }
        int position = draft->held.value[reg];
        const wv_travel *travel = &guide->onward[position];
        onward = least(onward, reg == REG_X ? travel->by_x : travel->by_offset);
        cell_set before = band_before(band, position);
        behind |= before;
        draft->near |= band_before(band, end_of_reach(band->drawing, position)) &
                       ~band_before(band, position + INT8_MIN);
        cell_set under = band_before(band, position + 1) & ~before & draft->todo & ~draft->resting;
        draft->resting |= under;
        gain += under == 0 ? 0 : (under & band->solid) != 0 ? RESTING : 2 * RESTING;
    }
    cell_set distant = draft->todo & ~draft->near;
    if ((draft->todo & LATER_CELLS) == 0) {
        onward = least(onward, far_penalty(guide) * count_cells(distant & ~behind));
    }
    draft->travel = onward + far_penalty(guide) * count_cells(distant & behind) - gain;
}

// Writes

// The cost of a write at an 8-bit offset, with a typical share of the loads of constants.
static int32_t write_estimate(const wv_estimator *guide, unsigned at, unsigned data) {
    const wv_band *band = &guide->band;
    const wv_cell *cells = band->cells + at;
    unsigned size = cells_carried(data);
    holdings held = {.pointers = SET_U, .constants = PUSHABLE};
    held.value[REG_U] = (uint16_t)(cells[0].offset + size);
    int32_t extra = size > 2 ? MOVE_FOR_PUSH : 0;
    unsigned next = 0;
    for (; next < cells_carried(data & SET_D); next++) {
        held.value[REG_A + next] = (uint16_t)first_constant(cells[next]);
        extra += cells[next].keep == 0 ? SOLID_CONSTANT : BLEND_CONSTANT;
    }
    if (next == 2 && cells[0].keep != 0 && cells[1].keep != 0) {
        extra -= 2 * BLEND_CONSTANT;
    }
    for (unsigned reg = REG_X; next < size; reg++, next += 2) {
        if ((cells[next].keep | cells[next + 1].keep) != 0) {
            return IMPOSSIBLE;
        }
        held.value[reg] = (uint16_t)word_at(&cells[next]);
        extra += 2 * SOLID_CONSTANT + (reg == REG_Y ? Y_CONSTANT : 0) -
                 (band->repeats[at + next] != 0 ? REPEATED_WORD_SAVING : 0);
    }
    coder out = {guide->timings, &held, NULL, 0};
    make_write(&out, (cell_write){0, (uint8_t)data}, cells);
    return out.cycles * CYCLE + extra;
}

void wv_estimator_enter_band(wv_estimator *guide) {
    static const uint8_t writes[] = {SET_A,   SET_D, SET_X, SET_D | SET_X, SET_A | SET_X | SET_Y,
                                     PUSHABLE};
    for (unsigned at = guide->band.count; at-- > 0;) {
        int32_t *run = guide->run[at];
        unsigned longest = lowest_cell(~(guide->band.joined >> at)) + 1;
        for (unsigned count = 1; count <= longest; count++) {
            run[count] = INT32_MAX;
        }
        for (size_t i = 0; i < WV_COUNT_OF(writes) && cells_carried(writes[i]) <= longest; i++) {
            unsigned size = cells_carried(writes[i]);
            int32_t cost = write_estimate(guide, at, writes[i]);
            for (unsigned count = size; count <= longest; count++) {
                run[count] = least(run[count], cost + guide->run[at + size][count - size]);
            }
        }
    }
}

void wv_estimator_shake(wv_estimator *guide) {
    for (unsigned at = 0; at < guide->band.count; at++) {
        guide->random = guide->random * 1664525U + 1013904223U;
        guide->noise[at] = (int32_t)(guide->random >> 16) % NOISE;
    }
}

int32_t wv_estimate_progress(const wv_estimator *guide, cell_set todo, unsigned at, unsigned size) {
    const wv_band *band = &guide->band;
    int32_t progress = guide->run[at][size];
    cell_set left = todo & ~cell_range(at, size);
    // A constant is credited to the last cell that needed it.
    for (unsigned cell = at; cell < at + size; cell++) {
        cell_set same = band->with_value[band->cells[cell].value] & todo;
        progress +=
            guide->noise[cell] + ((same & left) == 0 && same >> cell == 1 ? BYTE_NEEDED : 0);
    }
    cell_set pairs = pairs_in(band, todo);
    cell_set pairs_left = pairs_in(band, left);
    for (cell_set lost = pairs & ~pairs_left; lost != 0; lost &= lost - 1) {
        unsigned cell = lowest_cell(lost);
        cell_set same = band->repeats[cell] & pairs;
        progress += (same & pairs_left) == 0 && same >> cell == 1 ? WORD_NEEDED : 0;
    }
    return progress;
}

void wv_estimate_score(const wv_estimator *guide, wv_draft *draft) {
    const int32_t worth[] = {BYTE_HELD, BYTE_HELD, WORD_HELD, WORD_HELD_IN_Y, WORD_HELD};
    const wv_band *band = &guide->band;
    holdings *held = &draft->held;
    draft->score = draft->cycles * CYCLE + draft->writes + draft->travel;
    for (unsigned reg = REG_A; held->constants >> reg != 0; reg++) {
        if (!is_constant(held, reg)) {
            continue;
        }
        cell_set uses = reg <= REG_B
                            ? band->suited[held->value[reg]] & draft->todo
                            : word_starts(band, held->value[reg]) & pairs_in(band, draft->todo);
        if (uses == 0) {
            forget(held, reg);
        } else if ((uses & band->solid) != 0) {
            draft->score -= worth[reg];
        }
    }
}
