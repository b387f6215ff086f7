#include "profile/routine_map.h"

#include "profile/code.h"
#include "support/compiler.h"

// What is known of an address.
enum {
    STARTS = 1 << 0,       // a routine starts here
    LABELLED = 1 << 1,     // with a global label
    NAMED = 1 << 2,        // a symbol that may be a label has this value
    CALLED_AHEAD = 1 << 3, // by an instruction that may never run
    SYSTEM = 1 << 4,       // the routine that starts here is in the boot ROM
    IN_RANGE = 1 << 5,
    IDLE = 1 << 6,
    MARKED = 1 << 7,
    POLLING = 1 << 8,
    RAN = 1 << 9,
    READ_AHEAD = 1 << 10,

    STARTS_PART = STARTS | NAMED | CALLED_AHEAD,
};

enum {
    NOWHERE = -1,
    MEMORY_SIZE = 0x10000,

    // Code further than this from any that is known is taken to be another routine.
    LONGEST_GAP = 1024,

    SYSTEM_ROM = 0x8000,
};

bool wv_may_name_routine(const wv_symbol *symbol) {
    // Whatever the file says, a name for a RAM vector is not the name of any code.
    bool is_vector = symbol->value >= 0x100 && symbol->value <= 0x10F;
    bool is_code = symbol->kind == WV_SYMBOL_LABEL && !symbol->is_data;
    return is_code || (symbol->kind <= WV_SYMBOL_UNKNOWN && !is_vector);
}

static void set_flags(wv_routine_map *map, uint16_t address, unsigned flags) {
    map->flags[address] |= (uint16_t)flags;
    map->page_flags[address >> 8] |= (uint16_t)flags;
}

// The nearest address at or below this one with any of the flags, or NOWHERE.
static int32_t find_down(const wv_routine_map *map, int32_t address, unsigned flags) {
    while (address >= 0 && !(map->flags[address] & flags)) {
        address = map->page_flags[address >> 8] & flags ? address - 1 : (address & ~0xFF) - 1;
    }
    return address;
}

// The same at or above it, or MEMORY_SIZE.
static int32_t find_up(const wv_routine_map *map, int32_t address, unsigned flags) {
    while (address < MEMORY_SIZE && !(map->flags[address] & flags)) {
        address = map->page_flags[address >> 8] & flags ? address + 1 : (address | 0xFF) + 1;
    }
    return address;
}

static const wv_symbol *first_symbol(const wv_routine_map *map, uint16_t address) {
    return map->symbols == NULL ? NULL : wv_symbols_at(map->symbols, address);
}

static const wv_source_line *line_at(const wv_routine_map *map, uint16_t address) {
    return map->symbols == NULL ? NULL : wv_symbols_line_at(map->symbols, address);
}

static wv_routine_id range_at(const wv_routine_map *map, uint16_t address) {
    size_t index = map->range_count - 1;
    while (address < map->ranges[index].first || address > map->ranges[index].last) {
        index--;
    }
    return WV_ROUTINE_RANGE + (wv_routine_id)index;
}

// Makes the meter ask again about the code that a new part takes over.
static void start_part(wv_routine_map *map, uint16_t address, unsigned flags) {
    set_flags(map, address, flags);
    int32_t end = find_up(map, address + 1, STARTS_PART);
    for (int32_t at = find_up(map, address, RAN); at < end; at = find_up(map, at + 1, RAN)) {
        map->zone_at[at] = 0;
    }
}

static void start_routine(wv_routine_map *map, uint16_t address) {
    bool is_system = map->has_system_symbols && address >= SYSTEM_ROM &&
                     address < WV_CARTRIDGE_ADDRESS && wv_ram_address(map->machine, address) < 0;
    start_part(map, address, STARTS | (is_system ? SYSTEM : 0));
}

static void add_symbol(wv_routine_map *map, const wv_symbol *symbol) {
    map->has_system_symbols |= symbol->is_system;
    if (!wv_may_name_routine(symbol) || (map->by_calls && !symbol->is_system)) {
        return;
    }
    // A 64K program may have code of its own where the boot ROM's labels are.
    bool is_certain = symbol->kind == WV_SYMBOL_LABEL && !symbol->is_system;
    set_flags(map, symbol->value, is_certain ? NAMED | LABELLED | STARTS : NAMED);
}

