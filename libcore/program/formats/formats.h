// A reader for each program format, and the program that they build.
#ifndef WV_PROGRAM_FORMATS_H
#define WV_PROGRAM_FORMATS_H

#include "support/buffer.h"
#include "support/error.h"

#include <wyvern/program.h>

enum { WV_ADDRESS_SPACE = 0x10000 };

typedef struct wv_bytes {
    const uint8_t *data;
    size_t size;
} wv_bytes;

static inline uint16_t wv_big_endian(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

// Starts as {0}, with `error` set.
typedef struct wv_builder {
    wv_program program; // all but its segments; an entry of 0 stands for none
    wv_buffer segments; // of wv_segment, with no `bytes` yet
    wv_buffer contents; // of each segment in turn
    uint32_t line;      // to blame, in a text format
    wv_error *error;
} wv_builder;

#define WV_REJECT(builder, ...)                                                                    \
    wv_fail((builder)->error, WV_ERROR_INPUT, (builder)->line, __VA_ARGS__)

// Bytes that follow straight on from the last ones join their segment.
wv_status wv_builder_add(wv_builder *builder, uint32_t address, wv_bytes bytes);

// Makes the program if `status` is WV_OK, frees the rest, and returns the outcome.
wv_status wv_builder_finish(wv_builder *builder, wv_status status, wv_program **program);

// Each pair tells whether a file starts as the format does, and reads one.
bool wv_looks_like_dragondos(wv_bytes file);
wv_status wv_read_dragondos(wv_builder *builder, wv_bytes file);

bool wv_looks_like_decb(wv_bytes file);
bool wv_calls_like_cartridge(wv_bytes file);

// A binary that starts itself through one of BASIC's hooks may name any entry, or none. If that is
// outside the program, this makes it the hook's target.
void wv_mend_entry(wv_program *program);

wv_status wv_read_decb(wv_builder *builder, wv_bytes file);
size_t wv_decb_size(wv_bytes file); // through its end record, or 0 if it has none

bool wv_looks_like_srecords(wv_bytes file);
wv_status wv_read_srecords(wv_builder *builder, wv_bytes file);

bool wv_looks_like_intel_hex(wv_bytes file);
wv_status wv_read_intel_hex(wv_builder *builder, wv_bytes file);

#endif
