#include "program/boot_rom.h"
#include "support/error.h"

#include <wyvern/debug.h>
#include <wyvern/launch.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_DEMO "shooter"

enum {
    IO_ADDRESS = 0xFF00,
    KEY_ROWS = 0xFF00,
    SAM_SET_ALL_RAM = 0xFFDF,
    DISK_ROM_ENTRY = 0xC002,

    START_UP_FIELDS = 600,    // the longest that a ROM may take
    POLLING_FIELDS = 3,       // of reading the keyboard, which mean that it awaits a command
    LONGEST_INTERRUPT = 1000, // instructions

    BASIC_STACK = 0x7F32,
    STACK_ROOM = 128,
    FIRST_SCREEN = 0x0400, // the text screen and BASIC's four graphics pages
    SCREENS_END = 0x1E00,
    VARIABLES_END = 0x0200,
};

static bool run_to(wv_machine *machine, uint16_t address) {
    unsigned traps = wv_get_traps(machine, address);
    wv_set_traps(machine, address, traps | WV_TRAP_EXECUTE);
    const wv_model_info *model = wv_model_describe(wv_machine_model(machine));
    uint64_t deadline =
        wv_machine_ticks(machine) + (uint64_t)START_UP_FIELDS * model->ticks_per_field;
    wv_stop stop;
    do {
        stop = wv_run_until(machine, deadline);
    } while (stop != WV_STOP_DONE && stop != WV_STOP_LOCKED &&
             wv_machine_registers(machine).pc != address);
    wv_set_traps(machine, address, traps);
    return wv_machine_registers(machine).pc == address;
}

// Booting

static void insert_boot_rom(wv_machine *machine) {
    enum { WARM_START_FLAG = 0x71 };
    const wv_rom *rom = wv_boot_rom(wv_machine_model(machine));
    wv_machine_set_rom(machine, rom->bytes, rom->size);
    wv_guard_boot_rom(machine);
    wv_machine_load_ram(machine, WARM_START_FLAG, &(const uint8_t){0}, 1);
}

void wv_boot(wv_machine *machine) {
    insert_boot_rom(machine);
    wv_machine_reset(machine);
    if (run_to(machine, wv_boot_rom_label(wv_machine_model(machine), "rom_ready"))) {
        wv_registers registers = wv_machine_registers(machine);
        wv_machine_set_registers(machine, &(wv_registers){.pc = registers.pc, .s = registers.s});
    }
}

static void note_key_read(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    *(bool *)context |= access->address == KEY_ROWS;
}

// A ROM that never reads the keyboard is given all the time that any may take.
static wv_status await_own_rom(wv_machine *machine, wv_error *error) {
    bool keys_read = false;
    wv_observer observer = {.context = &keys_read, .read = note_key_read};
    wv_status status = wv_add_observer(machine, &observer);
    if (status != WV_OK) {
        return wv_fail(error, status, 0, "the machine has too many observers");
    }
    wv_machine_reset(machine);
    for (int field = 0, polling = 0; field < START_UP_FIELDS && polling < POLLING_FIELDS; field++) {
        keys_read = false;
        wv_run_fields(machine, 1);
        polling = keys_read ? polling + 1 : 0;
    }
    wv_remove_observer(machine, &observer);

    // Let the new field's interrupt come and go.
    if ((wv_machine_registers(machine).cc & WV_CC_I) == 0) {
        wv_run_lines(machine, 1);
        for (int i = 0; i < LONGEST_INTERRUPT && wv_machine_registers(machine).cc & WV_CC_I; i++) {
            wv_run_instruction(machine);
        }
    }
    if (wv_machine_cpu_state(machine) == WV_CPU_LOCKED) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "the system ROM locked up at $%04X as it started",
                       wv_machine_registers(machine).pc);
    }
    return WV_OK;
}

// Cartridges

static wv_status start_cartridge(wv_machine *machine, const wv_program *program, wv_error *error) {
    uint8_t *image;
    size_t size;
    wv_status status = wv_program_cartridge_image(program, &image, &size, error);
    if (status != WV_OK) {
        return status;
    }
    bool is_disk_rom = size >= 2 && memcmp(image, "DK", 2) == 0;
    status = wv_machine_set_cartridge(machine, image, size, !is_disk_rom);
    free(image);
    if (status != WV_OK) {
        return wv_fail(error, status, 0, "%s", wv_status_text(status));
    }
    wv_machine_reset(machine);
    if (!run_to(machine, is_disk_rom ? DISK_ROM_ENTRY : WV_CARTRIDGE_ADDRESS)) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "the system ROM did not start the cartridge");
    }
    if (!program->entry_is_guessed && program->entry != WV_CARTRIDGE_ADDRESS) {
        wv_registers registers = wv_machine_registers(machine);
        registers.pc = program->entry;
        wv_machine_set_registers(machine, &registers);
    }
    return WV_OK;
}

// Programs in RAM

// Disk BASIC loads through the CPU, and some binaries use that to set the video mode.
static bool is_io_setting(const wv_program *program, const wv_segment *segment) {
    return program->format == WV_FORMAT_DECB && segment->address >= IO_ADDRESS &&
           segment->address + segment->size <= WV_RETURN_ADDRESS;
}

