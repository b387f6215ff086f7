// The text of a sprite: its descriptors for the engine, its data and its routines.
#include "sprite/search.h"
#include "support/error.h"

#include <stdlib.h>
#include <string.h>

// As roms/engine/records.inc has them.
enum {
    SCREEN_WIDTH = 128,
    SCREEN_HEIGHT = 96,
    X_SCALE = 64,
    Y_SCALE = 32,
    FORMAT_PLAIN = 0,
    FORMAT_PRESHIFTED = 1,
    DESCRIPTOR_BYTES = 9,
    STEP_BYTES = 3,
    WORD_BYTES = 2,
};

enum {
    FRAMES_PER_STEP = 4,
    BYTES_PER_LINE = 16,
    ADDRESS_SPACE = 0x10000,
};

typedef struct writer {
    const wv_sheet *sheet;
    const wv_sprite_options *options;
    bool compiled;
    bool for_engine;
    unsigned copies; // of the mask and image: 0, 1 or WV_SPRITE_SHIFTS
    wv_sprite_timings timings;
    wv_buffer text;
    wv_sprite sprite;
} writer;

static bool is_label(const char *name) {
    static const char allowed[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    size_t length = strspn(name, allowed);
    return length > 0 && length <= WV_SPRITE_MAX_NAME && name[length] == '\0' && name[0] > '9';
}

static size_t count_drawn(const wv_sheet *sheet) {
    size_t count = 0;
    for (size_t at = 0; at < (size_t)sheet->width * sheet->height; at++) {
        count += sheet->pixels[at] < WV_SPRITE_CLEAR;
    }
    return count;
}

static wv_status check(const wv_sheet *sheet, const wv_sprite_options *options, wv_error *error) {
    if (options->name == NULL || !is_label(options->name)) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0,
                       "a sprite's name is up to %d letters, digits and _, with no digit first",
                       WV_SPRITE_MAX_NAME);
    }
    unsigned long width = options->width;
    unsigned long height = options->height;
    unsigned widest =
        options->method == WV_SPRITE_BITMAP ? WV_SPRITE_MAX_BITMAP_WIDTH : WV_SPRITE_MAX_WIDTH;
    if (width == 0 || height == 0 || width > widest || height > WV_SPRITE_MAX_HEIGHT) {
        return wv_fail(error, WV_ERROR_LIMIT, 0, "a frame of %lux%lu is not from 1x1 to %ux%d",
                       width, height, widest, WV_SPRITE_MAX_HEIGHT);
    }
    uint64_t frames = (uint64_t)(sheet->width / width) * (sheet->height / height);
    if (frames == 0 || sheet->width % width != 0 || sheet->height % height != 0) {
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "a sheet of %lux%lu does not divide into frames of %lux%lu",
                       (unsigned long)sheet->width, (unsigned long)sheet->height, width, height);
    }
    if (frames > WV_SPRITE_MAX_FRAMES) {
        return wv_fail(error, WV_ERROR_LIMIT, 0,
                       "the sheet has %llu frames of %lux%lu; the limit is %d",
                       (unsigned long long)frames, width, height, WV_SPRITE_MAX_FRAMES);
    }
    size_t drawn = options->method == WV_SPRITE_COMPILED ? count_drawn(sheet) : 0;
    if (drawn > WV_SPRITE_MAX_COMPILED_PIXELS) {
        return wv_fail(error, WV_ERROR_LIMIT, 0,
                       "the sheet has %zu pixels to draw; the limit for compiled sprites is %d",
                       drawn, WV_SPRITE_MAX_COMPILED_PIXELS);
    }
    return WV_OK;
}

static wv_frame frame_at(const writer *out, unsigned index) {
    const wv_sprite_options *options = out->options;
    size_t across = out->sheet->width / options->width;
    size_t top = index / across * options->height;
    return (wv_frame){out->sheet->pixels + top * out->sheet->width +
                          index % across * options->width,
                      options->width, options->height, out->sheet->width};
}

static void write_animation(writer *out) {
    const char *name = out->options->name;
    wv_buffer_print(&out->text, "\n; Each image in turn, for ever.\n%s_animation\n", name);
    for (unsigned index = 0; index < out->sprite.frames; index++) {
        wv_buffer_print(&out->text, "        fcb     %d\n        fdb     %s_%u\n", FRAMES_PER_STEP,
                        name, index);
    }
    wv_buffer_print(&out->text, "        fcb     0\n        fdb     %s_animation\n", name);
    out->sprite.bytes += (out->sprite.frames + 1) * STEP_BYTES;
}

