// Replays the last second before a crash, and says what the judges of suspects.c have found.
#include "debug/crash/inquest.h"

#include <stdlib.h>

enum { FIELDS_REPLAYED = 50 };

// A byte may have been spoilt long before it did any harm.
static void find_earlier_writers(wv_inquest *self, uint64_t end) {
    wv_observer observer = {.context = self, .write = wv_inquest_note_write};
    wv_past_visit(self->debugger, self->debugger->past.states.first);
    if (wv_target_add_observer(self->target, &observer) == WV_OK) {
        wv_past_replay_to(self->debugger, end);
        wv_target_remove_observer(self->target, &observer);
    }
    self->has_written_past_ram = false;
    self->sam_write = 0;
}

static void explain_lost_control(wv_inquest *self, wv_explanation *said) {
    wv_debugger *debugger = self->debugger;
    uint64_t end = wv_now(debugger);
    uint64_t span = (uint64_t)FIELDS_REPLAYED * wv_target_ticks_per_field(self->target);
    wv_text last =
        wv_describe_place(self->symbols, self->target, wv_target_registers(self->target).pc);
    bool is_locked = wv_target_cpu_state(self->target) == WV_CPU_LOCKED;
    size_t first = wv_past_before(&debugger->past, end > span ? end - span : 0);
    if (debugger->writers == NULL) {
        find_earlier_writers(self, wv_past_moment(&debugger->past, first));
    }
    wv_observer observer = {
        .context = self, .read = wv_inquest_note_read, .write = wv_inquest_note_write};
    if (wv_target_add_observer(self->target, &observer) != WV_OK) {
        return;
    }
    wv_past_visit(debugger, first);
    self->start = wv_now(debugger);
    wv_inquest_note_calls(self);
    while (wv_now(debugger) < end && wv_inquest_step(self)) {
    }
    wv_target_remove_observer(self->target, &observer);
    // Stray code runs into the vectors too.
    self->suspect.is_sure |= wv_is_at_missing_handler(self->target) && !self->has_trapped;
    if (self->suspect.exists) {
        const char *cause = self->suspect.what.text;
        *said = self->suspect.is_sure
                    ? wv_explanation_of(
                          "%s. The CPU then %s %s", cause,
                          is_locked ? "locked up at" : "ran through blank memory, as at", last.text)
                    : wv_explanation_of("%s. Then %s", cause, said->text);
    }
}

static void explain_lost_rom(wv_inquest *self, wv_explanation *said) {
    wv_access write;
    wv_past_step step;
    if (!wv_search_write(self->debugger, WV_SET_MAP_TYPE, 1, &write) ||
        wv_search_steps(self->debugger, write.ticks, &step, 1) == 0) {
        return;
    }
    const wv_source_line *line =
        self->symbols != NULL ? wv_symbols_line_at_location(self->symbols, step.location) : NULL;
    wv_text culprit = wv_describe_place(self->symbols, self->target, write.instruction);
    self->suspect.exists = true;
    self->suspect.ticks = write.ticks;
    if (wv_misses_page(self->symbols, line, &step)) {
        *said = wv_explanation_of(
            "%s. That switched this machine's ROM away",
            wv_describe_stray_write(self, line, write.address, step.registers.dp).text);
    } else {
        *said = wv_explanation_of("at %s%s, %s", culprit.text,
                                  wv_is_direct(&step) ? ", with DP at $FF" : "", said->text);
    }
}

// `ticks` gets a moment of the guilty instruction, or 0.
static wv_explanation hold_inquest(wv_debugger *debugger, uint64_t *ticks) {
    *ticks = 0;
    wv_target *target = debugger->target;
    wv_explanation said = wv_explain_crash(debugger->options.symbols, target);
    bool is_mystery =
        wv_has_crashed(target) && wv_engine_mistake(debugger->options.symbols, target) == NULL;
    wv_inquest *self = is_mystery && wv_has_past(debugger) ? calloc(1, sizeof *self) : NULL;
    if (self == NULL) {
        return said;
    }
    self->debugger = debugger;
    self->symbols = debugger->options.symbols;
    self->target = target;
    uint64_t now = wv_now(debugger);
    (wv_has_lost_rom(target) ? explain_lost_rom : explain_lost_control)(self, &said);
    wv_past_return(debugger, now);
    *ticks = self->suspect.exists ? self->suspect.ticks : 0;
    free(self);
    return said;
}

wv_explanation wv_debugger_explain_crash(wv_debugger *debugger) {
    uint64_t ticks;
    return hold_inquest(debugger, &ticks);
}

bool wv_debugger_run_back_to_cause(wv_debugger *debugger) {
    uint64_t ticks;
    hold_inquest(debugger, &ticks);
    if (ticks <= wv_past_oldest(debugger)) {
        return false;
    }
    wv_past_go_to(debugger, wv_step_before(debugger, ticks));
    return true;
}
