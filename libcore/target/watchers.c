// Traps, observers and the meter.
#include "target/target.h"

static void review_needs(wv_target *target) {
    target->need_every_step = target->trap_count > 0;
    target->need_every_write = target->trap_count > 0;
    for (unsigned i = 0; i < target->observer_count; i++) {
        const wv_observer *observer = target->observers[i];
        target->need_every_step |= observer->step != NULL || observer->read != NULL;
        target->need_every_write |= observer->write != NULL;
    }
    target->kind->watchers_changed(target);
}

void wv_target_tell_of_access(wv_target *target, size_t instruction, size_t address, uint8_t value,
                              bool is_write) {
    wv_location location = wv_target_locate(target, (uint16_t)address);
    wv_access access = {
        .ticks = target->clock->ticks,
        .instruction = (uint16_t)instruction,
        .address = (uint16_t)address,
        .ram_address = location.memory == WV_MEMORY_RAM ? (int32_t)location.offset : -1,
        .value = value,
        .is_write = is_write,
    };
    bool is_hit = (target->traps[address] & (is_write ? WV_TRAP_WRITE : WV_TRAP_READ)) != 0;
    if (is_hit) {
        size_t earlier = target->stop == WV_STOP_WATCHPOINT ? target->hit_count : 0;
        if (earlier < WV_MOST_ACCESSES) {
            target->hits[earlier] = access;
            target->hit_count = earlier + 1;
        }
        target->stop = WV_STOP_WATCHPOINT;
        target->kind->end_advance(target);
    }
    for (unsigned i = 0; i < target->observer_count; i++) {
        const wv_observer *observer = target->observers[i];
        if ((is_write ? observer->write : observer->read) != NULL) {
            (is_write ? observer->write : observer->read)(observer->context, target->machine,
                                                          &access);
        }
    }
}

void wv_target_tell_of_step(wv_target *target, const wv_step *step, unsigned opcode) {
    if (target->meter != NULL) {
        wv_meter_step(target->meter, *step, opcode);
    }
    for (unsigned i = 0; i < target->observer_count; i++) {
        const wv_observer *observer = target->observers[i];
        if (observer->step != NULL) {
            observer->step(observer->context, target->machine, step);
        }
    }
}

void wv_target_set_traps(wv_target *target, uint16_t address, unsigned traps) {
    target->trap_count -= target->traps[address] != 0;
    target->traps[address] = traps & (WV_TRAP_EXECUTE | WV_TRAP_READ | WV_TRAP_WRITE);
    target->trap_count += target->traps[address] != 0;
    review_needs(target);
}

unsigned wv_target_get_traps(const wv_target *target, uint16_t address) {
    return target->traps[address];
}

wv_access wv_target_last_watch_hit(const wv_target *target) {
    return target->hits[0];
}

size_t wv_target_watch_hits(const wv_target *target, const wv_access **hits) {
    *hits = target->hits;
    return target->hit_count;
}

wv_status wv_target_add_observer(wv_target *target, const wv_observer *observer) {
    if (target->observer_count == WV_MAX_OBSERVERS) {
        return WV_ERROR_LIMIT;
    }
    target->observers[target->observer_count++] = observer;
    review_needs(target);
    return WV_OK;
}

void wv_target_remove_observer(wv_target *target, const wv_observer *observer) {
    unsigned kept = 0;
    for (unsigned i = 0; i < target->observer_count; i++) {
        if (target->observers[i] != observer) {
            target->observers[kept++] = target->observers[i];
        }
    }
    target->observer_count = kept;
    review_needs(target);
}

bool wv_target_set_meter(wv_target *target, wv_meter *meter) {
    if (meter != NULL && target->meter != NULL && target->meter != meter) {
        return false;
    }
    target->meter = meter;
    return true;
}

void wv_target_will_move(wv_target *target) {
    if (target->meter != NULL && target->meter->host_will_move != NULL) {
        target->meter->host_will_move(target->meter);
    }
}

void wv_target_moved(wv_target *target, wv_host_move why) {
    if (why == WV_MOVE_RESTORE) {
        target->passed_breakpoint.cycles = WV_NEVER;
    }
    if (target->meter != NULL && target->meter->host_moved != NULL) {
        target->meter->host_moved(target->meter, why);
    }
}

void wv_target_map_changed(wv_target *target) {
    if (target->meter != NULL && target->meter->map_changed != NULL) {
        target->meter->map_changed(target->meter);
    }
}

void wv_target_memory_loaded(wv_target *target) {
    if (target->meter != NULL && target->meter->memory_loaded != NULL) {
        target->meter->memory_loaded(target->meter);
    }
}