static void write_descriptor(writer *out, unsigned index) {
    const char *name = out->options->name;
    unsigned width = out->options->width;
    unsigned height = out->options->height;
    wv_buffer_print(&out->text,
                    "\n; The engine's image of frame %u.\n%s_%u\n"
                    "        fdb     $%04X,$%04X     ; y and x limits\n"
                    "        fcb     %u,%u,%d\n"
                    "        fdb     %s_%u_data\n",
                    index, name, index,
                    height > SCREEN_HEIGHT ? 0 : (SCREEN_HEIGHT + 1 - height) * Y_SCALE,
                    out->compiled ? (SCREEN_WIDTH + 1 - width) * X_SCALE : 0, width, height,
                    out->copies > 1 ? FORMAT_PRESHIFTED : FORMAT_PLAIN, name, index);
    out->sprite.bytes += DESCRIPTOR_BYTES;
    for (unsigned shift = 0; out->compiled && shift < WV_SPRITE_SHIFTS; shift++) {
        wv_buffer_print(&out->text, "        fdb     %s_%u_%u\n", name, index, shift);
        out->sprite.bytes += WORD_BYTES;
    }
}

static void write_rows(writer *out, const wv_frame *frame, unsigned shift, bool mask) {
    unsigned columns = wv_frame_columns(frame, out->copies - 1);
    for (unsigned row = 0; row < frame->height; row++) {
        for (unsigned column = 0; column < columns; column++) {
            wv_cell cell = wv_frame_cell(frame, shift, row, column);
            wv_buffer_print(&out->text, "%s$%02X",
                            column % BYTES_PER_LINE == 0 ? "\n        fcb     " : ",",
                            mask ? cell.keep : cell.value);
        }
    }
    wv_buffer_print(&out->text, "\n");
    out->sprite.bytes += columns * frame->height;
}

static void write_data(writer *out, unsigned index) {
    wv_frame frame = frame_at(out, index);
    wv_buffer_print(&out->text, "\n; %u bytes.\n%s_%u_data\n",
                    2 * out->copies * wv_frame_columns(&frame, out->copies - 1) * frame.height,
                    out->options->name, index);
    for (unsigned shift = 0; shift < out->copies; shift++) {
        wv_buffer_print(&out->text, "; The mask at shift %u", shift);
        write_rows(out, &frame, shift, true);
        wv_buffer_print(&out->text, "; The pixels");
        write_rows(out, &frame, shift, false);
    }
}

static void write_bitmap(writer *out, unsigned index) {
    wv_frame frame = frame_at(out, index);
    if (index == 0) {
        wv_buffer_print(&out->text, "\n%s\n", out->options->name);
    }
    wv_buffer_print(&out->text, "%s_%u", out->options->name, index);
    write_rows(out, &frame, 0, false);
}

static void write_routine(writer *out, unsigned index, unsigned shift, const wv_buffer *found) {
    const wv_sprite_instruction *code = found->data;
    const wv_sprite_instruction *end = code + found->size / sizeof *code;
    wv_sprite_cost *cost = &out->sprite.routines[index * WV_SPRITE_SHIFTS + shift];
    unsigned clobbers = 0;
    for (const wv_sprite_instruction *next = code; next < end; next++) {
        cost->cycles += (uint32_t)instruction_cycles(&out->timings, *next);
        cost->bytes += wv_sprite_instruction_bytes(*next);
        clobbers |= wv_sprite_instruction_changes(*next);
    }
    out->sprite.bytes += cost->bytes;

    wv_buffer *text = &out->text;
    const char *name = out->options->name;
    if (out->for_engine) {
        wv_buffer_print(text, "\n        fdb     %-16u; cycles, for racing the beam\n",
                        (unsigned)(uint16_t)cost->cycles);
        out->sprite.bytes += WORD_BYTES;
    }
    wv_buffer_print(text,
                    "\n; %s_%u_%u: draw frame %u at shift %u.\n"
                    "; in:       U = the screen byte that holds the top left pixel\n"
                    "; clobbers: ",
                    name, index, shift, index, shift);
    wv_sprite_registers_print(text, clobbers, "ABXYUD", ", ");
    wv_buffer_print(text,
                    "%sCC\n"
                    "; stack:    return address only; safe with interrupts on\n"
                    "; cycles:   %lu, from entry through RTS\n"
                    "; bytes:    %lu\n"
                    "%s_%u_%u\n",
                    clobbers != 0 ? ", " : "", (unsigned long)cost->cycles,
                    (unsigned long)cost->bytes, name, index, shift);
    for (const wv_sprite_instruction *next = code; next < end; next++) {
        wv_sprite_instruction_print(text, &out->timings, *next);
    }
}

