// Judges each step of the replay before a crash, to find where control first went astray.
//
// Much that looks wrong is sound 6809 practice, such as RTS used as a jump, or a patched opcode. So
// such a step is only a suspect, and is cleared if the program goes on running its own code.
#include "debug/crash/inquest.h"

#include <wyvern/inspect.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_INLINE_DATA = 256, // that a routine steps its return address over
    LONGEST_PUSH = 12,
    LONGEST_JUMP = 3,
    LARGEST_IMBALANCE = 32,
    STEPS_TO_CLEAR = 1000, // of the program's own code, after a step that nearly always is a fault
    BLANK_STEPS = 4,       // in a row, which no program has
    UPPER_HALF = 0x8000,
    NEAR_ITS_START = 0x2000,
    FIRST_SAM_ADDRESS = 0xFFC0,
};

static wv_text place(const wv_inquest *self, uint16_t address) {
    return wv_describe_place(self->symbols, self->target, address);
}

// `ticks` is the moment of the deed, or 0 for the step that has just run.
static void suspect(wv_inquest *self, bool is_sure, uint64_t ticks, wv_explanation what) {
    if (!self->suspect.exists) {
        self->suspect.ticks = ticks != 0 ? ticks : wv_now(self->debugger);
        self->suspect.exists = true;
        self->suspect.is_sure = is_sure;
        self->suspect.sound_steps = 0;
        self->suspect.interrupts = self->calls.interrupts;
        self->suspect.what = what;
    }
}

// An interrupt's handler runs soundly whatever it has interrupted.
static void note_sound_step(wv_inquest *self, unsigned weight) {
    if (self->suspect.exists && self->calls.interrupts <= self->suspect.interrupts) {
        self->suspect.sound_steps += weight;
        self->suspect.exists = self->suspect.is_sure && self->suspect.sound_steps < STEPS_TO_CLEAR;
    }
}

static bool is_in_ram(const wv_inquest *self, uint16_t address) {
    return wv_target_locate(self->target, address).memory == WV_MEMORY_RAM;
}

void wv_inquest_note_read(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    ((wv_inquest *)context)->last_read = access->address;
}

void wv_inquest_note_write(void *context, wv_machine *machine, const wv_access *access) {
    wv_inquest *self = context;
    uint16_t address = access->address;
    self->written[address] = (wv_written_byte){
        access->ticks, access->instruction,
        is_in_ram(self, access->instruction) ? 0 : self->calls.last_from_ram, .is_known = true};
    if (machine != NULL) {
        self->sam_write = address >= FIRST_SAM_ADDRESS && address <= WV_SET_MAP_TYPE ? address : 0;
        self->has_written_past_ram |= address >= UPPER_HALF &&
                                      address < UPPER_HALF + NEAR_ITS_START &&
                                      access->ram_address < 0;
    }
}

static wv_written_byte writer_of(const wv_inquest *self, uint16_t address) {
    wv_last_write earlier =
        wv_debugger_last_write(self->debugger, wv_target_locate(self->target, address));
    if (self->written[address].is_known || earlier.ticks == 0 || earlier.ticks > self->start) {
        return self->written[address];
    }
    return (wv_written_byte){earlier.ticks, earlier.instruction, .is_known = true};
}

static const wv_source_line *code_at(const wv_inquest *self, uint16_t address) {
    const wv_source_line *line = wv_line_at(self->symbols, self->target, address);
    return line != NULL && line->is_code && line->address == address ? line : NULL;
}

static bool is_known_code(const wv_inquest *self, uint16_t address) {
    return address == WV_RETURN_ADDRESS || code_at(self, address) != NULL;
}

// Direct addressing

// The second hexadecimal digit of the opcode gives the operation, and the first its mode.
bool wv_is_direct(const wv_past_step *step) {
    const uint8_t *bytes = step->bytes;
    unsigned mode = (bytes[0] == 0x10 || bytes[0] == 0x11 ? bytes[1] : bytes[0]) >> 4;
    return mode == 0x0 || mode == 0x9 || mode == 0xD;
}

// "<$FFDF" says where it means.
bool wv_misses_page(const wv_symbols *symbols, const wv_source_line *line,
                    const wv_past_step *step) {
    uint8_t dp = step->registers.dp;
    if (line == NULL || !line->has_dp || line->dp == dp || !wv_is_direct(step)) {
        return false;
    }
    char operand[128];
    int64_t meant;
    const char *forced = strchr(line->text, '<');
    return forced == NULL || sscanf(forced + 1, "%127[^ \t;]", operand) != 1 ||
           wv_evaluate(symbols, NULL, operand, &meant, NULL) != WV_OK || meant >> 8 != dp;
}

wv_explanation wv_describe_stray_write(const wv_inquest *self, const wv_source_line *line,
                                       uint16_t address, uint8_t dp) {
    return wv_explanation_of(
        "%s wrote to the SAM at $%04X, because DP was $%02X where the assembler assumed $%02X",
        place(self, line->address).text, address, dp, line->dp);
}

