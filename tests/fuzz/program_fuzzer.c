// seeds: formats/sample*.bin formats/*.cas formats/*.hex formats/*.s19 formats/*.rom formats/*.raw
#include "fuzz/fuzzer.h"

#include <wyvern/program.h>

#include <string.h>

static void try_reading(const uint8_t *data, size_t size, const wv_program_options *options) {
    wv_program *program;
    wv_error error = {0};
    if (wv_program_read(data, size, options, &program, &error) != WV_OK) {
        REQUIRE(program == NULL && error.message[0] != '\0');
        return;
    }
    REQUIRE(program->segment_count > 0 && strlen(program->name) <= 8);
    size_t total = 0;
    for (size_t i = 0; i < program->segment_count; i++) {
        const wv_segment *segment = &program->segments[i];
        REQUIRE(segment->size > 0 && segment->address + segment->size <= 0x10000);
        volatile uint8_t last = segment->bytes[segment->size - 1];
        (void)last;
        total += segment->size;
    }
    REQUIRE(total <= size);
    wv_program_destroy(program);
}

// Every input goes to every format's reader.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (wv_format format = WV_FORMAT_UNKNOWN; format < WV_FORMAT_COUNT; format++) {
        try_reading(data, size, &(wv_program_options){.format = format});
    }
    try_reading(data, size, &(wv_program_options){.file_name = "game.rom"});
    try_reading(data, size, &(wv_program_options){.has_load = true, .load = 0xFF00});
    return 0;
}
