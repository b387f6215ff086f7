// The search for the cheapest routine that draws a frame.
#ifndef WV_SPRITE_SEARCH_H
#define WV_SPRITE_SEARCH_H

#include "sprite/frame.h"
#include "sprite/instructions.h"

// Fills `code`, which starts empty, with wv_sprite_instruction. False if memory ran out.
bool wv_sprite_search(const wv_frame *frame, unsigned shift, const wv_sprite_timings *timings,
                      wv_buffer *code);

#endif