void wv_map_init(wv_routine_map *map, const wv_machine *machine, const wv_profile_options *options,
                 uint32_t *zone_at) {
    map->machine = machine;
    map->symbols = options->symbols;
    map->by_calls = options->by_calls;
    map->zone_at = zone_at;
    for (size_t i = 0; map->symbols != NULL && i < wv_symbols_count(map->symbols); i++) {
        add_symbol(map, wv_symbols_get(map->symbols, i));
    }
    for (size_t i = 0; i < options->range_count; i++) {
        wv_named_range range = map->ranges[map->range_count++] = options->ranges[i];
        for (uint32_t address = range.first; address <= range.last; address++) {
            set_flags(map, (uint16_t)address, IN_RANGE);
        }
    }
    for (size_t i = 0; i < options->idle_count; i++) {
        set_flags(map, options->idle[i], IDLE);
        if (!(map->flags[options->idle[i]] & IN_RANGE)) {
            start_routine(map, options->idle[i]);
        }
    }
    for (size_t i = 0; i < options->lap_count; i++) {
        set_flags(map, options->laps[i], MARKED);
    }
    set_flags(map, options->start, options->has_start ? MARKED : 0);
    set_flags(map, options->stop, options->has_stop ? MARKED : 0);
}

// Finding routines

// Whether the symbols show that an address is in the middle of a labelled routine.
static bool is_inside_routine(const wv_routine_map *map, uint16_t address) {
    int32_t start = find_down(map, address, STARTS);
    if (start == NOWHERE || !(map->flags[start] & NAMED)) {
        return false;
    }
    for (const wv_symbol *symbol = first_symbol(map, address); symbol != NULL;
         symbol = wv_symbols_next(map->symbols, symbol)) {
        if (symbol->kind == WV_SYMBOL_LOCAL && !symbol->is_system) {
            return true;
        }
    }
    if (!(map->flags[start] & LABELLED) || first_symbol(map, (uint16_t)start)->is_data) {
        return false;
    }
    if (line_at(map, (uint16_t)start) != NULL) {
        return line_at(map, address) != NULL;
    }
    int32_t next = find_up(map, address, LABELLED);
    return next < MEMORY_SIZE && next - start <= LONGEST_GAP;
}

// Whether code that runs for the first time can be given to the routine before it.
static bool continues_routine(const wv_routine_map *map, uint16_t address, wv_routine_id from) {
    int32_t start = find_down(map, address, STARTS);
    if (start == NOWHERE) {
        return false;
    }
    bool left_system_rom = (map->flags[start] & SYSTEM) && address >= WV_CARTRIDGE_ADDRESS;
    int32_t known = find_down(map, address, STARTS | RAN);
    if (left_system_rom || address - known > LONGEST_GAP) {
        return is_inside_routine(map, address);
    }
    if (map->flags[start] & NAMED) {
        return true;
    }
    // Without names, only the routine that is running has a claim.
    return wv_map_routine_of(map, from) == (wv_routine_id)start &&
           find_down(map, address, CALLED_AHEAD) <= known;
}

static bool starts_routine(const wv_routine_map *map, uint16_t address, wv_arrival arrival,
                           wv_routine_id from) {
    unsigned flags = map->flags[address];
    if (arrival == WV_BY_CALL || wv_is_interrupt_row(from)) {
        return (flags & NAMED) || !is_inside_routine(map, address);
    }
    if ((arrival == WV_BY_JUMP || arrival == WV_BY_UNWINDING) && (flags & NAMED)) {
        return true;
    }
    if (flags & RAN) {
        return false;
    }
    if (arrival == WV_BY_FALLING && (flags & CALLED_AHEAD)) {
        return find_down(map, address, STARTS) == NOWHERE;
    }
    return !continues_routine(map, address, from);
}

// Notes the targets of the calls that can be reached from an address, since one routine may fall
// into another before anything has called that.
static void read_ahead(wv_routine_map *map, uint16_t entry) {
    uint16_t pending[256] = {entry};
    for (size_t count = 1; count > 0;) {
        uint16_t at = pending[--count];
        // Zeros are far more often memory that has not been loaded yet than NEG.
        while (!(map->flags[at] & (READ_AHEAD | LABELLED)) && wv_peek(map->machine, at) != 0) {
            wv_instruction instruction = wv_instruction_at(map->machine, at);
            if (instruction.cycles == 0) {
                break;
            }
            set_flags(map, at, READ_AHEAD);
            uint16_t target = instruction.target;
            bool goes_there = instruction.has_target && instruction.flow != WV_FLOW_NEXT &&
                              instruction.operand[0] != '[';
            if (goes_there && instruction.flow == WV_FLOW_CALL &&
                !(map->flags[target] & STARTS_PART)) {
                start_part(map, target, CALLED_AHEAD);
            }
            if (goes_there && count < WV_COUNT_OF(pending)) {
                pending[count++] = target;
            }
            if (instruction.flow == WV_FLOW_JUMP || instruction.flow == WV_FLOW_RETURN) {
                break;
            }
            at = (uint16_t)(at + instruction.size);
        }
    }
}

static void find_polling(wv_routine_map *map, uint16_t address) {
    unsigned size = wv_polling_loop_size(map->machine, address);
    for (unsigned i = 0; i < size; i++) {
        uint16_t at = (uint16_t)(address + i);
        set_flags(map, at, POLLING);
        map->polling_code[at] = wv_peek(map->machine, at);
        map->zone_at[at] = 0;
    }
}

