// What RAM holds at power-on.
#include "machine/machine.h"

// XRoar's pattern, after dynamic RAM: runs of four bytes, by turns $00 and $FF, except that each
// 256 begin with a run of eight.
static uint8_t pattern_at(uint32_t address) {
    unsigned run = address / 4 % 64;
    unsigned changes = address / 256 + (run > 0 ? run - 1 : 0);
    return changes % 2 != 0 ? 0xFF : 0x00;
}

// SplitMix64.
static uint8_t noise_at(uint32_t address, uint32_t seed) {
    uint64_t mixed = (((uint64_t)seed << 32 | address) + 1) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    return (uint8_t)((mixed ^ mixed >> 27) * 0x94D049BB133111EBU >> 56);
}

void wv_machine_fill_ram(wv_machine *m, wv_ram_fill fill, uint32_t seed) {
    wv_video_catch_up(m);
    uint8_t *ram = m->memory.ram;
    uint32_t size = m->timing->info.ram_size;
    for (uint32_t address = 0; address < size; address++) {
        ram[address] = fill == WV_RAM_PATTERN  ? pattern_at(address)
                       : fill == WV_RAM_RANDOM ? noise_at(address, seed)
                                               : 0;
    }
    wv_target_forget_given(&m->target);
    wv_target_memory_loaded(&m->target);
}
