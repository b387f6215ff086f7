// The first sight of an instruction, and what must be checked each time that it runs.
#include "debug/check/checker.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define UNSEEN UINT32_MAX

enum {
    LONGEST_BRANCH = 130, // in bytes, of a short one
    IO_PAGE = 0xFF,
    SAM_MEMORY_BITS = 0xFFDA, // from here up to the vectors
    VECTORS = 0xFFE0,
};

const wv_source_line *wv_check_line_at(const wv_checker *self, uint16_t address) {
    const wv_source_line *line = wv_line_at(self->options.symbols, self->target, address);
    if (line == NULL || line->is_code) {
        return line;
    }
    // Code may be copied over a table that has served, or over space that was filled.
    unsigned first = (uint16_t)(address - line->address);
    for (unsigned i = first; i < line->known_size && i < first + WV_LONGEST_INSTRUCTION; i++) {
        if (line->bytes[i] != wv_target_peek(self->target, (uint16_t)(line->address + i))) {
            return NULL;
        }
    }
    return line;
}

bool wv_check_has_label(const wv_checker *self, uint16_t address) {
    const wv_symbols *symbols = self->options.symbols;
    const wv_symbol *label = symbols != NULL ? wv_symbols_at(symbols, address) : NULL;
    return label != NULL && label->kind == WV_SYMBOL_LABEL;
}

// Data that is run

// An opcode is often written as a byte, so that its operand hides the next instruction.
static bool is_skip(const wv_decoded *decoded) {
    return !decoded->writes_memory && decoded->operation != WV_OP_undocumented &&
           (decoded->flow == WV_FLOW_NEXT || decoded->operation == WV_OP_branch) &&
           decoded->mode != WV_MODE_DIRECT && decoded->mode != WV_MODE_INDEXED;
}

// A few bytes among code, with no name or spelling out one instruction, are meant to be run.
static bool is_handwritten(const wv_checker *self, const wv_source_line *line,
                           const wv_decoded *decoded) {
    uint16_t pc = self->now.pc, end = (uint16_t)(pc + decoded->size);
    const wv_source_line *after =
        wv_line_at(self->options.symbols, self->target, (uint16_t)(line->address + line->size));
    if (line->size <= WV_LONGEST_INSTRUCTION && after != NULL && after->is_code &&
        !wv_check_has_label(self, line->address) && !self->follows_call[line->address]) {
        return true;
    }
    if (line->address != pc || line->size > decoded->size) {
        return false;
    }
    bool is_labelled_data = false;
    for (uint16_t at = pc; at != end; at++) {
        const wv_source_line *part = wv_line_at(self->options.symbols, self->target, at);
        if (part == NULL || part->is_code) {
            return part != NULL && (is_skip(decoded) || !is_labelled_data);
        }
        is_labelled_data |= wv_check_has_label(self, at);
    }
    const wv_source_line *next = wv_line_at(self->options.symbols, self->target, end);
    return !is_labelled_data || (next != NULL && next->is_code) || decoded->flow == WV_FLOW_JUMP;
}

static bool is_junk(const wv_checker *self, uint16_t address) {
    int32_t ram = wv_check_ram_at(self, address);
    return ram >= 0 && self->junk[ram] != 0;
}

// An erased ROM, or a dump of RAM that was never used, reads as STU $FFFF.
static bool is_blank(const wv_checker *self, uint16_t address) {
    return is_junk(self, address) || (wv_word_at(self->target, address) == 0xFFFF &&
                                      wv_word_at(self->target, address + 1U) == 0xFFFF);
}

static bool is_data(const wv_checker *self, bool is_data_in_source) {
    return is_blank(self, self->now.pc) ||
           (is_data_in_source && (wv_check_flags_at(self, self->now.pc) & WV_BYTE_STORED) == 0);
}

