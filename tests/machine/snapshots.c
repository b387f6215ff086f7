// Refusing bad snapshots, and opening stored ones. random.c shows that a restored machine goes on
// exactly.
#include "machine/rig.h"

#include <wyvern/snapshot.h>
#include <wyvern/sound.h>
#include <wyvern/sprite_card.h>
#include <wyvern/video.h>

#include <stdlib.h>
#include <string.h>

static wv_machine *game_in_mid_field(void) {
    wv_machine *machine =
        test_machine_with_rom_file(WV_DRAGON64, SOURCE_DIR "/tests/data/bench/game.rom");
    assert_int_equal(wv_machine_set_sample_rate(machine, 44100), WV_OK);
    wv_machine_set_key(machine, WV_KEY_SPACE, true);
    wv_run_cycles(machine, 1000000);
    return machine;
}

static void assert_refused(wv_machine *machine, const uint8_t *bytes, size_t size,
                           const char *cause) {
    wv_error error;
    assert_int_equal(wv_snapshot_restore(machine, bytes, size, &error), WV_ERROR_INPUT);
    assert_non_null(strstr(error.message, cause));
}

static void a_bad_snapshot_leaves_the_machine_as_it_was(void **state) {
    (void)state;
    wv_machine *source = game_in_mid_field();
    size_t size;
    uint8_t *bytes = test_snapshot(source, &size);
    wv_machine *machine = idle_machine(WV_COCO2);
    wv_machine *untouched = idle_machine(WV_COCO2);

    for (size_t at = 12; at < size; at += at / 8) {
        bytes[at] ^= 0x10;
        assert_refused(machine, bytes, size, "damaged");
        bytes[at] ^= 0x10;
        assert_refused(machine, bytes, at, "cut short");
    }
    assert_refused(machine, bytes, 0, "not a wyvern snapshot");
    bytes[9]++;
    assert_refused(machine, bytes, size, "newer");
    assert_same_machine(machine, untouched);
    assert_int_equal(wv_snapshot_save(source, WV_SNAPSHOT_WHOLE, bytes, size - 1),
                     WV_ERROR_ARGUMENT);

    free(bytes);
    wv_machine_destroy(source);
    wv_machine_destroy(machine);
    wv_machine_destroy(untouched);
}

static void without_frames_the_picture_is_right_after_a_whole_field(void **state) {
    (void)state;
    wv_machine *source = game_in_mid_field();
    size_t size = wv_snapshot_size(source, WV_SNAPSHOT_NO_FRAMES);
    uint8_t *bytes = malloc(size);
    assert_int_equal(wv_snapshot_save(source, WV_SNAPSHOT_NO_FRAMES, bytes, size), WV_OK);
    wv_machine *machine = idle_machine(WV_COCO2);
    assert_int_equal(wv_snapshot_restore(machine, bytes, size, NULL), WV_OK);
    wv_run_fields(source, 2);
    wv_run_fields(machine, 2);
    assert_memory_equal(wv_machine_frame(machine), wv_machine_frame(source),
                        WV_FRAME_WIDTH * WV_FRAME_HEIGHT);
    free(bytes);
    wv_machine_destroy(source);
    wv_machine_destroy(machine);
}

// The file was saved from game_in_mid_field. It must never be made again.
static void a_version_1_file_opens_whole(void **state) {
    (void)state;
    size_t size;
    uint8_t *bytes = test_read_file(SOURCE_DIR "/tests/data/stored/snapshot-1.snap", &size);
    wv_machine *machine = idle_machine(WV_COCO2);
    assert_int_equal(wv_machine_set_sample_rate(machine, 44100), WV_OK);
    assert_int_equal(wv_snapshot_restore(machine, bytes, size, NULL), WV_OK);
    wv_machine *original = game_in_mid_field();
    assert_same_machine(machine, original);
    wv_run_fields(machine, 10);
    wv_run_fields(original, 10);
    assert_same_machine(machine, original);
    free(bytes);
    wv_machine_destroy(machine);
    wv_machine_destroy(original);
}

static uint32_t mix(uint32_t hash, uint64_t value) {
    return (hash ^ (uint32_t)value) * 16777619U;
}

// A hash of the next 100 fields: their clocks, registers, pictures and sound, and then of RAM.
static uint32_t future_of(wv_machine *machine) {
    static int16_t samples[WV_SOUND_CAPACITY];
    uint32_t hash = 0;
    wv_run_fields(machine, 1);
    for (unsigned field = 0; field < 100; field++) {
        wv_run_fields(machine, 1);
        wv_registers r = wv_machine_registers(machine);
        const uint64_t numbers[] = {
            wv_machine_ticks(machine), r.pc, r.x, r.y, r.u, r.s, r.a, r.b, r.dp, r.cc};
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
            hash = mix(hash, numbers[i]);
        }
        const uint8_t *frame = wv_machine_frame(machine);
        for (size_t i = 0; i < (size_t)WV_FRAME_WIDTH * WV_FRAME_HEIGHT; i++) {
            hash = mix(hash, frame[i]);
        }
        size_t count = wv_machine_read_sound(machine, samples, WV_SOUND_CAPACITY);
        for (size_t i = 0; i < count; i++) {
            hash = mix(hash, (uint16_t)samples[i]);
        }
    }
    for (uint32_t address = 0; address <= UINT16_MAX; address++) {
        hash = mix(hash, wv_peek_ram(machine, (uint16_t)address));
    }
    return hash;
}

// The hashes for version 1 were taken with the library of 0.1.0, and that for version 2 from the
// machine that was saved, which was running from the second bank of its cartridge.
static void stored_files_go_on_bit_for_bit(void **state) {
    (void)state;
    static const struct {
        const char *path;
        uint32_t future;
    } files[] = {
        {SOURCE_DIR "/tests/data/stored/snapshot-1.snap", 0x4EFB780A},
        {SOURCE_DIR "/tests/data/stored/snapshot-1-card.snap", 0x10A6F8F1},
        {SOURCE_DIR "/tests/data/stored/snapshot-2.snap", 0x3D5C3AC0},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(files); i++) {
        size_t size;
        uint8_t *bytes = test_read_file(files[i / 2].path, &size);
        wv_machine *machine = idle_machine(WV_COCO2);
        wv_sprite_card *card = NULL;
        if (wv_snapshot_has_device(bytes, size, WV_SPRITE_CARD_NAME)) {
            assert_int_equal(wv_sprite_card_create(machine, &card), WV_OK);
        }
        assert_int_equal(wv_snapshot_restore(machine, bytes, size, NULL), WV_OK);
        if (i % 2 == 1) {
            test_copy_machine(machine, machine); // by way of today's format
        }
        assert_int_equal(wv_machine_set_sample_rate(machine, 44100), WV_OK);
        assert_int_equal(future_of(machine), files[i / 2].future);
        free(bytes);
        wv_sprite_card_destroy(card);
        wv_machine_destroy(machine);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_snapshot_leaves_the_machine_as_it_was),
        cmocka_unit_test(without_frames_the_picture_is_right_after_a_whole_field),
        cmocka_unit_test(a_version_1_file_opens_whole),
        cmocka_unit_test(stored_files_go_on_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
