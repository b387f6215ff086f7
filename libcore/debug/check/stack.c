// Stacks that grow too far, that are borrowed, and that are returned through.
#include "debug/check/checker.h"

#include <stdlib.h>

enum {
    NEAR = 512, // bytes, within which two places may be in one stack
    LARGEST_FRAME = 4096,
    WATCHED_CALLS = 32,
    LONGEST_STUMBLE = 5000, // cycles from a bad return to its showing
};

bool wv_check_is_near_stack(const wv_checker *self, uint16_t address) {
    return (uint16_t)(address - self->now.s + NEAR) < 2 * NEAR;
}

// Growing. The byte below the lowest that a stack has used is its edge, and a push there is heard.

static void mark_edge(wv_checker *self, uint16_t lowest) {
    uint16_t edge = (uint16_t)(lowest - 1);
    for (unsigned i = 0; i < NEAR && (wv_check_flags_at(self, edge) & WV_BYTE_STACK) != 0; i++) {
        edge--;
    }
    if ((wv_check_flags_at(self, edge) & WV_BYTE_STACK) == 0) {
        wv_check_flag_byte(self, edge, WV_BYTE_EDGE);
    }
}

// What a stack leaves its own room for, as it grows from the byte above `address`; or NULL. A stack
// that was put within the program is taken to be in a part that has served.
static const char *overrun_at(const wv_checker *self, uint16_t address) {
    uint16_t above = (uint16_t)(address + 1);
    int32_t ram = wv_check_ram_at(self, address);
    unsigned flags = self->facts[ram].flags, flags_above = wv_check_flags_at(self, above);
    if ((flags_above & WV_BYTE_STACK) == 0 || self->junk[ram] != 0) {
        return NULL;
    }
    const wv_source_line *line = wv_line_at(self->options.symbols, self->target, address);
    const wv_source_line *line_above = wv_line_at(self->options.symbols, self->target, above);
    if (line != NULL) {
        bool is_beyond = line_above == NULL || (!line_above->is_code && line_above != line &&
                                                (line->is_code || wv_check_has_label(self, above)));
        return !is_beyond ? NULL : line->is_code ? "code" : "data";
    }
    if (wv_line_at(self->options.symbols, self->target, self->now.pc) != NULL) {
        return (flags & WV_BYTE_NAMED) != 0 && wv_check_has_label(self, address) ? "variable"
                                                                                 : NULL;
    }
    bool is_program = wv_target_was_given(self->target, (size_t)ram) &&
                      !wv_target_was_given(self->target, (size_t)ram + 1) &&
                      (flags & WV_BYTE_STORED) == 0 && address + 2 < self->stack.loaded;
    return is_program ? "program" : NULL;
}

void wv_check_grow_stack(wv_checker *self, uint16_t address) {
    int32_t ram = wv_check_ram_at(self, address);
    wv_byte_facts *facts = &self->facts[ram];
    bool is_stack =
        (self->stack.is_stack || !self->stack.was_saved) && address < self->stack.loaded;
    if (is_stack && self->junk[ram] == 0) {
        const char *victim = self->stack.has_overrun ? NULL : overrun_at(self, address);
        facts->flags |= WV_BYTE_CLOBBERED;
        facts->culprit = wv_check_suspect(self, self->now.pc);
        wv_finding *found =
            victim != NULL ? wv_check_blame(self, WV_FINDING_STACK_OVERRUN, facts->culprit) : NULL;
        if (found != NULL) {
            wv_check_say(found, "the stack has grown by %u bytes, into the %s at %s",
                         (uint16_t)(self->stack.loaded - address), victim,
                         wv_check_name_data(self, address).text);
        }
        self->stack.has_overrun |= victim != NULL;
    }
    facts->flags = (uint16_t)((facts->flags & ~(WV_BYTE_EDGE | WV_BYTE_CODE)) | WV_BYTE_STACK);
    if ((wv_check_flags_at(self, (uint16_t)(address - 1)) & WV_BYTE_STACK) == 0) {
        wv_check_flag_byte(self, (uint16_t)(address - 1), WV_BYTE_EDGE);
    }
}

void wv_check_use_clobbered(wv_checker *self, uint16_t address, const char *use) {
    if (self->stack.has_overrun) {
        return;
    }
    wv_suspect_id culprit = self->facts[wv_check_ram_at(self, address)].culprit;
    wv_finding *found = wv_check_blame(self, WV_FINDING_STACK_OVERRUN, culprit);
    if (found != NULL) {
        self->stack.has_overrun = true;
        wv_check_say(found, "the stack grew over %s, which %s then %s",
                     wv_check_name_data(self, address).text,
                     wv_check_name_code(self, self->now.pc).text, use);
    }
}

