// The files that a run leaves: all of them, or none.
#include "cli/extensions.h"
#include "clips/gif_writer.h"
#include "png/png_file.h"
#include "session/parts.h"

#include <wyvern/snapshot.h>
#include <wyvern/sound.h>

#include <stdlib.h>
#include <string.h>

// Indexes into a list of them.
enum {
    FIRST_CLIP_FILE,
    TRACE_FILE = FIRST_CLIP_FILE + CLIP_FILES,
    SCREENSHOT_FILE,
    STATE_FILE,
    DISK_FILE,
    FIRST_DUMP_FILE,
};

// The place may depend on registers or memory. It is tried before the run, to find a mistake early,
// and taken from the machine as it ends.
static bool find_dump(const session *self, const memory_dump *dump, uint16_t *address) {
    char *place = format_text("%.*s", dump->place_length, dump->place);
    bool ok = session_find_address(self, place, address) &&
              (dump->size - 1 <= (uint32_t)(UINT16_MAX - *address) ||
               report("--dump: %u bytes from %s pass the end of memory", dump->size, place));
    free(place);
    return ok;
}

static bool may_hold_symbols(const char *path) {
    return path != NULL && has_extension(path, ".lst|.list|.map|.sym|.symbols|.o|.obj|.c");
}

// A trace has names. And an output is kept off a symbol file only once that has been read.
static bool outputs_need_symbols(const session_options *options) {
    bool need = options->trace != NULL || may_hold_symbols(options->save_state) ||
                may_hold_symbols(options->screenshot) || may_hold_symbols(options->video) ||
                may_hold_symbols(options->audio) || may_hold_symbols(options->save_disk);
    for (size_t i = 0; i < options->dumps.count; i++) {
        need |= may_hold_symbols(options->dumps.items[i].path);
    }
    return need;
}

bool begin_outputs(session *self) {
    const session_options *options = self->options;
    if (outputs_need_symbols(options)) {
        session_symbols(self);
    }
    bool ok = reserve_output(options->screenshot, ".png|.gif") &&
              reserve_output(options->video, ".gif") && reserve_output(options->audio, ".wav") &&
              reserve_output(options->trace, NULL) && reserve_disk(self) &&
              reserve_output(options->save_state, NULL);
    for (size_t i = 0; ok && i < options->dumps.count; i++) {
        const memory_dump *dump = &options->dumps.items[i];
        uint16_t address;
        ok = find_dump(self, dump, &address) && reserve_output(dump->path, NULL);
    }
    if (ok && options->trace != NULL) {
        ok = output_open(&self->parts->trace_file, options->trace);
        self->parts->trace = ok ? tracer_start(self, self->parts->trace_file.stream) : NULL;
    }
    return ok;
}

bool begin_clip(session *self) {
    const session_options *options = self->options;
    if (self->parts->clip != NULL || (options->video == NULL && options->audio == NULL)) {
        return true;
    }
    self->parts->clip = clip_start(options->video, options->audio);
    wv_machine_set_sample_rate(self->machine, options->audio != NULL ? CLIP_SAMPLE_RATE : 0);
    return self->parts->clip != NULL;
}

void add_to_clip(session *self, uint64_t field) {
    int16_t samples[WV_SOUND_CAPACITY];
    clip *recording = self->parts->clip;
    size_t count =
        recording != NULL ? wv_machine_read_sound(self->machine, samples, WV_SOUND_CAPACITY) : 0;
    if (recording != NULL && field >= self->options->clip_from) {
        clip_add_sound(recording, samples, count);
        if (session_field(self) > field) {
            clip_add_frame(recording, wv_machine_frame(self->machine),
                           wv_machine_model(self->machine));
        }
    }
}

static bool write_dump(const session *self, const memory_dump *dump, output_file *file) {
    uint16_t address;
    if (!find_dump(self, dump, &address) || !output_open(file, dump->path)) {
        return false;
    }
    uint8_t *bytes = allocated(malloc(dump->size));
    wv_peek_bytes(self->machine, address, bytes, dump->size);
    fwrite(bytes, 1, dump->size, file->stream);
    free(bytes);
    return true;
}

static bool has_stopped_early(const session *self) {
    return self->end == SESSION_RETURNED || self->end == SESSION_CRASHED ||
           (self->end == SESSION_STOPPED && wv_machine_beam(self->machine).line > 0);
}

