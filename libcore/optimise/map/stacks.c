// How far S goes, on each stack.
//
// The meter tells of calls, returns and loads of S. Any other step that takes S out of its extent
// reaches one of the two bytes just beyond it, the edges, which the probe tells of. The meter's
// zone is then made to differ from that of all code, so that the step ends with an event too.
#include "optimise/map/mapper.h"

#include "cpu/decode.h"

#include <stdlib.h>

// While a stack grows, following every step costs less than moving its edges each time.
enum { STEPS_AFTER_GROWTH = 32 };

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
        wv_mapper_mark(self, wv_target_locate(self->target, (uint16_t)at), 1, WV_BYTE_IN_STACK);
    }
    if (known < end) {
        uint16_t top = stack->top > known->top ? stack->top : known->top;
        *known = stack->deepest < known->deepest ? *stack : *known;
        known->top = top;
    } else if (self->stack_count < WV_MAX_STACKS) {
        self->stacks[self->stack_count++] = *stack;
    }
}

static void set_edges(wv_mapper *self, bool has_edges) {
    if (has_edges != self->has_edges) {
        self->has_edges = has_edges;
        wv_mapper_review(self, (uint16_t)(self->stack.deepest - 1));
        wv_mapper_review(self, self->stack.top);
    }
}

// The zone is the number of steps that are still to be followed.
void wv_mapper_look_at_s(wv_mapper *self, uint16_t s) {
    if (self->meter.zone == 0) {
        self->meter.zone = 1;
        self->s = s;
    }
}

static bool is_outside(const wv_mapper *self, uint16_t s) {
    return s < self->stack.deepest || s > self->stack.top;
}

// S that is borrowed to move pixels makes no calls, and so is no stack.
static void begin_stack(wv_mapper *self, uint16_t s) {
    set_edges(self, false);
    wv_mapper_note_stack(self);
    self->stack = (wv_stack_extent){.top = s, .deepest = s};
    self->stack_has_calls = false;
    self->meter.zone = STEPS_AFTER_GROWTH;
}

static void grow_stack(wv_mapper *self, uint16_t from, bool by_interrupt) {
    wv_stack_extent *stack = &self->stack;
    uint16_t s = self->meter.s;
    set_edges(self, false);
    self->meter.zone = STEPS_AFTER_GROWTH;
    if (abs(s - self->s) > INT16_MAX) {
        begin_stack(self, s); // it has wrapped round
    } else if (s > stack->top) {
        stack->top = s;
    } else {
        stack->deepest = s;
        stack->deepest_at = self->symbols != NULL
                                ? wv_symbols_locate(self->symbols, self->target, from)
                                : wv_target_locate(self->target, from);
        stack->by_interrupt = by_interrupt;
    }
}

WV_INLINE void end_step(wv_mapper *self, uint16_t from, bool by_interrupt) {
    if (is_outside(self, self->meter.s)) {
        grow_stack(self, from, by_interrupt);
    } else if (self->meter.zone > 0 && --self->meter.zone == 0) {
        set_edges(self, true);
    }
    self->s = self->meter.s;
}

static void on_step(wv_meter *meter, size_t from, size_t to, uint64_t cycles, uint64_t ticks) {
    (void)to, (void)cycles, (void)ticks;
    end_step(WV_MAPPER_OF(meter), (uint16_t)from, false);
}

static void on_call_or_return(wv_meter *meter, size_t from, size_t to, uint64_t cycles,
                              uint64_t ticks) {
    on_step(meter, from, to, cycles, ticks);
    WV_MAPPER_OF(meter)->stack_has_calls = true;
}

static void on_begin_wait(wv_meter *meter, uint64_t cycles, uint64_t ticks) {
    on_step(meter, meter->wait_address, meter->wait_address, cycles, ticks);
}

static void on_wait(wv_meter *meter, uint64_t cycles, uint64_t ticks) {
    (void)meter, (void)cycles, (void)ticks;
}

static void on_collect(wv_meter *meter) {
    (void)meter;
}

static void on_interrupt(wv_meter *meter, const wv_step *step) {
    wv_mapper *self = WV_MAPPER_OF(meter);
    meter->s = step->s;
    end_step(self, step->from, true);
    self->stack_has_calls = true;
}

// As against loading it.
static bool moves_s_along(const wv_mapper *self, uint16_t instruction) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_target_peek_bytes(self->target, instruction, bytes, sizeof bytes);
    return bytes[0] == WV_OPCODE_LEAS && wv_decode(bytes, instruction).base == WV_REGISTER_S;
}

static void on_load_s(wv_meter *meter, size_t site, size_t new_s, uint64_t cycles, uint64_t ticks) {
    uint16_t from = (uint16_t)site, s = (uint16_t)new_s;
    (void)cycles, (void)ticks;
    wv_mapper *self = WV_MAPPER_OF(meter);
    self->s = meter->s;
    meter->s = s;
    if (is_outside(self, s) && !moves_s_along(self, from)) {
        begin_stack(self, s);
    }
    end_step(self, from, false);
}

static void on_host_moved(wv_meter *meter, wv_host_move why) {
    (void)why;
    wv_mapper *self = WV_MAPPER_OF(meter);
    self->s = meter->s = wv_target_registers(self->target).s;
    if (is_outside(self, meter->s)) {
        begin_stack(self, meter->s);
    }
}

void wv_mapper_watch_stacks(wv_mapper *self) {
    wv_meter *meter = &self->meter;
    meter->jump = meter->fall = on_step;
    meter->call = meter->software_interrupt = meter->leave = on_call_or_return;
    meter->begin_wait = on_begin_wait;
    meter->wait = on_wait;
    meter->collect = on_collect;
    meter->interrupt = on_interrupt;
    meter->load_s = on_load_s;
    meter->host_moved = on_host_moved;

    wv_registers registers = wv_target_registers(self->target);
    bool is_in_call = wv_word_at(self->target, registers.s) == WV_RETURN_ADDRESS;
    self->s = meter->s = registers.s;
    self->stack = (wv_stack_extent){.top = (uint16_t)(registers.s + (is_in_call ? 2 : 0)),
                                    .deepest = registers.s,
                                    .deepest_at = wv_target_locate(self->target, registers.pc)};
    self->stack_has_calls = is_in_call;
    set_edges(self, true);
}