static wv_status check_fit(const wv_model_info *model, const wv_program *program, wv_error *error) {
    uint32_t ram_end = model->ram_size < IO_ADDRESS ? model->ram_size : IO_ADDRESS;
    for (size_t i = 0; i < program->segment_count; i++) {
        const wv_segment *segment = &program->segments[i];
        uint32_t end = segment->address + segment->size;
        if (end > ram_end && !is_io_setting(program, segment)) {
            return wv_fail(error, WV_ERROR_LIMIT, 0,
                           "the segment at $%04X-$%04" PRIX32 " runs past the RAM of the %s, which "
                           "ends at $%04" PRIX32 "%s",
                           segment->address, end - 1, model->name, ram_end - 1,
                           end <= IO_ADDRESS ? "; --machine dragon64 and coco2 have 64K" : "");
        }
    }
    return WV_OK;
}

static bool overlaps(const wv_program *program, uint32_t start, uint32_t end) {
    for (size_t i = 0; i < program->segment_count; i++) {
        const wv_segment *segment = &program->segments[i];
        if (segment->address < end && segment->address + segment->size > start) {
            return true;
        }
    }
    return false;
}

// The highest top, at or below `top`, of a stack that the program leaves alone, or 0.
static uint16_t find_stack(const wv_program *program, uint16_t top, uint16_t floor) {
    for (; top >= floor + STACK_ROOM; top -= STACK_ROOM / 2) {
        if (!overlaps(program, (uint32_t)top - STACK_ROOM, top)) {
            return top;
        }
    }
    return 0;
}

// The ROM's own stack if it is free, and otherwise one that is off the screen if possible.
static uint16_t place_stack(const wv_program *program, uint16_t rom_stack) {
    uint16_t top = rom_stack >= STACK_ROOM && rom_stack <= WV_ROM_ADDRESS ? rom_stack : BASIC_STACK;
    if (!overlaps(program, (uint32_t)top - STACK_ROOM, top)) {
        return top;
    }
    top = find_stack(program, BASIC_STACK, SCREENS_END);
    top = top != 0 ? top : find_stack(program, FIRST_SCREEN, VARIABLES_END);
    return top != 0 ? top : find_stack(program, WV_ROM_ADDRESS, 0);
}

// As a 64K loader does, copies the ROMs to the RAM beneath them, so that their routines still work.
static void switch_to_all_ram(wv_machine *machine) {
    for (uint32_t address = WV_ROM_ADDRESS; address < IO_ADDRESS; address += 0x100) {
        uint8_t page[0x100];
        wv_peek_bytes(machine, (uint16_t)address, page, sizeof page);
        wv_machine_load_ram(machine, address, page, sizeof page);
    }
    wv_poke(machine, SAM_SET_ALL_RAM, 0);
}

static void load_segments(wv_machine *machine, const wv_program *program) {
    if (overlaps(program, WV_ROM_ADDRESS, IO_ADDRESS)) {
        switch_to_all_ram(machine);
    }
    for (size_t i = 0; i < program->segment_count; i++) {
        const wv_segment *segment = &program->segments[i];
        if (!is_io_setting(program, segment)) {
            wv_machine_load_ram(machine, segment->address, segment->bytes, segment->size);
            continue;
        }
        for (uint32_t offset = 0; offset < segment->size; offset++) {
            wv_poke(machine, (uint16_t)(segment->address + offset), segment->bytes[offset]);
        }
    }
}

static wv_status call_program(wv_machine *machine, const wv_program *program, wv_error *error) {
    wv_registers registers = wv_machine_registers(machine);
    registers.s = place_stack(program, registers.s);
    if (registers.s == 0) {
        return wv_fail(error, WV_ERROR_LIMIT, 0,
                       "the program leaves no %d bytes below $8000 for a stack", STACK_ROOM);
    }
    registers.dp = 0;
    if (overlaps(program, WV_ROM_ADDRESS, WV_CARTRIDGE_ADDRESS)) {
        registers.cc |= WV_CC_I | WV_CC_F; // the ROM's handlers may be gone
    }
    load_segments(machine, program);
    wv_machine_set_registers(machine, &registers);
    wv_begin_call(machine, program->entry);
    return WV_OK;
}

// The interface

static wv_status launch(wv_machine *machine, const wv_program *program, bool has_own_rom,
                        wv_error *error) {
    if (wv_program_is_cartridge(program)) {
        if (!has_own_rom) {
            insert_boot_rom(machine);
        }
        return start_cartridge(machine, program, error);
    }
    wv_status status = check_fit(wv_model_describe(wv_machine_model(machine)), program, error);
    if (status == WV_OK && has_own_rom) {
        status = await_own_rom(machine, error);
    } else if (status == WV_OK) {
        wv_boot(machine);
    }
    return status == WV_OK ? call_program(machine, program, error) : status;
}

wv_status wv_launch_program(wv_machine *machine, const wv_program *program, wv_error *error) {
    return launch(machine, program, false, error);
}

wv_status wv_launch_on_own_rom(wv_machine *machine, const wv_program *program, wv_error *error) {
    return launch(machine, program, true, error);
}

const wv_rom *wv_demo_find(const char *name) {
    const wv_rom *rom = wv_rom_find(name != NULL ? name : DEFAULT_DEMO);
    return rom != NULL && rom->is_demo ? rom : NULL;
}

wv_status wv_launch_demo(wv_machine *machine, const char *name, wv_error *error) {
    const wv_rom *demo = wv_demo_find(name);
    if (demo == NULL) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "there is no such demo");
    }
    wv_segment image = {demo->address, (uint32_t)demo->size, demo->bytes};
    wv_program cartridge = {WV_FORMAT_CARTRIDGE, &image, 1, WV_CARTRIDGE_ADDRESS, false, ""};
    return wv_launch_program(machine, &cartridge, error);
}

void wv_plug_engine(wv_machine *machine) {
    const wv_rom *engine = wv_rom_find("engine");
    wv_machine_set_cartridge(machine, engine->bytes, engine->size, false);
}
