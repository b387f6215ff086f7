// Bytes are copied in order, in pairs where they touch, from Y to X. What is left to choose is
// where each pointer stops on its way down, and the cheapest route is worked out exactly.
#include "sprite/erase.h"

#include <stdlib.h>

// The engine's way in and out, which roms/engine/records.inc describes.
#define FIND_CLEAN_COPY "        ldd     ,s              ; 5\n        leay    d,x             ; 8\n"
#define GO_TO_NEXT      "        pulu    x,pc            ; 9\n"
static const wv_sprite_cost fixed_cost = {5 + 8 + 9, 6};

enum {
    // The word at S is this much over the distance to the clean copy, so Y starts four rows down.
    Y_LEAD = 128,
    LONGEST_HOP = 320,
    POINTERS = 2, // X and Y
    STAY = 0,
};

typedef struct stop {
    int size;   // of the copy that starts here: 0, 1 or 2
    int before; // how many copies start earlier
    struct {
        int cycles, next;
    } onward[POINTERS];
} stop;

typedef struct route {
    const wv_sprite_timings *timings;
    stop *stops; // by offset
    int span, copies;
    wv_buffer *code;
} route;

// A last pair and single byte change places, so that a pointer reaches them from further up.
static void pull_in_last_copy(route *self) {
    int at = self->span - 1;
    while (at > 0 && self->stops[at].size == 0) {
        at--;
    }
    stop *last = &self->stops[at];
    if (at % ROW_BYTES >= 2 && last[0].size == 1 && last[-2].size == 2) {
        last[-2].size = 1;
        last[-1].size = 2;
        last[0].size = 0;
    }
}

static void find_copies(route *self, const wv_frame *frame, unsigned shift) {
    unsigned columns = wv_frame_columns(frame, shift);
    for (unsigned row = 0; row < frame->height; row++) {
        for (unsigned column = 0; column < columns; column++) {
            wv_cell cell = wv_frame_cell(frame, shift, row, column);
            stop *here = &self->stops[cell.offset];
            if (cell.keep != UINT8_MAX && column > 0 && here[-1].size == 1) {
                here[-1].size = 2;
            } else if (cell.keep != UINT8_MAX) {
                here->size = 1;
            }
        }
    }
    pull_in_last_copy(self);
    for (int at = 0; at < self->span; at++) {
        self->stops[at].before = self->copies;
        self->copies += self->stops[at].size > 0;
    }
}

// What 16-bit offsets add to the copies from `first` up to `end`.
static int far_cycles(const route *self, int first, int end) {
    if (first >= end || first >= self->span) {
        return 0;
    }
    int count =
        (end < self->span ? self->stops[end].before : self->copies) - self->stops[first].before;
    return count * (self->timings->far_offset - self->timings->near_offset);
}

static bool uses_b(unsigned reg, int distance) {
    return reg == REG_X && distance > INT8_MAX && distance <= UINT8_MAX;
}

static int hop_cycles(const route *self, unsigned reg, int distance) {
    const wv_sprite_timings *timings = self->timings;
    if (uses_b(reg, distance)) {
        return timings->cycles[OP_SET][REG_B] + timings->cycles[OP_ADVANCE][REG_X];
    }
    return distance == 0 ? 0 : timings->cycles[OP_POINT][reg] + offset_cycles(timings, distance);
}

// A pointer that stops on a copy saves its offset.
static int cycles_from(const route *self, unsigned reg, int at) {
    const stop *here = &self->stops[at];
    return here->onward[reg - REG_X].cycles - (here->size > 0 ? self->timings->near_offset : 0);
}

static void plan_pointer(route *self, unsigned reg) {
    for (int from = self->span - 1; from >= 0; from--) {
        int reach = from - INT8_MIN;
        int least = far_cycles(self, reach, self->span);
        int next = STAY;
        for (int to = from + 1; least > 0 && to < self->span && to <= from + LONGEST_HOP; to++) {
            int cycles = hop_cycles(self, reg, to - from) + far_cycles(self, reach, to + INT8_MIN) +
                         cycles_from(self, reg, to);
            next = cycles < least ? to : next;
            least = cycles < least ? cycles : least;
        }
        self->stops[from].onward[reg - REG_X].cycles = least;
        self->stops[from].onward[reg - REG_X].next = next;
    }
}

