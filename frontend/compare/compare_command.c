#include "cli/files.h"
#include "cli/progress.h"
#include "compare/subject.h"
#include "compare/verdict.h"

#include <stdlib.h>

extern const command compare_command;

typedef struct command_settings {
    session_options session;
    compare_settings subject;
    const char *picture;
    bool json;
} command_settings;

static const option output_options[] = {
    {"picture", 0, "FILE", "Write a PNG of both screens, and of the pixels that differ", text_value,
     offsetof(command_settings, picture)},
    {"json", 0, NULL, "Print JSON", flag_value, offsetof(command_settings, json)},
    {0},
};

static session_options without_outputs(const session_options *options) {
    session_options quiet = *options;
    quiet.dumps.count = 0;
    quiet.screenshot = quiet.trace = quiet.video = quiet.audio = quiet.save_disk = NULL;
    return quiet;
}

static bool on_progress(void *context, uint64_t field) {
    show_progress("field", field, ((const wv_compare_options *)context)->fields);
    return !interrupted();
}

static bool compare(const compare_settings *subject, outcome *self, wv_compare_options *options) {
    wv_build builds[2];
    wv_memory_range ranges[2][MAX_REPEATS];
    for (size_t i = 0; i < 2; i++) {
        const session *run = self->runs[i];
        builds[i] = (wv_build){.machine = run->machine, .symbols = run->symbols};
        if (!find_build(subject, run->name, &builds[i], ranges[i], options)) {
            return false;
        }
    }
    if (wv_machine_model(builds[WV_OLD].machine) != wv_machine_model(builds[WV_NEW].machine)) {
        return report("the two builds are for different machines");
    }
    options->input = self->runs[WV_OLD]->input;
    begin_progress();
    wv_status status = wv_compare(builds, options, &self->result);
    end_progress();
    if (status == WV_ERROR_ARGUMENT) {
        return report("a length in --memory is not the same in both builds");
    }
    check_memory(status);
    return true;
}

// A comparison goes back to the start several times, so a trace or a clip is of a run of its own.
static bool record_new_build(const session_options *chosen, const session_options *new,
                             uint64_t fields) {
    if (chosen->trace == NULL && chosen->video == NULL && chosen->audio == NULL) {
        return true;
    }
    session_options options = without_outputs(new);
    options.trace = chosen->trace;
    options.video = chosen->video;
    options.audio = chosen->audio;
    options.frames = (uint32_t)fields + 1;
    session *run = session_open(&options);
    bool ran = run != NULL && session_run(run, NULL, NULL);
    bool written = run != NULL && session_finish(run);
    session_close(run);
    return ran && written;
}

static bool write_outputs(const command_settings *settings, const outcome *self) {
    session *new = self->runs[WV_NEW];
    const wv_build_result *result = &self->result.builds[WV_NEW];
    new->end = result->end == WV_END_RETURNED ? SESSION_RETURNED : SESSION_STOPPED;
    return (settings->picture == NULL || write_comparison_picture(self, settings->picture)) &&
           session_finish(new) &&
           record_new_build(&settings->session, new->options, result->fields);
}

static int run(int argc, char **argv) {
    static command_settings settings;
    option_group groups[] = {{"Comparing", comparison_options, &settings.subject},
                             {NULL, output_options, &settings},
                             PROGRAM_OPTION_GROUPS(&settings.session),
                             {"Running", running_options, &settings.session},
                             {0}};
    char **files = parse_arguments(&compare_command, groups, argc, argv);
    settings.session.file = files[WV_OLD];
    check_session_options(&compare_command, &settings.session);
    const text_list *symbol_files = &settings.session.symbol_files;
    if (symbol_files->count != 0 && symbol_files->count != 2) {
        usage_error(&compare_command, "give --symbols twice: first for OLD, and then for NEW");
    }

    session_options old = without_outputs(&settings.session);
    session_options new = settings.session;
    new.file = files[WV_NEW];
    new.trace = new.video = new.audio = NULL;
    old.symbol_files.count = new.symbol_files.count = symbol_files->count / 2;
    new.symbol_files.items[0] = symbol_files->items[WV_NEW];
    wv_compare_options options = {.fields = old.frames != 0 ? old.frames : DEFAULT_FRAMES,
                                  .finds_writers = true,
                                  .progress = on_progress,
                                  .context = &options};
    outcome self = {.runs = {session_open(&old)}, .options = &options};
    if (self.runs[WV_OLD] != NULL) {
        new.model = (optional_model){true, wv_machine_model(self.runs[WV_OLD]->machine)};
        self.runs[WV_NEW] = session_open(&new);
    }
    bool ok = self.runs[WV_NEW] != NULL && reserve_output(settings.picture, ".png") &&
              compare(&settings.subject, &self, &options);
    if (ok) {
        (settings.json ? print_outcome_json : print_outcome)(&self);
        ok = write_outputs(&settings, &self) && self.result.verdict == WV_SAME;
    }
    session_close(self.runs[WV_OLD]);
    session_close(self.runs[WV_NEW]);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command compare_command = {
    .name = "compare",
    .operands = "OLD NEW",
    .summary = "Play two builds, and show where they differ or what was saved",
    .description =
        "Both get the same play, however fast they are. The status is 0 only if they are "
        "shown to be the same. --frames and --input go by the fields of OLD, and the "
        "files that the running options write are of NEW.",
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