static bool fits(const writer *out) {
    return out->sprite.bytes <= ADDRESS_SPACE;
}

// False if memory ran out.
static bool write_routines(writer *out) {
    unsigned count = out->sprite.frames * WV_SPRITE_SHIFTS;
    out->sprite.routines = calloc(count, sizeof *out->sprite.routines);
    wv_sprite_timings_init(&out->timings);
    bool found = out->sprite.routines != NULL;
    for (unsigned routine = 0; found && routine < count && fits(out); routine++) {
        unsigned index = routine / WV_SPRITE_SHIFTS;
        unsigned shift = routine % WV_SPRITE_SHIFTS;
        wv_frame frame = frame_at(out, index);
        wv_buffer code = {0};
        found = wv_sprite_search(&frame, shift, &out->timings, &code);
        if (found) {
            write_routine(out, index, shift, &code);
        }
        free(code.data);
    }
    return found;
}

// Stops early once the result does not fit. False if memory ran out.
static bool write_sprite(writer *out) {
    static const char *const methods[] = {"compiled", "pre-shifted", "shifted", "bitmap"};
    const wv_sprite_options *options = out->options;
    unsigned frames = out->sprite.frames;
    wv_buffer_print(&out->text,
                    "; %s: %u %s frame%s of %lux%lu, made by wyvern's sprite compiler.\n"
                    "%s_frames equ %u\n",
                    options->name, frames, methods[options->method], frames == 1 ? "" : "s",
                    (unsigned long)options->width, (unsigned long)options->height, options->name,
                    frames);
    if (out->for_engine) {
        write_animation(out);
    }
    for (unsigned index = 0; index < frames && out->copies > 0 && fits(out); index++) {
        if (out->for_engine) {
            write_descriptor(out, index);
        }
        if (options->method == WV_SPRITE_BITMAP) {
            write_bitmap(out, index);
        } else {
            write_data(out, index);
        }
    }
    return (!out->compiled || write_routines(out)) && !out->text.failed;
}

static unsigned data_copies(const wv_sprite_options *options) {
    if (options->method != WV_SPRITE_COMPILED) {
        return options->method == WV_SPRITE_PRESHIFTED ? WV_SPRITE_SHIFTS : 1;
    }
    if (options->edges == WV_EDGES_NONE || options->width > WV_SPRITE_MAX_ENGINE_WIDTH) {
        return 0;
    }
    return options->edges == WV_EDGES_PRESHIFTED ? WV_SPRITE_SHIFTS : 1;
}

wv_status wv_sprite_make(const wv_sheet *sheet, const wv_sprite_options *options, wv_sprite *sprite,
                         wv_error *error) {
    *sprite = (wv_sprite){0};
    if ((unsigned)options->method > WV_SPRITE_BITMAP || (unsigned)options->edges > WV_EDGES_NONE) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "there is no such way to draw a sprite");
    }
    wv_status status = check(sheet, options, error);
    if (status != WV_OK) {
        return status;
    }
    writer out = {
        .sheet = sheet,
        .options = options,
        .compiled = options->method == WV_SPRITE_COMPILED,
        .copies = data_copies(options),
        .sprite.frames = sheet->width / options->width * (sheet->height / options->height),
    };
    out.for_engine = out.copies > 0 && options->method != WV_SPRITE_BITMAP &&
                     options->width <= WV_SPRITE_MAX_ENGINE_WIDTH;
    if (!write_sprite(&out)) {
        status = wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
    } else if (!fits(&out)) {
        status = wv_fail(error, WV_ERROR_LIMIT, 0,
                         "%lu frames of %lux%lu come to more than the 6809's 64 KiB by this method",
                         (unsigned long)out.sprite.frames, (unsigned long)options->width,
                         (unsigned long)options->height);
    }
    *sprite = out.sprite;
    sprite->source = out.text.data;
    if (status != WV_OK) {
        wv_sprite_free(sprite);
    }
    return status;
}

void wv_sprite_free(wv_sprite *sprite) {
    free(sprite->source);
    free(sprite->routines);
    *sprite = (wv_sprite){0};
}
