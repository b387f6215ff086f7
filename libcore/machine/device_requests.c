// What a device can ask of the machine: lines, a timer and memory.
#include "machine/machine.h"

static wv_device_slot *slot_of(wv_devices *devices, const wv_device *device) {
    for (unsigned i = 0; i < devices->count; i++) {
        if (devices->slots[i].device == device) {
            return &devices->slots[i];
        }
    }
    return NULL;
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

uint64_t wv_devices_cart_high_from(const wv_devices *devices) {
    uint64_t first = WV_NEVER;
    for (unsigned i = 0; i < devices->count; i++) {
        first = wv_earlier(first, devices->slots[i].cart_high_from);
    }
    return first;
}

void wv_device_drive_cart(wv_machine *m, const wv_device *device, uint64_t ticks) {
    wv_device_slot *slot = slot_of(&m->devices, device);
    if (slot == NULL) {
        return;
    }
    uint64_t now = m->clock.ticks;
    bool was_high = wv_devices_cart_high_from(&m->devices) <= now;
    slot->cart_high_from = ticks > now ? ticks : now;
    bool is_high = wv_devices_cart_high_from(&m->devices) <= now;
    if (is_high != was_high) {
        wv_pia_c1_edge(m, WV_PIA1_B, is_high);
    }
    wv_pia_c1_changed(m, WV_PIA1_B);
}

void wv_device_set_timer(wv_machine *m, const wv_device *device, uint64_t ticks) {
    wv_device_slot *slot = slot_of(&m->devices, device);
    if (slot != NULL) {
        // A timer that follows on from one that is late keeps its own time. No other can be due
        // yet, so firing them always ends.
        bool is_kept = ticks > wv_earlier(m->devices.firing, m->clock.ticks);
        slot->timer = is_kept ? ticks : m->clock.ticks + 1;
        wv_devices_review(m);
    }
}

void wv_devices_fire_timers(wv_machine *m) {
    wv_devices *devices = &m->devices;
    while (devices->next_timer <= m->clock.ticks && devices->firing == WV_NEVER) {
        uint64_t due = devices->firing = devices->next_timer;
        if (devices->has_overlay) {
            wv_video_finish_lines(m);
        }
        for (unsigned i = 0; i < devices->count; i++) {
            const wv_device *device = devices->slots[i].device;
            if (devices->slots[i].timer == due) {
                devices->slots[i].timer = WV_NEVER;
                if (device->timer != NULL) {
                    device->timer(device->context, m, due);
                }
            }
        }
        if (devices->tape_changes == due) {
            wv_wiring_route_sound(m);
        }
        devices->firing = WV_NEVER;
        wv_devices_review(m);
    }
}

void wv_device_halt(wv_machine *m, const wv_device *device, bool halted) {
    wv_device_slot *slot = slot_of(&m->devices, device);
    if (slot != NULL) {
        slot->halts = halted;
        wv_devices_review(m);
    }
}

wv_status wv_device_map(wv_machine *m, const wv_device *device, uint16_t address,
                        wv_device_mapping mapping, size_t offset) {
    wv_device_slot *slot = slot_of(&m->devices, device);
    bool is_mapped = mapping != WV_DEVICE_UNMAPPED;
    if (slot == NULL || address < WV_CARTRIDGE_ADDRESS || address % WV_DEVICE_PAGE_SIZE != 0 ||
        (unsigned)mapping > WV_DEVICE_RAM ||
        (is_mapped &&
         (offset > device->memory_size || device->memory_size - offset < WV_DEVICE_PAGE_SIZE))) {
        return WV_ERROR_ARGUMENT;
    }
    slot->pages[(address - WV_CARTRIDGE_ADDRESS) / WV_DEVICE_PAGE_SIZE] =
        (wv_device_page){mapping, is_mapped ? (uint32_t)offset : 0};
    wv_memory_map(m);
    return WV_OK;
}

void wv_devices_release(wv_machine *m, const wv_device *device) {
    for (unsigned line = 0; line < WV_LINE_COUNT; line++) {
        wv_device_interrupt(m, device, (wv_interrupt)line, WV_NEVER);
    }
    wv_device_drive_cart(m, device, WV_NEVER);
    *slot_of(&m->devices, device) = wv_idle_slot(device);
    wv_devices_review(m);
    wv_memory_map(m);
}
