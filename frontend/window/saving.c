#include "window/saving.h"

#include "cli/files.h"
#include "png/png_file.h"
#include "window/memory.h"
#include "window/transport.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <string.h>

#define STATE_EXTENSION ".snap"

// "game-", for game.asm. The caller frees it.
static char *name_prefix(const guest *run) {
    const char *name = path_name(run->session->name);
    return format_text("%.*s-", (int)(path_extension(name) - name), name);
}

// The highest number that such a file has in the current folder, or 0.
static unsigned long highest_number(const char *prefix, const char *extension) {
    unsigned long highest = 0;
    size_t length = strlen(prefix);
    DIR *folder = opendir(".");
    if (folder == NULL) {
        return 0;
    }
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        if (strncmp(entry->d_name, prefix, length) != 0 ||
            !isdigit((unsigned char)entry->d_name[length])) {
            continue;
        }
        char *rest;
        unsigned long number = strtoul(entry->d_name + length, &rest, 10);
        if (strcmp(rest, extension) == 0 && number > highest && number < INT32_MAX) {
            highest = number;
        }
    }
    closedir(folder);
    return highest;
}

// The file `step` places after the highest. The caller frees the name.
static char *numbered_path(const guest *run, const char *extension, unsigned step) {
    char *prefix = name_prefix(run);
    char *path =
        format_text("%s%03lu%s", prefix, highest_number(prefix, extension) + step, extension);
    free(prefix);
    return path;
}

// Claiming the name first keeps another window from saving under it at the same moment.
static bool commit_as_new(output_file *output, const char *path) {
    FILE *claim = fopen(path, "wx");
    if (claim == NULL) {
        return report("%s: %s", path, strerror(errno));
    }
    fclose(claim);
    if (!output_commit(output)) {
        remove(path);
        return false;
    }
    return true;
}

static void save_new(workbench *bench, const char *extension, const char *remark,
                     bool (*fill)(const guest *run, const output_file *output)) {
    char *path = numbered_path(bench->guest, extension, 1);
    output_file output;
    forget_reports();
    if (output_open(&output, path) && fill(bench->guest, &output) && commit_as_new(&output, path)) {
        announce(bench, "Saved %s%s", path, remark);
    } else {
        output_discard(&output);
        tell_failure(bench);
    }
    free(path);
}

static bool fill_screenshot(const guest *run, const output_file *output) {
    uint8_t frame[WV_FRAME_WIDTH * WV_FRAME_HEIGHT];
    guest_picture(run, frame);
    return write_screenshot(output->stream, output->path, frame);
}

static bool fill_state(const guest *run, const output_file *output) {
    session_write_state(run->session, output->stream);
    return true;
}

bool write_recording(const guest *run, const output_file *output) {
    char *text = guest_input_script(run);
    fputs(text, output->stream);
    free(text);
    return true;
}

void save_screenshot(workbench *bench) {
    save_new(bench, ".png", "", fill_screenshot);
}

void save_state(workbench *bench) {
    save_new(bench, STATE_EXTENSION, "", fill_state);
}

void save_recording(workbench *bench) {
    save_new(bench, ".input",
             bench->guest->opening != NULL ? ": the input up to the first reset or loaded state"
                                           : ": play it back with --input",
             write_recording);
}

bool start_asked_clip(workbench *bench) {
    const session_options *options = &bench->guest->options;
    return (options->video == NULL && options->audio == NULL) ||
           (bench->clip = clip_start(options->video, options->audio)) != NULL;
}

static void start_new_clip(workbench *bench) {
    char *prefix = name_prefix(bench->guest);
    unsigned long highest = SDL_max(highest_number(prefix, ".gif"), highest_number(prefix, ".wav"));
    char *video = format_text("%s%03lu.gif", prefix, highest + 1);
    char *audio = format_text("%s%03lu.wav", prefix, highest + 1);
    bench->clip = clip_start(video, audio);
    if (bench->clip != NULL) {
        bench->clip_name = format_text("%s%03lu", prefix, highest + 1);
        announce(bench, "Recording %s; Ctrl+F12 stops", video);
    } else {
        tell_failure(bench);
    }
    free(audio);
    free(video);
    free(prefix);
}

void toggle_clip(workbench *bench) {
    forget_reports();
    if (bench->clip == NULL) {
        start_new_clip(bench);
    } else if (bench->clip_name == NULL) {
        tell(bench, "The whole run is being recorded, until the window closes");
    } else if (!finish_clip(bench)) {
        tell_failure(bench);
    }
}

clip *record_field(workbench *bench, uint64_t field) {
    const guest *run = bench->guest;
    if (bench->clip == NULL || (bench->clip_name == NULL && field < run->options.clip_from)) {
        return NULL;
    }
    if (guest_field(run) > field) {
        clip_add_frame(bench->clip, wv_machine_frame(run->machine), wv_machine_model(run->machine));
    }
    return bench->clip;
}

bool finish_clip(workbench *bench) {
    bool ok = clip_commit(bench->clip);
    if (ok && bench->clip_name != NULL) {
        announce(bench, "Saved %s.gif: its sound is in %s.wav", bench->clip_name, bench->clip_name);
    }
    free(bench->clip_name);
    bench->clip = NULL;
    bench->clip_name = NULL;
    return ok;
}

void load_latest_state(workbench *bench) {
    char *prefix = name_prefix(bench->guest);
    char *path = numbered_path(bench->guest, STATE_EXTENSION, 0);
    forget_reports();
    if (highest_number(prefix, STATE_EXTENSION) == 0) {
        tell(bench, "No state of %s has been saved in this folder", bench->guest->session->name);
    } else if (guest_restore(bench->guest, path)) {
        clear_problem(bench);
        transport_moved(bench);
        announce(bench, "Loaded %s", path);
    } else {
        tell_failure(bench);
    }
    free(path);
    free(prefix);
}
