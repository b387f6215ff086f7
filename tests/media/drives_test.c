// The drives in snapshots: a machine that is put back goes on exactly as it did.
#include "support/machines.h"
#include "support/test.h"

#include <wyvern/drives.h>
#include <wyvern/launch.h>
#include <wyvern/pack.h>
#include <wyvern/snapshot.h>

#include <stdlib.h>
#include <string.h>

enum { BUFFER = 0x5000, TRACKS = 35, SECTORS = 18 };

static uint8_t *checkpoint(wv_machine *machine, size_t *size) {
    *size = wv_snapshot_size(machine, WV_SNAPSHOT_NO_FRAMES);
    uint8_t *state = malloc(*size);
    assert_int_equal(wv_snapshot_save(machine, WV_SNAPSHOT_NO_FRAMES, state, *size), WV_OK);
    return state;
}

static void a_write_is_in_snapshots_and_is_undone_by_rewinding(void **state) {
    (void)state;
    static const uint8_t blank[TRACKS * SECTORS * WV_SECTOR_SIZE];
    static const uint8_t request[] = {3, 0, 2, 1, BUFFER >> 8, 0};
    uint8_t sector[WV_SECTOR_SIZE];
    memset(sector, 0x42, sizeof sector);
    for (wv_model model = WV_DRAGON32; model < WV_MODEL_COUNT; model++) {
        wv_machine *machine;
        wv_disk_drive *drive;
        assert_int_equal(wv_machine_create(model, &machine), WV_OK);
        assert_int_equal(
            wv_disk_drive_create(machine, &(wv_disk){TRACKS, 1, SECTORS, false, blank}, &drive),
            WV_OK);
        wv_machine_set_cartridge(machine, wv_disk_rom(model)->bytes, wv_disk_rom(model)->size,
                                 false);
        wv_boot(machine);
        wv_machine_load_ram(machine, 0xEA, request, sizeof request);
        wv_machine_load_ram(machine, BUFFER, sector, sizeof sector);
        wv_begin_call(machine,
                      (uint16_t)(wv_peek(machine, 0xC004) << 8 | wv_peek(machine, 0xC005)));
        size_t size;
        uint8_t *before = checkpoint(machine, &size);
        while (!wv_disk_drive_is_written(drive)) {
            assert_int_equal(wv_run_lines(machine, 20), WV_STOP_DONE);
        }

        // The copy starts in the middle of the sector, with no disk of its own.
        wv_machine *copy;
        wv_disk_drive *other;
        assert_int_equal(wv_machine_create(WV_DRAGON32, &copy), WV_OK);
        assert_int_equal(wv_disk_drive_create(copy, NULL, &other), WV_OK);
        test_copy_machine(copy, machine);
        assert_int_equal(wv_run_fields(machine, 50), WV_STOP_RETURNED);
        assert_int_equal(wv_run_fields(copy, 50), WV_STOP_RETURNED);
        assert_same_machine(machine, copy);
        assert_memory_equal(wv_disk_drive_disk(other)->bytes + (size_t)2 * SECTORS * WV_SECTOR_SIZE,
                            sector, sizeof sector);

        assert_int_equal(wv_snapshot_restore(machine, before, size, NULL), WV_OK);
        assert_false(wv_disk_drive_is_written(drive));
        assert_memory_equal(wv_disk_drive_disk(drive)->bytes, blank, sizeof blank);
        free(before);
        wv_disk_drive_destroy(other);
        wv_disk_drive_destroy(drive);
        wv_machine_destroy(copy);
        wv_machine_destroy(machine);
    }
}

static void a_tape_goes_on_from_a_snapshot_and_from_a_checkpoint(void **state) {
    (void)state;
    // jsr $B8B3, jsr $B748, rts: find the file, and load it.
    static const uint8_t loader[] = {0xBD, 0xB8, 0xB3, 0xBD, 0xB7, 0x48, 0x39};
    uint8_t bytes[600];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)test_random(&seed);
    }
    wv_program program = {
        WV_FORMAT_RAW, &(wv_segment){BUFFER, sizeof bytes, bytes}, 1, BUFFER, false, ""};
    wv_packed packed;
    wv_media *media;
    assert_int_equal(wv_pack(&(wv_pack_file){.name = "a", .program = &program}, 1,
                             &(wv_pack_options){0}, &packed, NULL),
                     WV_OK);
    assert_int_equal(wv_media_read_tape(packed.bytes, packed.size, &media, NULL), WV_OK);

    wv_machine *machines[2];
    wv_tape_deck *decks[2];
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(wv_machine_create(WV_DRAGON32, &machines[i]), WV_OK);
        assert_int_equal(wv_tape_deck_create(machines[i], i == 0 ? &media->tape : NULL, &decks[i]),
                         WV_OK);
    }
    program = (wv_program){
        WV_FORMAT_RAW, &(wv_segment){0x4000, sizeof loader, loader}, 1, 0x4000, false, ""};
    assert_int_equal(wv_launch_program(machines[0], &program, NULL), WV_OK);
    assert_int_equal(wv_run_fields(machines[0], 200), WV_STOP_DONE);
    assert_true(wv_tape_deck_is_playing(decks[0]));
    size_t size;
    uint8_t *midway = checkpoint(machines[0], &size);
    test_copy_machine(machines[1], machines[0]);
    assert_int_equal(wv_run_fields(machines[0], 500), WV_STOP_RETURNED);
    assert_int_equal(wv_snapshot_restore(machines[0], midway, size, NULL), WV_OK);
    for (size_t i = 0; i < 2; i++) {
        uint8_t loaded[sizeof bytes];
        assert_int_equal(wv_run_fields(machines[i], 500), WV_STOP_RETURNED);
        wv_peek_bytes(machines[i], BUFFER, loaded, sizeof loaded);
        assert_memory_equal(loaded, bytes, sizeof bytes);
    }
    assert_same_machine(machines[0], machines[1]);
    for (size_t i = 0; i < 2; i++) {
        wv_tape_deck_destroy(decks[i]);
        wv_machine_destroy(machines[i]);
    }
    free(midway);
    free(packed.bytes);
    wv_media_destroy(media);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_is_in_snapshots_and_is_undone_by_rewinding),
        cmocka_unit_test(a_tape_goes_on_from_a_snapshot_and_from_a_checkpoint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
