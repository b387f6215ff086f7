#include "profile/sweep/reading.h"

#include "cpu/decode.h"
#include "support/compiler.h"

#include <string.h>

static wv_input_set inputs_in(const wv_input_reading *self, wv_register_set registers) {
    wv_input_set inputs = 0;
    for (unsigned bit = 0; registers >> bit != 0; bit++) {
        inputs |= registers >> bit & 1 ? self->in_registers[bit] : 0;
    }
    return inputs;
}

static void set_registers(wv_input_reading *self, wv_register_set registers, wv_input_set inputs) {
    for (unsigned bit = 0; registers >> bit != 0; bit++) {
        self->in_registers[bit] = registers >> bit & 1 ? inputs : self->in_registers[bit];
    }
}

static wv_input_set inputs_at(const wv_input_reading *self, unsigned address) {
    wv_input_set inputs = 0;
    for (size_t i = 0; i < self->held_count; i++) {
        inputs |= self->in_memory[i].address == (uint16_t)address ? self->in_memory[i].inputs : 0;
    }
    return inputs;
}

// What cannot be followed counts as read.
static void hold(wv_input_reading *self, unsigned address, wv_input_set inputs) {
    if (self->held_count == WV_COUNT_OF(self->in_memory)) {
        self->unread &= (wv_input_set)~inputs;
    } else if (inputs != 0) {
        self->in_memory[self->held_count++] = (wv_held_input){(uint16_t)address, inputs};
    }
}

static void on_read(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    wv_input_reading *self = context;
    self->fetched |= inputs_at(self, access->address);
}

static void on_write(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    wv_input_reading *self = context;
    for (size_t i = self->held_count; i-- > 0;) {
        if (self->in_memory[i].address == access->address) {
            self->in_memory[i] = self->in_memory[--self->held_count];
        }
    }
}

// Returns the inputs that were pulled into PC.
static wv_input_set follow_stack(wv_input_reading *self, const wv_decoded *instruction) {
    bool is_push = instruction->operation == WV_OP_psh,
         on_s = instruction->subject == WV_REGISTER_S;
    const wv_register_set order[8] = {WV_REGISTER_CC,
                                      WV_REGISTER_A,
                                      WV_REGISTER_B,
                                      WV_REGISTER_DP,
                                      WV_REGISTER_X,
                                      WV_REGISTER_Y,
                                      on_s ? WV_REGISTER_U : WV_REGISTER_S};
    wv_registers registers = wv_target_registers(self->target);
    unsigned at = on_s ? registers.s : registers.u;
    wv_input_set in_pc = 0;

    // After a push the pointer is below the bytes, and after a pull above them.
    for (unsigned n = 0; n < 8; n++) {
        unsigned bit = is_push ? n : 7 - n, size = bit < 4 ? 1 : 2;
        if ((instruction->value >> bit & 1) == 0) {
            continue;
        }
        if (is_push) {
            for (unsigned i = 0; i < size; i++) {
                hold(self, at++, inputs_in(self, order[bit]));
            }
        } else {
            at -= size;
            wv_input_set inputs = inputs_at(self, at) | inputs_at(self, at + size - 1);
            set_registers(self, order[bit], inputs);
            in_pc |= order[bit] == 0 ? inputs : 0;
        }
    }
    return in_pc;
}

static wv_input_set follow_instruction(wv_input_reading *self, uint16_t address) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_target_peek_bytes(self->target, address, bytes, sizeof bytes);
    wv_decoded instruction = wv_decode(bytes, address);
    wv_input_set read = 0;
    for (unsigned i = 0; i < instruction.size; i++) {
        read |= inputs_at(self, address + i); // a variable that is kept in an operand
    }
    if (instruction.operation == WV_OP_psh || instruction.operation == WV_OP_pul) {
        return read | inputs_in(self, instruction.subject) | follow_stack(self, &instruction);
    }
    // CLR fetches the byte that it is about to clear, and makes no use of it.
    bool uses_fetch = instruction.operation != WV_OP_clr || instruction.is_indirect;
    read |= (uses_fetch ? self->fetched : 0) | inputs_in(self, instruction.reads);
    set_registers(self, instruction.writes, 0);
    return read;
}

static void on_step(void *context, wv_machine *machine, const wv_step *step) {
    (void)machine;
    wv_input_reading *self = context;
    if (self->is_resting) {
        self->fetched = 0;
        return;
    }
    wv_input_set read = step->kind == WV_STEP_INSTRUCTION ? follow_instruction(self, step->from)
                                                          : inputs_in(self, WV_EVERY_REGISTER);
    self->unread &= (wv_input_set)~read;
    self->fetched = 0;
    if (self->unread == 0) {
        self->has_asked_to_stop = true;
        wv_target_request_stop(self->target);
    }
}

void wv_reading_init(wv_input_reading *self, wv_target *target, size_t input_count) {
    *self = (wv_input_reading){.observer = {self, on_step, on_read, on_write},
                               .target = target,
                               .unread = (wv_input_set)((1UL << input_count) - 1)};
}

void wv_reading_begin_run(wv_input_reading *self, const wv_sweep *sweep) {
    static const wv_register_set registers[] = {
        [WV_IN_A] = WV_REGISTER_A,   [WV_IN_B] = WV_REGISTER_B, [WV_IN_DP] = WV_REGISTER_DP,
        [WV_IN_CC] = WV_REGISTER_CC, [WV_IN_D] = WV_REGISTER_D, [WV_IN_X] = WV_REGISTER_X,
        [WV_IN_Y] = WV_REGISTER_Y,   [WV_IN_U] = WV_REGISTER_U, [WV_IN_S] = WV_REGISTER_S,
    };
    memset(self->in_registers, 0, sizeof self->in_registers);
    self->held_count = 0;
    for (size_t i = 0; i < sweep->input_count; i++) {
        const wv_sweep_input *input = &sweep->inputs[i];
        wv_input_set own = (wv_input_set)(1U << i) & self->unread;
        unsigned bytes = input->place == WV_IN_WORD ? 2 : input->place == WV_IN_BYTE;
        set_registers(self, registers[input->place], own);
        for (unsigned at = 0; at < bytes; at++) {
            hold(self, input->address + at, own);
        }
    }
}