// The instruction that led to PC, as far as can be told.
static uint16_t find_way_in(const wv_checker *self, bool *has_fallen) {
    uint16_t pc = self->now.pc, way = wv_target_last_jump(self->target);
    for (int distance = -LONGEST_BRANCH; distance <= LONGEST_BRANCH; distance++) {
        uint16_t at = (uint16_t)(pc + distance);
        const wv_decoded *decoded = &self->seen[at].decoded;
        if (at == pc || self->probe.concerns[at] == UNSEEN) {
            continue;
        }
        *has_fallen = decoded->size == -distance && decoded->flow != WV_FLOW_JUMP &&
                      decoded->flow != WV_FLOW_RETURN;
        if (*has_fallen) {
            return at;
        }
        way = decoded->mode == WV_MODE_RELATIVE8 && decoded->address == pc ? at : way;
    }
    return way;
}

// Only the way in is a finding: what data does as code means nothing.
static void enter_data(wv_checker *self) {
    uint16_t pc = self->now.pc;
    if (wv_check_blame_return(self)) {
        return;
    }
    bool has_fallen = false, is_lost = is_blank(self, pc);
    uint16_t way = find_way_in(self, &has_fallen);
    wv_finding *found =
        wv_check_blame(self, WV_FINDING_RUNS_DATA, wv_check_suspect(self, is_lost ? way : pc));
    self->is_astray = is_lost;
    if (found != NULL && is_lost) {
        wv_check_say(found, "%s to %s, which %s", has_fallen ? "runs on" : "goes",
                     wv_check_name_data(self, pc).text,
                     is_junk(self, pc) ? "was never set" : "is blank");
    } else if (found != NULL) {
        wv_check_say(found, "runs data, by %s from %s", has_fallen ? "running on" : "a jump",
                     wv_check_name_code(self, way).text);
    }
}

// The direct page

// Copies what follows the `<` of a forced operand. False if the line has none.
static bool find_forced_operand(const char *text, char *operand, size_t capacity) {
    for (int field = 0; field < 3 && *text != '\0' && *text != ';'; field++) {
        size_t length = strcspn(text, " \t;");
        if (*text == '<') {
            snprintf(operand, capacity, "%.*s", (int)length - 1, text + 1);
            return true;
        }
        text += length;
        text += strspn(text, " \t");
    }
    return false;
}

// A forced operand is meant for its own page, whatever the assembler assumed.
static void find_meant_page(const wv_checker *self, const wv_source_line *line, wv_seen *seen) {
    if (line == NULL || !line->is_code || line->address != self->now.pc ||
        line->known_size != seen->decoded.size ||
        memcmp(line->bytes, seen->bytes, seen->decoded.size) != 0) {
        return;
    }
    const char *text = line->assembly != NULL ? line->assembly : line->text;
    char operand[128];
    wv_site site;
    wv_error error;
    if (!find_forced_operand(text, operand, sizeof operand)) {
        seen->page = (int16_t)(line->has_dp ? line->dp : -1);
    } else if (wv_find_place(self->options.symbols, NULL, operand, &site, &error) == WV_OK &&
               (site.address & 0xFF) == seen->decoded.value &&
               !(line->has_dp && line->dp == self->now.dp && site.address >> 8 != line->dp)) {
        seen->page = (int16_t)(site.address >> 8);
        seen->is_offset = seen->page == 0;
        seen->is_named_offset = seen->is_offset && isalpha((unsigned char)operand[0]);
    }
}

static bool misses_its_address(const wv_checker *self, const wv_seen *seen, uint16_t reached) {
    if (seen->page < 0 || seen->page == self->now.dp) {
        return false;
    }
    if (!seen->is_offset) {
        return true;
    }
    if (self->machine != NULL && self->now.dp == IO_PAGE) {
        return seen->decoded.writes_memory && reached >= SAM_MEMORY_BITS && reached < VECTORS;
    }
    // It is a variable in page 0 if it is used there, and the page in DP is not laid out alike.
    return seen->is_named_offset &&
           (wv_check_flags_at(self, reached & 0xFF) & WV_BYTE_NAMED) != 0 &&
           (reached >= 0xFF00 || is_junk(self, reached)) && seen->decoded.reads_memory;
}

