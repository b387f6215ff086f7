// wyvern advise
#include "advise/advise.h"
#include "cli/files.h"
#include "compare/subject.h"
#include "session/session.h"

#include <stdlib.h>
#include <string.h>

extern const command advise_command;

typedef struct settings {
    const char *source, *apply, *linked;
    wv_advice_options advice;
    compare_settings subject;
    uint32_t top;
    bool json;
} settings;

static const option advice_options[] = {
    {"apply", 0, "OUT.asm",
     "Write the source with the safe savings made; the original stays as it is", text_value,
     offsetof(settings, apply)},
    {"linked", 0, "PROGRAM",
     "What SOURCE was linked into, with lwlink's map beside it; by default NAME.bin, if NAME.map "
     "is such a map",
     text_value, offsetof(settings, linked)},
    {"fixed-address", 0, NULL, "The program only ever runs where it was assembled or linked",
     flag_value, offsetof(settings, advice.runs_in_place)},
    {"keep-addresses", 0, NULL, "Pad the code, so that routines and data stay where they are",
     flag_value, offsetof(settings, advice.keep_addresses)},
    {"top", 0, "N", "Show only the N largest of each sort", count_value, offsetof(settings, top)},
    {"json", 0, NULL, "Print JSON", flag_value, offsetof(settings, json)},
    {0},
};

// Each build runs as `run` would run the source.
typedef struct builds {
    session_options options;
    const compare_settings *subject;
    session *open[2];
    wv_memory_range ranges[2][MAX_REPEATS];
    bool has_reported;
} builds;

static wv_status open_build(void *user, const wv_assembly *assembly, wv_build *build,
                            wv_compare_options *options, wv_error *error) {
    (void)error;
    builds *self = user;
    int which = self->open[0] != NULL;
    self->options.build = assembly;
    session *opened = self->open[which] = session_open(&self->options);
    if (opened != NULL) {
        *build = (wv_build){.machine = opened->machine, .symbols = opened->symbols};
    }
    self->has_reported = opened == NULL || !find_build(self->subject, opened->name, build,
                                                       self->ranges[which], options);
    return self->has_reported ? WV_ERROR_INPUT : WV_OK;
}

static void close_build(void *user, wv_machine *machine) {
    builds *self = user;
    session **opened = &self->open[self->open[0] == NULL || self->open[0]->machine != machine];
    session_close(*opened);
    *opened = NULL;
}

// The files that the options ask for are of the original's run.
static void drop_outputs(session_options *options) {
    options->dumps.count = 0;
    options->screenshot = options->trace = options->video = options->audio = NULL;
    options->save_disk = NULL;
}

static bool has_outputs(const session_options *options) {
    return options->dumps.count > 0 || options->screenshot != NULL || options->trace != NULL ||
           options->video != NULL || options->audio != NULL || options->save_disk != NULL;
}

static bool advise(const session *first, settings *chosen) {
    static builds each;
    each.options = *first->options;
    each.options.model = (optional_model){true, wv_machine_model(first->machine)};
    each.options.input = each.options.type = NULL;
    each.subject = &chosen->subject;
    drop_outputs(&each.options);

    wv_advice_options *options = &chosen->advice;
    options->assembler = assembler_options_for(&first->options->assembler);
    options->input = first->input;
    options->fields = first->options->frames != 0 ? first->options->frames : DEFAULT_FRAMES;
    options->open = open_build;
    options->close = close_build;
    options->user = &each;

    wv_advice *advice;
    wv_error error;
    if (wv_advise(chosen->source, options, &advice, &error) != WV_OK) {
        return !each.has_reported && report_error(chosen->source, &error);
    }
    bool ok =
        chosen->apply == NULL || (advice->is_compared && write_new_sources(advice, chosen->apply));
    if (ok && chosen->json) {
        print_advice_json(advice);
    } else if (ok) {
        print_advice(advice, chosen->top, chosen->apply != NULL);
    }
    if (!advice->is_compared) {
        report("%s: there were no frames to compare, so no saving could be shown to be safe; "
               "give --at a label that the program passes once a frame",
               chosen->source);
    }
    wv_advice_free(advice);
    return ok;
}

