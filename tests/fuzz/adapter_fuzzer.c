// The debug adapter's framing, on a stream that comes whole and on one that comes a byte at a time.
#include "fuzz/fuzzer.h"

#include "dap/framing.h"

// A digest of where the messages are.
static size_t find_messages(const char *bytes, size_t size, size_t chunk) {
    size_t digest = 0;
    for (size_t start = 0, end = 0;;) {
        piece found = next_piece(bytes + start, end - start);
        REQUIRE(found.size <= end - start);
        if (found.body != NULL) {
            REQUIRE(found.body + found.body_size == bytes + start + found.size);
            digest = digest * 31 + (size_t)(found.body - bytes) * 7 + found.body_size;
        }
        REQUIRE(found.size > 0 || found.fault == NULL);
        start += found.size;
        if (found.size == 0 && end == size) {
            return digest;
        }
        end = found.size > 0 ? end : size - end < chunk ? size : end + chunk;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *bytes = size > 0 ? (const char *)data : "";
    REQUIRE(find_messages(bytes, size, size + 1) == find_messages(bytes, size, 1));
    return 0;
}