static void name_operand(wv_checker *self, const wv_decoded *decoded, uint16_t address) {
    unsigned size = decoded->is_indirect                              ? 2
                    : decoded->reads_memory || decoded->writes_memory ? decoded->width
                                                                      : 0;
    for (uint16_t at = address; at != (uint16_t)(address + size); at++) {
        int32_t ram = wv_check_ram_at(self, at);

        // Until now no store here would have been heard, so only the live stack can be vouched for.
        if (ram >= 0 && (self->facts[ram].flags & WV_BYTE_NAMED) == 0 &&
            !wv_check_is_near_stack(self, at)) {
            self->facts[ram].flags &= (uint16_t)~WV_BYTE_CLOBBERED;
        }
        wv_check_flag_byte(self, at, WV_BYTE_NAMED);
    }
}

static void check_direct_page(wv_checker *self, const wv_seen *seen) {
    uint16_t pc = self->now.pc, reached = (uint16_t)(self->now.dp << 8 | seen->decoded.value);
    if (!misses_its_address(self, seen, reached)) {
        name_operand(self, &seen->decoded, reached);
        if (self->dp_concern != 1U << (WV_CONCERN_DP_SHIFT + WV_KNOWN_DIRECT_PAGES)) {
            self->probe.concerns[pc] &= ~self->dp_concern;
        }
        return;
    }
    wv_finding *found = wv_check_blame(self, WV_FINDING_WRONG_DP, wv_check_suspect(self, pc));
    if (found != NULL) {
        uint16_t meant = (uint16_t)(seen->page << 8 | seen->decoded.value);
        bool is_sam = self->machine != NULL && reached >= 0xFFC0 && reached < VECTORS;
        wv_check_say(found, "DP is $%02X, not $%02X, so it reaches $%04X%s and not %s",
                     self->now.dp, (unsigned)seen->page, reached, is_sam ? " in the SAM" : "",
                     wv_check_name_data(self, meant).text);
    }
}

void wv_check_follow_dp(wv_checker *self) {
    unsigned number = 0;
    while (number < self->direct_page_count && self->direct_pages[number] != self->now.dp) {
        number++;
    }
    if (number == self->direct_page_count && number < WV_KNOWN_DIRECT_PAGES) {
        self->direct_pages[self->direct_page_count++] = self->now.dp;
    }
    self->dp_concern = 1U << (WV_CONCERN_DP_SHIFT + number);
}

// Instructions

static bool loads_s(const wv_decoded *decoded) {
    switch (decoded->operation) {
    case WV_OP_ld16:
        return decoded->subject == WV_REGISTER_S;
    case WV_OP_lea:
        return decoded->subject == WV_REGISTER_S && decoded->base != WV_REGISTER_S;
    case WV_OP_pul:
        return (decoded->source & WV_REGISTER_S) != 0;
    case WV_OP_tfr:
    case WV_OP_exg:
        return (decoded->writes & WV_REGISTER_S) != 0;
    default:
        return false;
    }
}

static bool loads_dp(const wv_decoded *decoded) {
    return decoded->operation != WV_OP_undocumented && (decoded->writes & WV_REGISTER_DP) != 0;
}

static bool saves_s(const wv_decoded *decoded) {
    return (decoded->operation == WV_OP_st16 && decoded->subject == WV_REGISTER_S) ||
           (decoded->mode == WV_MODE_PAIR && (decoded->reads & WV_REGISTER_S) != 0);
}

static bool has_offset_from_s(const wv_decoded *decoded) {
    return decoded->base == WV_REGISTER_S && decoded->step == 0 &&
           (decoded->reads_memory || decoded->writes_memory);
}

