// Which routine each address belongs to.
//
// A label is known to start a routine. A bare symbol, or the target of a call that has not run yet,
// only may: it starts a part, whose cycles are booked apart and given to the routine before it in
// the report, unless something has called or jumped to it by then. So the figures do not depend on
// when a routine is found.
#ifndef WV_PROFILE_ROUTINE_MAP_H
#define WV_PROFILE_ROUTINE_MAP_H

#include <wyvern/profile.h>

// A zone is a part's id with these bits. An address that has not run since its part last changed
// has the zone 0.
enum {
    WV_ZONE_PART = 0x1FFFF,
    WV_ZONE_KNOWN = 1 << 17,
    WV_ZONE_POLLING = 1 << 18,

    // The meter's own zone never has these two, so every arrival at such an address is an event.
    WV_ZONE_UNCONFIRMED = 1 << 19, // a jump here would start a routine
    WV_ZONE_MARKED = 1 << 20,      // a lap, the start or the stop

    WV_ZONE_BITS = 21,
};

// How control comes to an address.
typedef enum wv_arrival {
    WV_BY_CALL,
    WV_BY_JUMP,
    WV_BY_FALLING,   // or by a return to the instruction after the call
    WV_BY_UNWINDING, // a jump from another routine, whose call that ends
    WV_BY_RESUMING,  // it was there already
    WV_BY_INTERRUPT, // at one of the interrupts' own rows
} wv_arrival;

typedef struct wv_routine_map {
    const wv_machine *machine;
    const wv_symbols *symbols; // may be NULL
    bool has_system_symbols, by_calls;
    wv_named_range ranges[WV_MAX_RANGES];
    size_t range_count;
    uint16_t vectors[WV_ROUTINE_WAIT - WV_ROUTINE_IRQ]; // where each interrupt last went
    uint32_t *zone_at;                                  // the meter's
    uint16_t flags[0x10000];
    uint16_t page_flags[0x100];    // every flag that the page's addresses have had
    uint8_t polling_code[0x10000]; // to notice when other code replaces a polling loop
} wv_routine_map;

// `map` and `zone_at` start as zeros.
void wv_map_init(wv_routine_map *map, const wv_machine *machine, const wv_profile_options *options,
                 uint32_t *zone_at);

// Learns what an arrival from the part `from` shows about an address, and returns its zone.
uint32_t wv_map_visit(wv_routine_map *map, uint16_t address, wv_arrival arrival,
                      wv_routine_id from);

// Starts a routine at an address, if a symbol may name one there.
void wv_map_confirm(wv_routine_map *map, uint16_t address);

// Whether an interrupt that goes to this address finds a nameless jump there.
bool wv_map_is_vector(const wv_routine_map *map, uint16_t address);

wv_routine_id wv_map_routine_at(const wv_routine_map *map, uint16_t address);
wv_routine_id wv_map_routine_of(const wv_routine_map *map, wv_routine_id part);
bool wv_map_is_idle(const wv_routine_map *map, wv_routine_id routine);
bool wv_map_is_system(const wv_routine_map *map, wv_routine_id routine);
uint16_t wv_map_first(const wv_routine_map *map, wv_routine_id routine);
uint16_t wv_map_last(const wv_routine_map *map, wv_routine_id routine);

bool wv_may_name_routine(const wv_symbol *symbol);

static inline bool wv_is_interrupt_row(wv_routine_id routine) {
    return routine >= WV_ROUTINE_IRQ && routine < WV_ROUTINE_WAIT;
}

#endif
