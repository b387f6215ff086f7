#include "session/debugging.h"

#include "cli/progress.h"
#include "session/parts.h"

#include <wyvern/inspect.h>
#include <wyvern/sound.h>

#include <inttypes.h>
#include <sys/stat.h>

#define FIELD(name) offsetof(stop_options, name)

// clang-format off
const option debugging_options[] = {
    {"break", 'b', "PLACE", "Stop before the instruction at a label, an address or FILE:LINE. "
     "'if CONDITION', 'hit COUNT' and 'log MESSAGE' may follow it; may be repeated",
     text_list_value, FIELD(breakpoints)},
    {"watch", 'w', "PLACE[:LEN]", "Stop after a write there, likewise", text_list_value,
     FIELD(write_watches)},
    {"watch-read", 0, "PLACE[:LEN]", "Stop after a read there, likewise", text_list_value,
     FIELD(read_watches)},
    {0},
};
// clang-format on

wv_debugger *session_start_debugger(session *self, wv_debugger_options options) {
    options.symbols = self->symbols;
    options.feed = &self->feed;
    check_memory(wv_debugger_create(wv_machine_target(self->machine), &options, &self->debugger));
    return self->debugger;
}

static bool add_stops(const session *self, unsigned traps, const text_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        symbols_for_place(self, list->items[i]); // the debugger has the table that this fills
        wv_error error;
        if (wv_debugger_add_breakpoint_text(self->debugger, traps, list->items[i], NULL, &error) !=
            WV_OK) {
            return report("%s", error.message);
        }
    }
    return true;
}

bool session_add_stops(const session *self, const stop_options *stops) {
    return add_stops(self, WV_TRAP_EXECUTE, &stops->breakpoints) &&
           add_stops(self, WV_TRAP_WRITE, &stops->write_watches) &&
           add_stops(self, WV_TRAP_READ, &stops->read_watches);
}

void print_log_message(void *context, const char *message) {
    (void)context;
    report_plainly("%s", message);
}

static void report_pause(const session *self, const wv_pause *pause) {
    const wv_target *target = wv_machine_target(self->machine);
    wv_registers registers = wv_target_registers(target);
    wv_beam beam = wv_machine_beam(self->machine);
    uint16_t culprit =
        pause->reason == WV_PAUSE_WATCHPOINT ? pause->access.instruction : registers.pc;
    // Even a stop at a number is reported by name.
    const wv_symbols *symbols = session_symbols(self);
    end_progress();
    report("%s", wv_debugger_describe_pause(self->debugger, pause).text);
    report_plainly("  at %s, in field %" PRIu64 ", line %u, cycle %u",
                   wv_describe_place(symbols, target, culprit).text, session_field(self), beam.line,
                   beam.tick / WV_TICKS_PER_CYCLE);
    report_plainly("  pc=%04X %s", registers.pc, wv_describe_registers(&registers).text);
}

wv_stop session_debug_field(session *self) {
    wv_pause pause = wv_debugger_run(self->debugger, 1);
    if (pause.breakpoint != 0) {
        report_pause(self, &pause);
    }
    return pause.reason == WV_PAUSE_NONE       ? WV_STOP_DONE
           : pause.reason == WV_PAUSE_RETURNED ? WV_STOP_RETURNED
           : pause.reason == WV_PAUSE_LOCKED   ? WV_STOP_LOCKED
                                               : WV_STOP_REQUESTED;
}

wv_pause session_run_and_record(session *self) {
    int16_t replayed[WV_SOUND_CAPACITY];
    wv_machine_read_sound(self->machine, replayed, WV_SOUND_CAPACITY);
    uint64_t field = session_field(self);
    if (!begin_clip(self)) {
        return (wv_pause){.reason = WV_PAUSE_REQUESTED};
    }
    wv_pause pause = wv_debugger_run(self->debugger, 1);
    add_to_clip(self, field);
    return pause;
}

// A pipe has nothing more to give, and may wait for ever.
static bool inputs_can_be_read_again(void) {
    struct stat file;
    for (size_t i = 0; input_path(i) != NULL; i++) {
        if (stat(input_path(i), &file) == 0 && !S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode)) {
            return false;
        }
    }
    return true;
}

wv_explanation session_explain_crash(const session *self) {
    const wv_target *crashed = wv_machine_target(self->machine);
    wv_explanation said = wv_explain_crash(session_symbols(self), crashed);
    silence_reports(true);
    session *again = inputs_can_be_read_again() ? open_without_outputs(self->options) : NULL;
    const wv_symbols *symbols = again != NULL ? session_symbols(again) : NULL;
    silence_reports(false);
    if (again == NULL) {
        return said;
    }
    wv_profile *calls;
    wv_profile_options options = {.symbols = symbols, .in_call = session_is_in_call(again)};
    check_memory(wv_profile_create(again->machine, &options, &calls));
    const wv_target *target = wv_machine_target(again->machine);
    bool was_locked = wv_target_cpu_state(crashed) == WV_CPU_LOCKED;
    // Only the stretch that the past can hold needs the debugger, which is slower.
    while (was_locked && !interrupted() &&
           session_field(again) + WV_PAST_FIELDS < session_field(self) &&
           session_run_field(again) == WV_STOP_DONE) {
    }
    wv_debugger *debugger = session_start_debugger(again, (wv_debugger_options){.profile = calls});
    for (wv_pause pause = {0}; pause.reason == WV_PAUSE_NONE && !interrupted() &&
                               wv_target_ticks(target) <= wv_target_ticks(crashed) &&
                               (was_locked || !wv_has_crashed(target));) {
        pause = wv_debugger_run(debugger, 1);
    }
    // A command may have changed the first run in ways that the second knows nothing of.
    if (wv_has_crashed(target) &&
        (!was_locked || wv_target_ticks(target) == wv_target_ticks(crashed))) {
        said = wv_debugger_explain_crash(debugger);
    }
    wv_profile_destroy(calls);
    session_close(again);
    return said;
}
