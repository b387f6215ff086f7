// Finishing touches to the search's code.
#ifndef WV_SPRITE_SEARCH_TIGHTEN_H
#define WV_SPRITE_SEARCH_TIGHTEN_H

#include "sprite/instructions.h"

// Joins loads of A and B into LDD, as the search counted on, and then saves bytes where that costs
// no cycles. Returns the new count, which is no greater.
size_t wv_sprite_tighten(wv_sprite_instruction *code, size_t count);

#endif
