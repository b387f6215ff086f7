// Which routine each piece of code belongs to.
//
// A label is known to start a routine. A bare symbol, or the target of a call that has not run yet,
// only may: it starts a part, whose cycles are booked apart and given to the routine before it in
// the report, unless something has called or jumped to it by then. So the figures do not depend on
// when a routine is found.
//
//     routine_map.c   finds routines as control arrives at them
//     layers.c        makes a layer for each bank and overlay, and gives its parts their ids
//     residents.c     knows which layer is at each address now
//     versions.c      tells nameless overlays apart
//     groups.c        finds the labels that are only loops and steps within a routine
//     names.c
#ifndef WV_PROFILE_MAP_ROUTINE_MAP_H
#define WV_PROFILE_MAP_ROUTINE_MAP_H

#include "profile/map/code.h"
#include "profile/map/layer.h"
#include "target/tools.h"

// A zone is a part's id with these bits. The meter has the zone 0 for an address that has not run
// since its part or its layer last changed.
enum {
    WV_ZONE_PART = 0x1FFFF,
    WV_ZONE_KNOWN = 1 << 17,
    WV_ZONE_POLLING = 1 << 18,
    WV_ZONE_DELAY = 1 << 19,

    // The meter's own zone never has these two, so every arrival at such an address is an event.
    WV_ZONE_UNCONFIRMED = 1 << 20, // a jump here would start a routine
    WV_ZONE_MARKED = 1 << 21,      // a lap, the start or the stop

    // The jump in an interrupt's RAM vector, which is the interrupt's own and no routine's.
    WV_ZONE_OF_VECTOR = WV_ZONE_KNOWN | WV_ZONE_UNCONFIRMED | WV_NO_ROUTINE,
};

_Static_assert((int)WV_NO_ROUTINE <= (int)WV_ZONE_PART, "an id does not fit in a zone");

// How control comes to an address.
typedef enum wv_arrival {
    WV_BY_CALL,
    WV_BY_JUMP,
    WV_BY_FALLING,   // or by a return to the instruction after the call
    WV_BY_UNWINDING, // a jump from another routine, whose call that ends
    WV_BY_RESUMING,  // it was there already
    WV_BY_INTERRUPT, // at one of the interrupts' own rows
} wv_arrival;

typedef struct wv_visit {
    uint16_t address;
    wv_arrival arrival;
    wv_routine_id from;   // the part that was running
    wv_routine_id called; // the part whose call is open
    bool is_return;       // the jump is a return that ends no call, as starts a task
} wv_visit;

typedef enum wv_role {
    WV_ROLE_UNKNOWN, // control has not come to it yet
    WV_ROLE_HEAD,    // a routine in its own right
    WV_ROLE_STAGE,   // a label within a routine, which begins a new piece of its work
    WV_ROLE_INNER,   // a loop, or the end of a skip
} wv_role;

typedef struct wv_part {
    wv_layer *layer; // NULL if the id is not in use, or is of no one place
    uint16_t address;
    wv_role role;
    wv_routine_id enclosing; // of a stage or an inner label: the routine that led to it
    bool was_called;
    bool is_rom_hook; // a nameless one of BASIC's hooks in RAM, which the built-in ROM has called

    // Of a head. The first is for good: game frames have come and gone within one of its entries.
    bool holds_main_loop, seems_endless;
} wv_part;

// One page of addresses, as the CPU sees it under one memory map.
typedef struct wv_view {
    wv_location location;           // of its first address
    wv_layer *layers[WV_PAGE_SIZE]; // that each instruction ran in last
    uint32_t zones[WV_PAGE_SIZE];   // the meter's, while another view has the page
    uint32_t epoch;                 // in which `zones` hold
    unsigned first, end;            // of the instructions that have run
    struct wv_view *next;
    struct wv_view *next_in_block; // while it is mapped
} wv_view;

