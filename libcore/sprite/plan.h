// A sprite on its way to being source: its frames, the method of each, and the code found for them.
#ifndef WV_SPRITE_PLAN_H
#define WV_SPRITE_PLAN_H

#include "sprite/erase.h"
#include "sprite/search/search.h"

enum { ADDRESS_SPACE = 0x10000 };

// As roms/engine/records.inc has them.
enum {
    DESCRIPTOR_BYTES = 9,
    STEP_BYTES = 3,
    WORD_BYTES = 2,
};

typedef struct wv_routine {
    wv_buffer code; // of wv_sprite_instruction
    wv_sprite_cost cost;
    wv_effort effort;
    uint32_t least_bytes; // that more effort could bring it to
} wv_routine;

typedef struct wv_planned_image {
    wv_frame frame;
    uint64_t hash;     // of its pixels
    unsigned original; // its own index, or that of an earlier frame whose code and data it shares
    unsigned first_alike; // the same, of the first frame with its pixels, shared or not
    wv_sprite_image form;
    wv_routine draw[MAX_SHIFTS]; // by shift
    wv_eraser erase[MAX_SHIFTS];
} wv_planned_image;

typedef struct wv_plan {
    const wv_sprite_options *options;
    wv_geometry screen;
    unsigned step;   // pixels from one shift to the next
    bool for_engine; // it has descriptors and animations
    wv_sprite_timings timings;
    wv_planned_image *images;
    unsigned count;        // with the mirrored ones
    unsigned sheet_frames; // without them
    uint32_t animation_bytes;
    bool failed; // memory ran out
} wv_plan;

// Whether the mode exists and has every pixel's value.
wv_status wv_check_pixels(const wv_sheet *sheet, wv_screen_mode mode, wv_error *error);

// How many copies of its mask and pixels an image has, and the length of their rows.
unsigned wv_plan_copies(const wv_plan *plan, wv_sprite_image form);
unsigned wv_plan_columns(const wv_plan *plan, wv_sprite_image form);

// What an image would take in that form, with the code that has been found so far.
uint32_t wv_plan_image_bytes(const wv_plan *plan, unsigned index, wv_sprite_image form);
uint64_t wv_plan_bytes(const wv_plan *plan);

// Finds an image's routines, unless as much effort has gone into that before.
void wv_plan_compile(wv_plan *plan, unsigned index, wv_effort effort);

// Each settles every image's form and code, or else gives false as soon as they cannot fit.
bool wv_plan_as_asked(wv_plan *plan);
bool wv_plan_to_budget(wv_plan *plan);

// Appends the animations, and sets `animation_bytes`. Stops early past ADDRESS_SPACE.
void wv_write_animations(wv_plan *plan, wv_buffer *text);

// Appends the whole source, around the text of the animations.
void wv_write_sprite(const wv_plan *plan, const wv_buffer *animations, wv_buffer *text);

#endif
