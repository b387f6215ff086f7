// The fast CPU's bus, as far as the targets share it. Memory with no mark against it (see pages.h)
// is reached inline.
//
// The includer defines these first:
//
//     METERED          true to tell the meter of every step
//     PAGE_BITS        of an address, within a page
//     LAST_PAGE_IS_IO  true if nothing from $FF00 on is memory
//     bus_owner        a type with the members `cpu`, `clock` and `target`
//     bus_clock        the time within an instruction, with the member `cycles`
//
// Afterwards it defines the functions declared below, and the rest of those of cpu/core.h.
#ifndef WV_TARGET_FAST_BUS_H
#define WV_TARGET_FAST_BUS_H

#include "target/target.h"

// An instruction is first rehearsed on a copy of the registers, which leaves the compiler with only
// the tests of its addresses. If all of them are plain, it runs with no further test and no call.
// If not, it runs carefully, and tests each access as it comes.
typedef enum pass { CAREFUL_PASS, REHEARSAL, PLAIN_PASS } pass;

typedef struct bus_locals {
    bus_owner *owner;
    bus_clock clock;
    const uint8_t *instruction;

    // What a variant knows.
    unsigned post_mask, post_value; // of the next byte to be fetched
    bool is_mid_page;               // so a short branch stays in the page
    bool is_on_io;                  // its operand is not memory

    pass pass;
    bool is_all_plain;               // so far in a rehearsal
    bool has_span;                   // so far in this pass
    uint8_t *first_span, *last_span; // of the rehearsal, which has two at most

    // The bytes that bus_is_plain last vouched for.
    uint8_t *span;
    size_t span_address;

    // For the meter's log: the end of the span that was written, and the last byte written there.
    size_t written_end, last_written;
    bool is_word;
    bus_clock last_write_clock;
} bus_locals;

#include "cpu/instructions/control.h"
#include "cpu/instructions/undocumented.h"

#include <string.h>

_Static_assert((int)LONGEST_SPAN <= (int)WV_LONGEST_WRITE, "the watched range is too narrow");

WV_INLINE wv_page_base read_base(const core *c, size_t address);
WV_INLINE wv_page_base write_base(const core *c, size_t address);

// Whether the span, which has no mark, can simply be written.
WV_INLINE bool can_store(core *c, unsigned size);

// Spends a cycle: on the instruction's own bytes or those just after, or on the span.
typedef enum cycle_kind { ON_CODE, ON_SPAN } cycle_kind;
WV_INLINE void spend_on(core *c, cycle_kind kind);

// For a call or a jump that has led to another page.
WV_INLINE bool can_enter(const core *c);

// The CPU has cleared an interrupt mask, or stopped running.
WV_INLINE void review_deadline(core *c);

// The whole clock, where the local one may have only its cycles.
WV_INLINE wv_clock whole_clock(const core *c);

// In the host's own byte order.

WV_INLINE uint16_t two_at(const uint8_t *bytes) {
    uint16_t two;
    memcpy(&two, bytes, sizeof two);
    return two;
}

WV_INLINE uint32_t four_at(const uint8_t *bytes) {
    uint32_t four;
    memcpy(&four, bytes, sizeof four);
    return four;
}

WV_INLINE uint64_t eight_at(const uint8_t *bytes) {
    uint64_t eight;
    memcpy(&eight, bytes, sizeof eight);
    return eight;
}

// Whether any of up to 16 bytes has one of `bits`. It may read all 16.
WV_INLINE bool has_any(const uint8_t *bytes, unsigned size, unsigned bits) {
    static const uint8_t sieve[32] = {255, 255, 255, 255, 255, 255, 255, 255,
                                      255, 255, 255, 255, 255, 255, 255, 255};
    const uint8_t *kept = &sieve[16 - size];
    if (WV_IS_CONSTANT(size) && size <= 4) {
        return size == 1   ? (*bytes & bits) != 0
               : size == 2 ? (two_at(bytes) & bits * 0x0101U) != 0
                           : (four_at(bytes) & four_at(kept) & bits * 0x01010101U) != 0;
    }
    uint64_t found =
        (eight_at(bytes) & eight_at(kept)) | (eight_at(bytes + 8) & eight_at(kept + 8));
    return (found & bits * 0x0101010101010101U) != 0;
}

