// A beam search. Drafts that have drawn the same number of cells compete on their cycles so far
// plus an estimate for the rest, and only the best few are taken a step further.
#include "sprite/search.h"

#include "sprite/estimate.h"
#include "sprite/tighten.h"

#include <stdlib.h>
#include <string.h>

#ifdef TUNE
extern int BEAM;
enum {
    MAX_BEAM = 16384
};
#else
enum {
    BEAM = 32,
    MAX_BEAM = 32
};
#endif
enum {
    LEVELS = MAX_PUSH + 1,
    NO_TRAIL = -1,
};

// A step, and the one before it.
typedef struct trail {
    int32_t previous;
    pointer_move move;
    cell_write write;
} trail;

// The start of a routine.
typedef struct draft {
    cell_set todo;
    cell_set near; // what its pointers reach
    holdings held;
    int32_t cycles;
    int32_t drawing; // estimates, for the writes to come and for their pointers
    int32_t travel;
    int32_t score;
    trail last;
} draft;

typedef struct level {
    draft drafts[2 * MAX_BEAM];
    unsigned count;
    int32_t cutoff; // a draft must score less to get in
    uint16_t slots[8 * MAX_BEAM];
} level;

typedef struct search {
    wv_band band;
    level levels[LEVELS];
    unsigned drawn;
    wv_buffer trails;
} search;

static bool same_state(const draft *one, const draft *other) {
    return one->todo == other->todo && one->held.constants == other->held.constants &&
           one->held.pointers == other->held.pointers && one->held.idle == other->held.idle &&
           memcmp(one->held.value, other->held.value, sizeof one->held.value) == 0;
}

static uint16_t *find_slot(level *rivals, const draft *wanted) {
    const uint16_t *value = wanted->held.value;
    uint64_t hash = wanted->todo * 0x9E3779B97F4A7C15U + value[REG_A] +
                    ((uint64_t)value[REG_B] << 8) + ((uint64_t)value[REG_X] << 16) +
                    ((uint64_t)value[REG_Y] << 32) + ((uint64_t)value[REG_U] << 44);
    for (size_t at = (size_t)(hash * 0xBF58476D1CE4E5B9U >> 44);; at++) {
        uint16_t *slot = &rivals->slots[at & (8 * (size_t)BEAM - 1)];
        if (*slot == 0 || same_state(&rivals->drafts[*slot - 1], wanted)) {
            return slot;
        }
    }
}

static void empty(level *rivals) {
    rivals->count = 0;
    rivals->cutoff = INT32_MAX / 2;
    memset(rivals->slots, 0, 8 * (size_t)BEAM * sizeof rivals->slots[0]);
}

// Keeps the best BEAM drafts, and of equals the earliest.
static void thin(level *rivals) {
    enum {
        SPREAD = 8 * CYCLE
    };
    unsigned count = rivals->count;
    int32_t best = INT32_MAX;
    for (unsigned i = 0; i < count; i++) {
        best = rivals->drafts[i].score < best ? rivals->drafts[i].score : best;
    }
    unsigned tally[SPREAD + 1] = {0};
    for (unsigned i = 0; i < count; i++) {
        int32_t behind = rivals->drafts[i].score - best;
        tally[behind < SPREAD ? behind : SPREAD]++;
    }
    unsigned room = (unsigned)BEAM;
    int32_t worst = 0;
    while (worst < SPREAD - 1 && tally[worst] < room) {
        room -= tally[worst++];
    }
    empty(rivals);
    rivals->cutoff = best + worst;
    for (unsigned i = 0; i < count; i++) {
        const draft *next = &rivals->drafts[i];
        if (next->score < rivals->cutoff || (next->score == rivals->cutoff && room > 0)) {
            room -= next->score == rivals->cutoff;
            rivals->drafts[rivals->count] = *next;
            uint16_t *slot = find_slot(rivals, next);
            *slot = (uint16_t)++rivals->count;
        }
    }
}

static void enter(level *rivals, const draft *entrant) {
    uint16_t *slot = find_slot(rivals, entrant);
    if (*slot == 0) {
        rivals->drafts[rivals->count++] = *entrant;
        *slot = (uint16_t)rivals->count;
    } else if (entrant->score < rivals->drafts[*slot - 1].score) {
        rivals->drafts[*slot - 1] = *entrant;
    }
    if (rivals->count == 2 * (unsigned)BEAM) {
        thin(rivals);
    }
}

