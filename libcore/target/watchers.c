// Traps, observers and the meter.
#include "support/scalar_options.h"

#include "target/target.h"

// Works out again which of `count` addresses have an observer of their writes.
static void review_writes(wv_target *target, size_t first, size_t count) {
    uint8_t *marks = target->marks;
    for (size_t address = first; address < first + count; address++) {
        if (target->probe == NULL || (target->probe->marks[address] & WV_PROBED_WRITE) == 0) {
            marks[address] &= (uint8_t)~WV_MARK_OBSERVED;
        }
    }
    for (unsigned i = 0; i < target->observer_count; i++) {
        wv_added_observer added = target->observers[i];
        size_t end = (size_t)wv_earlier(added.first_write + added.write_count, first + count);
        for (size_t at = added.first_write > first ? added.first_write : first; at < end; at++) {
            marks[at] |= WV_MARK_OBSERVED;
        }
    }
}

static void review_observers(wv_target *target, wv_added_observer changed) {
    target->need_every_step = false;
    for (unsigned i = 0; i < target->observer_count; i++) {
        const wv_observer *observer = target->observers[i].callbacks;
        target->need_every_step |= observer->step != NULL || observer->read != NULL;
    }
    review_writes(target, changed.first_write, changed.write_count);
    target->kind->end_advance(target);
}

void wv_target_tell_of_access(wv_target *target, size_t instruction, size_t address, uint8_t value,
                              bool is_write) {
    wv_probe *probe = target->probe;
    if (probe != NULL && (probe->marks[address] & (is_write ? WV_PROBED_WRITE : WV_PROBED_READ))) {
        probe->access(probe, (uint16_t)instruction, (uint16_t)address, is_write);
    }
    unsigned traps = wv_target_get_traps(target, (uint16_t)address);
    if (traps == 0 && target->observer_count == 0) {
        return;
    }
    wv_access access = {
        .ticks = target->clock->ticks,
        .instruction = (uint16_t)instruction,
        .address = (uint16_t)address,
        .ram_address = target->kind->ram_address(target, (uint16_t)address),
        .value = value,
        .is_write = is_write,
    };
    bool is_hit = (traps & (is_write ? WV_TRAP_WRITE : WV_TRAP_READ)) != 0;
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
        const wv_added_observer *added = &target->observers[i];
        const wv_observer *observer = added->callbacks;
        if (is_write ? address - added->first_write < added->write_count : observer->read != NULL) {
            (is_write ? observer->write : observer->read)(observer->context, target->machine,
                                                          &access);
        }
    }
}

void wv_target_meter_step(wv_target *target, const wv_step *step, unsigned opcode) {
    wv_meter_step(target->meter, step, opcode);
}

void wv_target_set_traps(wv_target *target, uint16_t address, unsigned traps) {
    wv_target_mark(target, address, WV_MARK_TRAPS, false);
    wv_target_mark(target, address, traps & WV_MARK_TRAPS, true);
    if (target->probe != NULL) {
        uint8_t *probed = &target->probe->marks[address];
        *probed = (uint8_t)((*probed & ~(unsigned)WV_TRAP_READ) | (traps & WV_TRAP_READ));
        wv_target_probe_accesses(target, address, *probed >> 2);
    }
}

unsigned wv_target_get_traps(const wv_target *target, uint16_t address) {
    const uint8_t *reads = target->probe != NULL ? target->probe->marks : target->marks;
    return (target->marks[address] & (WV_TRAP_EXECUTE | WV_TRAP_WRITE)) |
           (reads[address] & WV_TRAP_READ);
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
    wv_added_observer added = {observer, 0, observer->write != NULL ? 0x10000 : 0};
    target->observers[target->observer_count++] = added;
    review_observers(target, added);
    return WV_OK;
}

void wv_target_remove_observer(wv_target *target, const wv_observer *observer) {
    unsigned kept = 0;
    wv_added_observer removed = {observer, 0, observer->write != NULL ? 0x10000 : 0};
    for (unsigned i = 0; i < target->observer_count; i++) {
        if (target->observers[i].callbacks != observer) {
            target->observers[kept++] = target->observers[i];
        }
    }
    target->observer_count = kept;
    review_observers(target, removed);
}

void wv_target_narrow_observer(wv_target *target, const wv_observer *observer, uint16_t first,
                               size_t size) {
    for (unsigned i = 0; i < target->observer_count; i++) {
        wv_added_observer *added = &target->observers[i];
        if (added->callbacks == observer && observer->write != NULL) {
            wv_added_observer before = *added;
            added->first_write = first;
            added->write_count = (size_t)wv_earlier(size, 0x10000U - first);
            review_writes(target, before.first_write, before.write_count);
            review_writes(target, added->first_write, added->write_count);
        }
    }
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
        target->is_all_given = true;
    }
    if (target->probe != NULL) {
        target->probe->host_moved(target->probe, why);
    }
    if (target->meter != NULL && target->meter->host_moved != NULL) {
        target->meter->host_moved(target->meter, why);
    }
}

void wv_target_map_changed(wv_target *target) {
    if (target->probe != NULL) {
        target->probe->map_changed(target->probe);
    }
    if (target->meter != NULL && target->meter->map_changed != NULL) {
        target->meter->map_changed(target->meter);
    }
}

void wv_target_memory_loaded(wv_target *target) {
    if (target->meter != NULL && target->meter->memory_loaded != NULL) {
        target->meter->memory_loaded(target->meter);
    }
}
