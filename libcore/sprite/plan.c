// Sizes, and compiling only as much as can be of use.
#include "sprite/plan.h"

#include <stdlib.h>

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

// A frame that repeats an earlier one has routines of its own, but they need no second search.
static wv_routine find_routine(wv_plan *plan, unsigned index, unsigned shift, wv_effort effort) {
    const wv_planned_image *image = &plan->images[index];
    const wv_routine *known = &plan->images[image->first_alike].draw[shift];
    wv_routine found = {.effort = effort};
    if (known->effort == effort) {
        wv_buffer_append(&found.code, known->code.data, known->code.size);
        plan->failed |= found.code.failed;
    } else {
        plan->failed |=
            !wv_sprite_search(&image->frame, shift, effort, &plan->timings, &found.code);
    }
    found.cost = wv_sprite_code_cost(&plan->timings, &found.code);
    return found;
}

static void compile_shift(wv_plan *plan, unsigned index, unsigned shift, wv_effort effort) {
    wv_planned_image *image = &plan->images[index];
    wv_routine *routine = &image->draw[shift];
    if (plan->failed || image->original != index || routine->effort >= effort) {
        return;
    }
    if (routine->effort == EFFORT_NONE && image->form.erase) {
        plan->failed |= !wv_eraser_find(&image->frame, shift, &plan->timings, &image->erase[shift]);
    }
    wv_routine found = find_routine(plan, index, shift, effort);
    if (routine->effort != EFFORT_NONE && routine->cost.cycles < found.cost.cycles) {
        free(found.code.data);
        routine->effort = effort;
    } else {
        free(routine->code.data);
        *routine = found;
    }
    uint32_t bytes = routine->cost.bytes;
    routine->least_bytes =
        effort == EFFORT_FULL ? bytes : wv_sprite_least_bytes(&image->frame, shift, bytes);
}

void wv_plan_compile(wv_plan *plan, unsigned index, wv_effort effort) {
    for (unsigned shift = 0; shift < plan->screen.pixels_per_byte; shift += plan->step) {
        compile_shift(plan, index, shift, effort);
    }
}

// Frames of one outline have the same erase routines. Returns the bytes that this one adds.
static uint32_t share_eraser(wv_plan *plan, unsigned index, unsigned shift) {
    unsigned shifts = plan->screen.pixels_per_byte;
    wv_eraser *eraser = &plan->images[index].erase[shift];
    for (unsigned other = 0;
         other < index * shifts + shift && eraser->cost.bytes > 0 && !eraser->shared; other++) {
        eraser->shared_frame = other / shifts;
        eraser->shared_shift = other % shifts;
        eraser->shared =
            wv_eraser_equal(eraser, &plan->images[other / shifts].erase[other % shifts]);
    }
    return eraser->shared ? 0 : eraser->cost.bytes;
}

// The full search takes seconds on 64 KiB, so a quick one first finds how short each routine could
// get. The work stops once the finished routines and the least for the rest are too much.
static bool compile_all(wv_plan *plan) {
    unsigned shifts = plan->screen.pixels_per_byte;
    uint64_t least = wv_plan_bytes(plan);
    for (wv_effort effort = EFFORT_QUICK; effort <= EFFORT_FULL; effort++) {
        for (unsigned at = 0; at < plan->count * shifts && least <= ADDRESS_SPACE;
             at += plan->step) {
            const wv_routine *routine = &plan->images[at / shifts].draw[at % shifts];
            least -= routine->least_bytes;
            compile_shift(plan, at / shifts, at % shifts, effort);
            least += routine->least_bytes +
                     (effort == EFFORT_QUICK ? share_eraser(plan, at / shifts, at % shifts) : 0);
        }
    }
    return least <= ADDRESS_SPACE;
}

bool wv_plan_as_asked(wv_plan *plan) {
    return plan->options->method == WV_SPRITE_COMPILED ? compile_all(plan)
                                                       : wv_plan_bytes(plan) <= ADDRESS_SPACE;
}
