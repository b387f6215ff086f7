// What a mapper has seen. The program runs on the fast CPU, under the mapper's own meter and probe.
//
//     mapper.c    the mapper as a whole, and what is on show
//     bytes.c     what is read, written and run
//     stacks.c    where S goes
//     reserved.c  the space that a listing reserves
//     regions.c   the map that all this makes
#ifndef WV_OPTIMISE_MAP_MAPPER_H
#define WV_OPTIMISE_MAP_MAPPER_H

#include "target/probe.h"
#include "target/tools.h"

#include <wyvern/memory_map.h>
#include <wyvern/target.h>

// Bits of a byte's marks.
enum {
    WV_BYTE_RAN = 1 << 0,
    WV_BYTE_STARTS_INSTRUCTION = 1 << 1,
    WV_BYTE_READ = 1 << 2,
    WV_BYTE_WRITTEN = 1 << 3,
    WV_BYTE_LOADED = 1 << 4, // or reserved
    WV_BYTE_IS_CODE = 1 << 5,
    WV_BYTE_IN_STACK = 1 << 6,
    WV_BYTE_STEPS_S = 1 << 7, // its instruction moves S with no access, as LEAX ,S+ does
};

enum {
    WV_MOST_RAM = 0x10000,
    WV_SHORTEST_ROW = 16,
    WV_MAPPED_PAGE = 0x2000,

    // A page that is on show for fewer fields is one that the SAM passed on its way to another, or
    // the text screen before the program has set its mode.
    WV_LEAST_FIELDS_SHOWN = 3,
};

// Addresses that are mapped together.
typedef struct wv_mapped_page {
    wv_location first;
    size_t reviewed_count;
    uint16_t reviewed[WV_MAPPED_PAGE]; // those of which the probe may no longer tell everything
} wv_mapped_page;

struct wv_mapper {
    wv_meter meter;
    wv_probe probe;
    wv_machine *machine;
    wv_target *target;
    const wv_symbols *symbols;

    bool knows_reserved;

    wv_mapped_page pages[0x10000 / WV_MAPPED_PAGE];
    bool is_reviewed[0x10000];

    wv_stack_extent stack; // since S was last loaded
    bool stack_has_calls, has_edges;
    uint16_t s; // before a step that is followed
    wv_stack_extent stacks[WV_MAX_STACKS];
    size_t stack_count;

    uint8_t fields_shown[WV_MOST_RAM / WV_SHORTEST_ROW]; // up to WV_LEAST_FIELDS_SHOWN
    uint8_t ram[WV_MOST_RAM], cartridge[WV_MAX_CARTRIDGE_SIZE];
};

// From a hook's argument, which is named as the member is.
#define WV_MAPPER_OF(member) ((wv_mapper *)(void *)((char *)(member)-offsetof(wv_mapper, member)))

// mapper.c

// Notes what was on show, if a field has ended.
void wv_mapper_note_field(wv_mapper *self);

// bytes.c

void wv_mapper_watch_bytes(wv_mapper *self);

// NULL for memory that a map leaves out.
uint8_t *wv_mapper_marks(wv_mapper *self, wv_location location);
void wv_mapper_mark(wv_mapper *self, wv_location first, uint32_t size, uint8_t marks);

// Asks to hear of whatever could be news at an address, and nothing else.
void wv_mapper_review(wv_mapper *self, uint16_t address);

// stacks.c

void wv_mapper_watch_stacks(wv_mapper *self);

static inline bool wv_mapper_is_stack_edge(const wv_mapper *self, uint16_t address) {
    return self->has_edges &&
           (address == self->stack.top || address == (uint16_t)(self->stack.deepest - 1));
}

// Has S looked at when the present step ends. If the step moves S, it is now near `s`.
void wv_mapper_look_at_s(wv_mapper *self, uint16_t s);

// Takes the stack that S is in into `stacks`, if calls have been made on it.
void wv_mapper_note_stack(wv_mapper *self);

#endif
