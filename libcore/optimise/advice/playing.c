// Running builds: the original under watch, and an edited one beside it.
#include "optimise/advice/adviser.h"

#include "support/error.h"

#include <wyvern/launch.h>

#include <inttypes.h>

static wv_status launch(adviser *self, int which, const wv_assembly *assembly, wv_error *error) {
    wv_build *build = &self->builds[which];
    wv_symbols **symbols = &self->symbols[which];
    wv_program *program = NULL;
    wv_status status = wv_symbols_create(symbols);
    status = status == WV_OK ? wv_symbols_add_assembly(*symbols, assembly) : status;
    status = status == WV_OK ? wv_machine_create(self->options.model, &build->machine) : status;
    if (status != WV_OK) {
        return wv_fail(error, status, 0, "%s", wv_status_text(status));
    }
    build->symbols = *symbols;
    status = wv_program_from_assembly(assembly, &program, error);
    status = status == WV_OK ? wv_launch_program(build->machine, program, error) : status;
    wv_program_destroy(program);
    if (status != WV_OK || self->options.frame_label == NULL) {
        return status;
    }
    return wv_find_place(*symbols, wv_machine_target(build->machine), self->options.frame_label,
                         &build->at, error);
}

static wv_status open_build(adviser *self, int which, wv_compare_options *options,
                            wv_error *error) {
    const wv_advice_options *chosen = &self->options;
    const wv_assembly *assembly = which == WV_OLD ? self->source.original : self->program.assembly;
    *options = (wv_compare_options){
        .input = chosen->input, .fields = chosen->fields, .has_at = chosen->frame_label != NULL};
    wv_status status = chosen->open != NULL ? chosen->open(chosen->user, assembly,
                                                           &self->builds[which], options, error)
                                            : launch(self, which, assembly, error);
    options->screen_too = true;
    return status;
}

void wv_close_machines(adviser *self) {
    for (int i = WV_OLD; i <= WV_NEW; i++) {
        if (self->options.close != NULL && self->builds[i].machine != NULL) {
            self->options.close(self->options.user, self->builds[i].machine);
        } else {
            wv_machine_destroy(self->builds[i].machine);
        }
        wv_symbols_destroy(self->symbols[i]);
        self->symbols[i] = NULL;
        self->builds[i] = (wv_build){0};
    }
}

static wv_status compare(adviser *self, wv_comparison *result, wv_error *error) {
    wv_compare_options options;
    wv_status status = open_build(self, WV_OLD, &options, error);
    status = status == WV_OK ? open_build(self, WV_NEW, &options, error) : status;
    if (status == WV_OK) {
        status = wv_compare(self->builds, &options, result);
        if (status != WV_OK) {
            wv_fail(error, status, 0, "the builds cannot be compared: %s", wv_status_text(status));
        }
    }
    wv_close_machines(self);
    return status;
}

// With no whole frame to measure, a comparison gives the cycles of all the run.
static double busy_in_frame(const adviser *self, const wv_build_result *build) {
    return build->frames > 0 ? build->mean_busy : build->mean_busy / (double)self->frames;
}

wv_status wv_play_both(adviser *self, const char **reason, wv_error *error) {
    wv_comparison result;
    wv_status status = compare(self, &result, error);
    if (status != WV_OK) {
        return status;
    }
    const wv_build_result *old = &result.builds[WV_OLD], *new = &result.builds[WV_NEW];
    *reason = NULL;
    if (result.verdict == WV_SAME) {
        self->old_busy = busy_in_frame(self, old);
        self->new_busy = busy_in_frame(self, new);
        self->was_held_in_step = result.held_in_step;
        self->changes_pace = new->last_arrival_field * 50 < old->last_arrival_field * 49;
    } else if (result.verdict == WV_DIFFERENT) {
        *reason = wv_pool_print(&self->lasting, "with it, $%04X differs in frame %" PRIu64,
                                old->address, result.arrivals);
    } else {
        *reason = new->end == WV_END_CRASHED ? "with it, the program crashes"
                                             : "with it, the program's frames no longer match";
    }
    return WV_OK;
}

wv_status wv_watch_original(adviser *self, wv_error *error) {
    wv_compare_options unused;
    wv_status status = open_build(self, WV_OLD, &unused, error);
    if (status != WV_OK) {
        return status;
    }
    wv_machine *machine = self->builds[WV_OLD].machine;
    uint64_t start = wv_machine_beam(machine).field;
    wv_stop stop = wv_code_watch(&self->program, &self->source, machine, self->options.input,
                                 self->options.fields);
    wv_mark_exports(&self->program, &self->source);
    uint64_t fields = wv_machine_beam(machine).field - start;
    if (stop == WV_STOP_LOCKED) {
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "the program crashes at $%04X in field %" PRIu64 "; 'wyvern run' says why",
                       wv_machine_registers(machine).pc, fields);
    }
    wv_close_machines(self);

    // Against itself, the original shows how many frames it has, and whether they can be compared.
    wv_comparison result;
    status = compare(self, &result, error);
    if (status != WV_OK) {
        return status;
    }
    self->is_compared = result.verdict == WV_SAME;
    self->returns_results = !self->is_compared || !result.has_at;
    self->frames = !self->is_compared ? fields : result.has_at ? result.arrivals : 1;
    self->frames += self->frames == 0;
    if (self->is_compared) {
        self->old_busy = self->new_busy = busy_in_frame(self, &result.builds[WV_OLD]);
    } else {
        self->embargo = "the program has no frames in which two builds could be compared";
    }
    return WV_OK;
}
