#include "debug/check/checker.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_ENTRY = 19,  // cycles, of an interrupt
    LONGEST_OPERAND = 5, // cycles from the first byte of a pointer to the last access through it
    IO_ADDRESS = 0xFF00, // on a machine
    VECTORS = 0xFFE0,
};

void wv_check_set_alert(wv_checker *self) {
    bool wants_next = self->may_have_loaded_s || self->may_have_loaded_dp || self->is_in_data;
    self->probe.alert = WV_CONCERN_ALWAYS | self->junk_registers | self->dp_concern |
                        (wants_next ? WV_CONCERN_ANY : 0U) |
                        (self->stack.is_stack ? 0U : WV_CONCERN_CALL) |
                        (self->is_in_firq ? WV_CONCERN_HANDLER : 0U);
}

// Takes up the registers, and sees to what the last instruction that was followed has done.
static void begin_step(wv_checker *self) {
    wv_registers before = self->now;
    self->now = wv_target_registers(self->target);
    self->step++;
    if (self->may_have_loaded_s) {
        self->may_have_loaded_s = false;
        wv_check_follow_s(self, before);
    }
    if (self->may_have_loaded_dp) {
        self->may_have_loaded_dp = false;
        wv_check_follow_dp(self);
    }
}

static void on_instruction(wv_probe *probe, uint64_t cycles) {
    wv_checker *self = (wv_checker *)probe;
    if (cycles == self->followed_at) {
        return;
    }
    begin_step(self);
    const wv_seen *seen = wv_check_look_at_code(self);
    self->followed_at = cycles;
    self->followed_until = cycles + seen->cycles;
    wv_check_follow(self, seen);
    wv_check_set_alert(self);
}

static void on_interrupt(wv_probe *probe, wv_interrupt line, uint64_t cycles) {
    wv_checker *self = (wv_checker *)probe;
    begin_step(self);
    self->followed_until = cycles + (line == WV_FIRQ ? LONGEST_ENTRY - 9 : LONGEST_ENTRY);
    wv_check_interrupt(self, line);
    wv_check_set_alert(self);
}

// An instruction that was not thought to matter has reached a byte that does. None of its registers
// holds junk, and of those that its result depends on it can only have stepped the base.
static void follow_late(wv_checker *self, uint16_t instruction, uint16_t address, uint64_t cycles) {
    begin_step(self);
    wv_registers *now = &self->now;
    now->pc = instruction;
    const wv_seen *seen = wv_check_look_at_code(self);
    const wv_decoded *decoded = &seen->decoded;
    unsigned cycles_left = LONGEST_OPERAND;
    if (decoded->operation == WV_OP_psh || decoded->operation == WV_OP_pul) {
        unsigned top = decoded->subject == WV_REGISTER_S ? now->s : now->u;
        unsigned done = (uint16_t)(decoded->operation == WV_OP_psh ? top - address : address - top);
        cycles_left = seen->cycles - done - 2;
    } else if (decoded->step != 0) {
        uint16_t *base = decoded->base == WV_REGISTER_X   ? &now->x
                         : decoded->base == WV_REGISTER_Y ? &now->y
                         : decoded->base == WV_REGISTER_U ? &now->u
                                                          : &now->s;
        *base = (uint16_t)(*base - decoded->step);
    }
    // JSR through a pointer has its push still to make.
    self->followed_until = cycles + cycles_left + (decoded->flow == WV_FLOW_CALL ? 2 : 0);
    wv_check_follow(self, seen);
    wv_check_set_alert(self);
}

static void on_access(wv_probe *probe, uint16_t instruction, uint16_t address, bool is_write) {
    wv_checker *self = (wv_checker *)probe;
    if (self->machine != NULL && address >= IO_ADDRESS && address < VECTORS) {
        wv_check_video_write(self, instruction, address);
        return;
    }
    uint64_t cycles = wv_target_cycles(self->target);
    bool is_followed = instruction == self->now.pc && cycles <= self->followed_until;
    if (!is_followed && wv_check_byte_matters(self, address, is_write)) {
        follow_late(self, instruction, address, cycles);

        // Where an undocumented instruction stores is known only now.
        if (self->seen[instruction].decoded.operation == WV_OP_undocumented) {
            self->followed_until = cycles;
            if (is_write) {
                wv_check_store(self, address, 1, (wv_junk){0}, WV_BY_POINTER);
            }
        }
    }
    wv_check_review_byte(self, address);
}

