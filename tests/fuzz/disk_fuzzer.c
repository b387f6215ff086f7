// A disk is larger than a fuzzer's inputs, so each is laid over the places that matter: the image's
// header and first sectors, and the directory of each disk system.
#include "fuzz/media_checks.h"

enum { TRACK = 18 * WV_SECTOR_SIZE, PART = 1024 };

static void try_reading(const uint8_t *bytes, size_t size) {
    wv_media *media;
    wv_error error = {0};
    wv_is_disk_image(bytes, size);
    wv_media_read_disk(bytes, size, &media, &error);
    check_media(media, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_reading(data, size);
    if (size <= PART) {
        return 0;
    }
    size_t header = data[PART - 1] % 16;
    size_t length = header + (size_t)(21 + data[PART - 2] % 24) * TRACK;
    size_t directory = size - PART < TRACK ? size - PART : TRACK;
    uint8_t *image = calloc(length, 1);
    REQUIRE(image != NULL);
    memcpy(image, data, PART);
    memcpy(image + header + (size_t)(data[PART - 3] % 2 == 0 ? 17 : 20) * TRACK, data + PART,
           directory);
    try_reading(image, length);
    free(image);
    return 0;
}
