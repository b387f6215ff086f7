#include "optimise/map/mapper.h"

#include "cpu/decode.h"

#include <wyvern/video.h>

#include <stdlib.h>

enum {
    PSHS_OPCODE = 0x34,
    PULS_OPCODE = 0x35,
    LONGEST_BLANK = 128, // a run of $00 and $FF, within what has been loaded
};

uint8_t *wv_mapper_marks(wv_mapper *self, wv_location location) {
    if (location.memory == WV_MEMORY_RAM && location.offset < sizeof self->ram) {
        return &self->ram[location.offset];
    }
    return location.memory == WV_MEMORY_CARTRIDGE && location.offset < sizeof self->cartridge
               ? &self->cartridge[location.offset]
               : NULL;
}

static void mark(wv_mapper *self, wv_location first, uint32_t size, uint8_t marks) {
    for (uint8_t *at; size > 0 && (at = wv_mapper_marks(self, first)) != NULL; size--) {
        *at |= marks;
        first.offset++;
    }
}

static void on_access(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    wv_mapper *self = context;
    if (access->ram_address >= 0) {
        self->ram[access->ram_address] |= access->is_write ? WV_BYTE_WRITTEN : WV_BYTE_READ;
    } else if (access->is_write) {
        self->may_have_remapped = true;
    } else {
        mark(self, wv_target_locate(self->target, access->address), 1, WV_BYTE_READ);
    }
}

// Stacks

void wv_mapper_note_stack(wv_mapper *self) {
    const wv_stack_extent *stack = &self->stack;
    if (!self->stack_has_calls || stack->top == stack->deepest) {
        return;
    }
    wv_stack_extent *known = self->stacks, *end = self->stacks + self->stack_count;
    while (known < end && (stack->deepest >= known->top || stack->top <= known->deepest)) {
        known++;
    }
    if (known < end && stack->deepest >= known->deepest && stack->top <= known->top) {
        return;
    }
    for (uint32_t at = stack->deepest; at < stack->top; at++) {
        mark(self, wv_target_locate(self->target, (uint16_t)at), 1, WV_BYTE_IN_STACK);
    }
    if (known < end) {
        uint16_t top = stack->top > known->top ? stack->top : known->top;
        *known = stack->deepest < known->deepest ? *stack : *known;
        known->top = top;
    } else if (self->stack_count < WV_MAX_STACKS) {
        self->stacks[self->stack_count++] = *stack;
    }
}

static wv_decoded decode_at(const wv_mapper *self, wv_location location) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_target_peek_bytes(self->target, location.address, bytes, sizeof bytes);
    bool is_gone = !wv_same_byte(location, wv_target_locate(self->target, location.address));
    for (unsigned i = 0; is_gone && i < sizeof bytes; i++) {
        wv_location byte = location; // the instruction has switched itself out
        byte.offset += i;
        bytes[i] = wv_target_peek_at(self->target, byte);
    }
    return wv_decode(bytes, location.address);
}

// As against moving it along its stack.
static bool loads_s(const wv_mapper *self, const wv_step *step) {
    if (step->kind != WV_STEP_INSTRUCTION || step->flow == WV_FLOW_CALL ||
        step->flow == WV_FLOW_RETURN) {
        return false;
    }
    uint8_t opcode = wv_target_peek_at(self->target, self->next);
    if (opcode == PSHS_OPCODE || opcode == PULS_OPCODE) {
        return false;
    }
    wv_decoded instruction = decode_at(self, self->next);
    return instruction.operation == WV_OP_ld16 ? instruction.subject == WV_REGISTER_S
                                               : instruction.base != WV_REGISTER_S;
}

// S that is borrowed to move pixels makes no calls, and so is no stack.
static void follow_s(wv_mapper *self, const wv_step *step) {
    wv_stack_extent *stack = &self->stack;
    bool is_outside = step->s < stack->deepest || step->s > stack->top;
    bool has_wrapped = abs(step->s - self->s) > INT16_MAX;
    if (is_outside && (has_wrapped || loads_s(self, step))) {
        wv_mapper_note_stack(self);
        *stack = (wv_stack_extent){.top = step->s, .deepest = step->s};
        self->stack_has_calls = false;
    } else if (step->s < stack->deepest) {
        stack->deepest = step->s;
        stack->deepest_at = self->symbols != NULL
                                ? wv_symbols_locate(self->symbols, self->target, step->from)
                                : self->next;
        stack->by_interrupt = step->kind != WV_STEP_INSTRUCTION;
    } else if (step->s > stack->top) {
        stack->top = step->s;
    }
    self->stack_has_calls |= step->flow == WV_FLOW_CALL || step->flow == WV_FLOW_RETURN;
    self->s = step->s;
}