// Chooses between a quick way, which is open if `can`, and a slow one.
WV_INLINE bool goes_quickly(core *c, bool can) {
    if (c->bus.pass == REHEARSAL && WV_UNLIKELY(!can)) {
        WV_KEEP_BRANCH();
        c->bus.is_all_plain = false;
    }
    return c->bus.pass != CAREFUL_PASS || WV_LIKELY(can);
}

// Whether the meter needs no call for a write. The owner's clock lags, but a slice that begins
// before the log's time is up ends there.
WV_INLINE bool meter_lets_write(const core *c, size_t address, unsigned size) {
    const wv_meter *meter = c->bus.owner->target.meter;
    return WV_LIKELY(!has_any(&meter->watched[address], size, 0xFF)) ||
           (!has_any(&meter->watched[address], size, 0xFF & ~WV_WATCH_DATA) &&
            wv_meter_can_log(meter, c->bus.owner->clock.ticks));
}

WV_INLINE bool bus_is_plain(core *c, size_t address, unsigned size, bool writing) {
    bus_locals *bus = &c->bus;
    const wv_target *target = &bus->owner->target;
    if (bus->is_on_io) {
        return false;
    }
    bus->span_address = address;
    if (bus->pass == PLAIN_PASS) {
        bus->span = bus->has_span ? bus->last_span : bus->first_span;
        bus->has_span = true;
        if (METERED && writing) {
            bus->written_end = bus->last_written = address + size;
            bus->is_word = size == 2;
            bus->last_write_clock = bus->clock;
        }
        return true;
    }
    bus->span = wv_byte_at(writing ? write_base(c, address) : read_base(c, address), address);
    bus->first_span = bus->has_span ? bus->first_span : bus->span;
    bus->last_span = bus->span;
    bus->has_span = true;
    if (!writing) {
        return goes_quickly(c, !has_any(&target->marks[address], size, WV_MARKS_READ));
    }
    return goes_quickly(c, !has_any(&target->marks[address], size, WV_MARKS_WRITE)) &&
           goes_quickly(c, can_store(c, size)) &&
           (!METERED || bus->pass == CAREFUL_PASS ||
            goes_quickly(c, meter_lets_write(c, address, size)));
}

// A rehearsal reads ones. Only RTI acts on what it reads, and these make it pull the most.
WV_INLINE unsigned bus_plain_read(core *c, size_t address) {
    spend_on(c, ON_SPAN);
    return c->bus.pass == REHEARSAL ? 0xFF : c->bus.span[address - c->bus.span_address];
}

WV_INLINE void bus_plain_write(core *c, size_t address, unsigned value) {
    spend_on(c, ON_SPAN);
    if (METERED && c->bus.pass == CAREFUL_PASS) {
        wv_meter *meter = c->bus.owner->target.meter;
        if (wv_meter_watches(meter, address)) {
            wv_meter_write(meter, c->from, address, (uint8_t)value, whole_clock(c).ticks);
        }
    }
    if (METERED && c->bus.pass == PLAIN_PASS) {
        c->bus.last_written = address;
        c->bus.last_write_clock = c->bus.clock;
    }
    if (c->bus.pass != REHEARSAL) {
        c->bus.span[address - c->bus.span_address] = (uint8_t)value;
    }
}

// An instruction starts at an address with no mark, so all of it is in one piece of memory.
WV_INLINE unsigned bus_fetch(core *c) {
    spend_on(c, ON_CODE);
    unsigned byte = c->bus.instruction[(*c->pc)++ - c->from];
    byte = (byte & ~c->bus.post_mask) | c->bus.post_value;
    c->bus.post_mask = c->bus.post_value = 0;
    return byte;
}

WV_INLINE void bus_look_ahead(core *c, WV_MAYBE_UNUSED unsigned offset) {
    spend_on(c, ON_CODE);
}

WV_INLINE void bus_jumped(core *c, bool is_chosen) {
    if (c->bus.pass != REHEARSAL && !c->bus.is_mid_page &&
        WV_UNLIKELY((*c->pc ^ c->from) >= 1U << PAGE_BITS)) {
        WV_KEEP_BRANCH();
        c->bus.owner->target.code_base = read_base(c, *c->pc);
        if (is_chosen && WV_UNLIKELY(!can_enter(c))) {
            stop_running(c, WV_CPU_LOCKED);
        }
    }
}

WV_INLINE void bus_alert(core *c) {
    if (c->bus.pass != REHEARSAL) {
        review_deadline(c);
    }
}

#endif
