#include "support/machines.h"

#include "support/test.h"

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
