// What an interrupt pushes, and whether its handler leaves the registers as it found them.
#include "debug/check/checker.h"

#include <stdlib.h>

enum { WHOLE_LIST = 0xFF, SHORT_LIST = 0x81, WHOLE_FRAME = 12, SHORT_FRAME = 3 };

const char *wv_interrupt_name(wv_interrupt line) {
    return line == WV_IRQ ? "an IRQ" : line == WV_FIRQ ? "a FIRQ" : "an NMI";
}

static wv_open_interrupt *find_open(wv_checker *self, uint16_t frame) {
    for (unsigned i = 1; i <= WV_OPEN_INTERRUPTS; i++) {
        wv_open_interrupt *open =
            &self->interrupts[(self->next_interrupt - i) % WV_OPEN_INTERRUPTS];
        if (open->is_open && open->frame == frame) {
            return open;
        }
    }
    return NULL;
}

void wv_check_interrupt(wv_checker *self, wv_interrupt line) {
    bool has_pushed = wv_target_cpu_state(self->target) == WV_CPU_IN_CWAI;
    unsigned size = has_pushed ? 0 : line == WV_FIRQ ? SHORT_FRAME : WHOLE_FRAME;
    uint16_t frame = (uint16_t)(self->now.s - size);
    wv_stack_use *use = &self->stack;
    if (!use->is_stack && use->interrupts++ == 0) {
        use->frame = frame;
        use->interrupted = self->now.pc;
        use->line = line;
    }
    if (!has_pushed) {
        wv_check_push(self, WV_S, line == WV_FIRQ ? SHORT_LIST : WHOLE_LIST);
    }

    // A handler that never returns leaves its record, until a later one takes its place.
    wv_open_interrupt *open = &self->interrupts[self->next_interrupt++ % WV_OPEN_INTERRUPTS];
    *open = (wv_open_interrupt){true, line, frame, self->now, *use};
    use->is_stack = use->is_stack || !use->was_saved;
    self->is_in_firq |= line == WV_FIRQ;
}

void wv_check_note_changer(wv_checker *self, const wv_decoded *instruction) {
    for (unsigned number = 0; number < WV_S && instruction->flow != WV_FLOW_RETURN; number++) {
        if ((instruction->writes >> number & 1) != 0 && self->changers[number] == 0) {
            self->changers[number] = wv_check_suspect(self, self->now.pc);
        }
    }
}

// As RTI will leave them.
static wv_registers registers_after(const wv_checker *self, bool is_whole) {
    wv_registers after = self->now;
    if (is_whole) {
        uint8_t frame[WHOLE_FRAME];
        wv_target_peek_bytes(self->target, after.s, frame, sizeof frame);
        after.a = frame[1];
        after.b = frame[2];
        after.dp = frame[3];
        after.x = (uint16_t)(frame[4] << 8 | frame[5]);
        after.y = (uint16_t)(frame[6] << 8 | frame[7]);
        after.u = (uint16_t)(frame[8] << 8 | frame[9]);
    }
    return after;
}

static void compare_registers(wv_checker *self, const wv_open_interrupt *open, wv_registers after,
                              bool is_whole) {
    static const char names[][3] = {"A", "B", "DP", "X", "Y", "U"};
    for (wv_register_number number = WV_A; number < WV_S; number++) {
        unsigned was = wv_check_value_of(&open->before, number);
        unsigned is = wv_check_value_of(&after, number);
        if (was == is) {
            continue;
        }
        // A player of samples is often given a pointer of its own, which the program leaves alone.
        wv_suspect_id changer = is_whole ? 0 : self->changers[number];
        const wv_seen *held_up = &self->seen[open->before.pc];
        if (number >= WV_X && !is_whole && abs((int)is - (int)was) <= 2 &&
            (held_up->decoded.reads >> number & 1) == 0) {
            continue;
        }
        wv_finding *found =
            wv_check_blame(self, WV_FINDING_HANDLER_CHANGES,
                           changer != 0 ? changer : wv_check_suspect(self, self->now.pc));
        if (found != NULL) {
            int digits = number < WV_X ? 2 : 4;
            wv_check_say(found, "the handler of %s changes %s from $%0*X to $%0*X under %s; %s",
                         wv_interrupt_name(open->line), names[number], digits, was, digits, is,
                         wv_check_name_code(self, open->before.pc).text,
                         is_whole ? "it has written over its frame"
                                  : "a FIRQ saves only CC and PC");
        }
    }
}

void wv_check_end_interrupt(wv_checker *self, uint16_t slot) {
    wv_open_interrupt *open = find_open(self, self->now.s);
    self->is_in_firq = false;
    if (open == NULL || wv_word_at(self->target, slot) != open->before.pc) {
        wv_check_return(self, slot); // from SWI, or to another task
        return;
    }
    bool is_whole = (uint16_t)(slot - self->now.s) != 1;
    wv_registers after = registers_after(self, is_whole);
    const wv_registers *before = &open->before;
    if (after.a != before->a || after.b != before->b || after.dp != before->dp ||
        after.x != before->x || after.y != before->y || after.u != before->u) {
        compare_registers(self, open, after, is_whole);
    }
    open->stack.has_overrun |= self->stack.has_overrun;
    self->stack = open->stack;
    open->is_open = false;
    if (open == &self->interrupts[(self->next_interrupt - 1) % WV_OPEN_INTERRUPTS]) {
        self->next_interrupt--;
    }
    self->may_have_loaded_dp = after.dp != self->now.dp;
}
