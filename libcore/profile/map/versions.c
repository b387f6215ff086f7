// Tells apart overlays that the symbols do not know, by comparing their opcodes with memory.
#include "profile/map/routine_map.h"

enum { SAMPLE_SIZE = 8 }; // opcodes that show whether a layer's code is in memory

typedef struct evidence {
    unsigned opcodes, wrong;
} evidence;

static void weigh(evidence *sum, const wv_routine_map *map, int32_t address, uint8_t opcode) {
    sum->opcodes++;
    sum->wrong += wv_target_peek(map->target, (uint16_t)address) != opcode;
}

// The code in memory that runs straight on from an address, read only as far as is asked.
typedef struct straight_run {
    int32_t start, end;
    bool has_ended;
} straight_run;

static bool run_reaches(wv_routine_map *map, straight_run *run, int32_t address) {
    if (address >= run->start + WV_SAMPLE_REACH + WV_LONGEST_INSTRUCTION ||
        address >= WV_ADDRESS_COUNT) {
        return false;
    }
    while (run->end <= address && !run->has_ended) {
        const wv_decoded *code = wv_read_code(&map->reader, (uint16_t)run->end);
        run->end += code->size;
        run->has_ended = code->flow == WV_FLOW_JUMP || code->flow == WV_FLOW_RETURN ||
                         run->end >= run->start + WV_SAMPLE_REACH;
    }
    return address < run->end;
}

// From the opcodes that ran in the layer where the code in memory now runs, and in the rest of that
// routine.
static evidence evidence_from_runs(wv_routine_map *map, const wv_layer *layer, straight_run *run) {
    evidence sum = {0};
    int32_t address = run->start, at = wv_find_up(layer, address, WV_RAN);
    for (; sum.opcodes < SAMPLE_SIZE && run_reaches(map, run, at);
         at = wv_find_up(layer, at + 1, WV_RAN)) {
        weigh(&sum, map, at, wv_byte_that_ran(layer, at));
    }
    int32_t end = sum.opcodes > 0 ? wv_find_up(layer, address + 1, WV_STARTS) : 0;
    for (; at < end && sum.opcodes < SAMPLE_SIZE; at = wv_find_up(layer, at + 1, WV_RAN)) {
        weigh(&sum, map, at, wv_byte_that_ran(layer, at));
    }
    int32_t first = sum.opcodes > 0 ? wv_find_down(layer, address, WV_STARTS) : address;
    for (at = wv_find_down(layer, address - 1, WV_RAN);
         at >= first && at >= 0 && sum.opcodes < SAMPLE_SIZE;
         at = wv_find_down(layer, at - 1, WV_RAN)) {
        weigh(&sum, map, at, wv_byte_that_ran(layer, at));
    }
    return sum;
}

// From the source's own instructions, up to the first data.
static evidence evidence_from_lines(const wv_routine_map *map, const wv_layer *layer,
                                    int32_t address) {
    evidence sum = {0};
    while (sum.opcodes < SAMPLE_SIZE && address < WV_ADDRESS_COUNT) {
        const wv_source_line *line = wv_map_line(map, layer, (uint16_t)address);
        if (line == NULL || !line->is_code || line->known_size == 0) {
            break;
        }
        weigh(&sum, map, line->address, line->bytes[0]);
        address = line->address + line->size;
    }
    return sum;
}

bool wv_map_source_disagrees(const wv_routine_map *map, const wv_layer *layer, uint16_t address) {
    evidence sum = evidence_from_lines(map, layer, address);
    return sum.wrong >= WV_REPLACING_RUN - 1 && 4 * sum.wrong > 3 * sum.opcodes;
}

wv_layer *wv_map_best_version(wv_routine_map *map, wv_layer *first, uint16_t address) {
    wv_layer *best = NULL, *last = first;
    evidence lead = {0};
    straight_run run = {.start = address, .end = address};
    for (wv_layer *layer = first; layer != NULL; last = layer, layer = layer->next_version) {
        evidence sum = evidence_from_runs(map, layer, &run);
        bool has_source = wv_map_line(map, layer, address) != NULL;
        bool is_other_code = has_source && evidence_from_lines(map, layer, address).opcodes > 0
                                 ? wv_map_source_disagrees(map, layer, address)
                                 : sum.wrong > 1 && 3 * sum.wrong > sum.opcodes;
        if (!is_other_code &&
            (best == NULL || (sum.opcodes > 0 && (lead.opcodes == 0 || sum.wrong < lead.wrong)))) {
            best = layer;
            lead = sum;
        }
    }
    return best != NULL ? best : wv_map_next_version(map, last);
}
