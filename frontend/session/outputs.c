// The files that a run leaves: all of them, or none.
#include "png/png_file.h"
#include "session/parts.h"

#include <wyvern/snapshot.h>

#include <stdlib.h>

// Indexes into a list of them.
enum {
    TRACE_FILE,
    SCREENSHOT_FILE,
    FIRST_DUMP_FILE,
};

bool begin_outputs(session *self) {
    const session_options *options = self->options;
    bool ok = options->screenshot == NULL || check_output(options->screenshot);
    for (size_t i = 0; ok && i < options->dumps.count; i++) {
        memory_dump dump;
        ok = parse_dump(options->dumps.items[i], &dump) && check_output(dump.path);
    }
    if (ok && options->trace != NULL) {
        ok = output_open(&self->parts->trace_file, options->trace);
        self->parts->trace = ok ? tracer_start(self, self->parts->trace_file.stream) : NULL;
    }
    return ok;
}

static bool write_dump(const wv_machine *machine, const char *request, output_file *file) {
    memory_dump dump;
    if (!parse_dump(request, &dump) || !output_open(file, dump.path)) {
        return false;
    }
    uint8_t *bytes = allocated(malloc(dump.size));
    wv_peek_bytes(machine, dump.address, bytes, dump.size);
    fwrite(bytes, 1, dump.size, file->stream);
    free(bytes);
    return true;
}

// What a program drew just before it returned has not been shown yet. A copy of the machine runs on
// for a whole field to show it, so that nothing which watches this one notices.
static bool write_picture_after_return(const session *self, const output_file *file) {
    size_t size = wv_snapshot_size(self->machine, WV_SNAPSHOT_WHOLE);
    uint8_t *state = allocated(malloc(size));
    wv_machine *copy;
    wv_sprite_card *card = NULL;
    check_memory(wv_machine_create(wv_machine_model(self->machine), &copy));
    if (self->parts->card != NULL) {
        check_memory(wv_sprite_card_create(copy, &card));
    }
    wv_snapshot_save(self->machine, WV_SNAPSHOT_WHOLE, state, size);
    check_memory(wv_snapshot_restore(copy, state, size, NULL));
    wv_machine_set_artifacts(copy, self->options->artifacts);
    wv_run_fields(copy, 2);
    bool ok = write_screenshot(file->stream, file->path, wv_machine_frame(copy));
    wv_sprite_card_destroy(card);
    wv_machine_destroy(copy);
    free(state);
    return ok;
}

static bool write_picture(const session *self, output_file *file) {
    if (!output_open(file, self->options->screenshot)) {
        return false;
    }
    return self->end == SESSION_RETURNED
               ? write_picture_after_return(self, file)
               : write_screenshot(file->stream, file->path, wv_machine_frame(self->machine));
}

bool session_finish(session *self) {
    const session_options *options = self->options;
    tracer_stop(self->parts->trace);
    self->parts->trace = NULL;
    output_file files[FIRST_DUMP_FILE + MAX_REPEATS] = {[TRACE_FILE] = self->parts->trace_file};
    self->parts->trace_file = (output_file){0};

    size_t count = FIRST_DUMP_FILE + options->dumps.count;
    bool ok = options->screenshot == NULL || write_picture(self, &files[SCREENSHOT_FILE]);
    for (size_t i = 0; ok && i < options->dumps.count; i++) {
        ok = write_dump(self->machine, options->dumps.items[i], &files[FIRST_DUMP_FILE + i]);
    }
    ok = ok && output_commit_all(files, count);
    for (size_t i = 0; i < count; i++) {
        output_discard(&files[i]);
    }
    return ok;
}