typedef struct wv_residents {
    wv_view *current[WV_PAGE_COUNT]; // whose counts the meter holds; NULL if nothing has run there
    bool is_mapped[WV_PAGE_COUNT];   // the current view is still what the CPU sees
    bool has_lost_code[WV_PAGE_COUNT];
    uint8_t used_pages[WV_PAGE_COUNT];
    size_t used_page_count;

    // Lists of the mapped views, each of pages that can only move together.
    wv_view *blocks[WV_PAGE_COUNT];
    size_t block_count;
    wv_view first_views[WV_PAGE_COUNT];
} wv_residents;

typedef struct wv_routine_map {
    uint32_t epoch; // it moves on whenever a part changes its routine, or a routine its role
    const wv_target *target;
    wv_meter *meter;
    const wv_profile_options *options;
    const wv_symbols *symbols;                          // may be NULL
    uint16_t vectors[WV_ROUTINE_WAIT - WV_ROUTINE_IRQ]; // where each interrupt last went
    bool drops_counts;                                  // the meter's counts are not to be kept
    bool has_failed;                                    // memory ran out
    wv_layer first_layer;                               // RAM; the others follow it
    wv_routine_id next_id;
    wv_code_reader reader;
    wv_residents residents;
    wv_part parts[WV_NO_ROUTINE];
} wv_routine_map;

// layers.c

// It borrows its arguments. `meter` starts as zeros. NULL if memory ran out.
wv_routine_map *wv_map_create(const wv_target *target, const wv_profile_options *options,
                              wv_meter *meter);
void wv_map_destroy(wv_routine_map *map);
bool wv_map_has_failed(const wv_routine_map *map);

// Each finds the layer, or else adds it.
wv_layer *wv_map_layer(wv_routine_map *map, wv_location location);
wv_layer *wv_map_next_version(wv_routine_map *map, wv_layer *layer);

// The layer in which a label has run or, failing that, is most likely to.
wv_layer *wv_map_layer_of_label(wv_routine_map *map, const wv_symbol *label);

// The id of the part that starts at an address: the address itself, for the first layer to ask.
wv_routine_id wv_map_part(wv_routine_map *map, wv_layer *layer, uint16_t address);

// The symbols that apply in a layer. Pass NULL as `after`, then each result, until NULL.
const wv_symbol *wv_map_symbol(const wv_routine_map *map, const wv_layer *layer, uint16_t address,
                               const wv_symbol *after);
const wv_source_line *wv_map_line(const wv_routine_map *map, const wv_layer *layer,
                                  uint16_t address);
bool wv_may_name_routine(const wv_symbol *symbol);

// False if a part is of another bank or overlay than `label`, which may be NULL.
bool wv_map_is_under(const wv_routine_map *map, wv_routine_id part, const wv_symbol *label);

// residents.c

// The layer of the code that is at an address now. `from` is the part that leads there.
wv_layer *wv_map_resident(wv_routine_map *map, uint16_t address, wv_routine_id from);

// The view of an address's page, if a change of map has brought it back with its zones still good
// and the meter has yet to be given them. Otherwise NULL.
wv_view *wv_map_returning_view(wv_routine_map *map, uint16_t address);

// Gives the meter a view's page, which must be what the CPU sees now.
void wv_map_show(wv_routine_map *map, wv_view *view);

// The instruction at an address is about to run in a layer.
void wv_map_admit(wv_routine_map *map, wv_layer *layer, uint16_t address);

// Makes the meter ask again about the code of a layer from `first` to before `end`.
void wv_map_forget_zones(wv_routine_map *map, const wv_layer *layer, int32_t first, int32_t end);

void wv_map_code_written(wv_routine_map *map, uint16_t address, uint8_t value);
void wv_map_remapped(wv_routine_map *map);

// `ram_blocks` has a bit for each WV_RAM_BLOCK that may have changed. With all set, so may
// anything.
void wv_map_memory_replaced(wv_routine_map *map, uint64_t ram_blocks);

// Takes the meter's counts into the layers, unless `drops_counts` is set.
void wv_map_collect_counts(wv_routine_map *map);
void wv_map_clear_counts(wv_routine_map *map);
wv_instruction_cost wv_map_cost(const wv_routine_map *map, const wv_layer *layer, uint16_t address);

