// Replays the last second before a crash, a step at a time, to find where control first went
// astray.
//
// Much that looks wrong is sound 6809 practice, such as RTS used as a jump, or a patched opcode. So
// such a step is only a suspect, and is cleared if the program goes on running its own code.
#include "debug/crash/symptoms.h"
#include "debug/debugger/debugger.h"

#include <wyvern/inspect.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIELDS_REPLAYED = 50,
    MOST_CALLS = 64,
    LONGEST_INLINE_DATA = 256, // that a routine steps its return address over
    LONGEST_PUSH = 12,
    LARGEST_IMBALANCE = 32,
    STEPS_TO_CLEAR = 1000, // of the program's own code, after a step that nearly always is a fault
    ADDRESS_COUNT = 0x10000,
    UPPER_HALF = 0x8000,
    NEAR_ITS_START = 0x2000,
    FIRST_SAM_ADDRESS = 0xFFC0,
};

typedef struct written_byte {
    uint16_t instruction;
    uint16_t caller; // the last call from RAM, for an instruction that is not in RAM; or 0
    bool is_known, is_by_stack;
} written_byte;

typedef struct open_calls {
    wv_call_frame frames[MOST_CALLS];
    size_t count, interrupts;
    uint16_t last_from_ram; // its site, or 0
} open_calls;

typedef struct inquest {
    wv_debugger *debugger;
    const wv_symbols *symbols;
    wv_target *target;
    uint64_t start;
    written_byte written[ADDRESS_COUNT];
    open_calls calls;   // before the present step
    uint16_t sam_write; // of the present step, or 0
    bool has_written_past_ram;

    struct {
        bool exists;
        bool is_sure; // enough to stand in place of what the symptoms say
        unsigned sound_steps;
        size_t interrupts;
        wv_explanation what;
    } suspect;
} inquest;

static wv_text place(const inquest *self, uint16_t address) {
    return wv_describe_place(self->symbols, self->target, address);
}

static void suspect(inquest *self, bool is_sure, wv_explanation what) {
    if (!self->suspect.exists) {
        self->suspect.exists = true;
        self->suspect.is_sure = is_sure;
        self->suspect.sound_steps = 0;
        self->suspect.interrupts = self->calls.interrupts;
        self->suspect.what = what;
    }
}

// An interrupt's handler runs soundly whatever it has interrupted.
static void note_sound_step(inquest *self, unsigned weight) {
    if (self->suspect.exists && self->calls.interrupts <= self->suspect.interrupts) {
        self->suspect.sound_steps += weight;
        self->suspect.exists = self->suspect.is_sure && self->suspect.sound_steps < STEPS_TO_CLEAR;
    }
}

static bool is_in_ram(const inquest *self, uint16_t address) {
    return wv_target_locate(self->target, address).memory == WV_MEMORY_RAM;
}

static void note_write(void *context, wv_machine *machine, const wv_access *access) {
    inquest *self = context;
    uint16_t address = access->address;
    self->written[address] = (written_byte){
        access->instruction, is_in_ram(self, access->instruction) ? 0 : self->calls.last_from_ram,
        .is_known = true};
    if (machine != NULL) {
        self->sam_write = address >= FIRST_SAM_ADDRESS && address <= WV_SET_MAP_TYPE ? address : 0;
        self->has_written_past_ram |= address >= UPPER_HALF &&
                                      address < UPPER_HALF + NEAR_ITS_START &&
                                      access->ram_address < 0;
    }
}

static written_byte writer_of(const inquest *self, uint16_t address) {
    wv_last_write earlier =
        wv_debugger_last_write(self->debugger, wv_target_locate(self->target, address));
    if (self->written[address].is_known || earlier.ticks == 0 || earlier.ticks > self->start) {
        return self->written[address];
    }
    return (written_byte){earlier.instruction, .is_known = true};
}

static const wv_source_line *code_at(const inquest *self, uint16_t address) {
    const wv_source_line *line = wv_line_at(self->symbols, self->target, address);
    return line != NULL && line->is_code && line->address == address ? line : NULL;
}

static bool is_known_code(const inquest *self, uint16_t address) {
    return address == WV_RETURN_ADDRESS || code_at(self, address) != NULL;
}

// Direct addressing

// The second hexadecimal digit of the opcode gives the operation, and the first its mode.
static bool is_direct(const uint8_t bytes[WV_LONGEST_INSTRUCTION]) {
    unsigned mode = (bytes[0] == 0x10 || bytes[0] == 0x11 ? bytes[1] : bytes[0]) >> 4;
    return mode == 0x0 || mode == 0x9 || mode == 0xD;
}

