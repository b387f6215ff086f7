// Turns programs, BASIC and data into the files of a disk or tape, and says how to load them.
#include "program/media/pack/pack.h"
#include "program/media/basic/basic.h"
#include "program/media/disk/disk.h"
#include "program/media/tape/tape.h"
#include "program/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_BUFFER = 0x02DC,
    LOWEST_CLEAR = 0x2A00, // leaves BASIC room for a loader, its strings and its stack
    LOADER_ROOM = 0x0200,
};

typedef struct item {
    wv_new_file file;
    const wv_pack_file *source; // NULL for the loader that is made here
    const wv_program *program;  // as it is loaded
    wv_program *moved;
    wv_buffer contents;
} item;

typedef struct packer {
    const wv_pack_options *options;
    item items[WV_MAX_PACK_FILES + 1];
    size_t count;
    const item *loader, *started; // either may be NULL
    uint32_t clear;               // the address for CLEAR, or 0
    wv_error error;
} packer;

static bool is_tape(const packer *self) {
    return self->options->format == WV_PACK_TAPE;
}

static uint16_t basic_start(const packer *self) {
    return is_tape(self) ? 0x1E01 : self->options->format == WV_PACK_RSDOS ? 0x2601 : 0x2401;
}

// Keeps the letters and digits, in capitals, which either system can type.
static void copy_name(char *field, size_t room, wv_span name) {
    size_t length = 0;
    for (; name.start < name.end && length < room; name.start++) {
        char lower = wv_to_lower(*name.start);
        if (lower >= 'a' && lower <= 'z') {
            field[length++] = wv_to_upper(lower);
        } else if (wv_digit_value(lower) < 10 || lower == '-') {
            field[length++] = lower;
        }
    }
    field[length] = '\0';
}

static wv_status name_item(packer *self, item *each) {
    wv_span name = wv_span_of(each->source->name);
    const char *dot = strrchr(name.start, '.');
    wv_span extension = {dot != NULL ? dot + 1 : name.end, name.end};
    wv_new_file *file = &each->file;
    file->kind = each->program != NULL          ? WV_FILE_CODE
                 : wv_word_is(extension, "bas") ? WV_FILE_BASIC
                                                : WV_FILE_DATA;
    copy_name(file->name, WV_NAME_LENGTH, (wv_span){name.start, dot != NULL ? dot : name.end});
    copy_name(file->extension, WV_EXTENSION_LENGTH,
              each->program != NULL ? wv_span_of("bin") : extension);
    if (file->name[0] == '\0') {
        return wv_fail(&self->error, WV_ERROR_INPUT, 0, "its name needs a letter or a digit");
    }
    for (const item *other = self->items; other < each && !is_tape(self); other++) {
        if (strcmp(other->file.name, file->name) == 0 &&
            strcmp(other->file.extension, file->extension) == 0) {
            return wv_fail(&self->error, WV_ERROR_INPUT, 0,
                           "another file is also named %s.%s on the disk", file->name,
                           file->extension);
        }
    }
    return WV_OK;
}

// Only Disk BASIC loads a program in pieces. The others also fill the gaps between them.
static bool is_loaded_over(const packer *self, const wv_program *program, wv_range range) {
    wv_range all = wv_range_of(program);
    return self->options->format == WV_PACK_RSDOS ? wv_program_covers(program, range)
                                                  : all.start < range.end && all.end > range.start;
}

static bool covers_loader(const packer *self, const wv_program *program) {
    uint32_t start = basic_start(self) - 1U;
    return self->options->add_loader &&
           is_loaded_over(self, program, (wv_range){start, start + LOADER_ROOM});
}