// Y is worked out from X, so one move of X at the outset serves both.
static int best_start(const route *self) {
    int best = 0;
    int least = INT32_MAX;
    for (int at = 0; at + Y_LEAD < self->span && at <= LONGEST_HOP; at++) {
        int cycles = hop_cycles(self, REG_X, at) + far_cycles(self, 0, at + INT8_MIN) +
                     far_cycles(self, 0, at + Y_LEAD + INT8_MIN) + cycles_from(self, REG_X, at) +
                     cycles_from(self, REG_Y, at + Y_LEAD);
        best = cycles < least ? at : best;
        least = cycles < least ? cycles : least;
    }
    return best;
}

static void emit(route *self, unsigned operation, unsigned reg, unsigned base, int operand) {
    wv_sprite_instruction instruction = {(uint8_t)operation, (uint8_t)reg, (uint8_t)base, operand};
    wv_buffer_append(self->code, &instruction, sizeof instruction);
}

static void emit_hop(route *self, unsigned reg, int distance) {
    if (uses_b(reg, distance)) {
        emit(self, OP_SET, REG_B, 0, distance);
        emit(self, OP_ADVANCE, REG_X, 0, 0);
    } else if (distance != 0) {
        emit(self, OP_POINT, reg, reg, distance);
    }
}

// Moves a pointer on from `at` as far as suits the copy at `offset`, and returns where it is.
static int advance(route *self, unsigned reg, int at, int offset) {
    int next = self->stops[at].onward[reg - REG_X].next;
    while (next != STAY &&
           (offset >= next || (!is_near(offset - at) && offset > at && is_near(offset - next)))) {
        emit_hop(self, reg, next - at);
        at = next;
        next = self->stops[at].onward[reg - REG_X].next;
    }
    return at;
}

bool wv_eraser_find(const wv_frame *frame, unsigned shift, const wv_sprite_timings *timings,
                    wv_eraser *eraser) {
    route self = {.timings = timings, .span = (int)frame->height * ROW_BYTES + Y_LEAD};
    self.code = &eraser->code;
    self.stops = calloc((size_t)self.span, sizeof *self.stops);
    if (self.stops == NULL) {
        return false;
    }
    find_copies(&self, frame, shift);
    plan_pointer(&self, REG_X);
    plan_pointer(&self, REG_Y);
    int x = best_start(&self);
    int y = x + Y_LEAD;
    emit_hop(&self, REG_X, x);
    eraser->lead_in = eraser->code.size / sizeof(wv_sprite_instruction);
    for (int offset = 0; offset < self.span; offset++) {
        if (self.stops[offset].size > 0) {
            unsigned carrier = self.stops[offset].size == 2 ? REG_D : REG_A;
            x = advance(&self, REG_X, x, offset);
            y = advance(&self, REG_Y, y, offset);
            emit(&self, OP_LOAD, carrier, REG_Y, offset - y);
            emit(&self, OP_STORE, carrier, REG_X, offset - x);
        }
    }
    free(self.stops);
    eraser->cost = wv_sprite_code_cost(timings, &eraser->code);
    eraser->cost.cycles += fixed_cost.cycles;
    eraser->cost.bytes += fixed_cost.bytes;
    return !eraser->code.failed;
}

bool wv_eraser_equal(const wv_eraser *one, const wv_eraser *other) {
    const wv_sprite_instruction *ones = one->code.data;
    const wv_sprite_instruction *others = other->code.data;
    bool same = one->cost.bytes == other->cost.bytes && one->code.size == other->code.size &&
                one->lead_in == other->lead_in;
    for (size_t i = 0; same && i < one->code.size / sizeof *ones; i++) {
        same = ones[i].operation == others[i].operation && ones[i].reg == others[i].reg &&
               ones[i].operand == others[i].operand;
    }
    return same;
}

void wv_eraser_print(wv_buffer *text, const wv_sprite_timings *timings, const wv_eraser *eraser) {
    const wv_sprite_instruction *code = eraser->code.data;
    size_t count = eraser->code.size / sizeof *code;
    for (size_t i = 0; i <= count; i++) {
        wv_buffer_print(text, "%s", i == eraser->lead_in ? FIND_CLEAN_COPY : "");
        if (i < count) {
            wv_sprite_instruction_print(text, timings, code[i]);
        }
    }
    wv_buffer_print(text, GO_TO_NEXT);
}
