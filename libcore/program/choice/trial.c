#include "program/choice/trial.h"

#include "support/compiler.h"
#include "target/tools.h"

#include <wyvern/debug.h>
#include <wyvern/device.h>
#include <wyvern/video.h>

#include <string.h>

enum {
    // Each turn presses for HELD_FIELDS, and then lets go.
    TURN_FIELDS = 8,
    HELD_FIELDS = 5,
    IRQ_HANDLER = 0x010D,
    FIRQ_HANDLER = 0x0110,
    IO_ADDRESS = 0xFF00,

    // Any program may write to $FF40 or $FF48, to stop a disk's motor.
    CARTRIDGE_REGISTERS = 0xFF41,
    DRAGON_DISK_LATCH = 0xFF48,
    LAST_CARTRIDGE_REGISTER = 0xFF7F,
    FEW_ACCESSES = 8,
    OPEN_BUS = 0xFF,
};

// WV_KEY_COUNT is a turn with no key.
static const uint8_t turns[] = {
    WV_KEY_COUNT, WV_KEY_COUNT, WV_KEY_ENTER,  WV_KEY_COUNT,  WV_KEY_SPACE,
    WV_KEY_ENTER, WV_KEY_LEFT,  WV_KEY_UP,     WV_KEY_RIGHT,  WV_KEY_DOWN,
    WV_KEY_A,     WV_KEY_A + 3, WV_KEY_A + 18, WV_KEY_A + 22, WV_KEY_SPACE,
};

typedef struct trial_run {
    wv_trial *trial;
    wv_machine *machine;
    unsigned latch_accesses;
} trial_run;

static uint8_t note_access(void *context, wv_machine *machine, uint16_t address) {
    (void)machine;
    trial_run *run = context;
    bool stops_motor = address == DRAGON_DISK_LATCH && ++run->latch_accesses <= FEW_ACCESSES;
    if (!stops_motor && run->trial->cartridge_address == 0) {
        run->trial->cartridge_address = address;
    }
    return OPEN_BUS;
}

static void note_write(void *context, wv_machine *machine, uint16_t address, uint8_t value) {
    (void)value;
    note_access(context, machine, address);
}

static void note_coco3_vector(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    if (wv_is_coco3_vector(access->address) && access->ram_address < 0) {
        ((trial_run *)context)->trial->coco3_vector = access->address;
    }
}

static void note_rom_read(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    ((trial_run *)context)->trial->rom_reads +=
        (uint16_t)(access->address - WV_ROM_ADDRESS) < WV_ROM_SIZE &&
        (uint16_t)(access->instruction - WV_ROM_ADDRESS) >= WV_ROM_SIZE && access->ram_address < 0;
}

static uint32_t hash(uint32_t sum, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i + sizeof sum <= size; i += sizeof sum) {
        uint32_t word; // in the host's order, as hashes are only compared
        memcpy(&word, bytes + i, sizeof word);
        sum = (sum ^ word) * 0x9E3779B1U;
        sum ^= sum >> 15;
    }
    return sum;
}

static void press(wv_machine *machine, wv_key key, wv_trial_kind kind, bool down) {
    if (key == WV_KEY_ENTER) {
        wv_joystick stick = {WV_JOYSTICK_CENTRE, WV_JOYSTICK_CENTRE, down};
        wv_machine_set_joystick(machine, WV_JOYSTICK_RIGHT, stick);
    }
    if (key == WV_KEY_ENTER || (key != WV_KEY_COUNT && kind != WV_TRIAL_WATCHING)) {
        wv_machine_set_key(machine, key, down);
    }
}

