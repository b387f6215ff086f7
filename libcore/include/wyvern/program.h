// Machine-code programs, in the forms in which Dragon and CoCo tools save them.
//
//     wv_program *program;
//     wv_program_options options = {.file_name = "game.bin"};
//     if (wv_program_read(bytes, size, &options, &program, &error) != WV_OK) { ... }
//     wv_launch_program(machine, program, &error); // from <wyvern/launch.h>
//     wv_program_destroy(program);
#ifndef WYVERN_PROGRAM_H
#define WYVERN_PROGRAM_H

#include <wyvern/assemble.h>

typedef enum wv_format {
    WV_FORMAT_UNKNOWN, // in options: tell the format from the content
    WV_FORMAT_DRAGONDOS,
    WV_FORMAT_DECB,
    WV_FORMAT_RAW,
    WV_FORMAT_CARTRIDGE,
    WV_FORMAT_SRECORD,
    WV_FORMAT_INTEL_HEX,
    WV_FORMAT_CASSETTE,
    WV_FORMAT_SOURCE, // for wv_assemble
    WV_FORMAT_DISK,   // its program has the format of the file on it
    WV_FORMAT_COUNT,
} wv_format;

// A static description, such as "DragonDOS binary".
WV_API const char *wv_format_text(wv_format format);

typedef struct wv_segment {
    uint16_t address;
    uint32_t size; // it ends at $FFFF or before
    const uint8_t *bytes;
} wv_segment;

// A caller may also fill one in, for code that is already in memory.
typedef struct wv_program {
    wv_format format;
    const wv_segment *segments; // they load in this order
    size_t segment_count;
    uint16_t entry;
    bool entry_is_guessed; // the file gives none, so `entry` is its first address
    char name[9];          // of its file on a tape or disk, or empty
} wv_program;

typedef struct wv_program_options {
    wv_format format;
    const char *file_name; // may be NULL; a headerless .rom or .ccc is a cartridge
    bool has_load;
    uint16_t load; // makes a headerless file raw, and gives its address
} wv_program_options;

enum { WV_MAX_PROGRAM_FILE = 16 << 20 };

// Whether a file is assembly source, by `options`, which may be NULL, or by its content.
WV_API bool wv_program_is_source(const uint8_t *bytes, size_t size,
                                 const wv_program_options *options);

// The format that wv_program_read would take a file to have.
WV_API wv_format wv_program_format(const uint8_t *bytes, size_t size,
                                   const wv_program_options *options);

// The caller owns the program, which keeps no pointer into `bytes`. `options` may be NULL. Source
// or a damaged file is WV_ERROR_INPUT, and one that is too large is WV_ERROR_LIMIT. Of a tape this
// reads the first machine code, and of a disk the only machine code; <wyvern/media.h> has the rest.
WV_API wv_status wv_program_read(const uint8_t *bytes, size_t size,
                                 const wv_program_options *options, wv_program **program,
                                 wv_error *error);

// A copy of assembled code, which the caller owns. An assembly with no bytes is WV_ERROR_INPUT.
WV_API wv_status wv_program_from_assembly(const wv_assembly *assembly, wv_program **program,
                                          wv_error *error);

// Accepts NULL.
WV_API void wv_program_destroy(wv_program *program);

// True for a cartridge image, and for source or hex records whose lowest address is $C000.
WV_API bool wv_program_is_cartridge(const wv_program *program);

// The bytes of such a cartridge, with $FF in its gaps, which the caller frees. A segment at $C000
// that follows one ending at $FFFF begins the next bank. One that does not fit is WV_ERROR_LIMIT.
WV_API wv_status wv_program_cartridge_image(const wv_program *program, uint8_t **image,
                                            size_t *size, wv_error *error);

#endif