// Whether DP sent a direct access elsewhere than the source says. "<$FFDF" says where it means.
static bool misses_page(const inquest *self, const wv_source_line *line, uint8_t dp) {
    if (line == NULL || !line->has_dp || line->dp == dp) {
        return false;
    }
    char operand[128];
    int64_t meant;
    const char *forced = strchr(line->text, '<');
    return forced == NULL || sscanf(forced + 1, "%127[^ \t;]", operand) != 1 ||
           wv_evaluate(self->symbols, NULL, operand, &meant, NULL) != WV_OK || meant >> 8 != dp;
}

static wv_explanation describe_stray_write(const inquest *self, const wv_source_line *line,
                                           uint16_t address, uint8_t dp) {
    return wv_explanation_of(
        "%s wrote to the SAM at $%04X, because DP was $%02X where the assembler assumed $%02X",
        place(self, line->address).text, address, dp, line->dp);
}

// Returns

static wv_explanation describe_overwriting(const inquest *self, uint16_t slot, uint16_t meant,
                                           const wv_step *step) {
    bool is_high_byte = (step->to ^ meant) >> 8 != 0;
    written_byte writer = writer_of(self, (uint16_t)(slot + !is_high_byte));
    return wv_explanation_of(
        "%s%s%s%s overwrote the stack%s. The return address at $%04X became $%04X, and %s returned "
        "there",
        writer.is_known ? place(self, writer.instruction).text : "something",
        writer.caller != 0 ? ", in the call from " : "",
        writer.caller != 0 ? place(self, writer.caller).text : "", writer.caller != 0 ? "," : "",
        self->has_written_past_ram ? ", and there were writes past the end of RAM too" : "", slot,
        step->to, place(self, step->from).text);
}

static void judge_return(inquest *self, const wv_step *step) {
    uint16_t slot = (uint16_t)(step->s - 2);
    wv_call_frame *calls = self->calls.frames;
    bool has_source = code_at(self, step->from) != NULL;
    for (size_t i = 0; i < self->calls.count; i++) {
        if (calls[i].slot != slot) {
            continue;
        }
        calls[i].return_address = step->to;
        uint16_t meant = wv_return_point(self->target, &calls[i]);
        uint16_t skipped = (uint16_t)(step->to - meant);
        if (skipped == 0) {
            note_sound_step(self, has_source || calls[i].is_interrupt ? 0 : STEPS_TO_CLEAR / 10);
        } else if (!is_known_code(self, step->to) &&
                   (has_source || skipped > LONGEST_INLINE_DATA)) {
            suspect(self, true, describe_overwriting(self, slot, meant, step));
        }
        return;
    }
    int left = self->calls.count > 0 ? (int16_t)(calls[0].slot - slot) : 0;
    if (left == 0 || is_known_code(self, step->to)) {
        return;
    }
    wv_text from = place(self, step->from);
    if (abs(left) > LARGEST_IMBALANCE) {
        suspect(self, false,
                wv_explanation_of("%s returned to $%04X with S at $%04X, but its return address "
                                  "was at $%04X",
                                  from.text, step->to, slot, calls[0].slot));
    } else {
        suspect(
            self, has_source,
            wv_explanation_of("the stack was unbalanced: %s returned to $%04X, with %d byte%s %s",
                              from.text, step->to, abs(left), abs(left) == 1 ? "" : "s",
                              left > 0 ? "still pushed" : "too many pulled"));
    }
}

// Other steps

// Programs patch their operands all the time, but not by way of the stack.
static void judge_code(inquest *self, const wv_source_line *line) {
    for (uint16_t i = 0; i < line->known_size; i++) {
        uint16_t address = (uint16_t)(line->address + i);
        if (line->bytes[i] == wv_target_peek(self->target, address)) {
            continue;
        }
        written_byte writer = writer_of(self, address);
        if (writer.is_by_stack || (writer.is_known && i == 0)) {
            suspect(self, writer.is_by_stack,
                    wv_explanation_of("%s%s overwrote the instruction at %s",
                                      writer.is_by_stack ? "the stack grew into the code: " : "",
                                      place(self, writer.instruction).text,
                                      place(self, line->address).text));
            return;
        }
    }
    note_sound_step(self, 1);
}

static void judge_departure(inquest *self, const wv_source_line *line, const wv_past_step *before,
                            const wv_step *step) {
    const wv_source_line *next = wv_line_at(self->symbols, self->target, step->to);
    bool jumps = step->flow == WV_FLOW_JUMP || step->flow == WV_FLOW_CALL || step->taken;
    if (jumps && is_direct(before->bytes) && misses_page(self, line, before->registers.dp)) {
        suspect(self, true,
                wv_explanation_of("%s went to $%04X, because DP was $%02X where the assembler "
                                  "assumed $%02X",
                                  place(self, step->from).text, step->to, before->registers.dp,
                                  line->dp));
    } else if (!jumps || (next != NULL && !next->is_code && !next->is_system)) {
        suspect(self, false,
                wv_explanation_of("%s %s %s %s", place(self, step->from).text,
                                  jumps ? "jumped" : "ran on",
                                  next == NULL    ? "past the code's end, to"
                                  : next->is_code ? "into the middle of an instruction, at"
                                                  : "into the data at",
                                  place(self, step->to).text));
    }
}

