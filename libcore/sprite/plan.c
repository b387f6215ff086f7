// Sizes, and compiling only as much as can be of use.
#include "sprite/plan.h"

#include <stdlib.h>

enum {
    // The full search's code is shorter than the quick one's by less than this, in per cent. The
    // most
    // that was measured is 9, or 40 for wide frames of one colour, which are all pushes.
    MAX_SHRINKAGE = 15,
    MAX_WIDE_SHRINKAGE = 45,
    NARROW_COLUMNS = 6,
    // What the routines that have had the full search say of the others may be this far out.
    FORECAST_ERROR = 3,
    FORECAST_SAMPLE = 2048, // bytes
};

unsigned wv_plan_copies(const wv_plan *plan, wv_sprite_image form) {
    if (form.edges == WV_EDGES_PRESHIFTED) {
        return plan->screen.pixels_per_byte / plan->step;
    }
    return form.edges == WV_EDGES_SHIFTED;
}

unsigned wv_plan_columns(const wv_plan *plan, wv_sprite_image form) {
    unsigned last = plan->screen.pixels_per_byte - plan->step;
    return wv_frame_columns(&plan->images->frame, form.edges == WV_EDGES_PRESHIFTED ? last : 0);
}

uint32_t wv_plan_image_bytes(const wv_plan *plan, unsigned index, wv_sprite_image form) {
    const wv_planned_image *image = &plan->images[index];
    uint32_t rows = wv_plan_columns(plan, form) * image->frame.height;
    if (image->original != index || form.method == WV_SPRITE_BITMAP) {
        return image->original != index ? 0 : rows;
    }
    uint32_t word = plan->for_engine ? WORD_BYTES : 0;
    uint32_t bytes =
        2 * rows * wv_plan_copies(plan, form) + (plan->for_engine ? DESCRIPTOR_BYTES : 0);
    unsigned shifts = form.method == WV_SPRITE_COMPILED ? plan->screen.pixels_per_byte : 0;
    for (unsigned shift = 0; shift < shifts; shift++) {
        bytes += form.erase ? 2 * word : word;
        if (shift % plan->step == 0) {
            bytes += word + image->draw[shift].cost.bytes;
            bytes += form.erase && !image->erase[shift].shared ? image->erase[shift].cost.bytes : 0;
        }
    }
    return bytes;
}

uint64_t wv_plan_bytes(const wv_plan *plan) {
    uint64_t bytes = plan->animation_bytes;
    for (unsigned index = 0; index < plan->count; index++) {
        bytes += wv_plan_image_bytes(plan, index, plan->images[index].form);
    }
    return bytes;
}

void wv_plan_compile_shift(wv_plan *plan, unsigned index, unsigned shift, wv_effort effort) {
    wv_planned_image *image = &plan->images[index];
    wv_routine *routine = &image->draw[shift];
    if (plan->failed || image->original != index || routine->effort >= effort) {
        return;
    }
    if (routine->effort == EFFORT_NONE && image->form.erase) {
        plan->failed |= !wv_eraser_find(&image->frame, shift, &plan->timings, &image->erase[shift]);
    }
    wv_routine found = {.effort = effort};
    plan->failed |= !wv_sprite_search(&image->frame, shift, effort, &plan->timings, &found.code);
    found.cost = wv_sprite_code_cost(&plan->timings, &found.code);
    if (routine->effort != EFFORT_NONE && routine->cost.cycles < found.cost.cycles) {
        free(found.code.data);
        routine->effort = effort;
    } else {
        free(routine->code.data);
        *routine = found;
    }
}

void wv_plan_compile(wv_plan *plan, unsigned index, wv_effort effort) {
    for (unsigned shift = 0; shift < plan->screen.pixels_per_byte; shift += plan->step) {
        wv_plan_compile_shift(plan, index, shift, effort);
    }
}

static bool is_wide(const wv_plan *plan) {
    return wv_frame_columns(&plan->images->frame, 0) > NARROW_COLUMNS;
}

// The bytes of all the draw routines after a quick search, or 0 once they cannot fit.
static uint64_t sketch(wv_plan *plan) {
    uint64_t total = wv_plan_bytes(plan);
    uint64_t code = 0;
    unsigned shrinkage = is_wide(plan) ? MAX_WIDE_SHRINKAGE : MAX_SHRINKAGE;
    for (unsigned index = 0; index < plan->count; index++) {
        wv_planned_image *image = &plan->images[index];
        for (unsigned shift = 0; shift < plan->screen.pixels_per_byte; shift += plan->step) {
            total -= wv_plan_image_bytes(plan, index, image->form);
            wv_plan_compile_shift(plan, index, shift, EFFORT_QUICK);
            total += wv_plan_image_bytes(plan, index, image->form);
            code += image->draw[shift].cost.bytes;
            if (total - code * shrinkage / 100 > ADDRESS_SPACE) {
                return 0;
            }
        }
    }
    return code;
}

// The full search takes seconds on 64 KiB, so a quick one first finds whether the sheet may fit. If
// it is close, the first routines show how much the rest will shrink.
static bool compile_all(wv_plan *plan) {
    uint64_t waiting = sketch(plan);
    uint64_t fixed = wv_plan_bytes(plan) - waiting;
    uint64_t before = 0;
    uint64_t after = 0;
    unsigned routines = plan->count * (plan->screen.pixels_per_byte / plan->step);
    for (unsigned i = 0; i < routines && waiting > 0; i++) {
        // Shift by shift, so that the sample is spread over the frames.
        unsigned index = i % plan->count;
        unsigned shift = i / plan->count * plan->step;
        const wv_sprite_cost *cost = &plan->images[index].draw[shift].cost;
        before += cost->bytes;
        waiting -= cost->bytes;
        wv_plan_compile_shift(plan, index, shift, EFFORT_FULL);
        after += cost->bytes;
        uint64_t hopeful = waiting * (100 - FORECAST_ERROR) / 100;
        // Wide frames differ too much for one to speak for another.
        bool can_tell = before >= FORECAST_SAMPLE && (!is_wide(plan) || i + 1 >= plan->count);
        if (can_tell && fixed + waiting + after > ADDRESS_SPACE &&
            fixed + after + hopeful * after / before > ADDRESS_SPACE) {
            return false;
        }
    }
    return before > 0;
}

// Frames of one outline have the same erase routines.
static void share_erasers(wv_plan *plan) {
    unsigned shifts = plan->screen.pixels_per_byte;
    for (unsigned at = 0; at < plan->count * shifts; at++) {
        wv_eraser *eraser = &plan->images[at / shifts].erase[at % shifts];
        for (unsigned other = 0; other < at && eraser->cost.bytes > 0 && !eraser->shared; other++) {
            eraser->shared =
                wv_eraser_equal(eraser, &plan->images[other / shifts].erase[other % shifts]);
            eraser->shared_frame = other / shifts;
            eraser->shared_shift = other % shifts;
        }
    }
}

bool wv_plan_as_asked(wv_plan *plan) {
    if (plan->options->method == WV_SPRITE_COMPILED) {
        if (!compile_all(plan)) {
            return false;
        }
        share_erasers(plan);
    }
    return wv_plan_bytes(plan) <= ADDRESS_SPACE;
}