static void play(const trial_run *run, wv_trial_kind kind, wv_survey *survey) {
    wv_machine *machine = run->machine;
    wv_stop stop = WV_STOP_DONE;
    for (size_t turn = 0; turn < WV_COUNT_OF(turns) && stop == WV_STOP_DONE; turn++) {
        press(machine, turns[turn], kind, true);
        stop = wv_run_fields(machine, HELD_FIELDS);
        press(machine, turns[turn], kind, false);
        if (stop == WV_STOP_DONE && survey->reads_keys && kind != WV_TRIAL_IF_IN_DOUBT) {
            run->trial->pictures = hash(run->trial->pictures, wv_machine_frame(machine),
                                        (size_t)WV_FRAME_WIDTH * WV_FRAME_HEIGHT);
        }
        stop = stop == WV_STOP_DONE ? wv_run_fields(machine, TURN_FIELDS - HELD_FIELDS) : stop;

        // This finds code that was unpacked, or is reached through a table.
        wv_survey_code(survey, machine, wv_machine_registers(machine).pc);
    }
    wv_survey_code(survey, machine, wv_peek_word(machine, IRQ_HANDLER));
    wv_survey_code(survey, machine, wv_peek_word(machine, FIRQ_HANDLER));
    run->trial->stopped_at = stop == WV_STOP_LOCKED ? wv_machine_registers(machine).pc : 0;
}

// The machine has 64K.
static void look_at_ram(const wv_machine *machine, wv_trial *trial) {
    static const uint8_t zeros[256];
    uint8_t page[sizeof zeros];
    for (unsigned address = 0; address < IO_ADDRESS; address += sizeof page) {
        wv_peek_ram_bytes(machine, (uint16_t)address, page, sizeof page);
        if (address < WV_ROM_ADDRESS) {
            trial->memory = hash(trial->memory, page, sizeof page);
        } else {
            trial->used_upper_ram |= memcmp(page, zeros, sizeof page) != 0;
        }
    }
}

static void launch_and_play(trial_run *run, const wv_program *program, wv_trial_kind kind,
                            wv_survey *survey) {
    wv_machine *machine = run->machine;
    if (!wv_program_is_cartridge(program)) {
        uint8_t port[WV_ROM_SIZE]; // whatever will be plugged in, the trial ends at a call to it
        memset(port, WV_LOCK_UP_OPCODE, sizeof port);
        wv_machine_set_cartridge(machine, port, sizeof port, false);
    }
    if (wv_launch_program(machine, program, NULL) != WV_OK) {
        return;
    }
    wv_survey_code(survey, machine, wv_machine_registers(machine).pc);
    if (kind == WV_TRIAL_IF_IN_DOUBT && survey->coco3_register == 0 && !survey->has_6309_code &&
        !survey->sets_coco3_vector) {
        return;
    }
    bool counts_reads = kind == WV_TRIAL_PLAYING && survey->points_at_rom && !survey->maps_all_ram;
    wv_observer observer = {
        .context = run, .write = note_coco3_vector, .read = counts_reads ? note_rom_read : NULL};
    if (survey->sets_coco3_vector || counts_reads) {
        wv_add_observer(machine, &observer);
    }
    play(run, kind, survey);
    wv_remove_observer(machine, &observer);
    if (kind != WV_TRIAL_IF_IN_DOUBT) {
        look_at_ram(machine, run->trial);
    }

    // A program for any CoCo sets the usual vector too.
    if (wv_peek_word(machine, IRQ_HANDLER) < WV_ROM_ADDRESS ||
        wv_peek_word(machine, FIRQ_HANDLER) < WV_ROM_ADDRESS) {
        run->trial->coco3_vector = 0;
    }
}

wv_status wv_run_trial(const wv_program *program, wv_model model, wv_trial_kind kind,
                       wv_survey *survey, wv_trial *trial) {
    *trial = (wv_trial){0};
    trial_run run = {.trial = trial};
    wv_status status = wv_machine_create(model, &run.machine);
    if (status != WV_OK) {
        return status;
    }
    wv_device listener = {.name = "trial",
                          .context = &run,
                          .first_address = CARTRIDGE_REGISTERS,
                          .last_address = LAST_CARTRIDGE_REGISTER,
                          .read = note_access,
                          .write = note_write};
    status = wv_attach_device(run.machine, &listener);
    if (status == WV_OK) {
        launch_and_play(&run, program, kind, survey);
    }
    trial->signs = *wv_machine_relatives(run.machine);
    if (trial->signs.writes_at_random) {
        trial->coco3_vector = trial->cartridge_address = 0;
    }
    wv_machine_destroy(run.machine);
    return status;
}
