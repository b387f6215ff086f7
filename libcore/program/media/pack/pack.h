// Where programs lie in memory, and the code that moves one there.
#ifndef WV_PROGRAM_PACK_H
#define WV_PROGRAM_PACK_H

#include "program/media/media.h"

#include <wyvern/pack.h>

enum {
    WV_TEXT_SCREEN = 0x0400,
    WV_DOS_WORKSPACE = 0x0600,
    WV_STACK_FLOOR = 0x7E00, // BASIC's stack and strings lie above this
    WV_UPPER_RAM = 0x8000,
    WV_IO_PAGE = 0xFF00,
};

// The addresses from `start` up to `end`.
typedef struct wv_range {
    uint32_t start, end;
} wv_range;

wv_range wv_range_of(const wv_program *program);
bool wv_program_covers(const wv_program *program, wv_range range);

// The lowest address that a format's loading leaves alone.
uint16_t wv_lowest_free(wv_pack_format format);

// A program that puts `program` in place and starts it. It is a cartridge for that format, and
// otherwise one block in RAM, at `lowest` or above.
wv_status wv_add_mover(const wv_program *program, wv_pack_format format, uint16_t lowest,
                       wv_program **moved, wv_error *error);

// Adds a program to `file` in one of the assembler's formats.
wv_status wv_write_program(const wv_program *program, wv_asm_format format, wv_buffer *file,
                           wv_error *error);

wv_status wv_pack_cartridge(const wv_program *program, wv_buffer *image, wv_error *error);

#endif
