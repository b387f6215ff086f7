#include "profile/map/routine_map.h"

#include "profile/map/code.h"

enum {
    // Code further than this from any that is known is taken to be another routine.
    LONGEST_GAP = 1024,
    MAIN_LOOP_CALLS = 3,
};

static wv_routine_id range_at(const wv_routine_map *map, uint16_t address) {
    const wv_named_range *ranges = map->options->ranges;
    size_t index = map->options->range_count - 1;
    while (address < ranges[index].first || address > ranges[index].last) {
        index--;
    }
    return WV_ROUTINE_RANGE + (wv_routine_id)index;
}

static void start_part(wv_routine_map *map, wv_layer *layer, uint16_t address, uint32_t flags) {
    wv_set_flags(layer, address, flags);
    wv_map_forget_zones(map, layer, address, wv_find_up(layer, address + 1, WV_STARTS_PART));
}

// Finding routines

// Whether the symbols show that an address is in the middle of a labelled routine.
static bool is_inside_routine(const wv_routine_map *map, const wv_layer *layer, uint16_t address) {
    int32_t start = wv_find_down(layer, address, WV_STARTS);
    if (start == WV_NOWHERE || !(wv_flags_at(layer, start) & WV_NAMED)) {
        return false;
    }
    for (const wv_symbol *symbol = NULL;
         (symbol = wv_map_symbol(map, layer, address, symbol)) != NULL;) {
        if (symbol->kind == WV_SYMBOL_LOCAL) {
            return true;
        }
    }
    const wv_symbol *label = wv_map_symbol(map, layer, (uint16_t)start, NULL);
    if (!(wv_flags_at(layer, start) & WV_LABELLED) || label == NULL || label->is_data) {
        return false;
    }
    if (wv_map_line(map, layer, (uint16_t)start) != NULL) {
        return wv_map_line(map, layer, address) != NULL;
    }
    int32_t next = wv_find_up(layer, address, WV_LABELLED);
    return next < WV_ADDRESS_COUNT && next - start <= LONGEST_GAP;
}

static bool starts_at(wv_routine_map *map, wv_routine_id part, const wv_layer *layer,
                      int32_t start) {
    wv_routine_id routine = wv_map_routine_of(map, part);
    return wv_map_layer_of(map, routine) == layer && map->parts[routine].address == start;
}

// Whether code that runs for the first time can be given to the routine before it.
static bool continues_routine(wv_routine_map *map, const wv_layer *layer, wv_visit visit) {
    int32_t start = wv_find_down(layer, visit.address, WV_STARTS);
    if (start == WV_NOWHERE) {
        return false;
    }
    int32_t known = wv_find_down(layer, visit.address, WV_STARTS | WV_RAN);
    if (visit.address - known > LONGEST_GAP) {
        return is_inside_routine(map, layer, visit.address);
    }
    if (wv_flags_at(layer, start) & WV_NAMED) {
        return true;
    }
    // Without names, only the routine that is running has a claim.
    return (starts_at(map, visit.from, layer, start) || wv_is_range(visit.from)) &&
           wv_find_down(layer, visit.address, WV_CALLED_AHEAD) <= known;
}

// Whether a jump lands in the middle of a nameless routine that is not its own: a shared tail.
static bool joins_another_routine(wv_routine_map *map, const wv_layer *layer, wv_visit visit) {
    int32_t start = wv_find_down(layer, visit.address, WV_STARTS);
    return start != WV_NOWHERE && !(wv_flags_at(layer, start) & WV_NAMED) &&
           !wv_is_range(visit.from) && !starts_at(map, visit.from, layer, start) &&
           !starts_at(map, visit.called, layer, start);
}

// A coroutine is called where it left off: just after a call of its own, which no code names.
static bool resumes_routine(const wv_routine_map *map, const wv_layer *layer, uint16_t address) {
    int32_t before = wv_find_down(layer, address - 1, WV_RAN);
    if (before == WV_NOWHERE || (wv_flags_at(layer, address) & WV_CALL_TARGET)) {
        return false;
    }
    wv_decoded code = wv_decode_at(map->target, (uint16_t)before);
    return code.flow == WV_FLOW_CALL && before + code.size == address;
}

