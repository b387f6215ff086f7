// A checkpoint is a plain copy, for one machine, and leaves out the ROMs and what the guest cannot
// see.
#include "machine/machine.h"
#include "machine/snapshot/snapshot.h"

#include <stdlib.h>
#include <string.h>

typedef struct machine_checkpoint {
    wv_processor cpu;
    wv_clock clock;
    wv_call_in_progress call;
    uint16_t sam_bits;
    wv_interrupts interrupts;
    wv_pia_side pia[WV_PIA_SIDES];
    wv_inputs inputs;
    wv_devices devices;
    wv_video video;
    wv_sound sound;
    bool second_rom_selected;
    uint8_t cartridge_bank;
    size_t contents_sizes[WV_MAX_DEVICES];
    uint8_t bytes[]; // RAM, then the state and the contents of each device
} machine_checkpoint;

void *wv_machine_take_checkpoint(wv_target *target) {
    wv_machine *m = target->machine;
    size_t ram_size = m->timing->info.ram_size;
    size_t size = sizeof(machine_checkpoint) + ram_size;
    for (unsigned i = 0; i < m->devices.count; i++) {
        const wv_device *device = m->devices.slots[i].device;
        size += device->state_size + wv_device_contents_size(device, WV_SNAPSHOT_NO_FRAMES);
    }
    machine_checkpoint *saved = calloc(1, size);
    if (saved == NULL) {
        return NULL;
    }
    wv_video_catch_up(m);
    *saved = (machine_checkpoint){
        .cpu = m->cpu,
        .clock = m->clock,
        .call = target->call,
        .sam_bits = m->sam.bits,
        .interrupts = m->interrupts,
        .inputs = m->inputs,
        .devices = m->devices,
        .video = m->video,
        .sound = m->sound,
        .second_rom_selected = m->memory.second_rom_selected,
        .cartridge_bank = m->memory.cartridge_bank,
    };
    memcpy(saved->pia, m->pia, sizeof m->pia);
    memcpy(saved->bytes, m->memory.ram, ram_size);
    uint8_t *state = &saved->bytes[ram_size];
    for (unsigned i = 0; i < m->devices.count; i++) {
        const wv_device *device = m->devices.slots[i].device;
        if (device->save != NULL) {
            device->save(device->context, state);
        }
        state += device->state_size;
        if (device->save_contents != NULL) {
            device->save_contents(device->context, WV_SNAPSHOT_NO_FRAMES, state);
            state += saved->contents_sizes[i] =
                wv_device_contents_size(device, WV_SNAPSHOT_NO_FRAMES);
        }
    }
    return saved;
}

// Blocks that are side by side are copied at once.
static void restore_ram(uint8_t *ram, const uint8_t *saved, size_t size, uint64_t blocks) {
    for (size_t start = 0, end = 0; blocks != 0 && end < size; blocks >>= 1) {
        end += WV_RAM_BLOCK;
        if ((blocks & 1) == 0) {
            start = end;
        } else if ((blocks & 2) == 0 || end == size) {
            memcpy(ram + start, saved + start, end - start);
        }
    }
}

void wv_machine_restore_checkpoint(wv_target *target, const void *checkpoint, uint64_t ram_blocks) {
    const machine_checkpoint *saved = checkpoint;
    wv_machine *m = target->machine;
    size_t ram_size = m->timing->info.ram_size;
    m->cpu = saved->cpu;
    m->clock = saved->clock;
    target->call = saved->call;
    m->sam.bits = saved->sam_bits;
    m->interrupts = saved->interrupts;
    memcpy(m->pia, saved->pia, sizeof m->pia);
    m->inputs = saved->inputs;
    m->devices = saved->devices;
    m->video = saved->video;
    m->sound = saved->sound;
    restore_ram(m->memory.ram, saved->bytes, ram_size, ram_blocks);
    m->memory.second_rom_selected = saved->second_rom_selected;
    m->memory.cartridge_bank = saved->cartridge_bank;
    const uint8_t *state = &saved->bytes[ram_size];
    for (unsigned i = 0; i < m->devices.count; i++) {
        const wv_device *device = m->devices.slots[i].device;
        if (device->restore_contents != NULL) {
            device->restore_contents(device->context, WV_SNAPSHOT_NO_FRAMES,
                                     state + device->state_size, saved->contents_sizes[i]);
        }
        if (device->restore != NULL) {
            device->restore(device->context, state);
        }
        state += device->state_size + saved->contents_sizes[i];
    }
    wv_devices_review(m);
    wv_sam_decode(m);
}
