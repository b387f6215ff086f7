// Makes a tape, disk or cartridge that a real machine loads.
//
//     wv_pack_file file = {.name = "game.asm", .program = program};
//     wv_pack_options options = {.format = WV_PACK_TAPE};
//     wv_packed packed;
//     if (wv_pack(&file, 1, &options, &packed, &error) != WV_OK) { ... }
//     fwrite(packed.bytes, 1, packed.size, stream);
//     printf("Type %s\n", packed.command);
//     free(packed.bytes);
#ifndef WYVERN_PACK_H
#define WYVERN_PACK_H

#include <wyvern/media.h>

typedef enum wv_pack_format {
    WV_PACK_TAPE, // a .cas image; wv_media_read_tape and wv_tape_play make its sound
    WV_PACK_RSDOS,
    WV_PACK_DRAGONDOS,
    WV_PACK_CARTRIDGE,
} wv_pack_format;

typedef struct wv_pack_file {
    const char *name; // with no folder; "game.asm" becomes GAME.BIN, or GAME on a tape
    const wv_program *program;
    // If there is no program: BASIC as text where the name ends in .bas, and otherwise data.
    const uint8_t *bytes;
    size_t size;
} wv_pack_file;

typedef struct wv_pack_options {
    wv_pack_format format;
    bool as_vdk;     // for a disk; or else a .dsk
    bool for_coco;   // whose tokens the BASIC on a tape has; or else the Dragon's
    bool add_loader; // in BASIC: it loads each program in turn, and starts the last
} wv_pack_options;

typedef struct wv_packed {
    void *bytes; // the caller frees them
    size_t size;
    char command[120]; // what to type, with "\n" between lines; empty for a cartridge
    bool has_basic;
    bool needs_64k;
} wv_packed;

enum { WV_MAX_PACK_FILES = 160 };

// A program that lies where BASIC cannot load it is packed behind a few instructions that move it
// into place. What does not fit is WV_ERROR_LIMIT, and the message names the file.
WV_API wv_status wv_pack(const wv_pack_file *files, size_t count, const wv_pack_options *options,
                         wv_packed *packed, wv_error *error);

// As wv_assemble, but a game that calls the sprite engine at $C000 gets the parts that it uses in
// its own RAM. If `*assembly` is NULL, `error` says why.
WV_API wv_status wv_assemble_with_engine(const char *path, const wv_asm_options *options,
                                         wv_assembly **assembly, wv_error *error);

#endif
