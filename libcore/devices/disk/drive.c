// The two disk cartridges: a controller, a latch, and how they are wired to the CPU's lines. The
// wiring is as XRoar has it (src/rsdos.c and src/dragondos.c).
#include "devices/bytes.h"
#include "devices/disk/controller.h"

#include <wyvern/drives.h>

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_ADDRESS = 0xFF40,
    LAST_ADDRESS = 0xFF5F,
    UPPER_HALF =
        0x08, // the CoCo has its latch below and its controller here; the Dragon the reverse

    // The CoCo's latch. Its motor bit, like the Dragon's, changes nothing here.
    COCO_DRIVE_0 = 0x01,
    COCO_DOUBLE_DENSITY = 0x20, // which also lets INTRQ through to NMI
    COCO_SIDE = 0x40,
    COCO_HALT = 0x80, // halt the CPU except while DRQ is high; INTRQ clears this

    // The Dragon's. DRQ goes to the CART line.
    DRAGON_DRIVE = 0x03,
    DRAGON_SINGLE_DENSITY = 0x08,
    DRAGON_NMI = 0x20,

    // A CPU that leaves HALT runs an instruction before it sees an NMI that came with the release.
    // Disk BASIC stores a sector's last byte with it.
    NMI_DELAY = 2 * WV_TICKS_PER_CYCLE,

    STATE_BYTES = offsetof(wv_fdc_state, count),
    STATE_SIZE = STATE_BYTES + 2 + 2 + 8 + 3 + 8,
    SHAPE_SIZE = 4,
};

struct wv_disk_drive {
    wv_device device;
    wv_machine *machine;
    wv_fdc fdc;
    uint8_t latch;
    bool nmi, cart; // as last asked for
    uint64_t last_busy;
};

// Loading a snapshot can change the model, so this is done at every access.
static wv_fdc wired(const wv_disk_drive *drive) {
    wv_fdc fdc = drive->fdc;
    wv_model model = wv_machine_model(drive->machine);
    fdc.ticks_per_second = wv_model_describe(model)->ticks_per_second;
    fdc.is_dragon = model != WV_COCO2;
    fdc.is_selected =
        fdc.is_dragon ? (drive->latch & DRAGON_DRIVE) == 0 : (drive->latch & COCO_DRIVE_0) != 0;
    fdc.is_single_density = fdc.is_dragon ? (drive->latch & DRAGON_SINGLE_DENSITY) != 0
                                          : (drive->latch & COCO_DOUBLE_DENSITY) == 0;
    fdc.side = (drive->latch & COCO_SIDE) != 0;
    return fdc;
}

static void drive_lines(wv_disk_drive *drive, uint64_t ticks) {
    wv_machine *machine = drive->machine;
    const wv_fdc_state *now = &drive->fdc.now;
    bool is_dragon = drive->fdc.is_dragon;
    bool nmi = now->intrq && drive->latch & (is_dragon ? DRAGON_NMI : COCO_DOUBLE_DENSITY);
    if (nmi != drive->nmi) {
        drive->nmi = nmi;
        wv_device_interrupt(machine, &drive->device, WV_NMI,
                            nmi ? wv_machine_ticks(machine) + NMI_DELAY : WV_NEVER);
    }
    if (!is_dragon) {
        drive->latch &= (uint8_t)(now->intrq ? ~COCO_HALT : 0xFF);
        wv_device_halt(machine, &drive->device, drive->latch & COCO_HALT && !now->drq);
    } else if (now->drq != drive->cart) {
        drive->cart = now->drq;
        wv_device_drive_cart(machine, &drive->device, now->drq ? ticks : WV_NEVER);
    }
    drive->last_busy = wv_fdc_is_busy(&drive->fdc) ? ticks : drive->last_busy;
    wv_device_set_timer(machine, &drive->device, now->due);
}

static bool is_controller(const wv_fdc *fdc, uint16_t address) {
    return fdc->is_dragon ? (address & 0x0C) == 0 : (address & UPPER_HALF) != 0;
}

static uint8_t peek(void *context, const wv_machine *machine, uint16_t address) {
    wv_fdc fdc = wired(context);
    return is_controller(&fdc, address) ? wv_fdc_peek(&fdc, address & 3, wv_machine_ticks(machine))
                                        : 0xFF;
}

static uint8_t read_register(void *context, wv_machine *machine, uint16_t address) {
    wv_disk_drive *drive = context;
    drive->fdc = wired(drive);
    if (!is_controller(&drive->fdc, address)) {
        return 0xFF;
    }
    bool had_request = drive->fdc.now.drq || drive->fdc.now.intrq;
    uint8_t value = wv_fdc_read(&drive->fdc, address & 3, wv_machine_ticks(machine));
    if (had_request) {
        drive_lines(drive, wv_machine_ticks(machine));
    }
    return value;
}

static void write_register(void *context, wv_machine *machine, uint16_t address, uint8_t value) {
    wv_disk_drive *drive = context;
    drive->fdc = wired(drive);
    if (is_controller(&drive->fdc, address)) {
        wv_fdc_write(&drive->fdc, address & 3, value, wv_machine_ticks(machine));
    } else if (!drive->fdc.is_dragon || address & UPPER_HALF) {
        drive->latch = value;
    }
    drive_lines(drive, wv_machine_ticks(machine));
}

static void timer(void *context, wv_machine *machine, uint64_t ticks) {
    (void)machine;
    wv_disk_drive *drive = context;
    drive->fdc = wired(drive);
    drive->fdc.now.due = ticks;
    wv_fdc_advance(&drive->fdc);
    drive_lines(drive, ticks);
}

