#include "support/machines.h"

#include "support/test.h"

#include <wyvern/assemble.h>
#include <wyvern/snapshot.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static wv_status read_source(void *source, const char *path, void **bytes, size_t *size,
                             wv_error *error) {
    (void)error;
    if (strcmp(path, "test.asm") != 0) {
        return WV_ERROR_INPUT;
    }
    size_t room = strlen(source) + 32;
    *bytes = malloc(room);
    assert_non_null(*bytes);
    *size = (size_t)snprintf(*bytes, room, " org %d\n%s", TEST_CODE_ADDRESS, (const char *)source);
    return WV_OK;
}

wv_machine *test_machine_with_source(wv_model model, const char *source) {
    enum { SET_MEMORY_SIZE = 0xFFDD };
    wv_assembly *assembly;
    wv_asm_options options = {.read = read_source, .user = (void *)source};
    if (wv_assemble("test.asm", &options, &assembly) != WV_OK) {
        fail_msg("line %u: %s", (unsigned)assembly->diagnostics[0].line - 1,
                 assembly->diagnostics[0].message);
    }
    wv_machine *machine;
    assert_int_equal(wv_machine_create(model, &machine), WV_OK);
    wv_poke(machine, SET_MEMORY_SIZE, 0);
    for (size_t i = 0; i < assembly->segment_count; i++) {
        const wv_asm_segment *segment = &assembly->segments[i];
        assert_int_equal(
            wv_machine_load_ram(machine, segment->address, segment->bytes, segment->size), WV_OK);
    }
    wv_machine_set_registers(
        machine, &(wv_registers){.pc = assembly->entry, .s = 0x0400, .cc = WV_CC_F | WV_CC_I});
    wv_assembly_free(assembly);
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
