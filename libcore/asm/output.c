// The files that are made from an assembly.
#include "asm/assembler.h"
#include "support/error.h"

#include <stdlib.h>

// The addresses from `start` up to `end`.
typedef struct extent {
    uint32_t start, end;
} extent;

static extent extent_of(const wv_assembly *assembly) {
    extent all = {assembly->segment_count > 0 ? ADDRESS_SPACE : 0, 0};
    for (size_t i = 0; i < assembly->segment_count; i++) {
        const wv_asm_segment *each = &assembly->segments[i];
        all.start = each->address < all.start ? each->address : all.start;
        all.end = each->address + each->size > all.end ? each->address + each->size : all.end;
    }
    return all;
}

static void add_image(wv_buffer *file, const wv_assembly *assembly, extent all) {
    uint8_t *image = wv_buffer_extend(file, all.end - all.start);
    for (size_t i = 0; image != NULL && i < assembly->segment_count; i++) {
        const wv_asm_segment *each = &assembly->segments[i];
        memcpy(image + (each->address - all.start), each->bytes, each->size);
    }
}

// One image, or for a cartridge with banks, one after another.
static void add_raw(wv_buffer *file, const wv_assembly *assembly, extent all) {
    enum { MOST_BANKS = MAX_OUTPUT / (ADDRESS_SPACE - BANK_ADDRESS) };
    wv_assembly bank = {.segments = assembly->segments};
    for (size_t i = 0, count = 1; i < assembly->segment_count; i++, bank.segment_count++) {
        if (all.start == BANK_ADDRESS && count < MOST_BANKS &&
            wv_asm_starts_bank(assembly->segments, i)) {
            add_image(file, &bank, all);
            bank = (wv_assembly){.segments = assembly->segments + i};
            count++;
        }
    }
    add_image(file, &bank, extent_of(&bank));
}

static void add_byte(wv_buffer *file, uint8_t byte) {
    wv_buffer_append(file, &byte, 1);
}

static void add_word(wv_buffer *file, uint32_t word) {
    add_byte(file, (uint8_t)(word >> 8));
    add_byte(file, (uint8_t)word);
}

// With no address after `end`, each tool has its own idea of the entry.
static uint32_t entry_of(const wv_assembly *assembly, extent all) {
    if (assembly->has_entry || assembly->dialect == WV_DIALECT_AUTO) {
        return assembly->entry;
    }
    return assembly->dialect == WV_DIALECT_ASM6809 ? all.start : 0;
}

static void add_dragondos(wv_buffer *file, const wv_assembly *assembly, extent all) {

    add_word(file, 0x5502); // a machine-code file
    add_word(file, all.start);
    add_word(file, all.end - all.start);
    add_word(file, entry_of(assembly, all));
    add_byte(file, 0xAA);
    add_image(file, assembly, all);
}

static void add_decb_header(wv_buffer *file, uint8_t kind, uint32_t size, uint32_t address) {
    add_byte(file, kind);
    add_word(file, size);
    add_word(file, address);
}

static void add_decb_block(wv_buffer *file, const uint8_t *bytes, uint32_t size, uint32_t address) {
    // The length is a word, so all 64 KiB takes two blocks.
    uint32_t first = size < ADDRESS_SPACE ? size : size / 2;
    add_decb_header(file, 0, first, address);
    wv_buffer_append(file, bytes, first);
    if (first < size) {
        add_decb_block(file, bytes + first, size - first, address + first);
    }
}

// asm6809 writes its blocks in order of address, and joins those that touch.
static void add_sorted_blocks(wv_buffer *file, const wv_assembly *assembly) {
    wv_buffer memory = {0};
    add_image(&memory, assembly, (extent){0, ADDRESS_SPACE});
    uint8_t *used = wv_buffer_extend(&memory, ADDRESS_SPACE);
    file->failed |= used == NULL;
    for (size_t i = 0; used != NULL && i < assembly->segment_count; i++) {
        memset(used + assembly->segments[i].address, true, assembly->segments[i].size);
    }
    for (uint32_t address = 0; used != NULL && address < ADDRESS_SPACE; address++) {
        uint32_t size = (uint32_t)strlen((const char *)used + address);
        if (size > 0) {
            add_decb_block(file, ITEMS(memory, uint8_t) + address, size, address);
            address += size;
        }
    }
    free(memory.data);
}

static void add_decb(wv_buffer *file, const wv_assembly *assembly, extent all) {

    if (assembly->dialect == WV_DIALECT_ASM6809) {
        add_sorted_blocks(file, assembly);
    } else {
        for (size_t i = 0; i < assembly->segment_count; i++) {
            const wv_asm_segment *each = &assembly->segments[i];
            add_decb_block(file, each->bytes, each->size, each->address);
        }
    }
    add_decb_header(file, 0xFF, 0, entry_of(assembly, all));
}

wv_status wv_assembly_write(const wv_assembly *assembly, wv_asm_format format, void **bytes,
                            size_t *size, wv_error *error) {
    wv_buffer file = {0};
    extent all = extent_of(assembly);
    switch (format) {
    case WV_ASM_RAW:
        if (assembly->dialect == WV_DIALECT_LWASM) {
            wv_buffer_append(&file, assembly->stream, assembly->stream_size);
        } else {
            add_raw(&file, assembly, all);
        }
        break;
    case WV_ASM_DRAGONDOS:
        if (all.end - all.start == ADDRESS_SPACE) {
            return wv_fail(error, WV_ERROR_INPUT, 0, "a DragonDOS file cannot span all 64 KiB");
        }
        add_dragondos(&file, assembly, all);
        break;
    case WV_ASM_DECB:
        add_decb(&file, assembly, all);
        break;
    case WV_ASM_MAP:
        wv_asm_write_map(assembly, &file);
        break;
    default:
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "unknown format");
    }
    if (file.failed) {
        free(file.data);
        return wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
    }
    *bytes = file.data;
    *size = file.size;
    return WV_OK;
}
