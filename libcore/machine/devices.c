#include "machine/machine.h"

#include <string.h>

static const wv_device *device_at(const wv_devices *devices, uint16_t address) {
    for (unsigned i = 0; i < devices->count; i++) {
        const wv_device *device = devices->slots[i].device;
        if (address >= device->first_address && address <= device->last_address) {
            return device;
        }
    }
    return NULL;
}

static bool has_addresses(const wv_device *device) {
    return device->first_address != 0 || device->last_address != 0;
}

static bool is_well_formed(const wv_device *device) {
    bool has_contents = device->contents_size != NULL;
    return device->name != NULL && strlen(device->name) < WV_DEVICE_NAME_SIZE &&
           device->state_size <= WV_MAX_DEVICE_STATE &&
           device->memory_size <= WV_MAX_DEVICE_MEMORY &&
           has_contents == (device->save_contents != NULL) &&
           has_contents == (device->restore_contents != NULL) &&
           (!has_addresses(device) || (device->first_address >= WV_FIRST_DEVICE_ADDRESS &&
                                       device->first_address <= device->last_address &&
                                       device->last_address <= WV_LAST_DEVICE_ADDRESS));
}

static bool fits_beside(const wv_devices *devices, const wv_device *device) {
    for (unsigned i = 0; i < devices->count; i++) {
        const wv_device *other = devices->slots[i].device;
        if (other == device ||
            (has_addresses(device) && device->first_address <= other->last_address &&
             other->first_address <= device->last_address)) {
            return false;
        }
    }
    return device->tape_input == NULL || devices->tape == NULL;
}

wv_device_slot wv_idle_slot(const wv_device *device) {
    return (wv_device_slot){
        .device = device,
        .requests = {WV_NEVER, WV_NEVER, WV_NEVER},
        .cart_high_from = WV_NEVER,
        .timer = WV_NEVER,
    };
}

void wv_devices_review(wv_machine *m) {
    wv_devices *devices = &m->devices;
    devices->next_timer = devices->tape_changes;
    devices->tape = NULL;
    devices->has_overlay = devices->has_tape_output = m->target.is_halted = false;
    for (unsigned i = 0; i < devices->count; i++) {
        const wv_device_slot *slot = &devices->slots[i];
        devices->next_timer = wv_earlier(devices->next_timer, slot->timer);
        devices->tape = slot->device->tape_input != NULL ? slot->device : devices->tape;
        devices->has_overlay |= slot->device->overlay != NULL;
        devices->has_tape_output |= slot->device->tape_output != NULL;
        m->target.is_halted |= slot->halts;
    }
    if (m->target.is_halted || devices->next_timer < m->slice.end) {
        wv_end_slice(m);
    }
}

wv_status wv_attach_device(wv_machine *m, const wv_device *device) {
    wv_devices *devices = &m->devices;
    if (!is_well_formed(device) || !fits_beside(devices, device)) {
        return WV_ERROR_ARGUMENT;
    }
    if (devices->count == WV_MAX_DEVICES) {
        return WV_ERROR_LIMIT;
    }
    wv_video_catch_up(m);
    devices->slots[devices->count++] = wv_idle_slot(device);
    wv_devices_review(m);
    wv_wiring_resume(m);
    if (device->tape_output != NULL) {
        device->tape_output(device->context, m, devices->motor, devices->dac);
    }
    return WV_OK;
}

void wv_detach_device(wv_machine *m, const wv_device *device) {
    wv_devices *devices = &m->devices;
    for (unsigned i = 0; i < devices->count; i++) {
        if (devices->slots[i].device == device) {
            wv_video_catch_up(m);
            wv_devices_release(m, device);
            memmove(&devices->slots[i], &devices->slots[i + 1],
                    (--devices->count - i) * sizeof *devices->slots);
            wv_devices_review(m);
            wv_wiring_resume(m);
            wv_memory_replaced(m); // the locations of later devices have moved up
        }
    }
}

void wv_devices_reset(wv_machine *m) {
    for (unsigned i = 0; i < m->devices.count; i++) {
        const wv_device *device = m->devices.slots[i].device;
        wv_devices_release(m, device);
        if (device->reset != NULL) {
            device->reset(device->context, m);
        }
    }
}

bool wv_devices_claim(const wv_devices *devices, uint16_t address) {
    return device_at(devices, address) != NULL;
}

uint8_t wv_devices_peek(const wv_machine *m, uint16_t address) {
    const wv_device *device = device_at(&m->devices, address);
    return device != NULL && device->peek != NULL ? device->peek(device->context, m, address)
                                                  : WV_OPEN_BUS;
}

static void catch_up(wv_machine *m, const wv_device *device) {
    wv_devices_fire_timers(m);
    if (device->overlay != NULL) {
        wv_video_finish_lines(m);
    }
}

uint8_t wv_devices_read(wv_machine *m, uint16_t address) {
    const wv_device *device = device_at(&m->devices, address);
    if (device == NULL || device->read == NULL) {
        return WV_OPEN_BUS;
    }
    catch_up(m, device);
    return device->read(device->context, m, address);
}

void wv_devices_write(wv_machine *m, uint16_t address, uint8_t value) {
    const wv_device *device = device_at(&m->devices, address);
    if (device != NULL && device->write != NULL) {
        catch_up(m, device);
        device->write(device->context, m, address, value);
    }
}

void wv_devices_overlay(const wv_devices *devices, unsigned row, uint64_t end_ticks,
                        uint8_t *pixels) {
    for (unsigned i = 0; i < devices->count; i++) {
        const wv_device *device = devices->slots[i].device;
        if (device->overlay != NULL) {
            device->overlay(device->context, row, end_ticks, pixels);
        }
    }
}

void wv_devices_tape_output(wv_machine *m, bool motor, uint8_t dac) {
    wv_devices *devices = &m->devices;
    if (motor == devices->motor && dac == devices->dac) {
        return;
    }
    devices->motor = motor;
    devices->dac = dac;
    for (unsigned i = 0; i < devices->count; i++) {
        const wv_device *device = devices->slots[i].device;
        if (device->tape_output != NULL) {
            catch_up(m, device);
            device->tape_output(device->context, m, motor, dac);
        }
    }
}