static bool needs_mover(const packer *self, const wv_program *program) {
    wv_pack_format format = self->options->format;
    bool is_low =
        format == WV_PACK_RSDOS
            ? wv_program_covers(program, (wv_range){0, 0x100}) ||
                  wv_program_covers(program, (wv_range){LINE_BUFFER, WV_TEXT_SCREEN}) ||
                  wv_program_covers(program, (wv_range){WV_DOS_WORKSPACE, wv_lowest_free(format)})
            : wv_range_of(program).start < wv_lowest_free(format);
    return is_low || is_loaded_over(self, program, (wv_range){WV_UPPER_RAM, WV_IO_PAGE}) ||
           (format != WV_PACK_RSDOS && wv_range_of(program).end > WV_IO_PAGE) ||
           (is_loaded_over(self, program, (wv_range){WV_STACK_FLOOR, WV_UPPER_RAM}) &&
            wv_range_of(program).start < LOWEST_CLEAR) ||
           covers_loader(self, program);
}

static wv_status add_program(packer *self, item *each) {
    wv_pack_format format = self->options->format;
    size_t size = 0;
    for (size_t i = 0; i < each->program->segment_count; i++) {
        size += each->program->segments[i].size;
    }
    if (wv_program_is_cartridge(each->program) && size > WV_ROM_SIZE) {
        return wv_fail(&self->error, WV_ERROR_LIMIT, 0,
                       "a cartridge with banks cannot be loaded into RAM");
    }
    if (each == self->started && needs_mover(self, each->program)) {
        uint16_t lowest = self->options->add_loader ? (uint16_t)(basic_start(self) + LOADER_ROOM)
                                                    : wv_lowest_free(format);
        wv_status status = wv_add_mover(each->program, format, lowest, &each->moved, &self->error);
        if (status != WV_OK) {
            return status;
        }
        each->program = each->moved;
    } else if (covers_loader(self, each->program)) {
        return wv_fail(&self->error, WV_ERROR_INPUT, 0,
                       "it would be loaded over the loader, at $%04X", basic_start(self));
    }
    bool is_loaded = each == self->started || self->options->add_loader;
    if (is_loaded &&
        is_loaded_over(self, each->program, (wv_range){WV_STACK_FLOOR, WV_UPPER_RAM})) {
        self->clear = WV_STACK_FLOOR;
    }
    return wv_write_program(each->program,
                            is_tape(self)             ? WV_ASM_RAW
                            : format == WV_PACK_RSDOS ? WV_ASM_DECB
                                                      : WV_ASM_DRAGONDOS,
                            &each->contents, &self->error);
}

static wv_status add_basic(packer *self, item *each, wv_bytes text) {
    wv_pack_format format = self->options->format;
    if (format == WV_PACK_RSDOS
            ? text.size >= 3 && text.data[0] == 0xFF && wv_big_endian(text.data + 1) <= text.size
            : format == WV_PACK_DRAGONDOS && wv_looks_like_dragondos(text)) {
        wv_buffer_append(&each->contents, text.data, text.size); // it is tokenised already
        return WV_OK;
    }
    wv_basic basic;
    bool is_coco = is_tape(self) ? self->options->for_coco : format == WV_PACK_RSDOS;
    wv_status status = wv_basic_from_text(text, is_coco, basic_start(self), &basic, &self->error);
    uint8_t rsdos[] = {0xFF, 0, 0};
    uint8_t dragondos[] = {0x55, 0x01, 0x24, 0x01, 0, 0, 0x8B, 0x8D, 0xAA};
    wv_put_word(rsdos + 1, basic.text.size);
    wv_put_word(dragondos + 4, basic.text.size);
    if (!is_tape(self)) {
        wv_buffer_append(&each->contents, is_coco ? rsdos : dragondos,
                         is_coco ? sizeof rsdos : sizeof dragondos);
    }
    wv_buffer_append(&each->contents, basic.text.data, basic.text.size);
    wv_basic_free(&basic);
    return status;
}

