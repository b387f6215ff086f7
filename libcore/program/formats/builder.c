#include "program/formats/formats.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

wv_status wv_builder_add(wv_builder *builder, uint32_t address, wv_bytes bytes) {
    if (bytes.size == 0) {
        return WV_OK;
    }
    if (address >= WV_ADDRESS_SPACE || bytes.size > WV_ADDRESS_SPACE - address) {
        return wv_fail(builder->error, WV_ERROR_LIMIT, builder->line,
                       "%zu bytes at $%04" PRIX32 " run past the end of memory, $FFFF", bytes.size,
                       address);
    }
    wv_buffer_append(&builder->contents, bytes.data, bytes.size);
    size_t count = builder->segments.size / sizeof(wv_segment);
    wv_segment *last = count > 0 ? (wv_segment *)builder->segments.data + count - 1 : NULL;
    if (last != NULL && last->address + last->size == address) {
        last->size += (uint32_t)bytes.size;
    } else {
        wv_segment segment = {.address = (uint16_t)address, .size = (uint32_t)bytes.size};
        wv_buffer_append(&builder->segments, &segment, sizeof segment);
    }
    return WV_OK;
}

// One allocation holds the program, then its segments, then their bytes.
static wv_status pack(const wv_builder *builder, wv_program **result) {
    wv_program *program = NULL;
    if (!builder->segments.failed && !builder->contents.failed) {
        if (builder->segments.size == 0) {
            return wv_fail(builder->error, WV_ERROR_INPUT, 0, "the file holds no code or data");
        }
        program = malloc(sizeof *program + builder->segments.size + builder->contents.size);
    }
    if (program == NULL) {
        return wv_fail(builder->error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
    }
    size_t count = builder->segments.size / sizeof(wv_segment);
    wv_segment *segments = memcpy(program + 1, builder->segments.data, builder->segments.size);
    const uint8_t *bytes = memcpy(segments + count, builder->contents.data, builder->contents.size);
    for (size_t i = 0; i < count; i++) {
        segments[i].bytes = bytes;
        bytes += segments[i].size;
    }
    *program = builder->program;
    program->segments = segments;
    program->segment_count = count;

    // Assemblers write an entry of 0 when the source names none.
    if (program->entry == 0) {
        program->entry = segments[0].address;
        program->entry_is_guessed = true;
    }
    *result = program;
    return WV_OK;
}

wv_status wv_builder_finish(wv_builder *builder, wv_status status, wv_program **program) {
    *program = NULL;
    if (status == WV_OK) {
        status = pack(builder, program);
    }
    if (status == WV_OK && builder->program.format == WV_FORMAT_DECB) {
        wv_mend_entry(*program);
    }
    free(builder->segments.data);
    free(builder->contents.data);
    return status;
}

void wv_program_destroy(wv_program *program) {
    free(program);
}