// An instruction's bytes, whether or not its layer is in memory.
void wv_map_read(const wv_routine_map *map, const wv_layer *layer, uint16_t address,
                 uint8_t bytes[WV_LONGEST_INSTRUCTION]);

// versions.c

enum {
    WV_REPLACING_RUN = 4, // opcodes written one after another: more than a patch
    WV_SAMPLE_REACH = 64, // bytes
};

// Whether memory holds other code at an address than the layer's source has there.
bool wv_map_source_disagrees(const wv_routine_map *map, const wv_layer *layer, uint16_t address);

// The version of a layer that the code at an address is most like, or else a new one.
wv_layer *wv_map_best_version(wv_routine_map *map, wv_layer *first, uint16_t address);

// routine_map.c

// Learns what an arrival shows about its address, and returns its zone.
uint32_t wv_map_visit(wv_routine_map *map, wv_visit visit);

// Starts a routine at an address, if a symbol may name one there.
void wv_map_confirm(wv_routine_map *map, uint16_t address);

// Whether an interrupt that goes to this address finds a nameless jump there.
bool wv_map_is_vector(wv_routine_map *map, uint16_t address);

wv_routine_id wv_map_routine_in(wv_routine_map *map, wv_layer *layer, uint16_t address);
wv_routine_id wv_map_routine_at(wv_routine_map *map, uint16_t address);
wv_routine_id wv_map_routine_of(wv_routine_map *map, wv_routine_id part);
bool wv_map_is_idle(wv_routine_map *map, wv_routine_id routine);
uint16_t wv_map_first(const wv_routine_map *map, wv_routine_id routine);
uint16_t wv_map_last(const wv_routine_map *map, wv_routine_id routine);

// groups.c. Each takes and gives a routine.

// Learns from an arrival at a routine from another whether it is only a label within that one.
void wv_map_note_role(wv_routine_map *map, wv_routine_id routine, wv_visit visit);

wv_routine_id wv_map_head_of(wv_routine_map *map, wv_routine_id routine);
wv_routine_id wv_map_stage_of(wv_routine_map *map, wv_routine_id routine); // or else its head
bool wv_map_is_main_loop(const wv_routine_map *map, wv_routine_id head);

// The routine that this one is part of: its head, or in a main loop its stage.
wv_routine_id wv_map_row_of(wv_routine_map *map, wv_routine_id routine);

// For a routine named as the sprite compiler names them, NAME_FRAME_SHIFT: that label or NULL, the
// length of NAME, and the sprite's first routine or WV_NO_ROUTINE.
const wv_symbol *wv_map_sprite_label(const wv_routine_map *map, wv_routine_id routine);
size_t wv_sprite_name_length(const char *label);
wv_routine_id wv_map_sprite_of(wv_routine_map *map, wv_routine_id routine);

// The sprite of its row, or else that row.
wv_routine_id wv_map_group_of(wv_routine_map *map, wv_routine_id routine);

// names.c

// For a routine that is named by its address, a constant with that value. Otherwise NULL.
const char *wv_constant_at(const wv_routine_map *map, wv_routine_id routine);

// The flags at a routine's first address; none for a row that has no one place.
static inline uint32_t wv_map_flags(const wv_routine_map *map, wv_routine_id routine) {
    const wv_part *part = routine < WV_NO_ROUTINE ? &map->parts[routine] : NULL;
    return part == NULL || part->layer == NULL ? 0 : wv_flags_at(part->layer, part->address);
}

// NULL for a row that has no one place.
static inline wv_layer *wv_map_layer_of(const wv_routine_map *map, wv_routine_id part) {
    return part < WV_NO_ROUTINE ? map->parts[part].layer : NULL;
}

static inline bool wv_is_interrupt_row(wv_routine_id routine) {
    return routine >= WV_ROUTINE_IRQ && routine < WV_ROUTINE_WAIT;
}

static inline bool wv_is_range(wv_routine_id routine) {
    return routine >= WV_ROUTINE_RANGE && routine < WV_ROUTINE_OVERLAID;
}

#endif