static bool starts_routine(wv_routine_map *map, const wv_layer *layer, wv_visit visit) {
    uint32_t flags = wv_flags_at(layer, visit.address);
    if (visit.arrival == WV_BY_CALL || wv_is_interrupt_row(visit.from)) {
        return (flags & WV_NAMED) || !(is_inside_routine(map, layer, visit.address) ||
                                       resumes_routine(map, layer, visit.address));
    }
    bool jumps = visit.arrival == WV_BY_JUMP || visit.arrival == WV_BY_UNWINDING;
    if (jumps && ((flags & WV_NAMED) || joins_another_routine(map, layer, visit))) {
        return true;
    }
    if (flags & WV_RAN) {
        return false;
    }
    if (visit.is_return) {
        return !is_inside_routine(map, layer, visit.address);
    }
    if (visit.arrival == WV_BY_FALLING && (flags & WV_CALLED_AHEAD)) {
        return wv_find_down(layer, visit.address, WV_STARTS) == WV_NOWHERE;
    }
    return !continues_routine(map, layer, visit);
}

// Reading ahead

static bool is_in_layer(const wv_routine_map *map, const wv_layer *layer, uint16_t entry,
                        uint16_t address) {
    if (layer->overlay != 0 && layer->overlay != WV_OVERLAY_UNKNOWN) {
        return wv_map_line(map, layer, address) != NULL;
    }
    wv_location here = wv_target_locate(map->target, entry);
    wv_location there = wv_target_locate(map->target, address);
    return here.memory == there.memory && here.offset - entry == there.offset - address &&
           (map->symbols == NULL || !wv_symbols_is_shared(map->symbols, address));
}

// Zeros are far more often memory that has not been loaded yet than NEG.
static bool may_be_code(const wv_routine_map *map, const wv_layer *layer, uint16_t address) {
    const wv_source_line *line = wv_map_line(map, layer, address);
    return line != NULL ? line->is_code : wv_target_peek(map->target, address) != 0;
}

static bool has_labels_at(const wv_layer *layer, uint16_t address) {
    int32_t start = wv_find_down(layer, address, WV_STARTS);
    return start != WV_NOWHERE && (wv_flags_at(layer, start) & WV_LABELLED);
}

// Whether the code from `first` up to `end` has as many calls as a main loop would.
static bool has_many_calls(const wv_routine_map *map, uint16_t first, uint16_t end) {
    unsigned calls = 0;
    for (int32_t at = first; at < end && at - first < LONGEST_GAP && calls < MAIN_LOOP_CALLS;) {
        wv_decoded code = wv_decode_at(map->target, (uint16_t)at);
        calls += code.flow == WV_FLOW_CALL;
        at += code.size;
    }
    return calls == MAIN_LOOP_CALLS;
}

static void note_target(wv_routine_map *map, wv_layer *layer, uint16_t at, const wv_decoded *code) {
    uint16_t target = code->address;
    bool is_call = code->flow == WV_FLOW_CALL, is_jump = code->flow == WV_FLOW_JUMP;
    wv_set_flags(layer, target,
                 (is_call ? WV_CALL_TARGET : WV_BRANCH_TARGET) |
                     (code->flow == WV_FLOW_BRANCH && target > at ? WV_FLOWS_INTO : 0U) |
                     (is_jump && target <= at ? WV_ALWAYS_REPEATS : 0U));
    if (is_jump && !(wv_flags_at(layer, target) & WV_REPEATS_CALLS) &&
        has_many_calls(map, target, at)) {
        wv_set_flags(layer, target, WV_REPEATS_CALLS);
    }
    uint32_t flag = is_call                                      ? WV_CALLED_AHEAD
                    : is_jump && code->mode != WV_MODE_RELATIVE8 ? WV_JUMPED_AHEAD
                                                                 : 0;
    uint32_t flags = wv_flags_at(layer, target);
    if (flag != 0 && !(flags & (flag | WV_STARTS | WV_NAMED)) && !has_labels_at(layer, at) &&
        (is_call || !(flags & WV_RAN))) {
        start_part(map, layer, target, flag);
    }
}

