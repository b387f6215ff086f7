// The search for the cheapest routine that draws a frame.
#ifndef WV_SPRITE_SEARCH_H
#define WV_SPRITE_SEARCH_H

#include "sprite/frame.h"
#include "sprite/instructions.h"

typedef enum wv_effort {
    EFFORT_NONE,
    EFFORT_QUICK, // for judging sizes: the code is right, but a few per cent slower and longer
    EFFORT_FULL,
} wv_effort;

// Fills `code`, which starts empty, with wv_sprite_instruction. False if memory ran out.
bool wv_sprite_search(const wv_frame *frame, unsigned shift, wv_effort effort,
                      const wv_sprite_timings *timings, wv_buffer *code);

// The fewest bytes that the full search could give, where the quick one gave `quick_bytes`.
uint32_t wv_sprite_least_bytes(const wv_frame *frame, unsigned shift, uint32_t quick_bytes);

#endif