static void estimate_travel(const wv_band *band, draft *plan) {
    const wv_drawing *drawing = band->drawing;
    int furthest = 0;
    int32_t onward = INT32_MAX;
    int32_t gain = 0;
    plan->near = 0;
    for (unsigned reg = REG_X; reg <= REG_U; reg++) {
        if ((plan->held.pointers >> reg & 1) != 0) {
            int position = position_of(&plan->held, reg);
            int32_t travel = drawing->travel[position][reg == REG_X];
            onward = travel < onward ? travel : onward;
            furthest = position > furthest ? position : furthest;
            plan->near |= cells_near(band, position);
            unsigned at = band_cells_before(band, position);
            if ((plan->todo & cell_range(0, band->count)) >> at & 1 &&
                band->cells[at].offset == position) {
                gain += band->cells[at].keep != 0 ? P[9] : P[9] / 2;
            }
        }
    }
    int32_t far = (drawing->timings->far_offset - drawing->timings->near_offset) * CYCLE;
    cell_set behind = cell_range(0, band_cells_before(band, furthest));
    cell_set out_of_reach = plan->todo & ~plan->near;
    if ((plan->todo & LATER_CELLS) == 0) {
        int32_t direct = far * count_cells(out_of_reach & ~behind);
        onward = direct < onward ? direct : onward;
    }
    plan->travel = onward + far * count_cells(out_of_reach & behind) - gain;
}

// Forgets constants that are of no more use, so that drafts which differ only in those are one.
static void score(const wv_band *band, draft *plan) {
    holdings *held = &plan->held;
    int32_t credit = held->idle != 0 ? P[5] : 0;
    cell_set pairs = pairs_in(band, plan->todo);
    for (unsigned reg = REG_A; held->constants >> reg != 0; reg++) {
        if ((held->constants >> reg & 1) == 0) {
            continue;
        }
        unsigned value = held->value[reg];
        cell_set uses =
            reg <= REG_B ? band->suited[value] & plan->todo : word_starts(band, value) & pairs;
        if (uses == 0) {
            forget(held, reg);
        } else if (reg <= REG_B) {
            bool twin = reg == REG_B && holds(held, REG_A, value);
            credit += twin ? P[7] : (uses & band->solid) != 0 ? P[6] : P[10];
            credit += (uses & (uses - 1)) != 0 ? P[11] : 0;
        } else {
            credit += reg == REG_Y ? P[14] : P[8];
            credit += (uses & (uses - 1)) != 0 ? P[16] : 0;
        }
    }
    plan->score = plan->cycles * CYCLE + plan->drawing + plan->travel - credit;
}

// How the estimate for the writes to come changes when cells are drawn.
static int32_t drawing_change(const wv_band *band, cell_set todo, unsigned at, unsigned size) {
    cell_set pairs = pairs_in(band, todo);
    unsigned first = at;
    while (first > 0 && (pairs >> (first - 1) & 1) != 0) {
        first--;
    }
    unsigned end = at + lowest_cell(~(pairs >> at)) + 1;
    int32_t change = band->run[first][at - first] + band->run[at + size][end - at - size] -
                     band->run[first][end - first];
    cell_set left = todo & ~cell_range(at, size);
    for (unsigned cell = at; cell < at + size; cell++) {
        cell_set same = band->with_value[band->cells[cell].value] & todo;
        if ((same & left) == 0 && same >> cell == 1) {
            change -= P[2];
        }
    }
    cell_set pairs_left = pairs_in(band, left);
    for (cell_set lost = pairs & ~pairs_left; lost != 0; lost &= lost - 1) {
        unsigned cell = lowest_cell(lost);
        cell_set same = band->repeats[cell] & pairs;
        if ((same & pairs_left) == 0 && same >> cell == 1) {
            change -= P[4];
        }
    }
    return change;
}

#ifdef TUNE
long evaluations;
#endif

WV_INLINE void try_write(search *self, const draft *from, unsigned at, unsigned data, bool push,
                         int32_t change) {
    const wv_band *band = &self->band;
    if ((from->held.pointers & ~data) == 0) {
        return;
    }
#ifdef TUNE
    evaluations++;
#endif
    unsigned size = cells_carried(data);
    level *rivals = &self->levels[(self->drawn + size) % LEVELS];
    draft next = *from;
    next.last.write = (cell_write){(uint16_t)(band->first + at), (uint8_t)data, push};
    coder out = {band->drawing->timings, &next.held, NULL, from->cycles};
    make_write(&out, next.last.write, band->drawing->cells);
    next.cycles = out.cycles;
    next.drawing += change;
    next.todo &= ~cell_range(at, size);
    estimate_travel(band, &next);
    score(band, &next);
    if (next.score < rivals->cutoff) {
        enter(rivals, &next);
    }
}

