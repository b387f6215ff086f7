#include "support/machines.h"

#include "support/test.h"

#include <wyvern/snapshot.h>

#include <stdlib.h>

wv_machine *test_machine_with_rom_file(wv_model model, const char *path) {
    size_t size;
    uint8_t *rom = test_read_file(path, &size);
    wv_machine *machine;
    assert_int_equal(wv_machine_create(model, &machine), WV_OK);
    assert_int_equal(wv_machine_set_rom(machine, rom, size), WV_OK);
    wv_machine_reset(machine);
    free(rom);
    return machine;
}

uint8_t *test_snapshot(wv_machine *machine, size_t *size) {
    *size = wv_snapshot_size(machine, WV_SNAPSHOT_WHOLE);
    uint8_t *bytes = malloc(*size);
    assert_non_null(bytes);
    assert_int_equal(wv_snapshot_save(machine, WV_SNAPSHOT_WHOLE, bytes, *size), WV_OK);
    return bytes;
}

void test_copy_machine(wv_machine *to, wv_machine *from) {
    size_t size;
    uint8_t *bytes = test_snapshot(from, &size);
    assert_int_equal(wv_snapshot_restore(to, bytes, size, NULL), WV_OK);
    free(bytes);
}

void assert_same_machine(wv_machine *a, wv_machine *b) {
    size_t a_size;
    size_t b_size;
    uint8_t *a_bytes = test_snapshot(a, &a_size);
    uint8_t *b_bytes = test_snapshot(b, &b_size);
    assert_int_equal(a_size, b_size);
    size_t same = 0;
    while (same < a_size && a_bytes[same] == b_bytes[same]) {
        same++;
    }
    free(a_bytes);
    free(b_bytes);
    assert_int_equal(same, a_size); // or else the offset at which the snapshots differ
}