// Returns

static void blame_return_address(wv_inquest *self, uint16_t slot, uint16_t meant,
                                 const wv_step *step) {
    if (!is_in_ram(self, slot) && wv_target_machine(self->target) != NULL) {
        wv_culprit load = self->last_load_of_s;
        suspect(
            self, true, load.ticks,
            wv_explanation_of("%s put the stack where there is no RAM. The return address at $%04X "
                              "was lost, and %s returned to $%04X",
                              load.ticks != 0 ? place(self, load.instruction).text : "the program",
                              slot, place(self, step->from).text, step->to));
        return;
    }
    bool is_high_byte = (step->to ^ meant) >> 8 != 0;
    wv_written_byte writer = writer_of(self, (uint16_t)(slot + !is_high_byte));
    wv_explanation said = wv_explanation_of(
        "%s%s%s%s overwrote the stack%s. The return address at $%04X became $%04X, and %s returned "
        "there",
        writer.is_known ? place(self, writer.instruction).text : "something",
        writer.caller != 0 ? ", in the call from " : "",
        writer.caller != 0 ? place(self, writer.caller).text : "", writer.caller != 0 ? "," : "",
        self->has_written_past_ram ? ", and there were writes past the end of RAM too" : "", slot,
        step->to, place(self, step->from).text);
    suspect(self, true, writer.ticks, said);
}

static void judge_return(wv_inquest *self, const wv_step *step) {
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
            blame_return_address(self, slot, meant, step);
        }
        return;
    }
    int left = self->calls.count > 0 ? (int16_t)(calls[0].slot - slot) : 0;
    if (left == 0 || is_known_code(self, step->to)) {
        return;
    }
    wv_text from = place(self, step->from);
    if (abs(left) > LARGEST_IMBALANCE) {
        suspect(self, false, 0,
                wv_explanation_of("%s returned to $%04X with S at $%04X, but its return address "
                                  "was at $%04X",
                                  from.text, step->to, slot, calls[0].slot));
    } else {
        suspect(
            self, has_source, 0,
            wv_explanation_of("the stack was unbalanced: %s returned to $%04X, with %d byte%s %s",
                              from.text, step->to, abs(left), abs(left) == 1 ? "" : "s",
                              left > 0 ? "still pushed" : "too many pulled"));
    }
}

// Other steps

// Programs patch their operands all the time, but not by way of the stack.
static void judge_code(wv_inquest *self, const wv_source_line *line) {
    for (uint16_t i = 0; i < line->known_size; i++) {
        uint16_t address = (uint16_t)(line->address + i);
        if (line->bytes[i] == wv_target_peek(self->target, address)) {
            continue;
        }
        wv_written_byte writer = writer_of(self, address);
        if (writer.is_by_stack || (writer.is_known && i == 0)) {
            suspect(self, writer.is_by_stack, writer.ticks,
                    wv_explanation_of("%s%s overwrote the instruction at %s",
                                      writer.is_by_stack ? "the stack grew into the code: " : "",
                                      place(self, writer.instruction).text,
                                      place(self, line->address).text));
            return;
        }
    }
    note_sound_step(self, 1);
}

static bool is_trap(const wv_past_step *step) {
    enum { SWI = 0x3F };
    const uint8_t *bytes = step->bytes;
    return step->kind == WV_STEP_NMI || (step->kind == WV_STEP_INSTRUCTION &&
                                         bytes[bytes[0] == 0x10 || bytes[0] == 0x11] == SWI);
}

static void judge_vector(wv_inquest *self, const wv_past_step *before, const wv_step *step) {
    uint8_t bytes[LONGEST_JUMP];
    wv_target_peek_bytes(self->target, step->to, bytes, sizeof bytes);
    if (wv_is_blank(bytes, sizeof bytes)) {
        wv_written_byte writer = writer_of(self, step->to);
        suspect(self, true, writer.ticks,
                wv_explanation_of("an %s came at %s, and found no code at its vector, $%04X%s%s",
                                  wv_describe_step(before).text, place(self, step->from).text,
                                  step->to, writer.is_known ? ", which was last written by " : "",
                                  writer.is_known ? place(self, writer.instruction).text : ""));
    }
}

