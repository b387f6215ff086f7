// Each three bytes are a guest's access to the disk controller, and how long it then waits.
#include "fuzz/fuzzer.h"

#include <wyvern/drives.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MOST_ACCESSES = 200 };
    static const uint8_t sectors[3 * 2 * 18 * WV_SECTOR_SIZE];
    static const uint8_t idle[] = {0x13, 0x20, 0xFD}; // sync, and again
    if (size == 0) {
        return 0;
    }
    wv_machine *machine;
    wv_disk_drive *drive;
    wv_disk disk = {3, (uint8_t)(1 + data[0] / 2 % 2), (uint8_t)(18 - data[0] / 4 % 18),
                    data[0] > 240, sectors};
    REQUIRE(wv_machine_create(data[0] % 2 ? WV_COCO2 : WV_DRAGON32, &machine) == WV_OK);
    REQUIRE(wv_disk_drive_create(machine, &disk, &drive) == WV_OK);
    wv_machine_load_ram(machine, 0, idle, sizeof idle);
    for (size_t at = 1; at + 3 <= size && at < 3 * MOST_ACCESSES; at += 3) {
        wv_machine_set_registers(machine, &(wv_registers){.s = 0x100, .cc = WV_CC_I | WV_CC_F});
        wv_poke(machine, (uint16_t)(0xFF40 + data[at] % 16), data[at + 1]);
        wv_peek(machine, (uint16_t)(0xFF40 + data[at] / 16));
        wv_run_cycles(machine, (uint64_t)data[at + 2] * data[at + 2]);
    }
    wv_disk_drive_destroy(drive);
    wv_machine_destroy(machine);
    return 0;
}