static void try_stores(search *self, const draft *from, cell_set singles, cell_set pairs) {
    const wv_band *band = &self->band;
    for (; singles != 0; singles &= singles - 1) {
        unsigned at = lowest_cell(singles);
        int32_t change = drawing_change(band, from->todo, at, 1);
        if (change + band->run[at][1] > P[17]) {
            continue;
        }
        try_write(self, from, at, SET_A, false, change);
        try_write(self, from, at, SET_B, false, change);
    }
    for (pairs &= pairs_in(band, from->todo); pairs != 0; pairs &= pairs - 1) {
        unsigned at = lowest_cell(pairs);
        int32_t change = drawing_change(band, from->todo, at, 2);
        if (change + band->run[at][2] > P[17]) {
            continue;
        }
        try_write(self, from, at, SET_D, false, change);
        if ((band->solid >> at & 3) == 3) {
            try_write(self, from, at, SET_X, false, change);
            try_write(self, from, at, SET_Y, false, change);
            try_write(self, from, at, SET_U, false, change);
        }
    }
}

// Pushes that end with cell `last`, which U must be just past.
static void try_pushes(search *self, const draft *from, unsigned last) {
    const wv_band *band = &self->band;
    for (unsigned data = SET_X + 1; data <= PUSHABLE; data++) {
        unsigned size = cells_carried(data);
        if (size <= 2 || size > last + 1) {
            continue;
        }
        unsigned at = last + 1 - size;
        unsigned bytes = cells_carried(data & SET_D);
        if ((cell_range(at, size - 1) & ~pairs_in(band, from->todo)) == 0 &&
            (cell_range(at + bytes, size - bytes) & ~band->solid) == 0) {
            try_write(self, from, at, data, true, drawing_change(band, from->todo, at, size));
        }
    }
}

static bool try_move(search *self, const draft *from, move_kind kind, unsigned reg, int position,
                     draft *moved) {
    const wv_band *band = &self->band;
    if (position >= band->drawing->span) {
        return false;
    }
    *moved = *from;
    moved->last.move = (pointer_move){(int16_t)position, (uint8_t)kind, (uint8_t)reg};
    coder out = {band->drawing->timings, &moved->held, NULL, from->cycles};
    make_move(&out, moved->last.move);
    moved->cycles = out.cycles;
    estimate_travel(band, moved);
    return (moved->cycles - from->cycles) * CYCLE + moved->travel - from->travel <= P[18];
}

static void try_resting(search *self, const draft *from, move_kind kind, unsigned reg,
                        unsigned at) {
    draft moved;
    if (try_move(self, from, kind, reg, self->band.cells[at].offset, &moved)) {
        cell_set cell = cell_range(at, 1);
        try_stores(self, &moved, cell, cell | (cell & ~self->band.solid) >> 1);
    }
}

static void try_reaching(search *self, const draft *from, move_kind kind, unsigned reg,
                         int position) {
    draft moved;
    if (try_move(self, from, kind, reg, position, &moved)) {
        cell_set reached = from->todo & moved.near & ~from->near;
        try_stores(self, &moved, reached, reached);
    }
}

