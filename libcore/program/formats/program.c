// Decides which format a file has.
#include "program/formats/formats.h"
#include "program/words.h"

#include <wyvern/machine.h>

#include <string.h>

static const struct {
    const char *text;
    const char *extensions; // that suggest the format when the content does not
    bool (*looks_like)(wv_bytes file);
    wv_status (*read)(wv_builder *builder, wv_bytes file);
} formats[WV_FORMAT_COUNT] = {
    [WV_FORMAT_UNKNOWN] = {"unknown format", "", NULL, NULL},
    [WV_FORMAT_DRAGONDOS] = {"DragonDOS binary", "", wv_looks_like_dragondos, wv_read_dragondos},
    [WV_FORMAT_DECB] = {"DECB binary", "", wv_looks_like_decb, wv_read_decb},
    [WV_FORMAT_RAW] = {"raw binary", "", NULL, NULL},
    [WV_FORMAT_CARTRIDGE] = {"cartridge", ".rom .ccc", NULL, NULL},
    [WV_FORMAT_SRECORD] = {"Motorola S-records", ".s19 .srec", wv_looks_like_srecords,
                           wv_read_srecords},
    [WV_FORMAT_INTEL_HEX] = {"Intel hex", ".hex .ihx", wv_looks_like_intel_hex, wv_read_intel_hex},
    [WV_FORMAT_CASSETTE] = {"cassette image", ".cas", wv_looks_like_cassette, wv_read_cassette},
    [WV_FORMAT_SOURCE] = {"assembly source", ".asm .s .a09 .as9 .as .src", NULL, NULL},
};

static const wv_program_options no_options;

const char *wv_format_text(wv_format format) {
    return formats[(unsigned)format < WV_FORMAT_COUNT ? format : WV_FORMAT_UNKNOWN].text;
}

static wv_span extension_of(const wv_program_options *options) {
    const char *dot = options->file_name != NULL ? strrchr(options->file_name, '.') : NULL;
    return wv_span_of(dot != NULL ? dot : "");
}

static wv_format format_by_name(const wv_program_options *options) {
    for (wv_format format = WV_FORMAT_UNKNOWN; format < WV_FORMAT_COUNT; format++) {
        if (wv_word_is_among(extension_of(options), formats[format].extensions)) {
            return format;
        }
    }
    return WV_FORMAT_UNKNOWN;
}

static wv_format format_by_header(wv_bytes file) {
    for (wv_format format = WV_FORMAT_UNKNOWN; format < WV_FORMAT_COUNT; format++) {
        if (formats[format].looks_like != NULL && formats[format].looks_like(file)) {
            return format;
        }
    }
    return WV_FORMAT_UNKNOWN;
}

// Whether the file is text with an `org` or an `include`, as the source of any program has.
static bool looks_like_source(wv_bytes file) {
    wv_lines lines;
    if (wv_lines_open(&lines, file.data, file.size, NULL) != WV_OK) {
        return false;
    }
    for (wv_span line; wv_lines_next(&lines, &line);) {
        if (memchr(line.start, '\0', wv_span_length(line)) != NULL) {
            return false;
        }
        for (int field = 0; field < 2; field++) {
            if (wv_word_is_among(wv_take_word(&line), "org include")) {
                return true;
            }
        }
    }
    return false;
}

bool wv_program_is_source(const uint8_t *bytes, size_t size, const wv_program_options *options) {
    options = options != NULL ? options : &no_options;
    if (options->format != WV_FORMAT_UNKNOWN) {
        return options->format == WV_FORMAT_SOURCE;
    }
    wv_bytes file = {bytes, size};
    wv_format named = format_by_name(options);
    wv_format found = format_by_header(file);
    if (size == 0 || (found != WV_FORMAT_UNKNOWN && found != WV_FORMAT_CASSETTE)) {
        return false;
    }
    // Text that starts with UU looks like a tape.
    return named == WV_FORMAT_SOURCE ||
           (named == WV_FORMAT_UNKNOWN && !options->has_load && looks_like_source(file));
}

static wv_status read_cartridge(wv_builder *builder, wv_bytes file) {
    if (file.size > WV_ROM_SIZE) {
        return wv_fail(
            builder->error, WV_ERROR_LIMIT, 0,
            "the file is too large for a cartridge: it has %zu bytes, and the limit is %d",
            file.size, WV_ROM_SIZE);
    }
    bool is_disk_rom = file.size >= 2 && memcmp(file.data, "DK", 2) == 0;
    builder->program.entry = WV_CARTRIDGE_ADDRESS + (is_disk_rom ? 2 : 0);
    return wv_builder_add(builder, WV_CARTRIDGE_ADDRESS, file);
}

static wv_status reject_unknown(wv_builder *builder, wv_bytes file,
                                const wv_program_options *options) {
    enum {
        DECB_BASIC = 0xFF // followed by the length of the rest
    };
    wv_span extension = extension_of(options);
    if (wv_word_is_among(extension, ".dsk .vdk .dmk .jvc .os9")) {
        return WV_REJECT(builder, "this is a disk image; copy the program out of it first");
    }
    if (wv_word_is(extension, ".wav")) {
        return WV_REJECT(builder, "this is a sound recording; convert it to a .cas image first");
    }
    if (wv_word_is(extension, ".bas") || (file.size > 3 && file.data[0] == DECB_BASIC &&
                                          wv_big_endian(file.data + 1) == file.size - 3)) {
        return WV_REJECT(builder, "this is a BASIC program, and only machine code can be loaded");
    }
    return WV_REJECT(builder, "the file has no header of a known format; give a raw binary its "
                              "address with --load, and a cartridge the extension .rom");
}

