#include "sprite/search/choices.h"

enum {
    // A step that looks this much worse than need be is not tried.
    MAX_WASTE = 29,
    MAX_DETOUR = 32,
    // About the most by which a store beats its estimate, if a register is ready for it or not.
    WARM_GAIN = 24,
    COLD_GAIN = -16,
    PUSH_GAIN = 32,
};

typedef struct chooser {
    const wv_estimator *guide;
    const wv_band *band;
    wv_beam_level *levels;
} chooser;

// `change` is that of the estimate for the writes to come.
WV_INLINE void try_write(const chooser *self, const wv_draft *from, unsigned at, unsigned data,
                         int32_t change) {
    if ((from->held.pointers & ~data) == 0 || (data & self->band->drawing->spared) != 0) {
        return;
    }
    unsigned size = cells_carried(data);
    cell_set cells = cell_range(at, size);
    wv_draft next = *from;
    next.last.write = (cell_write){(uint16_t)(self->band->first + at), (uint8_t)data};
    coder out = {self->guide->timings, &next.held, NULL, from->cycles};
    make_write(&out, next.last.write, self->band->drawing->cells);
    next.cycles = out.cycles;
    next.writes += change;
    next.todo &= ~cells;
    if (size > 2 || (data & from->held.pointers) != 0 ||
        (cells & (from->resting | ~from->near)) != 0) {
        wv_estimate_travel(self->guide, &next);
    }
    wv_estimate_score(self->guide, &next);
    beam_enter(&self->levels[size], &next);
}

static cell_set suited_to(const wv_band *band, const holdings *held, unsigned reg) {
    if (!is_constant(held, reg)) {
        return 0;
    }
    return reg <= REG_B ? band->suited[held->value[reg]] : word_starts(band, held->value[reg]);
}

// Whether a store could get into the beam. If so, sets `change` for try_write.
static bool is_promising(const chooser *self, const wv_draft *from, unsigned at, unsigned size,
                         int32_t gain, int32_t *change) {
    int32_t waste = estimate_waste(self->guide, from->todo, at, size);
    if (waste > MAX_WASTE && at != lowest_cell(from->todo)) {
        return false;
    }
    *change = waste - wv_estimate_progress(self->guide, from->todo, at, size);
    int32_t at_best = from->score + *change + self->guide->run[at][size] - gain;
    return at_best < beam_cutoff(&self->levels[size]);
}

static void try_singles(const chooser *self, const wv_draft *from, cell_set cells) {
    cell_set for_a = suited_to(self->band, &from->held, REG_A);
    cell_set for_b = suited_to(self->band, &from->held, REG_B);
    for (; cells != 0; cells &= cells - 1) {
        unsigned at = lowest_cell(cells);
        int32_t change;
        if (!is_promising(self, from, at, 1,
                          has_cell(for_a | for_b | from->resting, at) ? WARM_GAIN : COLD_GAIN,
                          &change)) {
            continue;
        }
        if (has_cell(for_a | ~for_b, at)) {
            try_write(self, from, at, SET_A, change);
        }
        if (has_cell(for_b | ~for_a, at)) {
            try_write(self, from, at, SET_B, change);
        }
    }
}

static void try_pairs(const chooser *self, const wv_draft *from, cell_set starts) {
    const wv_band *band = self->band;
    cell_set warm = from->resting | suited_to(band, &from->held, REG_B) >> 1;
    for (unsigned reg = REG_A; reg <= REG_U; reg++) {
        warm |= reg != REG_B ? suited_to(band, &from->held, reg) : 0;
    }
    for (starts &= pairs_in(band, from->todo); starts != 0; starts &= starts - 1) {
        unsigned at = lowest_cell(starts);
        int32_t change;
        if (!is_promising(self, from, at, 2, has_cell(warm, at) ? WARM_GAIN : COLD_GAIN, &change)) {
            continue;
        }
        try_write(self, from, at, SET_D, change);
        if (has_cell(pairs_in(band, band->solid), at)) {
            try_write(self, from, at, SET_X, change);
            try_write(self, from, at, SET_U, change);
        }
        if (band->repeats[at] != 0) {
            try_write(self, from, at, SET_Y, change);
        }
    }
}

static void try_stores(const chooser *self, const wv_draft *from, cell_set cells) {
    try_singles(self, from, cells);
    try_pairs(self, from, cells);
}

static wv_draft after_move(const chooser *self, const wv_draft *from, pointer_move move) {
    wv_draft moved = *from;
    moved.last.move = move;
    coder out = {self->guide->timings, &moved.held, NULL, from->cycles};
    make_move(&out, move);
    moved.cycles = out.cycles;
    return moved;
}

