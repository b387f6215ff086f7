#include "machine/machine.h"
#include "profile/meter.h"

void wv_set_traps(wv_machine *m, uint16_t address, unsigned traps) {
    wv_watchers *watchers = &m->watchers;
    watchers->trap_count -= watchers->traps[address] != 0;
    watchers->traps[address] = traps & (WV_TRAP_EXECUTE | WV_TRAP_READ | WV_TRAP_WRITE);
    watchers->trap_count += watchers->traps[address] != 0;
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