// Other code would hardly have both the opcode here and the loop's closing offset.
static void check_polling(wv_routine_map *map, uint16_t address) {
    uint32_t end = address;
    while (end < MEMORY_SIZE && (map->flags[end] & POLLING)) {
        end++;
    }
    uint16_t last = (uint16_t)(end - 1);
    bool is_same =
        end == address || (map->polling_code[address] == wv_peek(map->machine, address) &&
                           map->polling_code[last] == wv_peek(map->machine, last));
    for (; !is_same && end > 0 && (map->flags[end - 1] & POLLING); end--) {
        map->flags[end - 1] &= (uint16_t)~POLLING;
        map->zone_at[end - 1] = 0;
    }
}

static uint32_t zone_of(const wv_routine_map *map, uint16_t address) {
    unsigned flags = map->flags[address];
    uint32_t zone = WV_ZONE_KNOWN | (flags & POLLING ? WV_ZONE_POLLING : 0U) |
                    (flags & MARKED ? WV_ZONE_MARKED : 0U);
    if (flags & IN_RANGE) {
        return zone | range_at(map, address);
    }
    return zone | (uint32_t)find_down(map, address, STARTS_PART) |
           ((flags & (NAMED | STARTS)) == NAMED ? WV_ZONE_UNCONFIRMED : 0U);
}

uint32_t wv_map_visit(wv_routine_map *map, uint16_t address, wv_arrival arrival,
                      wv_routine_id from) {
    unsigned flags = map->flags[address];
    if (!(flags & (STARTS | IN_RANGE)) && starts_routine(map, address, arrival, from)) {
        start_routine(map, address);
    }
    check_polling(map, address);
    if (map->zone_at[address] == 0) {
        set_flags(map, address, RAN);
        if (!(map->flags[address] & READ_AHEAD)) {
            int32_t start = find_down(map, address, STARTS);
            if (start == NOWHERE || !(map->flags[start] & (LABELLED | SYSTEM))) {
                read_ahead(map, address);
            }
        }
        find_polling(map, address);
        map->zone_at[address] = zone_of(map, address);
    }
    return map->zone_at[address];
}

void wv_map_confirm(wv_routine_map *map, uint16_t address) {
    if ((map->flags[address] & (NAMED | STARTS | IN_RANGE)) == NAMED) {
        start_routine(map, address);
    }
}

bool wv_map_is_vector(const wv_routine_map *map, uint16_t address) {
    return !(map->flags[address] & (NAMED | IN_RANGE)) && wv_is_long_jump(map->machine, address);
}

// Questions

wv_routine_id wv_map_routine_at(const wv_routine_map *map, uint16_t address) {
    if (map->flags[address] & IN_RANGE) {
        return range_at(map, address);
    }
    return wv_map_routine_of(map, address);
}

wv_routine_id wv_map_routine_of(const wv_routine_map *map, wv_routine_id part) {
    if (part >= MEMORY_SIZE) {
        return part;
    }
    int32_t start = find_down(map, (int32_t)part, STARTS);
    return start == NOWHERE ? part : (wv_routine_id)start;
}

bool wv_map_is_idle(const wv_routine_map *map, wv_routine_id routine) {
    bool is_code = routine < MEMORY_SIZE || routine >= WV_ROUTINE_RANGE;
    return is_code ? map->flags[wv_map_first(map, routine)] & IDLE : routine == WV_ROUTINE_WAIT;
}

bool wv_map_is_system(const wv_routine_map *map, wv_routine_id routine) {
    return routine < MEMORY_SIZE && (map->flags[routine] & SYSTEM);
}

uint16_t wv_map_first(const wv_routine_map *map, wv_routine_id routine) {
    if (routine < MEMORY_SIZE) {
        return (uint16_t)routine;
    }
    if (routine >= WV_ROUTINE_RANGE) {
        return map->ranges[routine - WV_ROUTINE_RANGE].first;
    }
    return routine == WV_ROUTINE_WAIT ? 0 : map->vectors[routine - WV_ROUTINE_IRQ];
}

uint16_t wv_map_last(const wv_routine_map *map, wv_routine_id routine) {
    if (routine >= MEMORY_SIZE) {
        return routine >= WV_ROUTINE_RANGE ? map->ranges[routine - WV_ROUTINE_RANGE].last
                                           : wv_map_first(map, routine);
    }
    int32_t first = (int32_t)routine;
    int32_t next = find_up(map, first + 1, STARTS);
    int32_t ran = find_down(map, next - 1, RAN);
    while (ran > first && (map->flags[ran] & IN_RANGE)) {
        ran = find_down(map, ran - 1, RAN);
    }
    int32_t end = ran < first ? first : ran;
    end += wv_instruction_at(map->machine, (uint16_t)end).size;
    while (end < next && !(map->flags[end] & IN_RANGE) && line_at(map, (uint16_t)end) != NULL) {
        end++;
    }
    return (uint16_t)((end < next ? end : next) - 1);
}
