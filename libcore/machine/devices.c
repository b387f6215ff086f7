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

static wv_device_slot *slot_of(wv_devices *devices, const wv_device *device) {
    for (unsigned i = 0; i < devices->count; i++) {
        if (devices->slots[i].device == device) {
            return &devices->slots[i];
        }
    }
    return NULL;
}

static bool fits_beside(const wv_devices *devices, const wv_device *device) {
    if (device->name == NULL || strlen(device->name) >= WV_DEVICE_NAME_SIZE ||
        device->first_address < WV_FIRST_DEVICE_ADDRESS ||
        device->last_address > WV_LAST_DEVICE_ADDRESS ||
        device->first_address > device->last_address || device->state_size > WV_MAX_DEVICE_STATE) {
        return false;
    }
    for (unsigned i = 0; i < devices->count; i++) {
        const wv_device *other = devices->slots[i].device;
        if (device->first_address <= other->last_address &&
            other->first_address <= device->last_address) {
            return false;
        }
    }
    return true;
}

wv_status wv_attach_device(wv_machine *m, const wv_device *device) {
    if (!fits_beside(&m->devices, device)) {
        return WV_ERROR_ARGUMENT;
    }
    if (m->devices.count == WV_MAX_DEVICES) {
        return WV_ERROR_LIMIT;
    }
    wv_video_catch_up(m);
    m->devices.slots[m->devices.count++] = (wv_device_slot){device, {WV_NEVER, WV_NEVER, WV_NEVER}};
    return WV_OK;
}

static void release_lines(wv_machine *m, const wv_device *device) {
    for (unsigned line = 0; line < WV_LINE_COUNT; line++) {
        wv_device_interrupt(m, device, (wv_interrupt)line, WV_NEVER);
    }
}

void wv_detach_device(wv_machine *m, const wv_device *device) {
    wv_device_slot *slot = slot_of(&m->devices, device);
    if (slot != NULL) {
        wv_video_catch_up(m);
        release_lines(m, device);
        const wv_device_slot *last = &m->devices.slots[--m->devices.count];
        memmove(slot, slot + 1, (size_t)(last - slot) * sizeof *slot);
    }
}

static uint64_t nmi_asserted_from(const wv_devices *devices) {
    uint64_t first = WV_NEVER;
    for (unsigned i = 0; i < devices->count; i++) {
        first = wv_earlier(first, devices->slots[i].requests[WV_NMI]);
    }
    return first;
}

void wv_device_interrupt(wv_machine *m, const wv_device *device, wv_interrupt line,
                         uint64_t ticks) {
    wv_device_slot *slot = slot_of(&m->devices, device);
    if (slot == NULL || (unsigned)line >= WV_LINE_COUNT) {
        return;
    }
    uint64_t now = m->clock.ticks;
    bool nmi_was_asserted = nmi_asserted_from(&m->devices) <= now;
    slot->requests[line] = ticks > now ? ticks : now;
    wv_interrupts_update(m);

    // NMI is an edge: one that has happened stands, and a line that stays asserted makes no other.
    if (line == WV_NMI && m->interrupts.nmi_edge > now) {
        uint64_t from = nmi_asserted_from(&m->devices);
        m->interrupts.nmi_edge = from > now ? from : nmi_was_asserted ? WV_NEVER : now + 1;
        m->slice.deadline = 0;
    }
}

void wv_devices_reset(wv_machine *m) {
    for (unsigned i = 0; i < m->devices.count; i++) {
        const wv_device *device = m->devices.slots[i].device;
        release_lines(m, device);
        if (device->reset != NULL) {
            device->reset(device->context, m);
        }
    }
}

uint8_t wv_devices_peek(const wv_machine *m, uint16_t address) {
    const wv_device *device = device_at(&m->devices, address);
    return device != NULL && device->peek != NULL ? device->peek(device->context, m, address)
                                                  : WV_OPEN_BUS;
}

uint8_t wv_devices_read(wv_machine *m, uint16_t address) {
    const wv_device *device = device_at(&m->devices, address);
    if (device == NULL || device->read == NULL) {
        return WV_OPEN_BUS;
    }
    wv_video_finish_lines(m);
    return device->read(device->context, m, address);
}

void wv_devices_write(wv_machine *m, uint16_t address, uint8_t value) {
    const wv_device *device = device_at(&m->devices, address);
    if (device != NULL && device->write != NULL) {
        wv_video_finish_lines(m);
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
