// Going forwards and backwards, and saying why the program has stopped.
#include "dap/adapter.h"

#include <stdlib.h>
#include <string.h>

static void send_stop(adapter *self, const char *reason, const char *text, uint32_t breakpoint) {
    json_t *body = json_pack("{ss,si,sb}", "reason", reason, "threadId", THE_THREAD,
                             "allThreadsStopped", true);
    if (text != NULL) {
        json_object_set_new(body, "text", text_json(text));
    }
    if (breakpoint != 0) {
        json_object_set_new(body, "hitBreakpointIds", json_pack("[I]", (json_int_t)breakpoint));
    }
    const wv_breakpoint *point = wv_debugger_find_breakpoint(self->debugger, breakpoint);
    const wv_source_line *line =
        wv_line_at(self->program->symbols, self->target, wv_target_registers(self->target).pc);
    self->shows_use = line != NULL && line->starts_use &&
                      (point == NULL || point->site.line == NULL || point->site.is_use);
    self->is_running = false;
    self->order = REMOTE_PAUSE;
    channel_send_event(&self->editor, "stopped", body);
}

// The window writes the run's files itself, as it closes.
void end_program(adapter *self, int status) {
    if (self->has_ended) {
        return;
    }
    self->has_ended = true;
    self->is_running = false;
    self->order = REMOTE_PAUSE;
    if (self->program != NULL && self->settings.session.headless) {
        forget_reports();
        status = session_finish(self->program) ? status : EXIT_FAILURE;
        send_reports(self);
    }
    channel_send_event(&self->editor, "exited", json_pack("{si}", "exitCode", status));
    channel_send_event(&self->editor, "terminated", NULL);
}

static const char *breakpoint_reason(const adapter *self, uint32_t id) {
    static const char *const kinds[][2] = {{"function", "function breakpoint"},
                                           {"instruction", "instruction breakpoint"}};
    for (size_t kind = 0; kind < sizeof kinds / sizeof kinds[0]; kind++) {
        const json_t *ids = json_object_get(self->breakpoint_ids, kinds[kind][0]);
        for (size_t i = 0; i < json_array_size(ids); i++) {
            if (json_integer_value(json_array_get(ids, i)) == id) {
                return kinds[kind][1];
            }
        }
    }
    return "breakpoint";
}

void note_pause(adapter *self, wv_pause pause) {
    wv_text said = wv_debugger_describe_pause(self->debugger, &pause);
    self->crash.text[0] = '\0';
    if (pause.reason == WV_PAUSE_LOCKED ||
        (pause.reason == WV_PAUSE_RETURNED && wv_has_crashed(self->target))) {
        self->crash = wv_debugger_explain_crash(self->debugger);
        send_output(self, self->crash.text);
    }
    switch (pause.reason) {
    case WV_PAUSE_RETURNED:
        self->program->end = SESSION_RETURNED;
        end_program(self, EXIT_SUCCESS);
        break;
    case WV_PAUSE_LOCKED:
        send_stop(self, "exception", self->crash.text, 0);
        break;
    case WV_PAUSE_BREAKPOINT:
        send_stop(self, breakpoint_reason(self, pause.breakpoint), NULL, pause.breakpoint);
        break;
    case WV_PAUSE_WATCHPOINT:
        send_output(self, said.text);
        send_stop(self, "data breakpoint", said.text, pause.breakpoint);
        break;
    case WV_PAUSE_OLDEST:
        send_output(self, said.text);
        send_stop(self, "entry", said.text, 0);
        break;
    default:
        send_stop(self, pause.reason == WV_PAUSE_ARRIVED ? "step" : "pause", NULL, 0);
    }
}

static json_t *go(adapter *self) {
    if (self->has_ended) {
        return refuse(self, "the program has ended");
    }
    self->is_running = true;
    self->order = REMOTE_RUN;
    return NULL;
}

json_t *on_configuration_done(adapter *self, const json_t *arguments) {
    (void)arguments;
    if (self->is_configured) {
        return NULL;
    }
    self->is_configured = true;
    if (self->stops_on_entry) {
        send_stop(self, "entry", NULL, 0);
        return NULL;
    }
    return go(self);
}

json_t *on_continue(adapter *self, const json_t *arguments) {
    (void)arguments;
    if (!self->is_running) {
        wv_debugger_aim(self->debugger, WV_GOAL_NONE, WV_BY_INSTRUCTION);
        go(self);
    }
    return json_pack("{sb}", "allThreadsContinued", true);
}

static wv_step_size step_size(adapter *self, const json_t *arguments) {
    return strcmp(text_argument(self, arguments, "granularity", ""), "instruction") == 0
               ? WV_BY_INSTRUCTION
               : WV_BY_LINE;
}

static json_t *step(adapter *self, const json_t *arguments, wv_goal goal) {
    wv_step_size size = step_size(self, arguments);
    bool passes_macro = size == WV_BY_LINE && goal == WV_GOAL_OVER && self->shows_use;
    wv_debugger_aim(self->debugger, goal, passes_macro ? WV_BY_MACRO : size);
    return self->failure == NULL ? go(self) : NULL;
}

json_t *on_next(adapter *self, const json_t *arguments) {
    return step(self, arguments, WV_GOAL_OVER);
}

json_t *on_step_in(adapter *self, const json_t *arguments) {
    return step(self, arguments, WV_GOAL_INTO);
}

json_t *on_step_out(adapter *self, const json_t *arguments) {
    return step(self, arguments, WV_GOAL_OUT);
}

json_t *on_pause(adapter *self, const json_t *arguments) {
    (void)arguments;
    if (self->is_running) {
        wv_debugger_forget_aim(self->debugger);
        send_stop(self, "pause", NULL, 0);
    }
    return NULL;
}

json_t *on_step_back(adapter *self, const json_t *arguments) {
    wv_step_size size = step_size(self, arguments);
    if (self->failure == NULL) {
        note_pause(self, wv_debugger_step_back(self->debugger, size));
    }
    return NULL;
}

json_t *on_reverse_continue(adapter *self, const json_t *arguments) {
    (void)arguments;
    note_pause(self, wv_debugger_run_back(self->debugger));
    return NULL;
}

json_t *on_exception_info(adapter *self, const json_t *arguments) {
    (void)arguments;
    if (self->crash.text[0] == '\0') {
        return refuse(self, "the program has not crashed");
    }
    return json_pack("{ss,ss,so}", "exceptionId", "crash", "breakMode", "always", "description",
                     text_json(self->crash.text));
}

json_t *on_terminate(adapter *self, const json_t *arguments) {
    (void)arguments;
    end_program(self, self->crash.text[0] != '\0' ? EXIT_FAILURE : EXIT_SUCCESS);
    return NULL;
}

json_t *on_disconnect(adapter *self, const json_t *arguments) {
    self->is_done = true;
    return self->program != NULL ? on_terminate(self, arguments) : NULL;
}