// Sound programs jump to code that they have copied, and through the ROM's own pointers.
static void judge_computed_jump(wv_inquest *self, const wv_past_step *before, const wv_step *step) {
    wv_instruction jump = wv_disassemble(before->bytes, step->from);
    bool is_indirect = jump.operand[0] == '[';
    uint16_t pointer = (uint16_t)(self->last_read - 1);
    if ((!is_indirect && (jump.has_target || wv_is_direct(before))) ||
        (is_indirect && !is_in_ram(self, pointer)) ||
        (is_in_ram(self, step->to) && writer_of(self, step->to).is_known)) {
        return;
    }
    wv_explanation said = wv_explanation_of("%s jumped out of the program's code, to $%04X",
                                            place(self, step->from).text, step->to);
    wv_written_byte writer = {0};
    if (is_indirect) {
        wv_written_byte low = writer_of(self, self->last_read);
        writer = writer_of(self, pointer);
        writer = low.ticks > writer.ticks ? low : writer;
        said = wv_explanation_of("%s, through the pointer at %s", said.text,
                                 place(self, pointer).text);
    }
    if (writer.is_known) {
        said = wv_explanation_of("%s, which was last written by %s", said.text,
                                 place(self, writer.instruction).text);
    } else if (is_indirect && pointer >= UPPER_HALF && wv_target_machine(self->target) != NULL) {
        said = wv_explanation_of("%s, while the ROM was switched out", said.text);
    }
    suspect(self, false, writer.ticks, said);
}

static void judge_departure(wv_inquest *self, const wv_source_line *line,
                            const wv_past_step *before, const wv_step *step) {
    const wv_source_line *next = wv_line_at(self->symbols, self->target, step->to);
    bool jumps = step->flow == WV_FLOW_JUMP || step->flow == WV_FLOW_CALL || step->taken;
    if (jumps && wv_misses_page(self->symbols, line, before)) {
        suspect(self, true, 0,
                wv_explanation_of("%s went to $%04X, because DP was $%02X where the assembler "
                                  "assumed $%02X",
                                  place(self, step->from).text, step->to, before->registers.dp,
                                  line->dp));
    } else if (!jumps || (next != NULL && !next->is_code && !next->is_system)) {
        suspect(self, false, 0,
                wv_explanation_of("%s %s %s %s", place(self, step->from).text,
                                  jumps ? "jumped" : "ran on",
                                  next == NULL    ? "past the code's end, to"
                                  : next->is_code ? "into the middle of an instruction, at"
                                                  : "into the data at",
                                  place(self, step->to).text));
    } else if (next == NULL && step->flow != WV_FLOW_BRANCH && !is_trap(before)) {
        judge_computed_jump(self, before, step);
    }
}

// Whatever happens after a run through blank memory is chance, and says nothing about the cause.
static void judge_blankness(wv_inquest *self, const wv_past_step *before) {
    self->blank_steps =
        wv_is_blank(before->bytes, sizeof before->bytes) ? self->blank_steps + 1 : 0;
    if (self->blank_steps == BLANK_STEPS) {
        wv_culprit jump = self->last_jump;
        suspect(self, true, jump.ticks,
                wv_explanation_of("the program ran into blank memory near $%04X%s%s",
                                  before->registers.pc,
                                  jump.ticks != 0 ? "; the last jump was from " : "",
                                  jump.ticks != 0 ? place(self, jump.instruction).text : ""));
        self->suspect.is_sure = true;
    }
}

void wv_inquest_note_calls(wv_inquest *self) {
    wv_inquest_calls *calls = &self->calls;
    size_t open =
        wv_profile_open_calls(wv_debugger_profile(self->debugger), calls->frames, WV_INQUEST_CALLS);
    calls->count = open < WV_INQUEST_CALLS ? open : WV_INQUEST_CALLS;
    calls->interrupts = calls->last_from_ram = 0;
    for (size_t i = calls->count; i-- > 0;) {
        uint16_t site = calls->frames[i].site;
        calls->last_from_ram = is_in_ram(self, site) ? site : calls->last_from_ram;
        calls->interrupts += calls->frames[i].is_interrupt;
    }
}

bool wv_inquest_step(wv_inquest *self) {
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
        wv_written_byte *byte = &self->written[(uint16_t)(step.s + i)];
        byte->is_by_stack = byte->is_known && byte->instruction == step.from;
    }
    wv_culprit present = {step.from, wv_now(self->debugger)};
    if (abs((int16_t)pushed) > LARGEST_IMBALANCE) {
        self->last_load_of_s = present;
    }
    if (step.kind == WV_STEP_INSTRUCTION) {
        judge_blankness(self, &before);
    } else if (step.kind >= WV_STEP_IRQ) {
        judge_vector(self, &before, &step);
    }
    self->has_trapped |= is_trap(&before);
    if (self->sam_write != 0 && wv_misses_page(self->symbols, line, &before)) {
        suspect(self, true, 0,
                wv_describe_stray_write(self, line, self->sam_write, before.registers.dp));
    }
    self->sam_write = 0;
    if (step.flow == WV_FLOW_RETURN) {
        judge_return(self, &step);
    } else if (step.kind == WV_STEP_INSTRUCTION && line != NULL && !is_known_code(self, step.to)) {
        judge_departure(self, line, &before, &step);
    }
    if (step.flow > WV_FLOW_BRANCH && step.kind == WV_STEP_INSTRUCTION) {
        self->last_jump = present;
    }
    if (step.flow > WV_FLOW_BRANCH || step.s != before.registers.s) {
        wv_inquest_note_calls(self);
    }
    return true;
}
