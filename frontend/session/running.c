#include "cli/progress.h"
#include "session/debugging.h"
#include "session/parts.h"

#include <inttypes.h>
#include <stdlib.h>

uint64_t session_field(const session *self) {
    return wv_feed_field(&self->feed, wv_machine_target(self->machine));
}

bool session_is_in_call(const session *self) {
    uint8_t top[2];
    wv_peek_bytes(self->machine, wv_machine_registers(self->machine).s, top, sizeof top);
    return (top[0] << 8 | top[1]) == WV_RETURN_ADDRESS;
}

void session_apply_input(session *self) {
    wv_feed_input(&self->feed, wv_machine_target(self->machine));
}

wv_stop session_run_field(session *self) {
    session_apply_input(self);
    return wv_run_fields(self->machine, 1);
}

static session_end run_fields(session *self, bool (*after_field)(void *context), void *context) {
    uint64_t total = self->options->frames != 0 ? self->options->frames : DEFAULT_FRAMES;
    for (uint64_t field; (field = session_field(self)) < total;) {
        if (interrupted()) {
            return SESSION_INTERRUPTED;
        }
        show_progress("field", field, total);
        wv_stop stop = self->debugger != NULL ? session_debug_field(self) : session_run_field(self);
        add_to_clip(self, field);
        total +=
            self->options->only_plays && session_is_loading(self) && session_field(self) > field;
        bool go_on = after_field == NULL || after_field(context);
        if (stop == WV_STOP_RETURNED || stop == WV_STOP_LOCKED) {
            return stop == WV_STOP_RETURNED ? SESSION_RETURNED : SESSION_CRASHED;
        }
        if (stop != WV_STOP_DONE || !go_on) {
            return SESSION_STOPPED;
        }
    }
    return SESSION_FRAMES_DONE;
}

bool session_run(session *self, bool (*after_field)(void *context), void *context) {
    if (!begin_clip(self)) {
        return false;
    }
    begin_progress();
    self->end = run_fields(self, after_field, context);
    end_progress();
    if (self->end == SESSION_INTERRUPTED) {
        report("interrupted after %" PRIu64 " fields", session_field(self));
    }
    if (wv_has_crashed(wv_machine_target(self->machine))) {
        report("%s: %s", self->name, session_explain_crash(self).text);
    }
    return check_tape(self) && self->end != SESSION_CRASHED && !self->parts->needs_other_hardware;
}