// Pushes that end with cell `last`.
static void try_pushes(const chooser *self, const wv_draft *from, unsigned last) {
    static const uint8_t pushes[] = {SET_D | SET_X,         SET_D | SET_Y,         SET_X | SET_Y,
                                     SET_A | SET_X | SET_Y, SET_B | SET_X | SET_Y, PUSHABLE};
    const wv_band *band = self->band;
    uint16_t end = (uint16_t)(band->cells[last].offset + 1);
    bool in_place = is_pointer(&from->held, REG_U) && from->held.value[REG_U] == end;
    wv_draft moved =
        after_move(self, from, (pointer_move){end, in_place ? MOVE_NONE : MOVE_POINT, REG_U});
    for (size_t i = 0; i < WV_COUNT_OF(pushes) && cells_carried(pushes[i]) <= last + 1; i++) {
        unsigned size = cells_carried(pushes[i]);
        unsigned at = last + 1 - size;
        unsigned blended = cells_carried(pushes[i] & SET_D);
        int32_t change;
        if ((cell_range(at, size - 1) & ~pairs_in(band, from->todo)) == 0 &&
            (cell_range(at + blended, size - blended) & ~band->solid) == 0 &&
            is_promising(self, from, at, size, PUSH_GAIN, &change)) {
            try_write(self, &moved, at, pushes[i], change);
        }
    }
}

// Moves a pointer, and then draws the cell that it rests on, or else one that it brings in reach.
static void try_move(const chooser *self, const wv_draft *from, move_kind kind, unsigned reg,
                     int position) {
    const wv_drawing *drawing = self->band->drawing;
    if (position >= drawing->span || (drawing->spared >> reg & 1) != 0) {
        return;
    }
    wv_draft moved =
        after_move(self, from, (pointer_move){(uint16_t)position, (uint8_t)kind, (uint8_t)reg});
    wv_estimate_travel(self->guide, &moved);
    int32_t detour = (moved.cycles - from->cycles) * CYCLE + moved.travel - from->travel;
    if (detour > MAX_DETOUR) {
        return;
    }
    moved.score += detour;
    cell_set under = moved.resting & ~from->resting;
    if (under == 0) {
        try_stores(self, &moved, moved.todo & moved.near & ~from->near);
        return;
    }
    try_stores(self, &moved, under);
    try_pairs(self, &moved, (under & ~self->band->solid) >> 1);
}

static void try_pointing(const chooser *self, const wv_draft *from, int position) {
    for (unsigned reg = REG_X; reg <= REG_U; reg++) {
        try_move(self, from, MOVE_POINT, reg, position);
    }
}

// Moves, for a draft that has cells beyond its reach.
static void try_moves(const chooser *self, const wv_draft *from, cell_set distant) {
    const holdings *held = &from->held;
    int x = held->value[REG_X];
    int furthest = 0;
    for (unsigned reg = REG_X; reg <= REG_U; reg++) {
        furthest =
            is_pointer(held, reg) && held->value[reg] > furthest ? held->value[reg] : furthest;
    }
    cell_set ahead = from->todo & ~LATER_CELLS & ~band_before(self->band, furthest + 1);
    for (; ahead != 0; ahead &= ahead - 1) {
        int position = self->band->cells[lowest_cell(ahead)].offset;
        try_pointing(self, from, position);
        if (is_pointer(held, REG_X) && position - x <= UINT8_MAX) {
            try_move(self, from, MOVE_ADVANCE, REG_X, position);
        }
    }
    if (distant == 0) {
        return;
    }
    try_pointing(self, from, furthest + INT8_MAX);
    try_pointing(self, from, self->band->cells[lowest_cell(distant)].offset - INT8_MIN);
    if (is_pointer(held, REG_X) && is_constant(held, REG_B)) {
        try_move(self, from, MOVE_ADVANCE, REG_X, x + held->value[REG_B]);
    }
}

void wv_sprite_extend(const wv_estimator *guide, const wv_draft *draft, wv_beam_level *levels) {
    const wv_band *band = &guide->band;
    chooser self = {guide, band, levels};
    cell_set todo = draft->todo & ~LATER_CELLS;
    cell_set distant = todo & ~draft->near;
    cell_set first_distant = distant & (~distant + 1);
    try_stores(&self, draft, (todo & draft->near) | first_distant);

    cell_set pairs = pairs_in(band, todo);
    cell_set ends = (pairs & pairs << 1 & pairs << 2 & pairs_in(band, band->solid)) << 1;
    for (; ends != 0; ends &= ends - 1) {
        try_pushes(&self, draft, lowest_cell(ends));
    }
    if ((draft->todo & ~draft->near) != 0) {
        try_moves(&self, draft, distant);
    }
}
