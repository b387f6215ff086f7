// Writes data as C initialisers.
#ifndef ROMS_TOOL_C_SOURCE_H
#define ROMS_TOOL_C_SOURCE_H

#include <stdio.h>
#include <wyvern/roms.h>

void write_string(FILE *out, const char *text);
void write_bytes(FILE *out, const uint8_t *bytes, size_t size);

// A whole C file that defines `identifier` as this ROM.
void write_rom(FILE *out, const char *identifier, const wv_rom *rom);

#endif
