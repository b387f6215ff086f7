// How a fast CPU finds memory, and learns that it must not simply use it.
#ifndef WV_TARGET_PAGES_H
#define WV_TARGET_PAGES_H

#include "support/compiler.h"

#include <wyvern/debug.h>

// The host address at which a page's memory would have CPU address 0, so that one addition finds a
// byte. Pages that follow on from each other have the same base.
typedef uintptr_t wv_page_base;

WV_INLINE wv_page_base wv_base_of(const uint8_t *bytes, size_t address) {
    return (uintptr_t)bytes - address;
}

WV_INLINE uint8_t *wv_byte_at(wv_page_base base, size_t address) {
    return (uint8_t *)(base + address); // NOLINT(performance-no-int-to-ptr)
}

// A target keeps a byte of marks for each address. The lowest bits are its traps.
enum {
    WV_MARK_TRAPS = WV_TRAP_EXECUTE | WV_TRAP_READ | WV_TRAP_WRITE,
    WV_MARK_OBSERVED = 0x08,  // an observer wants writes to it
    WV_MARK_BUS = 0x10,       // it is not memory
    WV_MARK_SEAM = 0x20,      // its base is not that of the address before
    WV_MARK_NEAR_SEAM = 0x40, // an instruction here could reach a seam
    WV_MARK_LOOP = 0x80,      // a loop that was worth skipping starts here

    WV_MARKS_READ = WV_MARK_BUS | WV_MARK_SEAM | WV_TRAP_READ,
    WV_MARKS_WRITE = WV_MARK_BUS | WV_MARK_SEAM | WV_TRAP_WRITE | WV_MARK_OBSERVED,
    WV_MARKS_CODE = WV_MARK_BUS | WV_MARK_NEAR_SEAM | WV_TRAP_EXECUTE,
    WV_MARKS_NO_HANDLER = WV_MARKS_CODE | WV_MARK_LOOP,
};

// The fast CPU looks at an instruction's marks only where it has remembered no handler. So whatever
// sets one of WV_MARKS_NO_HANDLER must also take the address's handler away.
enum { WV_NO_HANDLER = 0, WV_MOST_HANDLERS = 2048 };

enum {
    WV_INSTRUCTION_REACH = 5, // past its first byte, counting reads ahead
    WV_LONGEST_WRITE = 12,
    WV_MARKED_ADDRESSES = 0x10000 + 16, // those past the end are a seam, since addresses wrap
};

#endif
