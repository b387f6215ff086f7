// Stands in for libFuzzer: runs a target on each file named, and on seeded mutations of it.
#include "fuzz/fuzzer.h"
#include "support/test.h"

#include <string.h>

enum { MUTATIONS = 40 };

// In memory of the exact size, so that ASan sees a read past the end.
static void try_prefix(const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(size > 0 ? size : 1);
    REQUIRE(copy != NULL);
    LLVMFuzzerTestOneInput(memcpy(copy, bytes, size), size);
    free(copy);
}

int main(int argc, char **argv) {
    REQUIRE(argc > 1);
    uint64_t random = 1;
    for (int i = 1; i < argc; i++) {
        size_t size;
        uint8_t *bytes = test_read_file(argv[i], &size);
        try_prefix(bytes, size);
        for (int round = 0; round < MUTATIONS && size > 0; round++) {
            size_t place = test_random(&random) % size;
            uint8_t original = bytes[place];
            bytes[place] = (uint8_t)test_random(&random);
            try_prefix(bytes, round % 2 == 0 ? size : place);
            bytes[place] = original;
        }
        free(bytes);
    }
    return 0;
}
