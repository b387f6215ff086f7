// A cycle profile of a board of your own: 1 KiB of RAM, a ROM at $FF00, and 30,000 cycles a field.
#include <wyvern/profile.h>
#include <wyvern/target.h>

#include <inttypes.h>
#include <stdio.h>

// clang-format off
static const uint8_t rom[256] = {
    0x10, 0xCE, 0x04, 0x00, // reset  lds  #$400
    0x8D, 0x02,             // again  bsr  square
    0x20, 0xFC,             //        bra  again
    0x1F, 0x89,             // square tfr  a,b
    0x3D,                   //        mul
    0x39,                   //        rts
    [0xFE] = 0xFF, 0x00,    // the reset vector
};
// clang-format on

// These get whatever is not mapped: the board's I/O.
static uint8_t read_io(void *board, uint16_t address) {
    (void)board, (void)address;
    return 0xFF;
}

static void write_io(void *board, uint16_t address, uint8_t value) {
    (void)board, (void)address, (void)value;
}

int main(void) {
    static uint8_t ram[1024];
    wv_cpu *cpu;
    if (wv_cpu_create(&(wv_bus){.read = read_io, .write = write_io}, &cpu) != WV_OK) {
        return 1;
    }
    wv_cpu_set_memory(cpu, ram, sizeof ram, rom, sizeof rom);
    wv_cpu_map(cpu, 0x0000, sizeof ram, WV_MEMORY_RAM, 0);
    wv_cpu_map(cpu, 0xFF00, sizeof rom, WV_MEMORY_SYSTEM_ROM, 0);
    wv_cpu_set_field_length(cpu, 30000);
    wv_cpu_reset(cpu);

    wv_profile *profile = NULL;
    wv_report *report = NULL;
    if (wv_profile_create_on(wv_cpu_target(cpu), NULL, &profile) == WV_OK) {
        wv_cpu_run(cpu, 4 + 1000 * 32);
        wv_profile_report(profile, WV_NO_ROUTINE, &report);
    }
    for (size_t i = 0; report != NULL && i < report->routine_count; i++) {
        const wv_routine *routine = &report->routines[i];
        printf("%s: %" PRIu64 " calls, %" PRIu64 " cycles\n", routine->name, routine->figures.calls,
               routine->figures.self.cycles);
    }
    int status = report != NULL ? 0 : 1;
    wv_report_destroy(report);
    wv_profile_destroy(profile);
    wv_cpu_destroy(cpu);
    return status;
}
