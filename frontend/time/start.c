// The state from which each run starts.
#include "time/job.h"

#include <inttypes.h>
#include <stdlib.h>
#include <wyvern/debugger.h>

bool report_no_return(const job *self, const char *routine, const char *inputs, wv_stop stop,
                      const char *cause) {
    const time_settings *settings = self->settings;
    bool has_until = settings->until != NULL && routine == settings->routine;
    char *failure =
        format_text("%s%s%s did not %s%s%s%s", settings->against != NULL ? self->run->name : "",
                    settings->against != NULL ? ": " : "", routine, has_until ? "reach " : "return",
                    has_until ? settings->until : "", *inputs == '\0' ? "" : " with ", inputs);
    if (stop != WV_STOP_DONE) {
        char *reason =
            session_explain_stop(self->run, stop == WV_STOP_REQUESTED ? WV_STOP_RETURNED : stop);
        report("%s: %s", failure, cause != NULL ? cause : reason);
        free(reason);
    } else {
        report("%s: it was stopped at $%04X, after %" PRIu32 " cycles (--max-cycles)", failure,
               wv_machine_registers(self->run->machine).pc, settings->max_cycles);
    }
    free(failure);
    return false;
}

wv_explanation explain_crashed_run(const job *self, const int32_t *values) {
    wv_machine *machine = self->run->machine;
    wv_target *target = wv_machine_target(machine);
    wv_explanation said = wv_explain_crash(self->run->symbols, target);
    wv_checkpoint_restore(self->start, target);
    for (size_t i = 0; i < self->sweep.input_count; i++) {
        wv_set_place(machine, self->inputs[i].place, self->inputs[i].address, (uint16_t)values[i]);
    }
    if (self->sweep.jumps) {
        wv_registers registers = wv_target_registers(target);
        registers.pc = self->sweep.routine;
        wv_target_set_registers(target, &registers);
    } else {
        wv_target_begin_call(target, self->sweep.routine);
    }
    wv_debugger *debugger;
    wv_debugger_options options = {.symbols = self->run->symbols, .profile = self->profile};
    check_memory(wv_debugger_create(target, &options, &debugger));
    uint64_t ticks = (uint64_t)self->settings->max_cycles * WV_TICKS_PER_CYCLE;
    uint32_t fields = (uint32_t)(ticks / wv_target_ticks_per_field(target)) + 2;
    if (wv_debugger_run(debugger, fields).reason == WV_PAUSE_LOCKED) {
        said = wv_debugger_explain_crash(debugger);
    }
    wv_debugger_destroy(debugger);
    return said;
}

static bool find_site(const job *self, const char *text, wv_site *site) {
    const session *run = self->run;
    wv_error error;
    if (wv_find_place(run->symbols, wv_machine_target(run->machine), text, site, &error) == WV_OK) {
        return true;
    }
    return self->settings->against != NULL ? report("%s: %s", run->name, error.message)
                                           : report("%s", error.message);
}

static bool is_before_first_field(void *context) {
    const job *self = context;
    return session_field(self->run) < self->settings->from_field;
}

static bool play_to(job *self, const wv_site *site) {
    session *run = self->run;
    bool ok = !is_before_first_field(self) || session_run(run, is_before_first_field, self);
    bool goes_on = self->settings->from_field == 0 || run->end == SESSION_STOPPED;
    bool has_arrived = false;
    wv_set_traps(run->machine, site->address, WV_TRAP_EXECUTE);
    while (ok && goes_on && !has_arrived) {
        ok = session_run(run, NULL, NULL);
        goes_on = run->end == SESSION_STOPPED;
        has_arrived =
            goes_on && wv_site_is_there(run->symbols, wv_machine_target(run->machine), site);
    }
    wv_set_traps(run->machine, site->address, 0);
    return ok &&
           (has_arrived || report("%s: the run ended in field %" PRIu64 " without reaching %s",
                                  run->name, session_field(run), self->settings->at));
}

static void mask_interrupts(wv_machine *machine) {
    wv_set_place(machine, WV_IN_CC, 0, wv_machine_registers(machine).cc | WV_CC_I | WV_CC_F);
}

// Page 0 is what an assembler assumes when it is told nothing, so that leaves DP as it is. So does
// --at, since the program has then set it.
static void assume_direct_page(const job *self, const wv_site *site) {
    const session *run = self->run;
    const wv_source_line *line =
        wv_line_at(run->symbols, wv_machine_target(run->machine), site->address);
    if (self->settings->at == NULL && line != NULL && line->has_dp && line->dp != 0) {
        wv_set_place(run->machine, WV_IN_DP, 0, line->dp);
    }
}

static bool set_up(const job *self, const char *routine) {
    wv_site site;
    if (!find_site(self, routine, &site)) {
        return false;
    }
    assume_direct_page(self, &site);
    wv_stop stop = wv_call(self->run->machine, site.address, self->settings->max_cycles, NULL);
    if (stop != WV_STOP_RETURNED) {
        return report_no_return(self, routine, "", stop, NULL);
    }
    mask_interrupts(self->run->machine);
    return true;
}

bool find_start(job *self) {
    const time_settings *settings = self->settings;
    wv_machine *machine = self->run->machine;
    wv_site routine, at = {0}, until = {0};
    if (!find_site(self, settings->routine, &routine) ||
        (settings->until != NULL && !find_site(self, settings->until, &until)) ||
        (settings->at != NULL && !(find_site(self, settings->at, &at) && play_to(self, &at)))) {
        return false;
    }
    mask_interrupts(machine);
    for (size_t i = 0; i < settings->setup.count; i++) {
        if (!set_up(self, settings->setup.items[i])) {
            return false;
        }
    }
    assume_direct_page(self, &routine);
    self->sweep.routine = routine.address;
    self->sweep.has_until = settings->until != NULL;
    self->sweep.until = until.address;

    // At the routine itself the program has made the call, and its arguments must stay where they
    // are on the stack. The sweep's return address takes the place of the program's.
    if (settings->at != NULL && at.address == routine.address) {
        self->sweep.jumps = self->sweep.has_until;
        uint16_t s = wv_machine_registers(machine).s;
        wv_set_place(machine, WV_IN_S, 0, (uint16_t)(self->sweep.jumps ? s : s + 2));
    }
    return true;
}
