// seeds: stored/input-*
#include "fuzz/fuzzer.h"

#include <wyvern/input.h>

#include <string.h>

// The text of the script that `data` holds, or NULL if it is faulty.
static char *rewrite(const void *data, size_t size) {
    wv_input *input;
    char *text = NULL;
    REQUIRE(wv_input_create(&input) == WV_OK);
    if (wv_input_read(input, data, size, NULL) == WV_OK) {
        REQUIRE(wv_input_write(input, &text) == WV_OK);
    }
    wv_input_destroy(input);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *first = rewrite(data, size);
    if (first != NULL) {
        char *second = rewrite(first, strlen(first));
        REQUIRE(second != NULL && strcmp(first, second) == 0);
        free(second);
    }
    free(first);
    return 0;
}
