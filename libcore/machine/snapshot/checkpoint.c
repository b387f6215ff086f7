#include "machine/snapshot/checkpoint.h"

#include "machine/machine.h"

#include <stdlib.h>
#include <string.h>

struct wv_checkpoint {
    wv_machine machine;
    uint8_t device_states[WV_MAX_DEVICES][WV_MAX_DEVICE_STATE];
};

wv_checkpoint *wv_checkpoint_take(wv_machine *machine) {
    wv_checkpoint *checkpoint = malloc(sizeof *checkpoint);
    if (checkpoint == NULL) {
        return NULL;
    }
    wv_video_catch_up(machine);
    for (unsigned i = 0; i < machine->devices.count; i++) {
        const wv_device *device = machine->devices.slots[i].device;
        if (device->save != NULL) {
            device->save(device->context, checkpoint->device_states[i]);
        }
    }
    checkpoint->machine = *machine;
    return checkpoint;
}

static void restore_memory(wv_memory *memory, const wv_memory *saved, uint32_t ram_size) {
    if (memcmp(memory->bank_start, saved->bank_start, sizeof saved->bank_start) != 0 ||
        memory->second_rom_selected != saved->second_rom_selected) {
        *memory = *saved;
        return;
    }
    for (uint32_t address = 0; address < ram_size; address += WV_BANK_SIZE) {
        size_t offset = wv_ram_offset(saved, address);
        memcpy(&memory->bytes[offset], &saved->bytes[offset], WV_BANK_SIZE);
    }
    memory->window_is_stale = saved->window_is_stale;
    memory->next_move_cycle = saved->next_move_cycle;
}

void wv_checkpoint_restore(const wv_checkpoint *checkpoint, wv_machine *machine) {
    const wv_machine *saved = &checkpoint->machine;
    memcpy(machine, saved, offsetof(wv_machine, memory));
    restore_memory(&machine->memory, &saved->memory, saved->timing->info.ram_size);
    memcpy(&machine->video, &saved->video, offsetof(wv_video, frames));
    memcpy(&machine->sound, &saved->sound, offsetof(wv_sound, queue));
    for (unsigned i = 0; i < machine->devices.count; i++) {
        const wv_device *device = machine->devices.slots[i].device;
        if (device->restore != NULL) {
            device->restore(device->context, checkpoint->device_states[i]);
        }
    }
}
