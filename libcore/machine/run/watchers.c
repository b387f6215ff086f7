#include "machine/machine.h"
#include "profile/meter.h"

static void review_needs(wv_machine *m) {
    wv_watchers *watchers = &m->watchers;
    watchers->need_every_step = watchers->trap_count > 0;
    watchers->need_every_write = watchers->trap_count > 0;
    for (unsigned i = 0; i < watchers->observer_count; i++) {
        const wv_observer *observer = watchers->observers[i];
        watchers->need_every_step |= observer->step != NULL || observer->read != NULL;
        watchers->need_every_write |= observer->write != NULL;
    }
    wv_memory_map_changed(m);
}

void wv_tell_of_access(wv_machine *m, size_t instruction, size_t address, uint8_t value,
                       bool is_write) {
    wv_watchers *watchers = &m->watchers;
    wv_access access = {
        .ticks = m->clock.ticks,
        .instruction = (uint16_t)instruction,
        .address = (uint16_t)address,
        .ram_address = wv_sam_ram_address(&m->sam, address),
        .value = value,
        .is_write = is_write,
    };
    bool is_hit = (watchers->traps[address] & (is_write ? WV_TRAP_WRITE : WV_TRAP_READ)) != 0;
    if (is_hit && watchers->stop != WV_STOP_WATCHPOINT) {
        watchers->last_hit = access;
        watchers->stop = WV_STOP_WATCHPOINT;
    }
    for (unsigned i = 0; i < watchers->observer_count; i++) {
        const wv_observer *observer = watchers->observers[i];
        if ((is_write ? observer->write : observer->read) != NULL) {
            (is_write ? observer->write : observer->read)(observer->context, m, &access);
        }
    }
}

void wv_set_traps(wv_machine *m, uint16_t address, unsigned traps) {
    wv_watchers *watchers = &m->watchers;
    watchers->trap_count -= watchers->traps[address] != 0;
    watchers->traps[address] = traps & (WV_TRAP_EXECUTE | WV_TRAP_READ | WV_TRAP_WRITE);
    watchers->trap_count += watchers->traps[address] != 0;
    review_needs(m);
}

unsigned wv_get_traps(const wv_machine *m, uint16_t address) {
    return m->watchers.traps[address];
}

wv_access wv_last_watch_hit(const wv_machine *m) {
    return m->watchers.last_hit;
}

uint16_t wv_last_jump(const wv_machine *m) {
    return m->cpu.last_jump;
}

wv_status wv_add_observer(wv_machine *m, const wv_observer *observer) {
    wv_watchers *watchers = &m->watchers;
    if (watchers->observer_count == WV_MAX_OBSERVERS) {
        return WV_ERROR_LIMIT;
    }
    watchers->observers[watchers->observer_count++] = observer;
    review_needs(m);
    return WV_OK;
}

void wv_remove_observer(wv_machine *m, const wv_observer *observer) {
    wv_watchers *watchers = &m->watchers;
    unsigned kept = 0;
    for (unsigned i = 0; i < watchers->observer_count; i++) {
        if (watchers->observers[i] != observer) {
            watchers->observers[kept++] = watchers->observers[i];
        }
    }
    watchers->observer_count = kept;
    review_needs(m);
}

void wv_request_stop(wv_machine *m) {
    if (m->watchers.stop == WV_STOP_DONE) {
        m->watchers.stop = WV_STOP_REQUESTED;
    }
    wv_end_slice(m);
}

void wv_machine_set_meter(wv_machine *m, wv_meter *meter) {
    m->watchers.meter = meter;
}