// Steps

static void note_rows(wv_mapper *self) {
    size_t last = SIZE_MAX;
    for (unsigned row = 0; row < WV_PICTURE_HEIGHT; row++) {
        wv_row_source source = wv_machine_row_source(self->machine, row);
        size_t first = source.address / WV_SHORTEST_ROW;
        for (size_t i = 0; first != last && i < source.bytes / WV_SHORTEST_ROW; i++) {
            uint8_t *fields = &self->fields_shown[(first + i) % sizeof self->fields_shown];
            *fields = (uint8_t)(*fields + (*fields < WV_LEAST_FIELDS_SHOWN));
        }
        last = first;
    }
}

static void plan_field(wv_mapper *self) {
    uint64_t period = wv_target_ticks_per_field(self->target);
    self->field_end = (wv_target_ticks(self->target) / period + 1) * period;
}

// Most steps stay in one page, where nothing need be looked up.
static void move_on(wv_mapper *self, uint16_t address) {
    if (self->may_have_remapped || (address ^ self->next.address) >> 8 != 0) {
        self->may_have_remapped = false;
        self->next = wv_target_locate(self->target, address);
    } else {
        self->next.offset += (uint32_t)address - self->next.address;
        self->next.address = address;
    }
}

static void on_step(void *context, wv_machine *machine, const wv_step *step) {
    (void)machine;
    wv_mapper *self = context;
    if (self->next.address != step->from) {
        self->next = wv_target_locate(self->target, step->from); // the host has moved PC
    }
    uint8_t *marks = wv_mapper_marks(self, self->next);
    if (step->kind == WV_STEP_INSTRUCTION && marks != NULL &&
        (*marks & (WV_BYTE_STARTS_INSTRUCTION | WV_BYTE_WRITTEN)) != WV_BYTE_STARTS_INSTRUCTION) {
        *marks = (uint8_t)((*marks | WV_BYTE_STARTS_INSTRUCTION) & ~WV_BYTE_WRITTEN);
        mark(self, self->next, decode_at(self, self->next).size, WV_BYTE_RAN);
    }
    if (step->s != self->s) {
        follow_s(self, step);
    }
    if (step->end_ticks >= self->field_end) {
        note_rows(self);
        plan_field(self);
    }
    move_on(self, step->to);
}

wv_status wv_mapper_create(wv_machine *machine, const wv_symbols *symbols, wv_mapper **mapper) {
    wv_mapper *self = *mapper = calloc(1, sizeof *self);
    if (self == NULL) {
        return WV_ERROR_MEMORY;
    }
    wv_registers registers = wv_machine_registers(machine);
    self->observer = (wv_observer){self, on_step, on_access, on_access};
    self->machine = machine;
    self->target = wv_machine_target(machine);
    self->symbols = symbols;
    self->next = wv_target_locate(self->target, registers.pc);
    self->s = registers.s;
    uint8_t top[2];
    wv_peek_bytes(machine, registers.s, top, sizeof top);
    bool is_in_call = (top[0] << 8 | top[1]) == WV_RETURN_ADDRESS;
    self->stack = (wv_stack_extent){.top = (uint16_t)(registers.s + (is_in_call ? 2 : 0)),
                                    .deepest = registers.s,
                                    .deepest_at = self->next};
    self->stack_has_calls = is_in_call;
    plan_field(self);
    wv_status status = wv_add_observer(machine, &self->observer);
    if (status != WV_OK) {
        free(self);
        *mapper = NULL;
    }
    return status;
}

void wv_mapper_destroy(wv_mapper *mapper) {
    if (mapper != NULL) {
        wv_remove_observer(mapper->machine, &mapper->observer);
        free(mapper);
    }
}

void wv_mapper_note_loaded(wv_mapper *mapper, wv_memory_kind memory, uint32_t offset,
                           uint32_t size) {
    mark(mapper, (wv_location){.memory = memory, .offset = offset}, size, WV_BYTE_LOADED);
}

void wv_mapper_guess_loaded(wv_mapper *mapper) {
    uint32_t ram_size = wv_model_describe(wv_machine_model(mapper->machine))->ram_size;
    for (uint32_t at = 0, blank = LONGEST_BLANK; at < ram_size; at++) {
        uint8_t value = wv_peek_ram(mapper->machine, (uint16_t)at);
        if (value == 0 || value == UINT8_MAX) {
            blank++;
            continue;
        }
        blank = blank < LONGEST_BLANK ? blank : 0;
        wv_mapper_note_loaded(mapper, WV_MEMORY_RAM, at - blank, blank + 1);
        blank = 0;
    }
}
