// --trace: a line for each step of the CPU. Traces run to millions of lines, so each address is
// disassembled once, and the rest of a line is filled in without printf.
#include "session/parts.h"

#include <wyvern/debugger.h>
#include <wyvern/place.h>

#include <stdlib.h>
#include <string.h>

enum {
    BUFFER_SIZE = 1 << 16,
    CODE_WIDTH = 42, // "4094 1A50       orcc  #$50"
    PLACE_SIZE = 56, // "start+4"
    LONGEST_LINE = 256,
};

typedef struct known_instruction {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    uint8_t size; // 0 until the address has been seen
    uint8_t place_length;
    char code[CODE_WIDTH];
    char place[PLACE_SIZE];
} known_instruction;

struct tracer {
    const session *owner;
    FILE *stream;
    wv_observer observer;

    // Noted before a step, which may overwrite its own instruction.
    uint64_t cycles;
    uint16_t pc;
    uint8_t bytes[WV_LONGEST_INSTRUCTION];

    size_t used;
    char buffer[BUFFER_SIZE];
    known_instruction known[0x10000];
};

static char *put_text(char *at, const char *text, size_t length) {
    return (char *)memcpy(at, text, length) + length;
}

static char *put_hex(char *at, unsigned value, unsigned digits) {
    for (unsigned i = 0; i < digits; i++) {
        at[i] = "0123456789ABCDEF"[value >> 4 * (digits - 1 - i) & 15];
    }
    return at + digits;
}

// To the right of `width` columns, or more if it needs them, and then a space.
static char *put_decimal(char *at, uint64_t value, unsigned width) {
    unsigned digits = 1;
    for (uint64_t rest = value / 10; rest > 0; rest /= 10) {
        digits++;
    }
    for (; width > digits; width--) {
        *at++ = ' ';
    }
    for (unsigned i = digits; i > 0; i--, value /= 10) {
        at[i - 1] = (char)('0' + value % 10);
    }
    at[digits] = ' ';
    return at + digits + 1;
}

static char *put_register(char *at, const char *name, unsigned value, unsigned digits) {
    return put_hex(put_text(at, name, strlen(name)), value, digits);
}

static void set_code(char code[CODE_WIDTH], uint16_t address, const char *bytes,
                     const char *mnemonic, const char *operand) {
    char text[LONGEST_LINE];
    snprintf(text, sizeof text, "%04X %-10s %-5s %-*s", address, bytes, mnemonic, CODE_WIDTH,
             operand);
    memcpy(code, text, CODE_WIDTH);
}

static void set_place(known_instruction *known, const session *run, uint16_t address) {
    wv_text name = wv_name_place(session_symbols(run), wv_machine_target(run->machine), address);
    known->place[0] = '\0';
    if (name.text[0] != '$') {
        snprintf(known->place, PLACE_SIZE, " %.54s", name.text);
    }
    known->place_length = (uint8_t)strlen(known->place);
    for (char *at = known->place; *at != '\0'; at++) {
        *at = (char)(*at >= ' ' && *at <= '~' ? *at : '?');
    }
}

static const known_instruction *look_up(tracer *trace) {
    known_instruction *known = &trace->known[trace->pc];
    if (known->size != 0 && memcmp(known->bytes, trace->bytes, known->size) == 0) {
        return known;
    }
    // Other bytes at a known address may be another overlay's, or just a patch.
    set_place(known, trace->owner, trace->pc);
    wv_instruction instruction = wv_disassemble(trace->bytes, trace->pc);
    known->size = instruction.size;
    memcpy(known->bytes, trace->bytes, sizeof known->bytes);
    char bytes[2 * WV_LONGEST_INSTRUCTION + 1] = "";
    for (size_t i = 0; i < known->size; i++) {
        put_hex(bytes + 2 * i, known->bytes[i], 2);
    }
    set_code(known->code, trace->pc, bytes, instruction.mnemonic, instruction.operand);
    return known;
}

static void note_start(tracer *trace, const wv_machine *machine, uint16_t pc, uint64_t cycles) {
    trace->pc = pc;
    trace->cycles = cycles;
    wv_peek_bytes(machine, pc, trace->bytes, sizeof trace->bytes);
}

static void flush(tracer *trace) {
    fwrite(trace->buffer, 1, trace->used, trace->stream);
    trace->used = 0;
}

static char *put_registers(char *at, wv_registers registers) {
    at = put_register(at, " a=", registers.a, 2);
    at = put_register(at, " b=", registers.b, 2);
    at = put_register(at, " x=", registers.x, 4);
    at = put_register(at, " y=", registers.y, 4);
    at = put_register(at, " u=", registers.u, 4);
    at = put_register(at, " s=", registers.s, 4);
    at = put_register(at, " dp=", registers.dp, 2);
    return put_register(at, " cc=", registers.cc, 2);
}

static void trace_step(void *context, wv_machine *machine, const wv_step *step) {
    static const char *const names[] = {
        [WV_STEP_WAIT] = "<wait>", [WV_STEP_WAKE] = "<wake>", [WV_STEP_IRQ] = "<irq>",
        [WV_STEP_FIRQ] = "<firq>", [WV_STEP_NMI] = "<nmi>",
    };
    tracer *trace = context;
    if (trace->owner->debugger != NULL && wv_debugger_is_replaying(trace->owner->debugger)) {
        return;
    }
    if (step->from != trace->pc || step->end_cycles - step->cycles != trace->cycles) {
        note_start(trace, machine, step->from, 0); // the host has moved PC or the clock
    }
    const known_instruction *known = look_up(trace);
    wv_beam beam = wv_beam_at(wv_machine_model(machine), step->end_ticks - step->ticks);
    char *at = trace->buffer + trace->used;
    at = put_decimal(at, beam.field - trace->owner->first_field, 5);
    at = put_decimal(at, beam.line, 3);
    at = put_decimal(at, beam.tick / WV_TICKS_PER_CYCLE, 2);
    at = put_decimal(at, step->cycles, 5);
    if (step->kind == WV_STEP_INSTRUCTION) {
        memcpy(at, known->code, CODE_WIDTH);
    } else {
        set_code(at, step->from, "-", names[step->kind], "");
    }
    at = put_registers(at + CODE_WIDTH, wv_machine_registers(machine));
    at = put_text(at, known->place, known->place_length);
    *at++ = '\n';
    trace->used = (size_t)(at - trace->buffer);
    if (trace->used > BUFFER_SIZE - LONGEST_LINE) {
        flush(trace);
    }
    note_start(trace, machine, step->to, step->end_cycles);
}

tracer *tracer_start(const session *self, FILE *stream) {
    tracer *trace = allocated(calloc(1, sizeof *trace));
    wv_machine *machine = self->machine;
    trace->owner = self;
    trace->stream = stream;
    trace->observer = (wv_observer){.context = trace, .step = trace_step};
    note_start(trace, machine, wv_machine_registers(machine).pc, wv_machine_cycles(machine));
    wv_add_observer(machine, &trace->observer);
    return trace;
}

void tracer_stop(tracer *trace) {
    if (trace != NULL) {
        flush(trace);
        wv_remove_observer(trace->owner->machine, &trace->observer);
        free(trace);
    }
}