// Notes the targets of the calls and jumps that can be reached from an address, since one routine
// may fall into another before anything has called that.
static void read_ahead(wv_routine_map *map, wv_layer *layer, uint16_t entry) {
    uint16_t pending[1024];
    pending[0] = entry;
    for (size_t count = 1; count > 0;) {
        uint16_t at = pending[--count];
        while (!(wv_flags_at(layer, at) & WV_READ_AHEAD) && !layer->has_failed &&
               may_be_code(map, layer, at)) {
            wv_decoded code = wv_decode_at(map->target, at);
            if (code.operation == WV_OP_undocumented) {
                break;
            }
            wv_set_flags(layer, at, WV_READ_AHEAD);
            if (wv_has_fixed_target(&code) && is_in_layer(map, layer, entry, code.address)) {
                note_target(map, layer, at, &code);
                if (count < WV_COUNT_OF(pending)) {
                    pending[count++] = code.address;
                }
            }
            at = (uint16_t)(at + code.size);
            if (code.flow == WV_FLOW_JUMP || code.flow == WV_FLOW_RETURN ||
                !is_in_layer(map, layer, entry, at)) {
                break;
            }
            wv_set_flags(layer, at, WV_FLOWS_INTO);
        }
    }
}

// Arriving

static void mark_loop(wv_routine_map *map, wv_layer *layer, uint16_t first, unsigned size,
                      wv_loop_kind kind) {
    int32_t end = first + (int32_t)size;
    if (size == 0 || end > WV_ADDRESS_COUNT) {
        return;
    }
    for (int32_t at = first; at < end; at++) {
        wv_clear_flags(layer, (uint16_t)at, WV_POLLING | WV_DELAY);
        wv_set_flags(layer, (uint16_t)at, kind == WV_LOOP_POLLS ? WV_POLLING : WV_DELAY);
    }
    wv_map_forget_zones(map, layer, first, end);
}

// A loop within one that does no work is part of that.
static void find_idle_loop(wv_routine_map *map, wv_layer *layer, uint16_t address) {
    if (wv_flags_at(layer, address) & (WV_POLLING | WV_DELAY)) {
        return;
    }
    wv_loop loop = wv_loop_at(&map->reader, address);
    mark_loop(map, layer, address, loop.size, loop.kind);
    mark_loop(map, layer, loop.tail, loop.tail_size, loop.kind);
}

static uint32_t zone_of(wv_routine_map *map, wv_layer *layer, uint16_t address) {
    uint32_t flags = wv_flags_at(layer, address);
    uint32_t zone = WV_ZONE_KNOWN | (flags & WV_POLLING ? WV_ZONE_POLLING : 0U) |
                    (flags & WV_DELAY ? WV_ZONE_DELAY : 0U) |
                    (flags & WV_MARKED ? WV_ZONE_MARKED : 0U);
    if (flags & WV_IN_RANGE) {
        return zone | range_at(map, address);
    }
    int32_t start = wv_find_down(layer, address, WV_STARTS_PART);
    return zone | wv_map_part(map, layer, start == WV_NOWHERE ? address : (uint16_t)start) |
           ((flags & (WV_NAMED | WV_STARTS)) == WV_NAMED ? WV_ZONE_UNCONFIRMED : 0U);
}

uint32_t wv_map_visit(wv_routine_map *map, wv_visit visit) {
    uint16_t address = visit.address;
    wv_layer *layer =
        wv_map_resident(map, address, visit.arrival == WV_BY_CALL ? WV_NO_ROUTINE : visit.from);
    wv_visit origin = visit; // a routine that starts here would change what `from` belongs to
    origin.from = wv_map_routine_of(map, visit.from);
    if (!(wv_flags_at(layer, address) & (WV_STARTS | WV_IN_RANGE)) &&
        starts_routine(map, layer, visit)) {
        start_part(map, layer, address, WV_STARTS);
    }
    if (map->meter->zone_at[address] == 0 || map->meter->zone_at[address] == WV_ZONE_OF_VECTOR) {
        read_ahead(map, layer, address);
        find_idle_loop(map, layer, address);
        wv_map_admit(map, layer, address);
        map->meter->zone_at[address] = zone_of(map, layer, address);
    }
    uint32_t zone = map->meter->zone_at[address];
    wv_routine_id routine = wv_map_routine_of(map, zone & WV_ZONE_PART);
    if (routine != origin.from || visit.arrival == WV_BY_CALL) {
        wv_map_note_role(map, routine, origin);
    }
    return zone;
}