// S may have been borrowed by stepping it off the top.
static bool is_within_stack(const wv_checker *self) {
    wv_call_frame call;
    return self->now.s <= self->stack.loaded ||
           (wv_profile_open_calls(self->profile, &call, 1) > 0 &&
            (uint16_t)(call.slot - self->now.s) < NEAR);
}

// Room that is made for local variables holds junk, whatever was pushed there before.
void wv_check_move_stack(wv_checker *self, uint16_t to) {
    if (self->stack.is_stack && (uint16_t)(self->now.s - to) <= LARGEST_FRAME &&
        is_within_stack(self)) {
        for (uint16_t at = self->now.s; at != to;) {
            wv_check_store(self, --at, 1, (wv_junk){0xFF, 0}, WV_BY_PUSH);
        }
    }
}

// Loading S. Until it makes a call or a return, it may be a new stack or only a pointer.

void wv_check_begin_stack(wv_checker *self) {
    self->stack = (wv_stack_use){.is_stack = true, .loaded = self->now.s};
    mark_edge(self, self->now.s);
}

void wv_check_prove_stack(wv_checker *self) {
    if (!self->stack.is_stack) {
        self->stack.is_stack = true;
        self->stack.was_saved = false;
        self->stack.interrupts = 0;
        mark_edge(self, self->now.s);
    }
}

// A stack ends as it began, where a pointer has moved on. But a list may be built on S as on a
// stack, with room left below it.
static void end_use(wv_checker *self, uint16_t s) {
    wv_stack_use *use = &self->stack;
    if (use->is_stack || s == use->loaded) {
        return;
    }
    bool has_room = use->has_read && !use->has_written && s < use->loaded;
    for (; !has_room && use->interrupts > 0; use->interrupts--, self->step++) {
        wv_finding *found = wv_check_blame_past(self, WV_FINDING_BORROWED_STACK, use->loader);
        if (found != NULL) {
            wv_check_say(found, "borrows S with interrupts on: %s, at %s, wrote its frame over %s",
                         wv_interrupt_name(use->line),
                         wv_check_name_code(self, use->interrupted).text,
                         wv_check_name_data(self, use->frame).text);
        }
    }
    // What was pushed was meant to stay.
    for (uint16_t at = s; !use->was_saved && at < use->loaded; at++) {
        int32_t ram = wv_check_ram_at(self, at);
        if (ram >= 0) {
            self->facts[ram].flags &= (uint16_t)~WV_BYTE_CLOBBERED;
        }
    }
}

void wv_check_follow_s(wv_checker *self, wv_registers before) {
    uint16_t s = self->now.s;
    bool is_unwinding =
        self->stack.is_stack && !self->stack.was_saved && (uint16_t)(s - before.s) < NEAR &&
        (uint16_t)(self->stack.loaded - s) <= (uint16_t)(self->stack.loaded - before.s);
    if (is_unwinding) {
        return;
    }
    end_use(self, before.s);
    self->stack = (wv_stack_use){.was_saved = self->stack.was_saved,
                                 .loaded = s,
                                 .loader = wv_check_suspect(self, before.pc)};

    // Coming back to the stack that has the open calls.
    wv_call_frame call;
    if (wv_profile_open_calls(self->profile, &call, 1) > 0 && call.slot == s) {
        wv_check_prove_stack(self);
    } else if (!self->stack.was_saved) {
        mark_edge(self, s);
    }
}

// Returning

// A write is near the stack, so from now on any to a return address is heard.
// One that breaks new ground may be on its way there, so later calls are watched too for a while.
void wv_check_watch_returns(wv_checker *self, bool is_new_ground) {
    if (is_new_ground) {
        self->watching_until =
            wv_target_ticks(self->target) + wv_target_ticks_per_field(self->target);
    }
    wv_call_frame calls[WATCHED_CALLS];
    size_t count = wv_profile_open_calls(self->profile, calls, WATCHED_CALLS);
    for (size_t i = 0; i < count && i < WATCHED_CALLS; i++) {
        for (uint16_t at = calls[i].slot; at != (uint16_t)(calls[i].slot + 2); at++) {
            if ((wv_check_flags_at(self, at) & WV_BYTE_OVERWRITTEN) == 0) {
                wv_check_flag_byte(self, at, WV_BYTE_WATCHED);
            }
        }
    }
}