static bool is_source(const session_options *options) {
    file_contents file;
    if (!read_file(options->file, WV_MAX_PROGRAM_FILE, &file)) {
        return false;
    }
    wv_program_options how = {.format = options->format, .file_name = path_name(options->file)};
    bool is_text = wv_program_is_source(file.bytes, file.size, &how);
    free(file.bytes);
    return is_text || report("%s: this is not assembly source, which advise needs", options->file);
}

static char *with_extension(const char *path, const char *extension) {
    return format_text("%.*s%s", (int)(strlen(path) - strlen(path_extension(path))), path,
                       extension);
}

typedef struct linked_files {
    char *path; // of the program; NULL if the source stands alone
    file_contents image, map;
    wv_program *program;
} linked_files;

static bool read_linked(const settings *chosen, const session_options *options,
                        linked_files *files) {
    static const char heading[] = "Section: ";
    char *map_path =
        with_extension(chosen->linked != NULL ? chosen->linked : chosen->source, ".map");
    bool ok = true;
    if (chosen->linked != NULL) {
        ok = read_file(map_path, WV_MAX_PROGRAM_FILE, &files->map);
        files->path = format_text("%s", chosen->linked);
    } else if (read_file_quietly(map_path, WV_MAX_PROGRAM_FILE, &files->map) == 0 &&
               strncmp((const char *)files->map.bytes, heading, strlen(heading)) == 0) {
        files->path = with_extension(chosen->source, ".bin");
    }
    free(map_path);
    if (!ok || files->path == NULL) {
        return ok;
    }
    wv_program_options how = {WV_FORMAT_UNKNOWN, path_name(files->path), options->load.given,
                              options->load.value};
    wv_error error;
    return read_file(files->path, WV_MAX_PROGRAM_FILE, &files->image) &&
           (wv_program_read(files->image.bytes, files->image.size, &how, &files->program, &error) ==
                WV_OK ||
            report_error(files->path, &error));
}

static int run(int argc, char **argv) {
    static session_options options;
    settings chosen = {0};
    option subject_options[] = {comparison_options[0], comparison_options[1], {0}};
    subject_options[1].help = "Compare this memory as well as the screen; may be repeated";
    option_group groups[] = {{"Advice", advice_options, &chosen},
                             {"Comparing the builds", subject_options, &chosen.subject},
                             PROGRAM_OPTION_GROUPS(&options),
                             {"Running", running_options, &options},
                             {0}};
    chosen.source = options.file = parse_arguments(&advise_command, groups, argc, argv)[0];
    options.headless = true;
    check_session_options(&advise_command, &options);
    if (chosen.apply != NULL && strcmp(chosen.apply, "-") == 0) {
        usage_error(&advise_command, "--apply needs the name of a file");
    }
    linked_files linked = {0};
    bool ok = is_source(&options) && read_linked(&chosen, &options, &linked);
    options.file = linked.path != NULL ? linked.path : options.file;
    chosen.advice.linked = (wv_linked_program){linked.program, linked.map.bytes, linked.map.size};
    session *first = ok ? session_open(&options) : NULL;
    if (ok && first == NULL && linked.path == NULL &&
        strcmp(path_extension(chosen.source), ".s") == 0) {
        report("if %s needs a linker, name the linked program with --linked", chosen.source);
    }
    ok = first != NULL && advise(first, &chosen);
    if (ok && has_outputs(&options)) {
        ok = session_run(first, NULL, NULL) && session_finish(first);
    }
    session_close(first);
    wv_program_destroy(linked.program);
    free(linked.image.bytes);
    free(linked.map.bytes);
    free(linked.path);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command advise_command = {
    .name = "advise",
    .operands = "SOURCE",
    .summary = "Find faster ways to write a program, and apply the safe ones",
    .description = "Plays the program, and ranks each saving by the cycles that it gives in a "
                   "frame. A saving is safe if no path through the program could tell, and the new "
                   "build then plays as the old one did. The comment 'wyvern: keep' protects a "
                   "line, and 'wyvern: off' and 'wyvern: on' protect those between.",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
