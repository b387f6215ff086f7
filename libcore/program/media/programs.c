// The machine code in a file of a disk or tape.
#include "program/media/basic/basic.h"
#include "program/media/tape/tape.h"

#include <stdio.h>
#include <string.h>

enum {
    BOOT_ADDRESS = 0x2600, // for both disk systems, with the entry after the letters OS
    TAPE_BUFFER = 0x01DA,  // where BASIC reads a name block, in which some tapes hide a loader

    EXEC_ADDRESS = 0x009D,
    FETCH_CHARACTER = 0x009F,
    TEXT_POINTER = 0x00A6,
    AFTER_FETCH = 0x00A8, // a JMP
    IRQ_VECTOR = 0x010C,
    VARIABLES_END = 0x0400,
    TEXT_SCREEN = 0x0400,
    GRAPHICS_PAGE = 0x0600, // the size of one

    JMP_OPCODE = 0x7E,
    NOT_LOADED = -1,
};

static int byte_at(const wv_program *program, uint32_t address) {
    for (size_t i = program->segment_count; i-- > 0;) {
        const wv_segment *segment = &program->segments[i];
        if (address - segment->address < segment->size) {
            return segment->bytes[address - segment->address];
        }
    }
    return NOT_LOADED;
}

static int word_at(const wv_program *program, uint32_t address) {
    int high = byte_at(program, address);
    int low = byte_at(program, address + 1);
    return high == NOT_LOADED || low == NOT_LOADED ? NOT_LOADED : high << 8 | low;
}

// Where the three bytes of a hook lead, if that is into the program. A file may set only the
// address of a hook that already jumps.
static int hook_target(const wv_program *program, uint32_t hook) {
    int opcode = byte_at(program, hook);
    int target = word_at(program, hook + 1);
    bool jumps = opcode == JMP_OPCODE || opcode == NOT_LOADED;
    return jumps && target != NOT_LOADED && byte_at(program, (uint32_t)target) != NOT_LOADED
               ? target
               : NOT_LOADED;
}

// A file may move BASIC's text pointer to an EXEC of its own, in either machine's token.
static int planted_exec(const wv_program *program) {
    enum { LONGEST = 24 };
    int pointer = word_at(program, TEXT_POINTER);
    uint8_t text[LONGEST];
    for (uint32_t i = 0; i < LONGEST; i++) {
        int byte = pointer != NOT_LOADED ? byte_at(program, (uint32_t)pointer + i) : NOT_LOADED;
        text[i] = (uint8_t)(byte != NOT_LOADED ? byte : 0);
    }
    int address = word_at(program, EXEC_ADDRESS);
    address = address != NOT_LOADED ? address : program->entry;
    return wv_read_exec((wv_bytes){text, sizeof text}, &address) ? address : NOT_LOADED;
}

static int own_start(const wv_program *program) {
    // In the order that BASIC reaches them after a load: fetch a character (two), close the file,
    // run a statement (two), print, read a line, and read a key.
    static const uint16_t hooks[] = {FETCH_CHARACTER, AFTER_FETCH, 0x0176, 0x019A,
                                     0x0179,          0x0167,      0x0182, 0x016A};
    int start = NOT_LOADED;
    for (size_t i = 0; i < WV_COUNT_OF(hooks) && start == NOT_LOADED; i++) {
        start = hook_target(program, hooks[i]);
        start = i == 0 && start == NOT_LOADED ? planted_exec(program) : start;
    }
    // A program that has an entry may simply be setting its interrupt handler.
    bool has_entry = !program->entry_is_guessed && byte_at(program, program->entry) != NOT_LOADED;
    return start == NOT_LOADED && !has_entry ? hook_target(program, IRQ_VECTOR) : start;
}

void wv_mend_entry(wv_program *program) {
    int start = own_start(program);
    bool has_entry = !program->entry_is_guessed && byte_at(program, program->entry) != NOT_LOADED;
    if (start != NOT_LOADED && !has_entry) {
        program->entry = (uint16_t)start;
        program->entry_is_guessed = false;
    }
}

// A CoCo reads a gapped file as it reads a disk's, with a header on each segment.
static bool has_segments(const wv_media_file *file) {
    if (file->name_block[WV_TAPE_GAPS] != 0xFF || !wv_looks_like_decb(wv_file_bytes(file))) {
        return false;
    }
    return wv_decb_size(wv_file_bytes(file)) > 0;
}