// What loads the programs up to the one that is started: to be typed, or as numbered lines.
static void write_statements(packer *self, wv_buffer *text, bool numbered) {
    const item *first = numbered || is_tape(self) ? self->items : self->started;
    unsigned line = 0;
    for (const item *each = first; self->clear != 0 && each <= self->started; each++) {
        uint32_t start = each->program != NULL ? wv_range_of(each->program).start : 0;
        self->clear = start >= LOWEST_CLEAR && start < self->clear ? start : self->clear;
    }
    for (const item *each = first; each <= self->started; each++) {
        if (each->program == NULL) {
            continue;
        }
        line += 10;
        if (numbered) {
            wv_buffer_print(text, "\n%u ", line);
        }
        if (line == 10 && self->clear != 0) {
            wv_buffer_print(text, "CLEAR 200,&H%" PRIX32 ":", self->clear);
        }
        if (is_tape(self)) {
            wv_buffer_print(text, "CLOADM:");
        } else {
            wv_buffer_print(
                text, self->options->format == WV_PACK_RSDOS ? "LOADM\"%s\":" : "LOAD\"%s.BIN\":",
                each->file.name);
        }
    }
    wv_buffer_print(text, "EXEC");
}

static wv_status add_loader(packer *self) {
    item *loader = &self->items[0];
    loader->file = (wv_new_file){.extension = "BAS", .kind = WV_FILE_BASIC};
    memcpy(loader->file.name, self->started->file.name, sizeof loader->file.name);
    wv_buffer text = {0};
    write_statements(self, &text, true);
    wv_status status = text.failed ? wv_out_of_memory(&self->error)
                                   : add_basic(self, loader, (wv_bytes){text.data, text.size});
    free(text.data);
    self->loader = loader;
    return status;
}

static void write_command(packer *self, wv_packed *packed) {
    wv_buffer text = {0};
    if (self->loader != NULL) {
        wv_buffer_print(&text, is_tape(self) ? "CLOAD\nRUN" : "RUN\"%s\"", self->loader->file.name);
    } else if (self->started != NULL) {
        write_statements(self, &text, false);
    }
    snprintf(packed->command, sizeof packed->command, "%s",
             text.data != NULL ? (const char *)text.data : "");
    free(text.data);
}

static void write_tape(const packer *self, wv_buffer *image) {
    for (const item *each = self->items; each < self->items + self->count; each++) {
        uint8_t block[WV_NAME_BLOCK_SIZE] = "        ";
        memcpy(block, each->file.name, strlen(each->file.name));
        if (each->program != NULL) {
            block[WV_TAPE_TYPE] = WV_TAPE_CODE;
            wv_put_word(block + WV_TAPE_ENTRY, each->program->entry);
            wv_put_word(block + WV_TAPE_LOAD, wv_range_of(each->program).start);
        } else if (each->file.kind == WV_FILE_DATA) { // as OPEN makes them
            block[WV_TAPE_TYPE] = WV_TAPE_DATA;
            block[WV_TAPE_ASCII] = block[WV_TAPE_GAPS] = 0xFF;
        }
        wv_write_tape_file(image, block, each->file.bytes);
    }
}

static wv_status write_disk(packer *self, wv_buffer *image) {
    wv_new_file files[WV_MAX_PACK_FILES + 1];
    for (size_t i = 0; i < self->count; i++) {
        files[i] = self->items[i].file;
    }
    bool is_rsdos = self->options->format == WV_PACK_RSDOS;
    wv_disk disk = {is_rsdos ? WV_RSDOS_TRACKS : WV_DRAGONDOS_TRACKS, 1, WV_TRACK_SECTORS, false,
                    NULL};
    uint8_t *sectors = malloc(wv_disk_size(&disk));
    if (sectors == NULL) {
        return wv_out_of_memory(&self->error);
    }
    disk.bytes = memset(sectors, WV_BLANK_BYTE, wv_disk_size(&disk));
    wv_status status =
        (is_rsdos ? wv_write_rsdos : wv_write_dragondos)(sectors, files, self->count, &self->error);
    if (status == WV_OK) {
        image->failed =
            wv_disk_write(&disk, self->options->as_vdk, &image->data, &image->size) != WV_OK;
    }
    free(sectors);
    return status;
}

static bool is_picture(const wv_program *program) {
    wv_range all = wv_range_of(program);
    return wv_is_picture(all.start, program->entry, all.end - all.start);
}