static uint32_t concerns_of(const wv_seen *seen) {
    const wv_decoded *decoded = &seen->decoded;
    bool moves_s = decoded->operation == WV_OP_lea && decoded->subject == WV_REGISTER_S &&
                   (decoded->value < 0 || decoded->offset != 0);
    bool is_always = seen->is_data || seen->has_junk || seen->loads_s || seen->saves_s || moves_s ||
                     decoded->flow == WV_FLOW_RETURN || loads_dp(decoded);
    return decoded->reads | decoded->writes | WV_CONCERN_ANY | WV_CONCERN_HANDLER |
           (is_always ? WV_CONCERN_ALWAYS : 0U) |
           (decoded->flow == WV_FLOW_CALL || has_offset_from_s(decoded) ? WV_CONCERN_CALL : 0U) |
           (decoded->mode == WV_MODE_DIRECT ? WV_CONCERN_EVERY_DP : 0U);
}

static void decode(const wv_checker *self, wv_seen *seen) {
    wv_target_peek_bytes(self->target, self->now.pc, seen->bytes, sizeof seen->bytes);
    seen->decoded = wv_decode(seen->bytes, self->now.pc);
}

static void measure(wv_seen *seen) {
    const wv_decoded *decoded = &seen->decoded;
    unsigned size = (seen->bytes[0] & 0xFE) == 0x10 ? 2 : 1;
    uint16_t code = (uint16_t)(size == 2 ? seen->bytes[0] << 8 | seen->bytes[1] : seen->bytes[0]);
    bool is_documented = decoded->operation != WV_OP_undocumented;
    const wv_opcode *opcode = is_documented ? wv_opcode_find(code) : NULL;
    seen->cycles = (uint8_t)(opcode == NULL ? 0
                                            : wv_opcode_cycles(opcode, seen->bytes[size]) +
                                                  wv_opcode_extra_cycles(opcode));
    bool has_post_byte = decoded->mode == WV_MODE_INDEXED || decoded->mode >= WV_MODE_PAIR ||
                         decoded->operation == WV_OP_andcc || decoded->operation == WV_OP_orcc;
    seen->opcode_size = (uint8_t)(is_documented ? size + has_post_byte : decoded->size);
    seen->loads_s = loads_s(decoded);
    seen->saves_s = saves_s(decoded);
}

static bool is_reading_of(const wv_checker *self, const wv_reading *reading, wv_location at) {
    bool is_same = reading->seen.decoded.size > 0 && wv_same_byte(reading->at, at) &&
                   reading->at.address == at.address;
    for (unsigned i = 0; is_same && i < reading->seen.decoded.size; i++) {
        is_same =
            reading->seen.bytes[i] == wv_target_peek(self->target, (uint16_t)(at.address + i));
    }
    return is_same;
}

static void read_source(const wv_checker *self, wv_reading *reading) {
    const wv_source_line *line = wv_check_line_at(self, self->now.pc);
    wv_seen *seen = &reading->seen;
    seen->is_data = line != NULL && !line->is_code && !is_handwritten(self, line, &seen->decoded);
    seen->page = -1;
    seen->is_offset = seen->is_named_offset = false;
    if (seen->decoded.mode == WV_MODE_DIRECT) {
        find_meant_page(self, line, seen);
    }
    reading->line_address = line != NULL ? line->address : self->now.pc;
    reading->follows_call = self->follows_call[reading->line_address];
    reading->dp = self->now.dp;
}

// The instruction at PC. Each change of bank makes all of its code new, so this is kept.
static const wv_seen *read_instruction(wv_checker *self) {
    uint16_t pc = self->now.pc;
    wv_location at = wv_target_locate(self->target, pc);
    uint32_t bank = (at.offset - pc) * 0x9E3779B1U >> 16;
    wv_reading *reading = &self->readings[(pc + bank) % WV_KEPT_READINGS];
    bool is_known = is_reading_of(self, reading, at);
    if (!is_known) {
        *reading = (wv_reading){.at = at};
        decode(self, &reading->seen);
        measure(&reading->seen);
    }
    if (!is_known || wv_check_ram_at(self, pc) != WV_IN_ROM || reading->dp != self->now.dp ||
        reading->follows_call != self->follows_call[reading->line_address]) {
        read_source(self, reading);
    }
    return &reading->seen;
}

