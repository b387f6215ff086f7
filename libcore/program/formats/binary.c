// The binaries of the two disk systems, which may be padded to a whole sector, and cartridges.
#include "program/formats/formats.h"

#include <wyvern/machine.h>

// DragonDOS: $55, type, load address, length, entry, $AA, and then the bytes.
enum {
    DRAGONDOS_HEADER_SIZE = 9,
    DRAGONDOS_FIRST_BYTE = 0x55,
    DRAGONDOS_LAST_BYTE = 0xAA,
    DRAGONDOS_BASIC = 1,
    DRAGONDOS_BINARY = 2,
};

bool wv_looks_like_dragondos(wv_bytes file) {
    if (file.size < 2 || file.data[0] != DRAGONDOS_FIRST_BYTE) {
        return false;
    }
    if (file.size < DRAGONDOS_HEADER_SIZE) {
        return file.data[1] == DRAGONDOS_BINARY;
    }
    return (file.data[1] == DRAGONDOS_BASIC || file.data[1] == DRAGONDOS_BINARY) &&
           file.data[DRAGONDOS_HEADER_SIZE - 1] == DRAGONDOS_LAST_BYTE;
}

wv_status wv_read_dragondos(wv_builder *builder, wv_bytes file) {
    if (!wv_looks_like_dragondos(file)) {
        return WV_REJECT(builder, "the file has no DragonDOS header");
    }
    if (file.size < DRAGONDOS_HEADER_SIZE) {
        return WV_REJECT(builder, "the DragonDOS binary is truncated within its header");
    }
    if (file.data[1] == DRAGONDOS_BASIC) {
        return WV_REJECT(builder, "this DragonDOS file is a BASIC program, not machine code");
    }
    wv_bytes contents = {file.data + DRAGONDOS_HEADER_SIZE, wv_big_endian(file.data + 4)};
    size_t present = file.size - DRAGONDOS_HEADER_SIZE;
    if (contents.size > present) {
        return WV_REJECT(builder, "the DragonDOS binary is truncated: it has %zu of its %zu bytes",
                         present, contents.size);
    }
    builder->program.entry = wv_big_endian(file.data + 6);
    return wv_builder_add(builder, wv_big_endian(file.data + 2), contents);
}

// DECB: for each segment $00, length, load address and the bytes; then $FF, $0000 and the entry.
enum {
    DECB_HEADER_SIZE = 5,
    DECB_SEGMENT = 0x00,
    DECB_END = 0xFF,
};

bool wv_looks_like_decb(wv_bytes file) {
    if (file.size == 0 || file.data[0] != DECB_SEGMENT) {
        return false;
    }
    // An assembler may write an empty first segment, but a file of zeros is no binary.
    return file.size < DECB_HEADER_SIZE || wv_big_endian(file.data + 1) != 0 ||
           wv_big_endian(file.data + 3) != 0;
}

size_t wv_decb_size(wv_bytes file) {
    for (size_t offset = 0; offset + DECB_HEADER_SIZE <= file.size;) {
        const uint8_t *header = file.data + offset;
        if (header[0] != DECB_SEGMENT) {
            return header[0] == DECB_END ? offset + DECB_HEADER_SIZE : 0;
        }
        offset += DECB_HEADER_SIZE + (size_t)wv_big_endian(header + 1);
    }
    return 0;
}

wv_status wv_read_decb(wv_builder *builder, wv_bytes file) {
    for (size_t offset = 0; file.size - offset >= DECB_HEADER_SIZE;) {
        const uint8_t *header = file.data + offset;
        uint16_t address = wv_big_endian(header + 3);
        if (header[0] == DECB_END) {
            builder->program.entry = address;
            return WV_OK;
        }
        if (header[0] != DECB_SEGMENT) {
            return WV_REJECT(builder,
                             "the DECB binary is damaged: a segment should start at byte %zu, "
                             "where there is $%02X",
                             offset, header[0]);
        }
        offset += DECB_HEADER_SIZE;
        wv_bytes contents = {file.data + offset, wv_big_endian(header + 1)};
        if (contents.size > file.size - offset) {
            return WV_REJECT(builder,
                             "the DECB binary is truncated: its segment at $%04X has %zu of %zu "
                             "bytes",
                             address, file.size - offset, contents.size);
        }
        wv_status status = wv_builder_add(builder, address, contents);
        if (status != WV_OK) {
            return status;
        }
        offset += contents.size;
    }
    return WV_REJECT(builder, "the DECB binary is truncated: it has no end record");
}

// A cartridge has no header, and is often named .bin. Its calls give it away: an image that is made
// for $C000 has JSRs to itself, which in any other file at most one in four would seem to be.
bool wv_calls_like_cartridge(wv_bytes file) {
    enum { JSR = 0xBD, ENOUGH_CALLS = 8 };
    size_t calls = 0;
    size_t inside = 0;
    for (size_t i = 0; i + 2 < file.size && file.size <= WV_ROM_SIZE; i++) {
        if (file.data[i] == JSR) {
            calls++;
            inside += (size_t)wv_big_endian(file.data + i + 1) - WV_CARTRIDGE_ADDRESS < file.size;
        }
    }
    return inside >= ENOUGH_CALLS && 3 * inside >= 2 * calls;
}