static void expand(search *self, const draft *from) {
    const wv_band *band = &self->band;
    const holdings *held = &from->held;
    cell_set todo = from->todo & ~LATER_CELLS;
    cell_set distant = todo & ~from->near;
    cell_set open = (todo & from->near) | (distant & (0 - distant));
    try_stores(self, from, open, open);

    bool x_points = (held->pointers & SET_X) != 0;
    int x = position_of(held, REG_X);
    cell_set solid_pairs = pairs_in(band, todo & band->solid);
    for (cell_set ends = (solid_pairs & pairs_in(band, todo) << 1) << 1; ends != 0;
         ends &= ends - 1) {
        unsigned last = lowest_cell(ends);
        int position = band->cells[last].offset + 1;
        draft moved;
        if ((held->pointers & SET_U) != 0 && position_of(held, REG_U) == position) {
            try_pushes(self, from, last);
        } else {
            try_move(self, from, MOVE_POINT, REG_U, position, &moved);
            try_pushes(self, &moved, last);
        }
    }
    for (cell_set left = todo; left != 0; left &= left - 1) {
        unsigned at = lowest_cell(left);
        for (unsigned reg = REG_X; reg <= REG_U; reg++) {
            try_resting(self, from, MOVE_POINT, reg, at);
        }
        int hop = band->cells[at].offset - x;
        if (x_points && hop > 0 && hop <= UINT8_MAX) {
            try_resting(self, from, MOVE_ADVANCE, REG_X, at);
        }
    }
    if (distant != 0) {
        int furthest = 0;
        for (unsigned reg = REG_X; reg <= REG_U; reg++) {
            if ((held->pointers >> reg & 1) != 0 && position_of(held, reg) > furthest) {
                furthest = position_of(held, reg);
            }
        }
        int utmost = band->cells[lowest_cell(distant)].offset - INT8_MIN;
        for (unsigned reg = REG_X; reg <= REG_U; reg++) {
            try_reaching(self, from, MOVE_POINT, reg, furthest + INT8_MAX);
            try_reaching(self, from, MOVE_POINT, reg, utmost);
        }
        if (x_points && (held->constants & SET_B) != 0) {
            try_reaching(self, from, MOVE_ADVANCE, REG_X, x + held->value[REG_B]);
        }
    }
}

static void search_band(search *self) {
    const wv_band *band = &self->band;
    level *start = &self->levels[self->drawn % LEVELS];
    for (unsigned i = 0; i < start->count; i++) {
        draft *plan = &start->drafts[i];
        plan->todo = band->all;
        plan->drawing = 0;
        estimate_travel(band, plan);
        score(band, plan);
    }
    for (; self->drawn < band->first + band->count; self->drawn++) {
        level *current = &self->levels[self->drawn % LEVELS];
        thin(current);
        for (unsigned i = 0; i < current->count; i++) {
            draft *plan = &current->drafts[i];
            int32_t index = (int32_t)(self->trails.size / sizeof(trail));
            wv_buffer_append(&self->trails, &plan->last, sizeof plan->last);
            plan->last = (trail){.previous = index};
            expand(self, plan);
        }
        empty(current);
    }
}

static void write_code(search *self, const wv_drawing *drawing, wv_buffer *code) {
    const level *finished = &self->levels[self->drawn % LEVELS];
    const draft *best = finished->drafts;
    for (unsigned i = 1; i < finished->count; i++) {
        best = finished->drafts[i].cycles < best->cycles ? &finished->drafts[i] : best;
    }
    trail *trails = self->trails.data;
    trail last = best->last;
    // Turns the links round, so that they lead forwards.
    int32_t next = NO_TRAIL;
    for (int32_t at = last.previous; at > 0;) {
        int32_t previous = trails[at].previous;
        trails[at].previous = next;
        next = at;
        at = previous;
    }
    holdings held = {.pointers = SET_U};
    coder out = {drawing->timings, &held, code, 0};
    for (; next != NO_TRAIL; next = trails[next].previous) {
        make_move(&out, trails[next].move);
        make_write(&out, trails[next].write, drawing->cells);
    }
    if (drawing->count > 0) {
        make_move(&out, last.move);
        make_write(&out, last.write, drawing->cells);
    }
    emit(&out, OP_RETURN, REG_A, 0, 0);
}

bool wv_sprite_search(const wv_frame *frame, unsigned shift, const wv_sprite_timings *timings,
                      wv_buffer *code) {
    wv_drawing drawing;
    search *self = calloc(1, sizeof *self);
    bool found = wv_drawing_open(&drawing, frame, shift, timings) && self != NULL;
    if (found) {
        for (unsigned i = 0; i < LEVELS; i++) {
            empty(&self->levels[i]);
        }
        enter(&self->levels[0], &(draft){.held.pointers = SET_U, .last.previous = NO_TRAIL});
        while (self->drawn < drawing.count) {
            wv_band_init(&self->band, &drawing, self->drawn);
            search_band(self);
        }
        found = !self->trails.failed;
        if (found) {
            write_code(self, &drawing, code);
        }
        free(self->trails.data);
    }
    wv_drawing_close(&drawing);
    free(self);
    if (!found || code->failed) {
        return false;
    }
    size_t size = sizeof(wv_sprite_instruction);
    code->size = wv_sprite_tighten(code->data, code->size / size) * size;
    return true;
}