static void meet(wv_checker *self, wv_seen *seen) {
    uint16_t pc = self->now.pc;
    uint8_t meetings = (uint8_t)(seen->meetings + (seen->meetings < UINT8_MAX));
    *seen = *read_instruction(self);
    seen->meetings = meetings;
    seen->is_data = is_data(self, seen->is_data);
    const wv_decoded *decoded = &seen->decoded;
    for (unsigned i = 0; i < decoded->size; i++) {
        uint16_t at = (uint16_t)(pc + i);
        if ((wv_check_flags_at(self, at) & WV_BYTE_CLOBBERED) != 0 &&
            wv_check_is_near_stack(self, at)) {
            wv_check_use_clobbered(self, at, "runs");
            self->is_astray = true;
        }
        seen->has_junk |= i >= seen->opcode_size && is_junk(self, at);
    }

    // An opcode that is patched all the time is left unguarded, and taken to touch every register.
    uint32_t concerns = concerns_of(seen);
    bool is_fickle =
        seen->meetings == UINT8_MAX && (concerns & WV_CONCERN_ALWAYS) == 0 &&
        (wv_check_flags_at(self, pc) & (WV_BYTE_STORED | WV_BYTE_OPCODE)) == WV_BYTE_STORED;
    seen->guarded_size = is_fickle ? 0 : seen->opcode_size;
    for (unsigned i = 0; i < decoded->size; i++) {
        wv_check_flag_byte(self, (uint16_t)(pc + i),
                           WV_BYTE_CODE | (i < seen->guarded_size ? WV_BYTE_OPCODE : 0U));
    }
    if (decoded->mode != WV_MODE_DIRECT && decoded->has_address) {
        name_operand(self, decoded, decoded->address);
    }
    if (decoded->flow == WV_FLOW_CALL) {
        self->follows_call[(uint16_t)(pc + decoded->size)] = true;
    }
    wv_check_note_code(self, pc);
    self->probe.concerns[pc] = concerns | (is_fickle ? WV_EVERY_REGISTER : 0U);
}

const wv_seen *wv_check_look_at_code(wv_checker *self) {
    uint16_t pc = self->now.pc;
    wv_seen *seen = &self->seen[pc];
    if (self->probe.concerns[pc] == UNSEEN) {
        meet(self, seen);
    }
    for (unsigned i = seen->guarded_size; i < seen->decoded.size; i++) {
        if (seen->bytes[i] == wv_target_peek(self->target, (uint16_t)(pc + i))) {
            continue;
        }
        if (i < seen->opcode_size) {
            meet(self, seen);
        } else {
            decode(self, seen);
            seen->page = -1;
        }
    }
    if (seen->is_data && !self->is_in_data) {
        enter_data(self);
    }
    self->is_in_data = seen->is_data;

    uint32_t concerns = self->probe.concerns[pc];
    if ((concerns & self->dp_concern) != 0) {
        check_direct_page(self, seen);
    }
    if (self->is_in_firq && (concerns & WV_CONCERN_HANDLER) != 0) {
        self->probe.concerns[pc] &= ~(uint32_t)WV_CONCERN_HANDLER;
        wv_check_note_changer(self, &seen->decoded);
    }
    self->stack.was_saved |= seen->saves_s;
    if (has_offset_from_s(&seen->decoded)) {
        self->stack.has_read = true;
        self->stack.has_written |= seen->decoded.writes_memory;
    }
    self->may_have_loaded_s = seen->loads_s;
    self->may_have_loaded_dp = loads_dp(&seen->decoded);
    return seen;
}

void wv_check_forget_code(wv_checker *self, uint16_t address) {
    for (unsigned back = 0; back < WV_LONGEST_INSTRUCTION; back++) {
        uint16_t start = (uint16_t)(address - back);
        if (self->seen[start].decoded.size > back) {
            self->probe.concerns[start] = UNSEEN;
        }
    }
}
