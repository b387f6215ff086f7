#include "window/run/guest.h"

#include "cli/files.h"
#include "window/memory.h"

#include <string.h>
#include <wyvern/snapshot.h>

enum { LARGEST_SNAPSHOT = 4 * MEBIBYTE };

static bool find_idle_routines(guest *self) {
    const text_list *names = &self->profiling->idle;
    for (size_t i = 0; i < names->count; i++) {
        if (!session_find_address(self->session, names->items[i], &self->idle[i])) {
            return false;
        }
    }
    return true;
}

static void begin_field(void *context, wv_target *target, uint64_t field) {
    (void)field;
    const guest *self = context;
    self->host.set_input(self->host.context, wv_target_machine(target));
}

static void end_field(void *context, uint64_t field) {
    guest *self = context;
    figures_end_field(&self->costs, field);
    build_record_note(&self->build, &self->costs);
}

static void went_back(void *context) {
    guest *self = context;
    figures_restart(&self->costs, guest_field(self));
}

static void log_message(void *context, const char *message) {
    const guest *self = context;
    self->host.log(self->host.context, message);
}

static void attach_tools(guest *self) {
    wv_profile_options options = {.symbols = self->session->symbols,
                                  .idle = self->idle,
                                  .idle_count = self->profiling->idle.count,
                                  .by_calls = self->profiling->by_calls,
                                  .in_call = session_is_in_call(self->session),
                                  .timeline = true};
    check_memory(wv_profile_create(self->machine, &options, &self->profile));
    if (self->profiling->checks) {
        wv_check_options checking = {.symbols = self->session->symbols, .stops = true};
        check_memory(wv_checker_create(self->profile, &checking, &self->checker));
    }
    figures_start(&self->costs, self->profile, &self->session->feed);
    self->debugger = session_start_debugger(self->session, (wv_debugger_options){
                                                               .profile = self->profile,
                                                               .context = self,
                                                               .begin_field = begin_field,
                                                               .end_field = end_field,
                                                               .went_back = went_back,
                                                               .log = log_message,
                                                               .checker = self->checker,
                                                           });
}

guest *guest_open(const session_options *options, const profiling_choices *profiling,
                  guest_host host) {
    guest *self = allocate(1, sizeof *self);
    self->options = *options;
    self->options.file = self->file =
        options->file != NULL ? allocated(strdup(options->file)) : NULL;
    self->session = session_open(&self->options);
    self->profiling = profiling;
    if (self->session == NULL || !find_idle_routines(self)) {
        guest_close(self);
        return NULL;
    }
    self->machine = self->session->machine;
    self->target = wv_machine_target(self->machine);
    self->model = wv_model_describe(wv_machine_model(self->machine));
    self->host = host;
    attach_tools(self);
    return self;
}

void guest_close(guest *self) {
    if (self == NULL) {
        return;
    }
    build_record_free(&self->build);
    figures_free(&self->costs);
    wv_checker_destroy(self->checker);
    wv_profile_destroy(self->profile);
    session_close(self->session);
    free(self->opening);
    free(self->file);
    free(self);
}

uint64_t guest_field(const guest *self) {
    return session_field(self->session);
}

bool guest_is_mid_field(const guest *self) {
    return wv_feed_is_fed(&self->session->feed, self->target);
}

int guest_tick_in_field(const guest *self, uint64_t ticks) {
    wv_beam beam = wv_beam_at(wv_machine_model(self->machine), ticks);
    return beam.line * WV_TICKS_PER_LINE + beam.tick;
}

void guest_picture(const guest *self, uint8_t *frame) {
    if (guest_is_mid_field(self)) {
        wv_machine_partial_frame(self->machine, frame);
    } else {
        memcpy(frame, wv_machine_frame(self->machine), (size_t)WV_FRAME_WIDTH * WV_FRAME_HEIGHT);
    }
}

char *guest_input_script(const guest *self) {
    if (self->opening != NULL) {
        return format_text("%s", self->opening);
    }
    char *text;
    check_memory(wv_input_write(wv_debugger_recording(self->debugger), &text));
    return text;
}

const wv_breakpoint *guest_breakpoint_at(const guest *self, unsigned traps, uint16_t address) {
    if ((wv_target_get_traps(self->target, address) & traps) == 0) {
        return NULL;
    }
    const wv_breakpoint *point;
    for (size_t i = 0; (point = wv_debugger_breakpoint_at(self->debugger, i)) != NULL &&
                       !wv_debugger_covers(self->debugger, point->id, traps, address);
         i++) {
    }
    return point;
}

// No input leads from the past to where the machine now is, so the past is dropped.
static void start_afresh(guest *self) {
    if (self->opening == NULL) {
        self->opening = guest_input_script(self);
    }
    wv_debugger_forget_past(self->debugger);
    self->model = wv_model_describe(wv_machine_model(self->machine));
    wv_profile_clear(self->profile);
    figures_free(&self->costs);
    figures_start(&self->costs, self->profile, &self->session->feed);
}

void guest_reset(guest *self) {
    wv_machine_reset(self->machine);
    start_afresh(self);
}

bool guest_restore(guest *self, const char *path) {
    file_contents state;
    if (!read_file(path, LARGEST_SNAPSHOT, &state)) {
        return false;
    }
    wv_error error;
    wv_status status = wv_snapshot_restore(self->machine, state.bytes, state.size, &error);
    free(state.bytes);
    if (status != WV_OK) {
        return report_error(path, &error);
    }
    wv_beam beam = wv_machine_beam(self->machine);
    if (beam.field < self->session->first_field) {
        self->session->first_field = self->session->feed.first_field = beam.field;
    }
    self->session->feed.fed_until = beam.line > 0 ? guest_field(self) + 1 : 0;
    start_afresh(self);
    return true;
}
