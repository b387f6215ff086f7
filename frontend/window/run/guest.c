#include "window/run/guest.h"

#include "cli/files.h"
#include "window/memory.h"
#include "window/run/places.h"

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

static void start_measuring(guest *self, bool in_call) {
    self->model = wv_model_describe(wv_machine_model(self->machine));
    wv_profile_options options = {.symbols = self->session->symbols,
                                  .idle = self->idle,
                                  .idle_count = self->profiling->idle.count,
                                  .by_calls = self->profiling->by_calls,
                                  .in_call = in_call,
                                  .timeline = true};
    wv_profile *profile = NULL;
    wv_profile_create(self->machine, &options, &profile);
    self->profile = allocated(profile);
    figures_start(&self->costs, self->profile, guest_field(self));
    wv_input *recording = NULL;
    wv_input_create(&recording);
    self->recording = allocated(recording);
}

static void stop_measuring(guest *self) {
    figures_free(&self->costs);
    checkpoints_clear(&self->past);
    wv_input_destroy(self->recording);
    wv_profile_destroy(self->profile);
}

guest *guest_open(const session_options *options, const profiling_choices *profiling,
                  live_input input) {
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
    self->input = input;
    start_measuring(self, session_is_in_call(self->session));
    writers_attach(&self->writers, self->machine);
    return self;
}

void guest_close(guest *self) {
    if (self == NULL) {
        return;
    }
    build_record_free(&self->build);
    stop_measuring(self);
    wv_input_destroy(self->opening);
    session_close(self->session);
    free(self->file);
    free(self);
}

uint64_t guest_field(const guest *self) {
    return session_field(self->session);
}

int guest_tick_in_field(const guest *self, uint64_t ticks) {
    wv_beam beam = wv_beam_at(wv_machine_model(self->machine), ticks);
    return beam.line * WV_TICKS_PER_LINE + beam.tick;
}

void guest_picture(const guest *self, uint8_t *frame) {
    if (self->is_mid_field) {
        wv_machine_partial_frame(self->machine, frame);
    } else {
        memcpy(frame, wv_machine_frame(self->machine), (size_t)WV_FRAME_WIDTH * WV_FRAME_HEIGHT);
    }
}

// Input changes only here, so a checkpoint and the recording give the same fields again.
static void begin_field(guest *self, bool replaying) {
    uint64_t field = guest_field(self);
    if (replaying) {
        wv_input_apply(self->recording, field, self->machine);
    } else {
        wv_input_apply(self->session->input, field, self->machine);
        self->input.apply(self->input.context, self->machine);
        wv_input_record(self->recording, field, self->machine);
    }
    checkpoints_offer(&self->past, self->machine, field);
    self->is_mid_field = true;
}

static wv_stop run(guest *self, run_extent extent, bool replaying) {
    uint64_t field = guest_field(self);
    if (!self->is_mid_field) {
        begin_field(self, replaying);
    }
    wv_stop stop = extent == RUN_INSTRUCTION ? wv_run_instruction(self->machine)
                   : extent == RUN_LINE      ? wv_run_lines(self->machine, 1)
                                             : wv_run_fields(self->machine, 1);
    if (guest_field(self) != field) {
        self->is_mid_field = false;
        figures_end_field(&self->costs, field);
        build_record_note(&self->build, &self->costs);
    }
    if (stop == WV_STOP_RETURNED) {
        figures_finish(&self->costs);
    }
    return stop;
}

wv_stop guest_run(guest *self, run_extent extent) {
    return run(self, extent, false);
}

// S tells this call's return from that of a recursive call or an interrupt.
static void check_goal(void *context, wv_machine *machine, const wv_step *step) {
    const struct goal *goal = context;
    bool is_there = goal->pc < 0 ? step->flow == WV_FLOW_RETURN : step->to == goal->pc;
    if (is_there && (int16_t)(step->s - goal->stack) >= 0) {
        wv_request_stop(machine);
    }
}

static void aim(guest *self, int32_t pc, uint16_t stack) {
    guest_forget_aim(self);
    self->goal = (struct goal){{.context = &self->goal, .step = check_goal}, stack, pc};
    wv_add_observer(self->machine, &self->goal.observer);
}

bool guest_aim_past_call(guest *self) {
    wv_registers registers = wv_machine_registers(self->machine);
    wv_instruction next = instruction_at(self->machine, registers.pc);
    if (next.flow != WV_FLOW_CALL || wv_machine_cpu_state(self->machine) != WV_CPU_RUNNING) {
        return false;
    }
    aim(self, (uint16_t)(registers.pc + next.size), registers.s);
    return true;
}

void guest_aim_at_return(guest *self) {
    aim(self, -1, (uint16_t)(wv_machine_registers(self->machine).s + 1));
}

void guest_forget_aim(guest *self) {
    if (self->goal.observer.step != NULL) {
        wv_remove_observer(self->machine, &self->goal.observer);
        self->goal.observer.step = NULL;
    }
}

bool guest_rewind(guest *self, uint64_t field) {
    // A checkpoint has no picture, so at least one field must run again to draw it.
    uint64_t oldest = checkpoints_oldest(&self->past);
    if (oldest >= guest_field(self)) {
        return false;
    }
    field = field > oldest ? field : oldest + 1;
    if (field >= guest_field(self) + self->is_mid_field) {
        return false;
    }
    guest_forget_aim(self);
    checkpoints_restore(&self->past, self->machine, field > 2 ? field - 2 : 0);
    writers_forget_after(&self->writers, wv_machine_ticks(self->machine));
    figures_restart(&self->costs, guest_field(self));
    self->is_mid_field = false;
    while (guest_field(self) < field && run(self, RUN_FIELD, true) != WV_STOP_LOCKED) {
    }
    return true;
}

// No input leads from the past to where the machine now is, so the past is dropped.
static void start_afresh(guest *self) {
    guest_forget_aim(self);
    if (self->opening == NULL) {
        self->opening = self->recording;
        self->recording = NULL;
    }
    stop_measuring(self);
    start_measuring(self, false);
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
    self->is_mid_field = beam.line > 0;
    writers_forget_after(&self->writers, 0);
    start_afresh(self);
    return true;
}