// The first program that is no picture, or for a loader the last. The user's own loader is left to
// do as it likes.
static void choose_start(packer *self) {
    for (const item *each = self->items; each < self->items + self->count; each++) {
        self->loader =
            self->loader == NULL && each->file.kind == WV_FILE_BASIC ? each : self->loader;
        bool goes_on = self->started == NULL || self->options->add_loader ||
                       is_picture(self->started->program);
        self->started = each->program != NULL && goes_on ? each : self->started;
    }
    self->started = self->loader != NULL ? NULL : self->started;
}

// Leaves `*blamed` at the file that a failure is about, or NULL.
static wv_status pack_files(packer *self, wv_buffer *image, const item **blamed) {
    item *first = self->items + self->options->add_loader;
    wv_status status = WV_OK;
    for (item *each = first; status == WV_OK && each < self->items + self->count; each++) {
        *blamed = each;
        status = name_item(self, each);
    }
    if (status != WV_OK) {
        return status;
    }
    choose_start(self);
    for (item *each = first; status == WV_OK && each < self->items + self->count; each++) {
        wv_bytes bytes = {each->source->bytes, each->source->size};
        *blamed = each;
        if (each->file.kind == WV_FILE_DATA) {
            wv_buffer_append(&each->contents, bytes.data, bytes.size);
        } else {
            status = each->program != NULL ? add_program(self, each) : add_basic(self, each, bytes);
        }
    }
    if (status != WV_OK) {
        return status;
    }
    *blamed = NULL;
    if (self->options->add_loader) {
        status =
            self->started != NULL
                ? add_loader(self)
                : wv_fail(&self->error, WV_ERROR_ARGUMENT, 0,
                          "a loader can be made only for machine code, with no BASIC beside it");
    }
    for (item *each = self->items; status == WV_OK && each < self->items + self->count; each++) {
        each->file.bytes = (wv_bytes){each->contents.data, each->contents.size};
        status = each->contents.failed ? wv_out_of_memory(&self->error) : WV_OK;
    }
    if (status == WV_OK && is_tape(self)) {
        write_tape(self, image);
    }
    return status == WV_OK && !is_tape(self) ? write_disk(self, image) : status;
}

wv_status wv_pack(const wv_pack_file *files, size_t count, const wv_pack_options *options,
                  wv_packed *packed, wv_error *error) {
    *packed = (wv_packed){0};
    bool is_cartridge = options->format == WV_PACK_CARTRIDGE;
    if (count == 0 || count > WV_MAX_PACK_FILES) {
        return wv_fail(error, WV_ERROR_LIMIT, 0, "it takes from 1 to %d files", WV_MAX_PACK_FILES);
    }
    if (is_cartridge && (count > 1 || files->program == NULL || options->add_loader)) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0,
                       "a cartridge holds one program in machine code, and no loader");
    }
    packer *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return wv_out_of_memory(error);
    }
    self->options = options;
    self->count = options->add_loader;
    for (size_t i = 0; i < count; i++) {
        self->items[self->count++] = (item){.source = &files[i], .program = files[i].program};
        packed->needs_64k |=
            !is_cartridge && files[i].program != NULL &&
            wv_program_covers(files[i].program, (wv_range){WV_UPPER_RAM, WV_IO_PAGE});
    }
    wv_buffer image = {0};
    const item *blamed = self->items;
    wv_status status = is_cartridge ? wv_pack_cartridge(files->program, &image, &self->error)
                                    : pack_files(self, &image, &blamed);
    if (status == WV_OK && !image.failed) {
        write_command(self, packed);
        packed->has_basic = self->loader != NULL;
        packed->bytes = image.data;
        packed->size = image.size;
    } else {
        char line[16] = "";
        snprintf(line, self->error.line > 0 ? sizeof line : 0, ":%" PRIu32, self->error.line);
        status = status == WV_OK ? wv_out_of_memory(error)
                                 : wv_fail(error, status, 0, "%s%s%s%s",
                                           blamed != NULL ? blamed->source->name : "", line,
                                           blamed != NULL ? ": " : "", self->error.message);
        free(image.data);
    }
    for (size_t i = 0; i < self->count; i++) {
        wv_program_destroy(self->items[i].moved);
        free(self->items[i].contents.data);
    }
    free(self);
    return status;
}