static void reset(void *context, wv_machine *machine) {
    (void)machine;
    wv_disk_drive *drive = context;
    wv_fdc_reset(&drive->fdc);
    drive->latch = 0;
    drive->nmi = drive->cart = false;
}

static void save(void *context, uint8_t *state) {
    const wv_disk_drive *drive = context;
    const wv_fdc_state *now = &drive->fdc.now;
    state = (uint8_t *)memcpy(state, now, STATE_BYTES) + STATE_BYTES;
    wv_save_number(&state, now->count, 2);
    wv_save_number(&state, now->since_mark, 2);
    wv_save_number(&state, now->due, 8);
    wv_save_number(&state, drive->latch, 1);
    wv_save_number(&state, drive->nmi, 1);
    wv_save_number(&state, drive->cart, 1);
    wv_save_number(&state, drive->last_busy, 8);
}

static void restore(void *context, const uint8_t *state) {
    wv_disk_drive *drive = context;
    wv_fdc_state *now = &drive->fdc.now;
    memcpy(now, state, STATE_BYTES);
    state += STATE_BYTES;
    now->count = (uint16_t)wv_restore_number(&state, 2);
    now->since_mark = (uint16_t)wv_restore_number(&state, 2);
    now->due = wv_restore_number(&state, 8);
    drive->latch = (uint8_t)wv_restore_number(&state, 1);
    drive->nmi = wv_restore_number(&state, 1) != 0;
    drive->cart = wv_restore_number(&state, 1) != 0;
    drive->last_busy = wv_restore_number(&state, 8);
}

static wv_status insert(wv_disk_drive *drive, const wv_disk *disk) {
    wv_fdc *fdc = &drive->fdc;
    size_t size = wv_disk_size(disk);
    uint8_t *sectors = size == wv_disk_size(&fdc->disk) && fdc->sectors != NULL
                           ? fdc->sectors
                           : realloc(fdc->sectors, size + 1);
    if (sectors == NULL) {
        return WV_ERROR_MEMORY;
    }
    fdc->disk = size > 0 ? *disk : (wv_disk){0};
    fdc->disk.bytes = fdc->sectors = size > 0 ? memcpy(sectors, disk->bytes, size) : sectors;
    return WV_OK;
}

static size_t contents_size(void *context, wv_snapshot_scope scope) {
    (void)scope;
    return SHAPE_SIZE + wv_disk_size(wv_disk_drive_disk(context));
}

static void save_contents(void *context, wv_snapshot_scope scope, uint8_t *bytes) {
    (void)scope;
    const wv_disk *disk = wv_disk_drive_disk(context);
    memcpy(bytes, (const uint8_t[]){disk->tracks, disk->sides, disk->sectors, disk->is_protected},
           SHAPE_SIZE);
    memcpy(bytes + SHAPE_SIZE, disk->bytes, wv_disk_size(disk));
}

static wv_status restore_contents(void *context, wv_snapshot_scope scope, const uint8_t *bytes,
                                  size_t size) {
    (void)scope;
    if (size < SHAPE_SIZE) {
        return WV_ERROR_INPUT;
    }
    wv_disk disk = {bytes[0], bytes[1], bytes[2], bytes[3] != 0, bytes + SHAPE_SIZE};
    return disk.sides <= 2 && wv_disk_size(&disk) == size - SHAPE_SIZE ? insert(context, &disk)
                                                                       : WV_ERROR_INPUT;
}

wv_status wv_disk_drive_create(wv_machine *machine, const wv_disk *disk, wv_disk_drive **drive) {
    wv_disk_drive *made = calloc(1, sizeof *made);
    *drive = NULL;
    if (made == NULL) {
        return WV_ERROR_MEMORY;
    }
    made->machine = machine;
    made->device = (wv_device){
        .name = WV_DISK_DRIVE_NAME,
        .context = made,
        .first_address = FIRST_ADDRESS,
        .last_address = LAST_ADDRESS,
        .reset = reset,
        .read = read_register,
        .peek = peek,
        .write = write_register,
        .state_size = STATE_SIZE,
        .save = save,
        .restore = restore,
        .timer = timer,
        .contents_size = contents_size,
        .save_contents = save_contents,
        .restore_contents = restore_contents,
    };
    reset(made, machine);
    wv_status status = insert(made, disk != NULL ? disk : &(wv_disk){0});
    status = status == WV_OK ? wv_attach_device(machine, &made->device) : status;
    if (status != WV_OK) {
        free(made->fdc.sectors);
        free(made);
        return status;
    }
    *drive = made;
    return WV_OK;
}

void wv_disk_drive_destroy(wv_disk_drive *drive) {
    if (drive != NULL) {
        wv_detach_device(drive->machine, &drive->device);
        free(drive->fdc.sectors);
        free(drive);
    }
}

const wv_disk *wv_disk_drive_disk(const wv_disk_drive *drive) {
    return &drive->fdc.disk;
}

bool wv_disk_drive_is_written(const wv_disk_drive *drive) {
    return drive->fdc.now.is_written;
}

bool wv_disk_drive_is_busy(const wv_disk_drive *drive) {
    uint64_t since = wv_machine_ticks(drive->machine) - drive->last_busy;
    return wv_fdc_is_busy(&drive->fdc) ||
           (drive->last_busy != 0 &&
            since < wv_model_describe(wv_machine_model(drive->machine))->ticks_per_field);
}

const wv_rom *wv_disk_rom(wv_model model) {
    return wv_rom_find(model == WV_COCO2 ? "disk-coco" : "disk");
}
