// The debugger's life, and the one place where it runs the target.
#include "debug/debugger/debugger.h"
#include "debug/expression/tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Last writers

static void note_writes(void *context, const wv_logged_write *write, const wv_logged_write *end,
                        const wv_ram_map *map) {
    wv_writer *writers = ((wv_debugger *)context)->writers;
    for (; write < end; write++) {
        if (write->stride == 0) {
            continue; // not the CPU's
        }
        wv_writer *writer = &writers[wv_place_of(map, write->subject)];
        uint64_t ticks = write->ticks, stride = (uint64_t)write->stride;
        uint64_t addresses = (uint32_t)write->instruction << 16 | write->subject;
        for (size_t i = 0, size = write->size; i < size; i++, ticks += stride) {
            writer[i] = (wv_writer){ticks, addresses + i};
        }
    }
}

wv_last_write wv_debugger_last_write(const wv_debugger *debugger, wv_location location) {
    uint32_t place = wv_target_machine(debugger->target) == NULL ? location.address
                     : location.memory == WV_MEMORY_RAM          ? location.offset
                                                                 : WV_NOT_IN_RAM;
    wv_catch_up_reading(&debugger->write_reader);
    wv_writer last = debugger->writers != NULL && place < WV_NOT_IN_RAM ? debugger->writers[place]
                                                                        : (wv_writer){0};
    return (wv_last_write){last.ticks, (uint16_t)(last.addresses >> 16), (uint16_t)last.addresses,
                           last.addresses == WV_UNDONE_WRITE};
}

void wv_undo_writers(wv_debugger *debugger, uint64_t ticks) {
    wv_catch_up_reading(&debugger->write_reader);
    for (size_t i = 0; debugger->writers != NULL && i < WV_NOT_IN_RAM; i++) {
        if (debugger->writers[i].ticks > ticks) {
            debugger->writers[i] = (wv_writer){.addresses = WV_UNDONE_WRITE};
        }
    }
}

// Life

static wv_status add_heavy_parts(wv_debugger *debugger) {
    wv_status status = wv_input_create(&debugger->recording);
    if (status == WV_OK && debugger->options.profile == NULL) {
        uint16_t s = wv_target_registers(debugger->target).s;
        int top = wv_target_peek(debugger->target, s) << 8 |
                  wv_target_peek(debugger->target, (uint16_t)(s + 1));
        wv_profile_options options = {.symbols = debugger->options.symbols,
                                      .in_call = top == WV_RETURN_ADDRESS};
        status = wv_profile_create_on(debugger->target, &options, &debugger->own_profile);
        debugger->options.profile = debugger->own_profile;
    }
    if (status != WV_OK) {
        return status;
    }
    debugger->inputs = calloc(WV_KEPT_INPUTS, sizeof *debugger->inputs);
    if (debugger->inputs == NULL || debugger->options.skips_last_writers) {
        return debugger->inputs != NULL ? WV_OK : WV_ERROR_MEMORY;
    }
    debugger->writers = calloc(WV_LOGGED_PLACES, sizeof *debugger->writers);
    if (debugger->writers == NULL || !wv_write_log_open(debugger->options.profile)) {
        return WV_ERROR_MEMORY;
    }
    debugger->write_reader = (wv_write_reader){.context = debugger, .read = note_writes};
    wv_start_reading(&debugger->write_reader, debugger->options.profile);
    return WV_OK;
}

wv_status wv_debugger_create(wv_target *target, const wv_debugger_options *options,
                             wv_debugger **debugger) {
    wv_debugger *self = *debugger = calloc(1, sizeof *self);
    if (self == NULL) {
        return WV_ERROR_MEMORY;
    }
    self->options = options != NULL ? *options : (wv_debugger_options){0};
    self->target = target;
    self->examined = WV_NO_MOMENT;
    self->left_at = wv_now(self);
    if (self->options.feed == NULL) {
        self->own_feed.first_field = wv_now(self) / wv_target_ticks_per_field(target);
        self->options.feed = &self->own_feed;
    }
    if (self->options.is_light) {
        self->options.profile = NULL;
    }
    wv_status status = self->options.is_light ? WV_OK : add_heavy_parts(self);
    if (status != WV_OK) {
        wv_debugger_destroy(self);
        *debugger = NULL;
    }
    return status;
}

