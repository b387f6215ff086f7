// Sizes, and compiling only as much as can be of use.
#include "sprite/plan.h"

#include <stdlib.h>

// In per cent.
enum {
    // The full search's code is shorter than the quick one's by less than this. The most that was
    // measured is 40, for wide frames of one colour; for real sprites it is about 2.
    MAX_SHRINKAGE = 45,
    // How far out a forecast may be, from some strips of the art and from a shift of every frame.
    STRIP_ERROR = 5,
    SHIFT_ERROR = 2,
};

enum {
    STRIPS = 12,
    STRIP_BYTES = 96, // of the screen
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

// The bytes of all the draw routines after a quick search, or 0 once they cannot fit.
static uint64_t sketch(wv_plan *plan) {
    uint64_t total = wv_plan_bytes(plan);
    uint64_t code = 0;
    for (unsigned index = 0; index < plan->count; index++) {
        wv_planned_image *image = &plan->images[index];
        for (unsigned shift = 0; shift < plan->screen.pixels_per_byte; shift += plan->step) {
            total -= wv_plan_image_bytes(plan, index, image->form);
            wv_plan_compile_shift(plan, index, shift, EFFORT_QUICK);
            total += wv_plan_image_bytes(plan, index, image->form);
            code += image->draw[shift].cost.bytes;
            if (total - code * MAX_SHRINKAGE / 100 > ADDRESS_SPACE) {
                return 0;
            }
        }
    }
    return code;
}

// The size of the full search's code as a percentage of the quick one's, on strips of rows that are
// spread over the sheet.
static uint64_t sample_shrinkage(wv_plan *plan) {
    uint64_t bytes[] = {[EFFORT_QUICK] = 1, [EFFORT_FULL] = 0};
    for (unsigned i = 0; i < STRIPS; i++) {
        unsigned height = plan->options->height;
        unsigned row = (2 * i + 1) * plan->count * height / (2 * STRIPS);
        wv_frame strip = plan->images[row / height].frame;
        unsigned rows = STRIP_BYTES / wv_frame_columns(&strip, 0);
        strip.height = rows < height ? rows : height;
        strip.pixels += (size_t)(row % height * (height - strip.height) / height) * strip.stride;
        for (wv_effort effort = EFFORT_QUICK; effort <= EFFORT_FULL; effort++) {
            wv_buffer code = {0};
            plan->failed |= !wv_sprite_search(&strip, i * plan->step % plan->screen.pixels_per_byte,
                                              effort, &plan->timings, &code);
            bytes[effort] += wv_sprite_code_cost(&plan->timings, &code).bytes;
            free(code.data);
        }
    }
    return 100 * bytes[EFFORT_FULL] / bytes[EFFORT_QUICK];
}

// Whether `waiting` bytes of quick code are too many even if they shrink to `percent`, less
// `error`.
static bool is_hopeless(uint64_t settled, uint64_t waiting, uint64_t percent, uint64_t error) {
    return settled + waiting > ADDRESS_SPACE &&
           settled + waiting * percent / 100 > ADDRESS_SPACE + waiting * error / 100;
}

// The full search takes seconds on 64 KiB, so a quick one first finds whether the sheet may fit. If
// it is too large, samples show how much it would shrink.
static bool compile_all(wv_plan *plan) {
    uint64_t waiting = sketch(plan);
    uint64_t fixed = wv_plan_bytes(plan) - waiting;
    if (waiting == 0 || (fixed + waiting > ADDRESS_SPACE &&
                         is_hopeless(fixed, waiting, sample_shrinkage(plan), STRIP_ERROR))) {
        return false;
    }
    uint64_t before = 0;
    uint64_t after = 0;
    for (unsigned shift = 0; shift < plan->screen.pixels_per_byte; shift += plan->step) {
        for (unsigned index = 0; index < plan->count; index++) {
            const wv_sprite_cost *cost = &plan->images[index].draw[shift].cost;
            before += cost->bytes;
            wv_plan_compile_shift(plan, index, shift, EFFORT_FULL);
            after += cost->bytes;
        }
        if (before == 0 ||
            is_hopeless(fixed + after, waiting - before, 100 * after / before, SHIFT_ERROR)) {
            return false;
        }
    }
    return true;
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
