// The fastest mix of methods within a number of bytes: a knapsack, with one choice for each frame.
#include "sprite/plan.h"

#include <stdlib.h>
#include <string.h>

// The engine's cycles, roughly, for each byte of an image's box.
enum {
    SHIFTED_CYCLES = 41,
    PRESHIFTED_CYCLES = 15,
    RESTORE_CYCLES = 7,
};

enum {
    MAX_FORMS = 6,
    // Speed at the screen's edges only parts mixes that are all but equal elsewhere.
    UNCLIPPED_WEIGHT = 1 << 16,
    // A sheet whose every frame compiles to no more than this gets the full search throughout.
    SMALL_SHEET = 24 * 1024,
};

typedef struct menu {
    wv_sprite_image forms[MAX_FORMS]; // the first is the smallest
    unsigned count;
} menu;

static menu allowed_forms(const wv_plan *plan) {
    wv_sprite_image best = plan->images->form;
    if (best.method == WV_SPRITE_BITMAP || best.edges == WV_EDGES_NONE) {
        return (menu){{best}, 1};
    }
    menu allowed = {{{.method = WV_SPRITE_SHIFTED, .edges = WV_EDGES_SHIFTED}}, 1};
    if (best.method != WV_SPRITE_SHIFTED) {
        allowed.forms[allowed.count++] =
            (wv_sprite_image){.method = WV_SPRITE_PRESHIFTED, .edges = WV_EDGES_PRESHIFTED};
    }
    for (int erase = 0; best.method == WV_SPRITE_COMPILED && erase <= best.erase; erase++) {
        for (wv_sprite_edges edges = best.edges; edges < WV_EDGES_NONE; edges++) {
            allowed.forms[allowed.count++] =
                (wv_sprite_image){.method = WV_SPRITE_COMPILED, .edges = edges, .erase = erase};
        }
    }
    return allowed;
}

// Summed over the shifts, and over the frames that share the image.
static uint64_t slowness(const wv_plan *plan, unsigned index, wv_sprite_image form) {
    const wv_planned_image *image = &plan->images[index];
    uint64_t cycles = 0;
    for (unsigned shift = 0; shift < plan->screen.pixels_per_byte; shift += plan->step) {
        uint64_t box = (uint64_t)wv_frame_columns(&image->frame, shift) * image->frame.height;
        cycles += form.method == WV_SPRITE_COMPILED     ? image->draw[shift].cost.cycles
                  : form.method == WV_SPRITE_PRESHIFTED ? box * PRESHIFTED_CYCLES
                                                        : box * SHIFTED_CYCLES;
        cycles += form.erase ? image->erase[shift].cost.cycles : box * RESTORE_CYCLES;
    }
    uint64_t users = 0;
    for (unsigned other = index; other < plan->count; other++) {
        users += plan->images[other].original == index;
    }
    return users * (cycles * UNCLIPPED_WEIGHT + (form.edges == WV_EDGES_SHIFTED));
}

// With `least` for each number of spare bytes over the earlier frames, fills in `next` and `picks`.
static void add_frame(const wv_plan *plan, const menu *allowed, unsigned index, size_t spare,
                      const uint64_t *least, uint64_t *next, uint8_t *picks) {
    uint32_t smallest = wv_plan_image_bytes(plan, index, allowed->forms[0]);
    for (unsigned pick = 0; pick < allowed->count; pick++) {
        size_t extra = wv_plan_image_bytes(plan, index, allowed->forms[pick]) - smallest;
        uint64_t cost = slowness(plan, index, allowed->forms[pick]);
        for (size_t bytes = extra; bytes <= spare; bytes++) {
            if (pick == 0 || least[bytes - extra] + cost < next[bytes]) {
                next[bytes] = least[bytes - extra] + cost;
                picks[bytes] = (uint8_t)pick;
            }
        }
    }
}

// `spare` is what the smallest forms leave of the budget.
static void choose_forms(wv_plan *plan, const menu *allowed, size_t spare) {
    size_t row = spare + 1;
    uint64_t *least = calloc(2 * row, sizeof *least);
    uint8_t *picks = calloc(plan->count + 1, row);
    plan->failed |= least == NULL || picks == NULL;
    for (unsigned index = 0; !plan->failed && index < plan->count; index++) {
        add_frame(plan, allowed, index, spare, least + index % 2 * row,
                  least + (index + 1) % 2 * row, picks + index * row);
    }
    for (unsigned index = plan->count; !plan->failed && index-- > 0;) {
        wv_sprite_image form = allowed->forms[picks[index * row + spare]];
        spare -= wv_plan_image_bytes(plan, index, form) -
                 wv_plan_image_bytes(plan, index, allowed->forms[0]);
        plan->images[index].form = form;
    }
    free(least);
    free(picks);
}

// Whether any frame that is to be compiled had had only the quick search.
static bool finish_compiling(wv_plan *plan) {
    bool any = false;
    for (unsigned index = 0; index < plan->count; index++) {
        const wv_planned_image *image = &plan->images[index];
        if (image->form.method == WV_SPRITE_COMPILED && image->draw[0].effort == EFFORT_QUICK) {
            wv_plan_compile(plan, index, EFFORT_FULL);
            any = true;
        }
    }
    return any;
}

bool wv_plan_to_budget(wv_plan *plan) {
    uint32_t budget = plan->options->budget < ADDRESS_SPACE ? plan->options->budget : ADDRESS_SPACE;
    menu allowed = allowed_forms(plan);
    if (allowed.count == 1) {
        return wv_plan_as_asked(plan) && wv_plan_bytes(plan) <= budget;
    }
    uint64_t smallest = plan->animation_bytes;
    for (unsigned index = 0; index < plan->count; index++) {
        smallest += wv_plan_image_bytes(plan, index, allowed.forms[0]);
    }
    for (unsigned index = 0; index < plan->count; index++) {
        if (smallest > budget) {
            plan->images[index].form = allowed.forms[0];
        } else if (plan->options->method == WV_SPRITE_COMPILED) {
            wv_plan_compile(plan, index, EFFORT_QUICK);
        }
    }
    if (smallest > budget) {
        return false;
    }
    if (wv_plan_bytes(plan) <= SMALL_SHEET) {
        finish_compiling(plan);
    }
    do {
        choose_forms(plan, &allowed, (size_t)(budget - smallest));
    } while (!plan->failed && finish_compiling(plan));
    return true;
}
