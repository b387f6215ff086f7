// seeds: stored/*.snap probes/mismatch.png
//
// Random bytes would never get past the checksum. So besides being tried whole, the input is read
// as patches to a good snapshot, whose checksum is then made right. Whatever loads must also run.
#include "fuzz/fuzzer.h"

#include <wyvern/snapshot.h>
#include <wyvern/sound.h>
#include <wyvern/sprite_card.h>
#include <wyvern/video.h>

#include <string.h>

enum { CHECKSUM_SIZE = 16, MAX_PATCHES = 512 };

// As docs/snapshots.md defines it.
static void seal(uint8_t *bytes, size_t size) {
    uint64_t sums[2] = {0, 0};
    size_t body = size - CHECKSUM_SIZE;
    for (size_t at = 0; at < body;) {
        size_t width = body - at >= 4 ? 4 : 1;
        for (size_t i = 0; i < width; i++) {
            sums[0] += (uint64_t)bytes[at++] << 8 * i;
        }
        sums[1] += sums[0];
    }
    for (size_t i = 0; i < CHECKSUM_SIZE; i++) {
        bytes[body + i] = (uint8_t)(sums[i / 8] >> (56 - i % 8 * 8));
    }
}

static void restore_and_run(wv_machine *machine, const uint8_t *bytes, size_t size) {
    static int16_t samples[WV_SOUND_CAPACITY];
    static uint8_t frame[WV_FRAME_WIDTH * WV_FRAME_HEIGHT];
    wv_snapshot_has_device(bytes, size, WV_SPRITE_CARD_NAME);
    if (wv_snapshot_restore(machine, bytes, size, NULL) == WV_OK) {
        wv_run_lines(machine, 100);
        wv_machine_partial_frame(machine, frame);
        wv_machine_read_sound(machine, samples, WV_SOUND_CAPACITY);
    }
}

static void try_patches(wv_machine *machine, const uint8_t *patches, size_t count) {
    size_t size = wv_snapshot_size(machine, WV_SNAPSHOT_NO_FRAMES);
    uint8_t *bytes = malloc(size);
    REQUIRE(bytes != NULL &&
            wv_snapshot_save(machine, WV_SNAPSHOT_NO_FRAMES, bytes, size) == WV_OK);
    seal(bytes, size);
    REQUIRE(wv_snapshot_restore(machine, bytes, size, NULL) == WV_OK);

    // Half of the patches go to the first 2 KiB, where the chips are.
    for (const uint8_t *patch = patches; patch < patches + 3 * count; patch += 3) {
        size_t offset = (size_t)patch[0] << 8 | patch[1];
        bytes[offset < 0x8000 ? offset % 0x800 : offset - 0x8000] = patch[2];
    }
    seal(bytes, size);
    restore_and_run(machine, bytes, size);
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wv_machine *machine;
    wv_sprite_card *card = NULL;
    REQUIRE(wv_machine_create(WV_DRAGON32, &machine) == WV_OK);
    REQUIRE(wv_machine_set_sample_rate(machine, 44100) == WV_OK);
    restore_and_run(machine, data, size);
    if (size % 3 == 1) {
        REQUIRE(wv_sprite_card_create(machine, &card) == WV_OK);
    }
    try_patches(machine, data, size / 3 < MAX_PATCHES ? size / 3 : MAX_PATCHES);
    wv_sprite_card_destroy(card);
    wv_machine_destroy(machine);
    return 0;
}
