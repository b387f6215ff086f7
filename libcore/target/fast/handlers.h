// Which handler of the fast CPU runs an instruction. Every build numbers them alike.
#ifndef WV_TARGET_FAST_HANDLERS_H
#define WV_TARGET_FAST_HANDLERS_H

#include "target/pages.h"

// A variant may also ask for this ninth bit of its post-byte, which is set if no short branch from
// its address could leave the page.
enum { WV_MID_PAGE = 0x100 };

// Both take an instruction's bytes, and give WV_NO_HANDLER if its prefix means nothing.

// The handler of its opcode, which takes any post-byte.
unsigned wv_general_handler(const uint8_t *bytes);

// The quickest that can run it.
unsigned wv_best_handler(const uint8_t *bytes, bool is_mid_page);

#endif
