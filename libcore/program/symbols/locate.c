// Finds which of the pieces that share an address is in memory.
#include "program/symbols/table.h"

#include <wyvern/target.h>

#include <stdlib.h>
#include <string.h>

enum {
    // A program often patches an operand and seldom an opcode, so an opcode is better evidence.
    OPCODE_WEIGHT = 3,
    SAMPLE_WEIGHT = 16, // of the code that shows whether a piece is there: about four instructions
    SAMPLE_REACH = 256,
    CLEAR_LEAD = 3,
    CONTEST_REACH = 2048,
    STRIDE = 32, // bytes to each side that a contest passes at once, where the pieces are alike
};

typedef struct search {
    const wv_symbols *symbols;
    const wv_target *target;
    int32_t address;
} search;

static const wv_piece_byte *bytes_from(const search *self, const wv_piece *piece, int32_t address) {
    const wv_piece_byte *bytes = self->symbols->piece_bytes.data;
    return &bytes[piece->first_byte + ((uint32_t)address - piece->start)];
}

static wv_piece_byte byte_of(const search *self, const wv_piece *piece, int32_t address) {
    return wv_piece_covers(piece, address) ? *bytes_from(self, piece, address) : (wv_piece_byte){0};
}

static int weight_of(wv_piece_byte byte) {
    return byte.role == WV_BYTE_OPCODE ? OPCODE_WEIGHT : byte.role != WV_BYTE_UNKNOWN;
}

// The byte's weight if memory has it, and otherwise minus that.
static int evidence(const search *self, wv_piece_byte byte, int32_t address) {
    int weight = weight_of(byte);
    return weight == 0 || wv_target_peek(self->target, (uint16_t)address) == byte.value ? weight
                                                                                        : -weight;
}

// Whether memory mostly agrees with the nearest code in one direction. Data counts only where there
// is no code, since variables change.
static bool agrees_from(const search *self, const wv_piece *piece, int32_t start, int32_t step) {
    int code_weight = 0;
    int code = 0;
    int data = 0;
    for (int32_t at = start; wv_piece_covers(piece, at) && code_weight < SAMPLE_WEIGHT &&
                             abs(at - start) < SAMPLE_REACH;
         at += step) {
        wv_piece_byte byte = byte_of(self, piece, at);
        if (byte.role == WV_BYTE_DATA) {
            data += evidence(self, byte, at);
        } else {
            code += evidence(self, byte, at);
            code_weight += weight_of(byte);
        }
    }
    return code_weight > 0 ? code > 0 : data >= 0;
}

// Other code may have been loaded over what comes before the line, or over what follows it.
static bool could_be_there(const search *self, const wv_piece *piece) {
    const wv_source_line *line = wv_piece_line(self->symbols, piece, (uint16_t)self->address);
    int32_t start = line->is_code ? line->address : self->address;
    int32_t last = line->is_code ? line->address + line->size - 1 : self->address;
    return agrees_from(self, piece, start, 1) || agrees_from(self, piece, last, -1);
}

static int32_t clamp_to(const wv_piece *piece, int32_t address) {
    int32_t start = (int32_t)piece->start, end = (int32_t)piece->end;
    return address < start ? start : address > end ? end : address;
}

// Whether two pieces have the same bytes, or none, for a stride from `first`.
static bool are_alike(const search *self, const wv_piece *one, const wv_piece *other,
                      int32_t first) {
    int32_t start = clamp_to(one, first), size = clamp_to(one, first + STRIDE) - start;
    int32_t other_start = clamp_to(other, first);
    return clamp_to(other, first + STRIDE) - other_start == size &&
           (size == 0 || (other_start == start &&
                          memcmp(bytes_from(self, one, start), bytes_from(self, other, start),
                                 (size_t)size * sizeof(wv_piece_byte)) == 0));
}

// The nearest bytes in which two pieces differ show which is there. If they agree wherever both
// have bytes, what the longer has beyond the other decides.
static bool is_likelier(const search *self, const wv_piece *one, const wv_piece *other) {
    int lead = 0;
    int lead_beyond = 0;
    for (int32_t step = 0; step < 2 * CONTEST_REACH && abs(lead) < CLEAR_LEAD; step++) {
        if (step % (2 * STRIDE) == 0 &&
            are_alike(self, one, other, self->address - step / 2 - (STRIDE - 1)) &&
            are_alike(self, one, other, self->address + step / 2 + 1)) {
            step += 2 * STRIDE - 1;
        }
        int32_t at = self->address + (step % 2 == 0 ? -step / 2 : step / 2 + 1);
        int32_t mirror = 2 * self->address - at;
        wv_piece_byte ours = byte_of(self, one, at);
        wv_piece_byte theirs = byte_of(self, other, at);
        if (weight_of(ours) == 0 || weight_of(theirs) == 0) {
            lead_beyond += abs(lead_beyond) < SAMPLE_WEIGHT
                               ? evidence(self, ours, at) - evidence(self, theirs, at)
                               : 0;
        } else if (ours.value != theirs.value) {
            int for_ours = evidence(self, ours, at), for_theirs = evidence(self, theirs, at);
            lead += (for_ours > 0 ? for_ours : 0) - (for_theirs > 0 ? for_theirs : 0);
        }
        bool both_go_on = (wv_piece_covers(one, at) && wv_piece_covers(other, at)) ||
                          (wv_piece_covers(one, mirror) && wv_piece_covers(other, mirror));
        if (!both_go_on && step > 4 * SAMPLE_WEIGHT && (lead != 0 || lead_beyond != 0)) {
            break;
        }
    }
    return lead != 0 ? lead > 0 : lead_beyond >= 0;
}

wv_location wv_symbols_locate(const wv_symbols *symbols, const wv_target *target,
                              uint16_t address) {
    wv_location location = wv_target_locate(target, address);
    if (symbols->user_line[address] == 0 || wv_owner_of(symbols, location) != WV_OWNER_USER) {
        return location;
    }
    if (!symbols->is_shared[address]) {
        location.overlay = wv_line_entry_at(symbols, symbols->user_line[address])->line.overlay;
        return location;
    }
    search self = {symbols, target, address};
    const wv_piece *best = NULL;
    wv_reference claim = symbols->page_claims[address / PAGE_BYTES];
    for (const wv_piece *piece; (piece = wv_next_claimant(symbols, &claim, address)) != NULL;) {
        if (could_be_there(&self, piece) && (best == NULL || is_likelier(&self, piece, best))) {
            best = piece;
        }
    }
    location.overlay = best != NULL ? best->overlay : WV_OVERLAY_UNKNOWN;
    return location;
}