void wv_debugger_destroy(wv_debugger *debugger) {
    if (debugger == NULL) {
        return;
    }
    wv_remove_all_breakpoints(debugger);
    wv_stop_reading(&debugger->write_reader);
    wv_profile_destroy(debugger->own_profile);
    wv_past_clear(&debugger->past);
    wv_input_destroy(debugger->recording);
    free(debugger->writers);
    free(debugger->inputs);
    free(debugger);
}

wv_profile *wv_debugger_profile(const wv_debugger *debugger) {
    return debugger->options.profile;
}

const wv_input *wv_debugger_recording(const wv_debugger *debugger) {
    return debugger->recording;
}

bool wv_debugger_is_replaying(const wv_debugger *debugger) {
    return debugger->mode != WV_LIVE;
}

// Changes

void wv_debugger_forget_past(wv_debugger *debugger) {
    wv_past_clear(&debugger->past);
    wv_debugger_forget_aim(debugger);
    debugger->first_taken = debugger->end_taken;
    debugger->recorded_until = 0;
    debugger->examined = WV_NO_MOMENT;
    debugger->left_at = wv_now(debugger);
    wv_count_hits_from_now(debugger);
    wv_input *fresh;
    if (!debugger->options.is_light && wv_input_create(&fresh) == WV_OK) {
        wv_input_destroy(debugger->recording);
        debugger->recording = fresh;
    }
    if (debugger->writers != NULL) {
        wv_catch_up_reading(&debugger->write_reader);
        memset(debugger->writers, 0, WV_NOT_IN_RAM * sizeof *debugger->writers);
    }
}

void wv_notice_moves(wv_debugger *debugger) {
    if (debugger->left_at != wv_now(debugger)) {
        wv_debugger_forget_past(debugger);
    }
}

void wv_debugger_note_change(wv_debugger *debugger) {
    wv_notice_moves(debugger);
    wv_past_keep(debugger, true);
}

wv_status wv_debugger_assign(wv_debugger *debugger, const char *place, const char *value,
                             wv_error *error) {
    wv_expression *left;
    int64_t number;
    const wv_symbols *symbols = debugger->options.symbols;
    wv_status status = wv_expression_parse_contents(
        symbols, debugger->target, wv_scope_at_pc(symbols, debugger->target), place, &left, error);
    if (status == WV_OK) {
        status = wv_evaluate(debugger->options.symbols, debugger->target, value, &number, error);
    }
    if (status == WV_OK) {
        status = wv_expression_assign(left, debugger->target, number, error);
    }
    if (status == WV_OK) {
        wv_debugger_note_change(debugger);
    }
    wv_expression_destroy(left);
    return status;
}

// Running

static wv_controls controls_of(const wv_machine *machine) {
    wv_controls controls = {.sticks = {wv_machine_joystick(machine, WV_JOYSTICK_RIGHT),
                                       wv_machine_joystick(machine, WV_JOYSTICK_LEFT)}};
    for (wv_key key = WV_KEY_0; key < WV_KEY_COUNT; key++) {
        controls.keys |= (uint64_t)wv_machine_key(machine, key) << key;
    }
    return controls;
}

static void set_controls(wv_machine *machine, const wv_controls *controls) {
    for (wv_key key = WV_KEY_0; key < WV_KEY_COUNT; key++) {
        if (wv_machine_key(machine, key) != (controls->keys >> key & 1)) {
            wv_machine_set_key(machine, key, controls->keys >> key & 1);
        }
    }
    wv_machine_set_joystick(machine, WV_JOYSTICK_RIGHT, controls->sticks[0]);
    wv_machine_set_joystick(machine, WV_JOYSTICK_LEFT, controls->sticks[1]);
}

// Input changes only here, so a milestone and the recording give the same fields again.
static void begin_field(wv_debugger *debugger, uint64_t field) {
    wv_feed *feed = debugger->options.feed;
    wv_machine *machine = wv_target_machine(debugger->target);
    if (machine != NULL && (debugger->mode != WV_LIVE || field < debugger->recorded_until)) {
        set_controls(machine, &debugger->inputs[field % WV_KEPT_INPUTS]);
        feed->fed_until = field + 1;
        return;
    }
    wv_feed_input(feed, debugger->target);
    if (debugger->options.begin_field != NULL) {
        debugger->options.begin_field(debugger->options.context, debugger->target, field);
    }
    if (machine != NULL && debugger->recording != NULL) {
        wv_input_record(debugger->recording, field, machine);
        debugger->inputs[field % WV_KEPT_INPUTS] = controls_of(machine);
        debugger->recorded_until = field + 1;
    }
}