static wv_status read_contents(wv_builder *builder, wv_bytes file,
                               const wv_program_options *options) {
    switch (builder->program.format) {
    case WV_FORMAT_UNKNOWN:
        return reject_unknown(builder, file, options);
    case WV_FORMAT_SOURCE:
        return WV_REJECT(builder, "this is assembly source, which has to be assembled first");
    case WV_FORMAT_CARTRIDGE:
        return read_cartridge(builder, file);
    case WV_FORMAT_RAW:
        return options->has_load
                   ? wv_builder_add(builder, options->load, file)
                   : WV_REJECT(builder, "a raw binary needs its address, from --load");
    default:
        return formats[builder->program.format].read(builder, file);
    }
}

static wv_status read_as(wv_format format, wv_bytes file, const wv_program_options *options,
                         wv_program **program, wv_error *error) {
    wv_builder builder = {.program.format = format, .error = error};
    return wv_builder_finish(&builder, read_contents(&builder, file, options), program);
}

// What the caller says that the file is, if it turns out to have no header.
static wv_format headerless_format(const wv_program_options *options) {
    if (format_by_name(options) == WV_FORMAT_CARTRIDGE &&
        (!options->has_load || options->load == WV_CARTRIDGE_ADDRESS)) {
        return WV_FORMAT_CARTRIDGE;
    }
    return options->has_load ? WV_FORMAT_RAW : WV_FORMAT_UNKNOWN;
}

static wv_status read_by_content(wv_bytes file, const wv_program_options *options,
                                 wv_program **program, wv_error *error) {
    if (wv_program_is_source(file.data, file.size, options)) {
        return read_as(WV_FORMAT_SOURCE, file, options, program, error);
    }
    wv_format found = format_by_header(file);
    wv_format headerless = headerless_format(options);
    if (headerless == WV_FORMAT_UNKNOWN) {
        found = found != WV_FORMAT_UNKNOWN ? found : format_by_name(options);
        return read_as(found, file, options, program, error);
    }
    // Code may start as a header does, so here the whole file has to bear the header out.
    wv_status status = read_as(found, file, options, program, NULL);
    if (status == WV_ERROR_MEMORY) {
        return wv_fail(error, status, 0, "%s", wv_status_text(status));
    }
    return status == WV_OK ? WV_OK : read_as(headerless, file, options, program, error);
}

wv_status wv_program_read(const uint8_t *bytes, size_t size, const wv_program_options *options,
                          wv_program **program, wv_error *error) {
    options = options != NULL ? options : &no_options;
    *program = NULL;
    if ((unsigned)options->format >= WV_FORMAT_COUNT) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "there is no such format");
    }
    if (size == 0) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "the file is empty");
    }
    if (size > WV_MAX_PROGRAM_FILE) {
        return wv_fail(error, WV_ERROR_LIMIT, 0, "the file is too large; the limit is %d MiB",
                       WV_MAX_PROGRAM_FILE >> 20);
    }
    wv_bytes file = {bytes, size};
    wv_status status = options->format == WV_FORMAT_UNKNOWN
                           ? read_by_content(file, options, program, error)
                           : read_as(options->format, file, options, program, error);
    if (status == WV_OK && options->has_load && options->load != (*program)->segments[0].address) {
        status = wv_fail(error, WV_ERROR_INPUT, 0,
                         "this file (%s) has its own load address, $%04X; leave out --load, or add "
                         "--format raw",
                         wv_format_text((*program)->format), (*program)->segments[0].address);
        wv_program_destroy(*program);
        *program = NULL;
    }
    return status;
}

wv_status wv_program_from_assembly(const wv_assembly *assembly, wv_program **program,
                                   wv_error *error) {
    wv_builder builder = {.program.format = WV_FORMAT_SOURCE, .error = error};
    builder.program.entry = assembly->has_entry ? assembly->entry : 0;
    wv_status status = WV_OK;
    for (size_t i = 0; i < assembly->segment_count && status == WV_OK; i++) {
        const wv_asm_segment *segment = &assembly->segments[i];
        status =
            wv_builder_add(&builder, segment->address, (wv_bytes){segment->bytes, segment->size});
    }
    return wv_builder_finish(&builder, status, program);
}

bool wv_program_is_cartridge(const wv_program *program) {
    if (program->format != WV_FORMAT_SOURCE && program->format != WV_FORMAT_SRECORD &&
        program->format != WV_FORMAT_INTEL_HEX) {
        return program->format == WV_FORMAT_CARTRIDGE;
    }
    uint16_t lowest = UINT16_MAX;
    for (size_t i = 0; i < program->segment_count; i++) {
        lowest = program->segments[i].address < lowest ? program->segments[i].address : lowest;
    }
    return lowest == WV_CARTRIDGE_ADDRESS;
}