static void note_calls(inquest *self) {
    open_calls *calls = &self->calls;
    size_t open =
        wv_profile_open_calls(wv_debugger_profile(self->debugger), calls->frames, MOST_CALLS);
    calls->count = open < MOST_CALLS ? open : MOST_CALLS;
    calls->interrupts = calls->last_from_ram = 0;
    for (size_t i = calls->count; i-- > 0;) {
        uint16_t site = calls->frames[i].site;
        calls->last_from_ram = is_in_ram(self, site) ? site : calls->last_from_ram;
        calls->interrupts += calls->frames[i].is_interrupt;
    }
}

static bool replay_step(inquest *self) {
    uint16_t pc = wv_target_registers(self->target).pc;
    const wv_source_line *line = code_at(self, pc);
    line = line != NULL && line->is_system ? NULL : line;
    if (line != NULL) {
        judge_code(self, line);
    }
    wv_past_step before;
    wv_step step;
    if (!wv_replay_step(self->debugger, &before, &step)) {
        return false;
    }
    uint16_t pushed = (uint16_t)(before.registers.s - step.s);
    for (uint16_t i = 0; pushed <= LONGEST_PUSH && i < pushed; i++) {
        written_byte *byte = &self->written[(uint16_t)(step.s + i)];
        byte->is_by_stack = byte->is_known && byte->instruction == step.from;
    }
    if (self->sam_write != 0 && is_direct(before.bytes) &&
        misses_page(self, line, before.registers.dp)) {
        suspect(self, true, describe_stray_write(self, line, self->sam_write, before.registers.dp));
    }
    self->sam_write = 0;
    if (step.flow == WV_FLOW_RETURN) {
        judge_return(self, &step);
    } else if (step.kind == WV_STEP_INSTRUCTION && line != NULL && !is_known_code(self, step.to)) {
        judge_departure(self, line, &before, &step);
    }
    if (step.flow > WV_FLOW_BRANCH || step.s != before.registers.s) {
        note_calls(self);
    }
    return true;
}

static void explain_lock_up(inquest *self, wv_explanation *said) {
    wv_debugger *debugger = self->debugger;
    uint64_t end = wv_now(debugger);
    uint64_t span = (uint64_t)FIELDS_REPLAYED * wv_target_ticks_per_field(self->target);
    wv_text last = place(self, wv_target_registers(self->target).pc);
    wv_observer observer = {.context = self, .write = note_write};
    if (wv_target_add_observer(self->target, &observer) != WV_OK) {
        return;
    }
    wv_past_visit(debugger, wv_past_before(&debugger->past, end > span ? end - span : 0));
    self->start = wv_now(debugger);
    note_calls(self);
    while (wv_now(debugger) < end && replay_step(self)) {
    }
    wv_target_remove_observer(self->target, &observer);
    if (self->suspect.exists) {
        const char *cause = self->suspect.what.text;
        *said = self->suspect.is_sure
                    ? wv_explanation_of("%s. The CPU then locked up at %s", cause, last.text)
                    : wv_explanation_of("%s. Then %s", cause, said->text);
    }
}

static void explain_lost_rom(inquest *self, wv_explanation *said) {
    wv_access write;
    wv_past_step step;
    if (!wv_search_write(self->debugger, WV_SET_MAP_TYPE, 1, &write) ||
        wv_search_steps(self->debugger, write.ticks, &step, 1) == 0) {
        return;
    }
    const wv_source_line *line =
        self->symbols != NULL ? wv_symbols_line_at_location(self->symbols, step.location) : NULL;
    wv_text culprit = place(self, write.instruction);
    if (is_direct(step.bytes) && misses_page(self, line, step.registers.dp)) {
        *said = wv_explanation_of(
            "%s. That switched this machine's ROM away",
            describe_stray_write(self, line, write.address, step.registers.dp).text);
    } else {
        *said = wv_explanation_of("at %s%s, %s", culprit.text,
                                  is_direct(step.bytes) ? ", with DP at $FF" : "", said->text);
    }
}

wv_explanation wv_debugger_explain_crash(wv_debugger *debugger) {
    wv_target *target = debugger->target;
    wv_explanation said = wv_explain_crash(debugger->options.symbols, target);
    inquest *self =
        wv_has_crashed(target) && wv_has_past(debugger) ? calloc(1, sizeof *self) : NULL;
    if (self == NULL) {
        return said;
    }
    self->debugger = debugger;
    self->symbols = debugger->options.symbols;
    self->target = target;
    uint64_t now = wv_now(debugger);
    (wv_has_lost_rom(target) ? explain_lost_rom : explain_lock_up)(self, &said);
    wv_past_return(debugger, now);
    free(self);
    return said;
}