void wv_map_confirm(wv_routine_map *map, uint16_t address) {
    wv_layer *layer = wv_map_resident(map, address, WV_NO_ROUTINE);
    if ((wv_flags_at(layer, address) & (WV_NAMED | WV_STARTS | WV_IN_RANGE)) == WV_NAMED) {
        start_part(map, layer, address, WV_STARTS);
    }
}

bool wv_map_is_vector(wv_routine_map *map, uint16_t address) {
    wv_layer *layer = wv_map_resident(map, address, WV_NO_ROUTINE);
    bool is_vector = !(wv_flags_at(layer, address) & (WV_NAMED | WV_IN_RANGE)) &&
                     wv_is_long_jump(map->target, address);
    if (is_vector && map->meter->zone_at[address] == 0) {
        wv_map_admit(map, layer, address);
        map->meter->zone_at[address] = WV_ZONE_OF_VECTOR;
    }
    return is_vector;
}

// Questions

wv_routine_id wv_map_routine_in(wv_routine_map *map, wv_layer *layer, uint16_t address) {
    if (wv_flags_at(layer, address) & WV_IN_RANGE) {
        return range_at(map, address);
    }
    int32_t start = wv_find_down(layer, address, WV_STARTS);
    return wv_map_part(map, layer, start == WV_NOWHERE ? address : (uint16_t)start);
}

wv_routine_id wv_map_routine_at(wv_routine_map *map, uint16_t address) {
    return wv_map_routine_in(map, wv_map_resident(map, address, WV_NO_ROUTINE), address);
}

wv_routine_id wv_map_routine_of(wv_routine_map *map, wv_routine_id part) {
    wv_layer *layer = wv_map_layer_of(map, part);
    if (layer == NULL || (wv_map_flags(map, part) & WV_STARTS)) {
        return part;
    }
    int32_t start = wv_find_down(layer, map->parts[part].address, WV_STARTS);
    return start == WV_NOWHERE ? part : wv_map_part(map, layer, (uint16_t)start);
}

bool wv_map_is_idle(wv_routine_map *map, wv_routine_id routine) {
    if (wv_is_range(routine)) {
        const wv_profile_options *options = map->options;
        for (size_t i = 0; i < options->idle_count; i++) {
            if (options->idle[i] == wv_map_first(map, routine)) {
                return true;
            }
        }
    }
    uint32_t flags = wv_map_flags(map, routine);
    if (wv_map_layer_of(map, routine) != NULL && !map->parts[routine].layer->is_system) {
        flags |= wv_map_flags(map, wv_map_stage_of(map, routine));
    }
    return routine == WV_ROUTINE_WAIT || (flags & WV_IDLE);
}

uint16_t wv_map_first(const wv_routine_map *map, wv_routine_id routine) {
    if (wv_is_range(routine)) {
        return map->options->ranges[routine - WV_ROUTINE_RANGE].first;
    }
    if (wv_is_interrupt_row(routine)) {
        return map->vectors[routine - WV_ROUTINE_IRQ];
    }
    return wv_map_layer_of(map, routine) != NULL ? map->parts[routine].address
           : routine <= UINT16_MAX               ? (uint16_t)routine
                                                 : 0;
}

uint16_t wv_map_last(const wv_routine_map *map, wv_routine_id routine) {
    const wv_layer *layer = wv_map_layer_of(map, routine);
    if (layer == NULL) {
        return wv_is_range(routine) ? map->options->ranges[routine - WV_ROUTINE_RANGE].last
                                    : wv_map_first(map, routine);
    }
    int32_t first = map->parts[routine].address;
    int32_t next = wv_find_up(layer, first + 1, WV_STARTS);
    int32_t ran = wv_find_down(layer, next - 1, WV_RAN);
    while (ran > first && (wv_flags_at(layer, ran) & WV_IN_RANGE)) {
        ran = wv_find_down(layer, ran - 1, WV_RAN);
    }
    int32_t end = ran < first ? first : ran;
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_map_read(map, layer, (uint16_t)end, bytes);
    end += wv_decode(bytes, (uint16_t)end).size;
    while (end < next && !(wv_flags_at(layer, end) & WV_IN_RANGE) &&
           wv_map_line(map, layer, (uint16_t)end) != NULL) {
        end++;
    }
    return (uint16_t)((end < next ? end : next) - 1);
}