// A wait comes as several steps, and the last says how it ended.
static void note_step(void *context, wv_machine *machine, const wv_step *step) {
    (void)machine;
    *(wv_step *)context = *step;
}

static wv_stop run_step(wv_debugger *debugger, wv_step *step) {
    *step = (wv_step){.kind = WV_STEP_WAIT};
    wv_observer observer = {.context = step, .step = note_step};
    wv_target_add_observer(debugger->target, &observer);
    wv_stop stop = wv_target_run_instruction(debugger->target);
    wv_target_remove_observer(debugger->target, &observer);
    return stop;
}

static wv_pause pause_for(wv_debugger *debugger, wv_stop stop) {
    switch (stop) {
    case WV_STOP_RETURNED:
        return (wv_pause){.reason = WV_PAUSE_RETURNED};
    case WV_STOP_LOCKED:
        return (wv_pause){.reason = WV_PAUSE_LOCKED};
    case WV_STOP_WATCHPOINT:
        return wv_hit_watchpoints(debugger);
    case WV_STOP_BREAKPOINT:
        if (debugger->examined != wv_now(debugger)) {
            debugger->examined = wv_now(debugger);
            return wv_hit_breakpoints(debugger);
        }
        break;
    case WV_STOP_DONE:
        break;
    default:
        return (wv_pause){.reason = WV_PAUSE_REQUESTED};
    }
    return (wv_pause){0};
}

wv_pause wv_advance_debugger(wv_debugger *debugger, uint64_t limit, wv_step *step) {
    wv_feed *feed = debugger->options.feed;
    uint64_t field = wv_feed_field(feed, debugger->target);
    if (debugger->mode == WV_LIVE && wv_past_is_due(debugger)) {
        wv_past_keep(debugger, false);
    }
    if (!wv_feed_is_fed(feed, debugger->target)) {
        begin_field(debugger, field);
    }
    uint32_t period = wv_target_ticks_per_field(debugger->target);
    uint64_t field_end = (wv_now(debugger) / period + 1) * period;
    wv_stop stop =
        step != NULL ? run_step(debugger, step)
                     : wv_target_run_until(debugger->target, limit < field_end ? limit : field_end);
    debugger->last_stop = stop;
    wv_pause pause = pause_for(debugger, stop);

    // These two stops hide any other that is due at the same moment.
    if (stop == WV_STOP_WATCHPOINT || stop == WV_STOP_REQUESTED) {
        wv_pause hidden = pause_for(debugger, wv_target_run(debugger->target, 0));
        bool gives_way = pause.reason != WV_PAUSE_WATCHPOINT || hidden.reason == WV_PAUSE_RETURNED;
        pause = hidden.reason != WV_PAUSE_NONE && gives_way ? hidden : pause;
    }
    debugger->left_at = wv_now(debugger);
    bool is_measured = debugger->mode == WV_LIVE ||
                       (debugger->mode == WV_GOING_BACK && debugger->options.went_back != NULL);
    if (wv_now(debugger) >= field_end && is_measured && debugger->options.end_field != NULL) {
        debugger->options.end_field(debugger->options.context, field);
    }
    return pause;
}

wv_text wv_debugger_describe_pause(const wv_debugger *debugger, const wv_pause *pause) {
    static const char *const openings[] = {
        [WV_PAUSE_NONE] = "stopped at",
        [WV_PAUSE_ARRIVED] = "stopped at",
        [WV_PAUSE_BREAKPOINT] = "breakpoint at",
        [WV_PAUSE_WATCHPOINT] = "watchpoint:",
        [WV_PAUSE_LOCKED] = "the CPU locked up at",
        [WV_PAUSE_REQUESTED] = "stopped at",
        [WV_PAUSE_OLDEST] = "the past goes back no further than",
    };
    if (pause->reason == WV_PAUSE_RETURNED) {
        return (wv_text){"the program returned"};
    }
    const wv_symbols *symbols = debugger->options.symbols;
    bool has_access = pause->access.ticks != 0;
    bool is_ahead = has_access && pause->reason == WV_PAUSE_ARRIVED;
    wv_text what = has_access ? wv_describe_access(symbols, debugger->target, &pause->access)
                              : wv_name_place(symbols, debugger->target,
                                              wv_target_registers(debugger->target).pc);
    wv_text said;
    snprintf(said.text, sizeof said.text, "%s %.200s",
             is_ahead ? "just before" : openings[pause->reason], what.text);
    return said;
}
