// Refusing bad snapshots, and opening stored ones. random.c shows that a restored machine goes on
// exactly.
#include "machine/rig.h"

#include <wyvern/snapshot.h>
#include <wyvern/sound.h>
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_snapshot_leaves_the_machine_as_it_was),
        cmocka_unit_test(without_frames_the_picture_is_right_after_a_whole_field),
        cmocka_unit_test(a_version_1_file_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
