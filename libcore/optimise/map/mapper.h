// What a mapper has seen. mapper.c watches the run, and regions.c makes a map of it.
#ifndef WV_OPTIMISE_MAP_MAPPER_H
#define WV_OPTIMISE_MAP_MAPPER_H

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
};

enum {
    WV_MOST_RAM = 0x10000,
    WV_SHORTEST_ROW = 16,

    // A page that is on show for fewer fields is one that the SAM passed on its way to another, or
    // the text screen before the program has set its mode.
    WV_LEAST_FIELDS_SHOWN = 3,
};

struct wv_mapper {
    wv_observer observer;
    wv_machine *machine;
    wv_target *target;
    const wv_symbols *symbols;

    wv_location next;       // of PC, before the next step can change the memory map
    bool may_have_remapped; // by a write to I/O
    uint64_t field_end;     // in ticks
    uint16_t s;
    bool knows_reserved;

    wv_stack_extent stack; // since S was last loaded
    bool stack_has_calls;
    wv_stack_extent stacks[WV_MAX_STACKS];
    size_t stack_count;

    uint8_t fields_shown[WV_MOST_RAM / WV_SHORTEST_ROW]; // up to WV_LEAST_FIELDS_SHOWN
    uint8_t ram[WV_MOST_RAM], cartridge[WV_MAX_CARTRIDGE_SIZE];
};

// NULL for memory that a map leaves out.
uint8_t *wv_mapper_marks(wv_mapper *self, wv_location location);

// Takes the stack that S is in into `stacks`, if calls have been made on it.
void wv_mapper_note_stack(wv_mapper *self);

#endif
