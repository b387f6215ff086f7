// Routines that put back, from a clean copy of the screen, the bytes that a compiled frame drew.
#ifndef WV_SPRITE_ERASE_H
#define WV_SPRITE_ERASE_H

#include "sprite/frame.h"
#include "sprite/instructions.h"

typedef struct wv_eraser {
    wv_buffer code; // of wv_sprite_instruction, without the fixed start and end
    size_t lead_in; // how many of them come before Y is pointed at the clean copy
    wv_sprite_cost cost;
    bool shared; // another routine stands in for it
    unsigned shared_frame, shared_shift;
} wv_eraser;

// `eraser` starts as {0}, and the caller frees its code. False if memory ran out.
bool wv_eraser_find(const wv_frame *frame, unsigned shift, const wv_sprite_timings *timings,
                    wv_eraser *eraser);

bool wv_eraser_equal(const wv_eraser *one, const wv_eraser *other);

// Its instructions, as lines of source.
void wv_eraser_print(wv_buffer *text, const wv_sprite_timings *timings, const wv_eraser *eraser);

#endif