// What a program drew just before it stopped has not been shown yet. After a return, its interrupts
// may still be making the picture, so a still one will not do. A copy of the machine then runs on
// for a whole field, so that nothing which watches this one notices.
static void take_last_picture(const session *self, uint8_t *frame) {
    enum { FRAME_SIZE = WV_FRAME_WIDTH * WV_FRAME_HEIGHT };
    if (!has_stopped_early(self)) {
        memcpy(frame, wv_machine_frame(self->machine), FRAME_SIZE);
        return;
    }
    if (self->end != SESSION_RETURNED) {
        check_memory(wv_machine_still_frame(self->machine, frame));
        return;
    }
    size_t size = wv_snapshot_size(self->machine, WV_SNAPSHOT_WHOLE);
    uint8_t *state = allocated(malloc(size));
    wv_machine *copy;
    devices attached = {0};
    check_memory(wv_machine_create(wv_machine_model(self->machine), &copy));
    wv_snapshot_save(self->machine, WV_SNAPSHOT_WHOLE, state, size);
    devices_attach(&attached, copy, state, size);
    check_memory(wv_snapshot_restore(copy, state, size, NULL));
    wv_machine_set_artifacts(copy, self->artifacts);
    wv_run_fields(copy, 2);
    memcpy(frame, wv_machine_frame(copy), FRAME_SIZE);
    devices_destroy(&attached);
    wv_machine_destroy(copy);
    free(state);
}

static bool write_picture(const char *path, const uint8_t *frame, output_file *file) {
    if (!output_open(file, path)) {
        return false;
    }
    if (!has_extension(path, ".gif")) {
        return write_screenshot(file->stream, file->path, frame);
    }
    gif_writer *writer = gif_open(file);
    gif_add(writer, frame, 0);
    return gif_close(writer, 0);
}

static bool write_pictures(session *self, output_file *files) {
    const session_options *options = self->options;
    clip *recording = self->parts->clip;
    self->parts->clip = NULL;
    if (options->screenshot == NULL && recording == NULL) {
        return true;
    }
    uint8_t *frame = allocated(malloc((size_t)WV_FRAME_WIDTH * WV_FRAME_HEIGHT));
    take_last_picture(self, frame);
    if (recording != NULL &&
        (has_stopped_early(self) || session_field(self) <= options->clip_from)) {
        clip_add_frame(recording, frame, wv_machine_model(self->machine));
    }
    bool ok = (recording == NULL || clip_end(recording, &files[FIRST_CLIP_FILE])) &&
              (options->screenshot == NULL ||
               write_picture(options->screenshot, frame, &files[SCREENSHOT_FILE]));
    free(frame);
    return ok;
}

void session_write_state(const session *self, FILE *stream) {
    size_t size = wv_snapshot_size(self->machine, WV_SNAPSHOT_WHOLE);
    uint8_t *bytes = allocated(malloc(size));
    wv_snapshot_save(self->machine, WV_SNAPSHOT_WHOLE, bytes, size);
    fwrite(bytes, 1, size, stream);
    free(bytes);
}

static bool write_state(const session *self, output_file *file) {
    if (!output_open(file, self->options->save_state)) {
        return false;
    }
    session_write_state(self, file->stream);
    return true;
}

bool session_finish(session *self) {
    const session_options *options = self->options;
    tracer_stop(self->parts->trace);
    self->parts->trace = NULL;
    output_file files[FIRST_DUMP_FILE + MAX_REPEATS] = {[TRACE_FILE] = self->parts->trace_file};
    self->parts->trace_file = (output_file){0};

    size_t count = FIRST_DUMP_FILE + options->dumps.count;
    bool ok = write_pictures(self, files) && write_disk(self, &files[DISK_FILE]);
    ok = ok && (options->save_state == NULL || write_state(self, &files[STATE_FILE]));
    for (size_t i = 0; ok && i < options->dumps.count; i++) {
        ok = write_dump(self, &options->dumps.items[i], &files[FIRST_DUMP_FILE + i]);
    }
    ok = ok && output_commit_all(files, count);
    for (size_t i = 0; i < count; i++) {
        output_discard(&files[i]);
    }
    return check_hardware(self) && ok;
}
