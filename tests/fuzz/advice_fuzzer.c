// seeds: advice/*.asm
// The input is a source. Whatever is made of it must assemble, and be no longer.
#include "fuzz/fuzzer.h"

#include <wyvern/advice.h>

#include <string.h>

typedef struct text {
    const void *bytes;
    size_t size;
} text;

static wv_status read_text(void *user, const char *path, void **bytes, size_t *size,
                           wv_error *error) {
    (void)error;
    const text *from = user;
    if (strcmp(path, "main") != 0) {
        return WV_ERROR_INPUT;
    }
    *size = from->size;
    *bytes = malloc(*size + 1);
    REQUIRE(*bytes != NULL);
    memcpy(*bytes, from->bytes, *size);
    return WV_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    text source = {data, size};
    wv_advice_options options = {.assembler = {.read = read_text, .user = &source}, .fields = 12};
    wv_advice *advice;
    if (wv_advise("main", &options, &advice, NULL) != WV_OK) {
        return 0;
    }
    REQUIRE(advice->bytes >= 0);
    for (size_t i = 0; i < advice->saving_count; i++) {
        const wv_saving *saving = &advice->savings[i];
        REQUIRE(saving->file < advice->source_count && saving->summary != NULL);
        REQUIRE((saving->reason != NULL) == (saving->safety == WV_SAVING_UNSAFE));
    }
    source = (text){advice->sources[0].text, advice->sources[0].size};
    wv_assembly *assembly;
    REQUIRE(wv_assemble("main", &options.assembler, &assembly) == WV_OK);
    wv_assembly_free(assembly);
    wv_advice_free(advice);
    return 0;
}