static wv_status add_file(wv_builder *builder, const wv_media *media, const wv_media_file *file) {
    wv_bytes bytes = wv_file_bytes(file);
    if (file->damage[0] != '\0') {
        return WV_REJECT(builder, "%s", file->damage);
    }
    if (file->kind == WV_FILE_BOOT) {
        builder->program.entry = BOOT_ADDRESS + 2;
        return wv_builder_add(builder, BOOT_ADDRESS, bytes);
    }
    if (file->kind != WV_FILE_CODE) {
        return WV_REJECT(builder, "this is %s, not machine code",
                         file->kind == WV_FILE_BASIC ? "a BASIC program" : "data");
    }
    if (media->kind == WV_MEDIA_DRAGONDOS) {
        return wv_read_dragondos(builder, bytes);
    }
    if (media->kind == WV_MEDIA_RSDOS || has_segments(file)) {
        return wv_read_decb(builder, bytes);
    }
    uint16_t load = wv_big_endian(file->name_block + WV_TAPE_LOAD);
    builder->program.entry = wv_big_endian(file->name_block + WV_TAPE_ENTRY);
    wv_status status = WV_OK;
    if (load < TAPE_BUFFER || builder->program.entry - TAPE_BUFFER + 0U < file->name_block_size) {
        status = wv_builder_add(builder, TAPE_BUFFER,
                                (wv_bytes){file->name_block, file->name_block_size});
    }
    return status == WV_OK ? wv_builder_add(builder, load, bytes) : status;
}

// The files from `first` to `last`, as one program.
static wv_status read_files(const wv_media *media, const wv_media_file *first,
                            const wv_media_file *last, wv_program **program, bool *starts_itself,
                            wv_error *error) {
    wv_error inner = {0};
    wv_builder builder = {.error = &inner};
    wv_model model = WV_DRAGON32;
    builder.program.format = media->kind == WV_MEDIA_TAPE ? WV_FORMAT_CASSETTE
                             : wv_media_model(media, &model) && model == WV_COCO2
                                 ? WV_FORMAT_DECB
                                 : WV_FORMAT_DRAGONDOS;
    snprintf(builder.program.name, sizeof builder.program.name, "%.*s",
             (int)(media->kind == WV_MEDIA_TAPE ? WV_NAME_LENGTH : strcspn(last->name, ".") % 9),
             strcmp(last->name, WV_NO_NAME) != 0 ? last->name : "");
    const wv_media_file *file = first;
    wv_status status;
    while ((status = add_file(&builder, media, file)) == WV_OK && file < last) {
        file++;
    }
    status = wv_builder_finish(&builder, status, program);
    if (status != WV_OK) {
        return wv_fail(error, status, 0, "%s%s%s", file->name, file->name[0] != '\0' ? ": " : "",
                       inner.message);
    }
    wv_program *made = *program;
    if (made->entry_is_guessed && media->kind == WV_MEDIA_TAPE && !has_segments(last)) {
        made->entry = wv_big_endian(last->name_block + WV_TAPE_LOAD);
    }
    int start = own_start(made);
    if (start != NOT_LOADED) {
        made->entry = (uint16_t)start;
        made->entry_is_guessed = false;
    }
    if (starts_itself != NULL) {
        *starts_itself = start != NOT_LOADED;
    }
    return WV_OK;
}

wv_status wv_file_program(const wv_media *media, const wv_media_file *file, wv_program **program,
                          bool *starts_itself, wv_error *error) {
    return read_files(media, file, file, program, starts_itself, error);
}

bool wv_media_starts_itself(const wv_media *media, const wv_media_file *file) {
    wv_program *program;
    bool starts_itself = false;
    wv_file_program(media, file, &program, &starts_itself, NULL);
    wv_program_destroy(program);
    return starts_itself;
}

bool wv_is_picture(size_t load, size_t entry, size_t size) {
    if (load < VARIABLES_END) {
        return false;
    }
    // CSAVEM needs an entry, so a picture is given 0, a place in ROM or its own first byte. A size
    // may be one over, where the end was given as the address after it.
    size_t pages = size / GRAPHICS_PAGE;
    bool is_text = load + size <= TEXT_SCREEN + 0x201;
    bool is_graphics = size % GRAPHICS_PAGE <= 1 && (pages == 1 || pages == 2 || pages == 4) &&
                       (load == 0x0600 || load == 0x0C00 || load == 0x0E00);
    return entry == 0 || entry == load ? is_text || is_graphics : entry - load >= size;
}

bool wv_is_loading_screen(const wv_media *media, const wv_media_file *file) {
    const wv_media_file *next = file + 1;
    return media->kind == WV_MEDIA_TAPE && file->kind == WV_FILE_CODE && !has_segments(file) &&
           next < media->files + media->file_count && next->kind == WV_FILE_CODE &&
           wv_is_picture(wv_big_endian(file->name_block + WV_TAPE_LOAD),
                         wv_big_endian(file->name_block + WV_TAPE_ENTRY), file->size);
}

wv_status wv_media_program(const wv_media *media, const wv_media_file *file, wv_program **program,
                           wv_error *error) {
    const wv_media_file *first = file;
    while (first > media->files && wv_is_loading_screen(media, first - 1)) {
        first--;
    }
    return read_files(media, first, file, program, NULL, error);
}
