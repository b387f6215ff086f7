// seeds: bench/*.asm formats/*.asm
// The input is the main source and, after a form feed, what every include finds. Its size chooses
// the dialect.
#include "fuzz/fuzzer.h"

#include <wyvern/assemble.h>

#include <string.h>

typedef struct input {
    const uint8_t *data;
    size_t size, main_size;
} input;

static wv_status read_part(void *user, const char *path, void **bytes, size_t *size,
                           wv_error *error) {
    (void)error;
    const input *from = user;
    if (*path == '-') {
        return WV_ERROR_INPUT;
    }
    bool is_main = strcmp(path, "main") == 0;
    *size = is_main ? from->main_size : from->size - from->main_size;
    *bytes = malloc(*size + 1);
    REQUIRE(*bytes != NULL);
    memcpy(*bytes, from->data + (is_main ? 0 : from->main_size), *size);
    return WV_OK;
}

static void check_program(const wv_assembly *assembly) {
    size_t unaccounted = 0;
    for (size_t i = 0; i < assembly->segment_count; i++) {
        const wv_asm_segment *segment = &assembly->segments[i];
        REQUIRE(segment->size > 0 && segment->address + segment->size <= 0x10000);
        unaccounted += segment->size;
    }
    for (size_t i = 0; i < assembly->line_count; i++) {
        REQUIRE(assembly->lines[i].file < assembly->file_count);
        unaccounted -= assembly->lines[i].size;
    }
    REQUIRE(unaccounted == 0);
    for (size_t i = 0; i < assembly->reference_count; i++) {
        const wv_asm_reference *use = &assembly->references[i];
        REQUIRE(use->symbol == WV_ASM_NONE || use->symbol < assembly->symbol_count);
        REQUIRE(use->line_index == WV_ASM_NONE || use->line_index < assembly->line_count);
    }
    for (int format = WV_ASM_RAW; format <= WV_ASM_MAP; format++) {
        void *bytes = NULL;
        size_t size = 0;
        wv_assembly_write(assembly, (wv_asm_format)format, &bytes, &size, NULL);
        free(bytes);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *feed = memchr(data, '\f', size);
    input from = {data, size, feed != NULL ? (size_t)(feed - data) : size};
    wv_asm_options options = {.read = read_part,
                              .user = &from,
                              .dialect = (wv_dialect)(size % 3),
                              .listing = true,
                              .references = true,
                              .more_paths = (const char *[]){"more"},
                              .more_path_count = size % 5 == 0};
    wv_assembly *assembly = NULL;
    if (wv_assemble("main", &options, &assembly) == WV_OK) {
        check_program(assembly);
    } else {
        REQUIRE(assembly != NULL && assembly->diagnostic_count > 0);
    }
    for (size_t i = 0; i < assembly->diagnostic_count; i++) {
        for (const char *at = assembly->diagnostics[i].message; *at != '\0'; at++) {
            REQUIRE(*at >= ' ' && *at <= '~');
        }
    }
    wv_assembly_free(assembly);
    return 0;
}