static void blame_odd_return(wv_checker *self) {
    wv_odd_return odd = self->odd_return;
    self->odd_return.by = 0;
    self->is_astray = true;
    wv_text to = wv_check_name_data(self, odd.to);
    if (odd.overwriter != 0) {
        wv_finding *found =
            wv_check_blame_past(self, WV_FINDING_RETURN_OVERWRITTEN, odd.overwriter);
        if (found != NULL) {
            wv_check_say(found, "writes over the stack at $%04X, so that %s returns to %s", odd.s,
                         wv_check_name_code(self, wv_suspect_of(self, odd.by)->at.address).text,
                         to.text);
        }
        return;
    }
    wv_finding *found = wv_check_blame_past(self, WV_FINDING_UNBALANCED_RETURN, odd.by);
    int left = odd.left;
    if (found == NULL) {
        return;
    }
    if (abs(left) > NEAR) {
        wv_check_say(found, "returns to %s, from a stack that has no return address", to.text);
    } else if (left == 0) {
        wv_check_say(found, "returns to %s, as its return address has been written over", to.text);
    } else {
        wv_check_say(found, "returns to %s, having %s %d byte%s more than it %s", to.text,
                     left > 0 ? "pushed" : "pulled", abs(left), abs(left) == 1 ? "" : "s",
                     left > 0 ? "pulled" : "pushed");
    }
}

bool wv_check_blame_return(wv_checker *self) {
    const wv_odd_return *odd = &self->odd_return;
    bool is_recent =
        wv_target_ticks(self->target) - odd->ticks < (uint64_t)LONGEST_STUMBLE * WV_TICKS_PER_CYCLE;
    if (odd->by != 0 && is_recent) {
        blame_odd_return(self);
    }
    return self->is_astray;
}

// Whether a program could mean to jump there.
static bool may_be_code(const wv_checker *self, uint16_t address) {
    const wv_source_line *line = wv_check_line_at(self, address);
    int32_t ram = wv_check_ram_at(self, address);
    unsigned flags = wv_check_flags_at(self, address);
    if (ram == WV_IN_NOTHING || (ram >= 0 && self->junk[ram] != 0) ||
        (ram == WV_ON_BUS && self->machine != NULL && address >= 0xFF00)) {
        return false;
    }
    if ((flags & (WV_BYTE_STORED | WV_BYTE_CODE)) != 0 || (line == NULL && ram < 0)) {
        return true;
    }
    if (line != NULL) {
        return line->is_code ? line->address == address
                             : line->size <= 2 && !wv_check_has_label(self, address);
    }
    return self->machine == NULL || wv_target_was_given(self->target, (size_t)ram) ||
           wv_target_peek(self->target, address) == 0x7E; // JMP, as in BASIC's vectors
}

static wv_suspect_id overwriter_of(const wv_checker *self, uint16_t slot) {
    for (uint16_t at = slot; at != (uint16_t)(slot + 2); at++) {
        if ((wv_check_flags_at(self, at) & WV_BYTE_OVERWRITTEN) != 0) {
            return self->facts[wv_check_ram_at(self, at)].culprit;
        }
    }
    return 0;
}

static const wv_open_interrupt *last_interrupt(const wv_checker *self) {
    return &self->interrupts[(self->next_interrupt - 1) % WV_OPEN_INTERRUPTS];
}

// An RTI that is out of step takes the wrong byte for CC, and so may pull any size of frame.
static int32_t bytes_left(const wv_checker *self, const wv_call_frame *call, uint16_t slot) {
    bool is_rti = self->seen[self->now.pc].decoded.operation == WV_OP_rti;
    return is_rti && call->is_interrupt && last_interrupt(self)->is_open
               ? last_interrupt(self)->frame - self->now.s
               : call->slot - slot;
}

void wv_check_return(wv_checker *self, uint16_t slot) {
    uint16_t to = wv_word_at(self->target, slot);
    wv_check_prove_stack(self);
    if (self->follows_call[to] || to == WV_RETURN_ADDRESS) {
        self->odd_return.by = 0;
        self->is_astray = self->is_astray && last_interrupt(self)->is_open;
        return;
    }
    wv_call_frame call;
    bool is_in_call = wv_profile_open_calls(self->profile, &call, 1) > 0;
    bool is_its_slot = is_in_call && call.slot == slot;
    bool is_half_right = is_in_call && (uint16_t)(call.slot - slot + 1) <= 2 && !is_its_slot;
    bool is_junk = wv_check_load(self, slot, 2, WV_BY_FRAME).bits != 0;
    wv_odd_return odd = {
        .overwriter = is_its_slot ? overwriter_of(self, slot) : 0,
        .to = to,
        .s = slot,
        .left = is_in_call ? bytes_left(self, &call, slot) : INT32_MAX,
        .ticks = wv_target_ticks(self->target),
    };
    bool is_wrong = is_half_right || is_junk || !may_be_code(self, to);

    // A jump to a routine of BASIC's that is not there is not the stack's fault.
    bool is_to_basic = self->machine != NULL && wv_check_ram_at(self, to) == WV_IN_ROM &&
                       to < WV_CARTRIDGE_ADDRESS && !is_its_slot;
    if (self->is_astray || (is_to_basic && !is_wrong)) {
        return;
    }
    odd.by = wv_check_suspect(self, self->now.pc);
    self->odd_return = odd;
    if (is_wrong) {
        blame_odd_return(self);
    }
}