static void on_wake(wv_probe *probe) {
    wv_check_look_at_screen((wv_checker *)probe, false);
}

static void start_afresh(wv_checker *self) {
    self->now = wv_target_registers(self->target);
    self->followed_at = UINT64_MAX;
    self->followed_until = 0;
    self->may_have_loaded_s = self->may_have_loaded_dp = self->is_in_data = self->is_astray = false;
    memset(self->registers, 0, sizeof self->registers);
    self->junk_registers = 0;
    wv_check_follow_dp(self);
    wv_check_begin_stack(self);
    wv_check_set_alert(self);
}

static void on_host_moved(wv_probe *probe, wv_host_move why) {
    wv_checker *self = (wv_checker *)probe;
    if (why == WV_MOVE_RESTORE) {
        wv_check_forget_memory(self, false);
    }
    if (why == WV_MOVE_RESTORE || why == WV_MOVE_RESET) {
        memset(self->interrupts, 0, sizeof self->interrupts);
        self->is_in_firq = false;
        self->odd_return.by = self->speeder = 0;
        probe->wake_ticks = self->machine != NULL ? 0 : UINT64_MAX;
    }
    self->has_returned = why == WV_MOVE_END_CALL;
    start_afresh(self);
}

static void on_map_changed(wv_probe *probe) {
    wv_check_follow_map((wv_checker *)probe);
}

static void on_ram_given(wv_probe *probe, size_t offset, size_t size) {
    wv_checker_set_ram((wv_checker *)probe, offset, size);
}

static void free_checker(wv_checker *self) {
    free(self->junk);
    free(self->facts);
    free(self->suspects.data);
    free(self->findings.data);
    free(self);
}

wv_status wv_checker_create(wv_profile *profile, const wv_check_options *options,
                            wv_checker **checker) {
    *checker = NULL;
    wv_checker *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return WV_ERROR_MEMORY;
    }
    self->profile = profile;
    self->target = wv_profile_target(profile);
    self->machine = wv_target_machine(self->target);
    self->options = options != NULL ? *options : (wv_check_options){0};
    self->ram_size = wv_target_ram_size(self->target);
    self->junk = malloc(self->ram_size + 1);
    self->facts = calloc(self->ram_size + 1, sizeof *self->facts);
    if (self->junk == NULL || self->facts == NULL ||
        wv_buffer_extend(&self->suspects, sizeof(wv_suspect)) == NULL) {
        free_checker(self);
        return WV_ERROR_MEMORY;
    }
    wv_probe *probe = &self->probe;
    probe->instruction = on_instruction;
    probe->interrupt = on_interrupt;
    probe->access = on_access;
    probe->wake = on_wake;
    probe->host_moved = on_host_moved;
    probe->map_changed = on_map_changed;
    probe->ram_given = on_ram_given;
    probe->wake_ticks = self->machine != NULL ? 0 : UINT64_MAX;
    if (!wv_target_set_probe(self->target, probe)) {
        free_checker(self);
        return WV_ERROR_ARGUMENT;
    }
    self->first_field = wv_target_ticks(self->target) / wv_target_ticks_per_field(self->target);
    wv_check_begin_memory(self);
    start_afresh(self);
    *checker = self;
    return WV_OK;
}

void wv_checker_destroy(wv_checker *self) {
    if (self != NULL) {
        wv_checker_set_paused(self, true);
        free_checker(self);
    }
}

void wv_checker_set_paused(wv_checker *self, bool is_paused) {
    if (is_paused == self->is_paused ||
        !wv_target_set_probe(self->target, is_paused ? NULL : &self->probe)) {
        return;
    }
    self->is_paused = is_paused;
    if (is_paused) {
        self->paused_at = wv_target_ticks(self->target);
    } else if (self->paused_at == wv_target_ticks(self->target)) {
        wv_check_map_afresh(self);
    } else {
        wv_check_forget_memory(self, wv_target_ticks(self->target) < self->paused_at);
        on_host_moved(&self->probe, WV_MOVE_RESET);
    }
}

wv_status wv_checker_finish(wv_checker *self) {
    begin_step(self);
    if (wv_target_cpu_state(self->target) == WV_CPU_LOCKED) {
        wv_check_blame_return(self);
    } else if (self->machine != NULL) {
        wv_check_look_at_screen(self, true);
    }
    return self->status;
}
