// Decides which format a file has.
#include "program/formats/formats.h"
#include "program/words.h"

#include <wyvern/media.h>

#include <stdlib.h>
#include <string.h>

static bool looks_like_tape(wv_bytes file) {
    return wv_is_tape_image(file.data, file.size);
}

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
    [WV_FORMAT_CASSETTE] = {"cassette image", ".cas", looks_like_tape, NULL},
    [WV_FORMAT_SOURCE] = {"assembly source", ".asm .s .a09 .as9 .as .src", NULL, NULL},
    [WV_FORMAT_DISK] = {"disk image", ".dsk .vdk .jvc .os9", NULL, NULL},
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

// A disk starts with whatever its first file does, and a tape may start with any noise, so a binary
// has to account for the whole file to be sure.
static bool is_whole_binary(wv_bytes file) {
    enum { DRAGONDOS_HEADER = 9 };
    return wv_decb_size(file) == file.size ||
           (wv_looks_like_dragondos(file) && file.size >= DRAGONDOS_HEADER &&
            wv_big_endian(file.data + 4) == file.size - DRAGONDOS_HEADER);
}

static wv_format format_by_header(wv_bytes file) {
    if (!is_whole_binary(file) && wv_is_disk_image(file.data, file.size)) {
        return WV_FORMAT_DISK;
    }
    if (wv_looks_like_decb(file) && wv_decb_size(file) == 0 && looks_like_tape(file)) {
        return WV_FORMAT_CASSETTE;
    }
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
    if (file.size > WV_MAX_CARTRIDGE_SIZE) {
        return wv_fail(
            builder->error, WV_ERROR_LIMIT, 0,
            "the file is too large for a cartridge: it has %zu bytes, and the limit is %d",
            file.size, WV_MAX_CARTRIDGE_SIZE);
    }
    bool is_disk_rom = file.size >= 2 && memcmp(file.data, "DK", 2) == 0;
    builder->program.entry = WV_CARTRIDGE_ADDRESS + (is_disk_rom ? 2 : 0);
    wv_status status = WV_OK;
    for (size_t at = 0; at < file.size && status == WV_OK; at += WV_ROM_SIZE) {
        wv_bytes bank = {file.data + at,
                         file.size - at < WV_ROM_SIZE ? file.size - at : WV_ROM_SIZE};
        status = wv_builder_add(builder, WV_CARTRIDGE_ADDRESS, bank);
    }
    return status;
}

