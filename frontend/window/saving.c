#include "window/saving.h"

#include "cli/files.h"
#include "png/png_file.h"
#include "window/memory.h"
#include "window/transport.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <wyvern/snapshot.h>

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
    size_t size = wv_snapshot_size(run->machine, WV_SNAPSHOT_WHOLE);
    uint8_t *bytes = allocate(size, 1);
    wv_snapshot_save(run->machine, WV_SNAPSHOT_WHOLE, bytes, size);
    fwrite(bytes, 1, size, output->stream);
    free(bytes);
    return true;
}

bool write_recording(const guest *run, const output_file *output) {
    char *text = NULL;
    wv_input_write(run->opening != NULL ? run->opening : run->recording, &text);
    fputs(allocated(text), output->stream);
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