static wv_status reject_unknown(wv_builder *builder, wv_bytes file,
                                const wv_program_options *options) {
    enum {
        DECB_BASIC = 0xFF // followed by the length of the rest
    };
    wv_span extension = extension_of(options);
    if (wv_word_is(extension, ".dmk")) {
        return WV_REJECT(builder, "a .dmk disk image cannot be read; convert it to .dsk first");
    }
    if (wv_word_is(extension, ".wav")) {
        return WV_REJECT(builder, "this is named as a sound recording, which is no program image");
    }
    if (wv_word_is(extension, ".bas") || (file.size > 3 && file.data[0] == DECB_BASIC &&
                                          wv_big_endian(file.data + 1) == file.size - 3)) {
        return WV_REJECT(builder, "this is a BASIC program, which needs a real ROM: put it on a "
                                  "tape or disk with 'wyvern pack', and run that with --rom");
    }
    if (file.size > 4 &&
        (memcmp(file.data, "PK\3\4", 4) == 0 || memcmp(file.data, "\x1F\x8B\x08", 3) == 0)) {
        return WV_REJECT(builder, "this is a zip or gzip archive; unpack it first");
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

static wv_status read_media(wv_format format, wv_bytes file, wv_program **program,
                            wv_error *error) {
    wv_media *media;
    const wv_media_file *chosen;
    wv_status status = format == WV_FORMAT_DISK
                           ? wv_media_read_disk(file.data, file.size, &media, error)
                           : wv_media_read_tape(file.data, file.size, &media, error);
    if (status == WV_OK) {
        status = wv_media_choose(media, NULL, &chosen, error);
    }
    if (status == WV_OK) {
        const wv_media_file *code =
            chosen->kind == WV_FILE_BASIC ? wv_media_main_code(media) : NULL;
        status = wv_media_program(media, code != NULL ? code : chosen, program, error);
    }
    wv_media_destroy(media);
    return status;
}

static wv_status read_as(wv_format format, wv_bytes file, const wv_program_options *options,
                         wv_program **program, wv_error *error) {
    if (format == WV_FORMAT_DISK || format == WV_FORMAT_CASSETTE) {
        return read_media(format, file, program, error);
    }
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

wv_format wv_program_format(const uint8_t *bytes, size_t size, const wv_program_options *options) {
    options = options != NULL ? options : &no_options;
    if (options->format != WV_FORMAT_UNKNOWN || size == 0) {
        return options->format;
    }
    if (wv_program_is_source(bytes, size, options)) {
        return WV_FORMAT_SOURCE;
    }
    wv_bytes file = {bytes, size};
    wv_format found = format_by_header(file);
    wv_format named = format_by_name(options);
    wv_format headerless = headerless_format(options);
    if (headerless == WV_FORMAT_UNKNOWN && found == WV_FORMAT_UNKNOWN &&
        named == WV_FORMAT_UNKNOWN && wv_calls_like_cartridge(file)) {
        return WV_FORMAT_CARTRIDGE;
    }
    if (headerless == WV_FORMAT_UNKNOWN) {
        // A disk that is cut off before its directory would pass for its first file.
        bool is_cut_disk = named == WV_FORMAT_DISK && size >= WV_SECTOR_SIZE &&
                           !is_whole_binary(file) &&
                           (found == WV_FORMAT_DECB || found == WV_FORMAT_DRAGONDOS);
        return found == WV_FORMAT_UNKNOWN || is_cut_disk ? named : found;
    }
    // Code may start as a header does, so here the whole file has to bear the header out.
    wv_program *program = NULL;
    wv_status status = read_as(found, file, options, &program, NULL);
    wv_program_destroy(program);
    return status == WV_OK || status == WV_ERROR_MEMORY ? found : headerless;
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
    wv_status status =
        read_as(wv_program_format(bytes, size, options), file, options, program, error);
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

// Fills `image` with $FF and the segments, and returns its size, or 0 if they do not fit. A bank
// that has been filled to $FFFF ends, and a segment at $C000 then begins the next.
static size_t lay_out_cartridge(const wv_program *program, uint8_t *image) {
    size_t bank_start = 0, last_end = 0, size = 0;
    for (size_t i = 0; i < program->segment_count; i++) {
        const wv_segment *segment = &program->segments[i];
        size_t offset = (size_t)segment->address - WV_CARTRIDGE_ADDRESS;
        if (offset == 0 && last_end == bank_start + WV_ROM_SIZE) {
            bank_start = last_end;
        }
        bool is_whole_image = program->format == WV_FORMAT_CARTRIDGE && offset == 0;
        if (offset >= WV_ROM_SIZE || bank_start == WV_MAX_CARTRIDGE_SIZE ||
            (segment->size > WV_ROM_SIZE - offset && !is_whole_image) ||
            segment->size > WV_MAX_CARTRIDGE_SIZE - bank_start - offset) {
            return 0;
        }
        if (size <= bank_start) {
            memset(image + bank_start, 0xFF, WV_ROM_SIZE);
        }
        memcpy(image + bank_start + offset, segment->bytes, segment->size);
        last_end = bank_start + offset + segment->size;
        size = last_end > size ? last_end : size;
    }
    return size;
}

wv_status wv_program_cartridge_image(const wv_program *program, uint8_t **image, size_t *size,
                                     wv_error *error) {
    *image = malloc(WV_MAX_CARTRIDGE_SIZE);
    if (*image == NULL) {
        return wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
    }
    *size = lay_out_cartridge(program, *image);
    if (*size > 0) {
        return WV_OK;
    }
    free(*image);
    *image = NULL;
    return wv_fail(error, WV_ERROR_LIMIT, 0,
                   "a cartridge has to lie within $C000-$FFFF, in at most %d banks",
                   WV_MAX_CARTRIDGE_SIZE / WV_ROM_SIZE);
}
