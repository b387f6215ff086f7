#include "support/scalar_options.h"

#include "profile/state.h"

#include <wyvern/video.h>

#include <stdlib.h>

enum {
    // The tear finder needs a field's writes at once: this is more than its fast cycles.
    LONG_LOG = 40000,
    SHORT_LOG = 512, // stays in the host's cache
    IO_START = 0xFF00,
};

static bool is_logging(const wv_profile *profile) {
    return profile->tear_finder != NULL || profile->writes.readers != NULL;
}

static void look_at_map(wv_profile *profile) {
    const wv_machine *machine = wv_target_machine(profile->target);
    wv_ram_map *map = &profile->writes.map;
    map->io_start = machine != NULL ? IO_START : WV_ADDRESS_COUNT;
    for (size_t block = 0; block < WV_COUNT_OF(map->blocks); block++) {
        uint16_t address = (uint16_t)(block * WV_LOG_BLOCK);
        int32_t start = machine != NULL ? wv_ram_address(machine, address) : address;
        map->blocks[block] = start < 0 ? WV_NOT_IN_RAM : (uint32_t)start;
    }
}

static void hand_to_readers(wv_profile *profile) {
    wv_write_log *log = &profile->writes;
    for (const wv_write_reader *reader = log->readers; reader != NULL; reader = reader->next) {
        reader->read(reader->context, log->unread, profile->meter.log_next, &log->map);
    }
    if (profile->tear_finder == NULL) {
        profile->meter.log_next = log->items;
    }
    log->unread = profile->meter.log_next;
}

bool wv_write_log_open(wv_profile *profile) {
    wv_write_log *log = &profile->writes;
    if (log->items == NULL) {
        profile->meter.log_next = log->unread = log->items = malloc(LONG_LOG * sizeof *log->items);
    }
    return log->items != NULL;
}

void wv_write_log_free(wv_write_log *log) {
    while (log->readers != NULL) {
        wv_stop_reading(log->readers);
    }
    free(log->items);
}

void wv_write_log_review(wv_profile *profile) {
    wv_meter *meter = &profile->meter;
    wv_meter_watch(meter, 0, WV_ADDRESS_COUNT, WV_WATCH_DATA, is_logging(profile));
    meter->log_end = profile->writes.items + (profile->tear_finder != NULL ? LONG_LOG : SHORT_LOG);
    if (profile->tear_finder == NULL) {
        meter->log_until = UINT64_MAX;
    }
    look_at_map(profile);
}

void wv_write_log_flush(wv_profile *profile) {
    hand_to_readers(profile);
    if (profile->tear_finder != NULL) {
        wv_tears_replay(profile->tear_finder);
        profile->meter.log_next = profile->writes.unread = profile->writes.items;
    }
}

void wv_write_log_add(wv_profile *profile, wv_logged_write write) {
    struct wv_tear_finder *finder = profile->tear_finder;
    if (WV_UNLIKELY(profile->meter.log_next >= profile->meter.log_end ||
                    (finder != NULL && !wv_tears_are_in_field(finder, write.ticks)))) {
        wv_write_log_flush(profile);
        if (finder != NULL) {
            wv_tears_enter_field(finder, write.ticks);
        }
    }
    *profile->meter.log_next++ = write;
}

void wv_write_log_remapped(wv_profile *profile) {
    if (is_logging(profile)) {
        hand_to_readers(profile);
        if (profile->tear_finder != NULL) {
            wv_tears_translate(profile->tear_finder);
        }
        look_at_map(profile);
    }
}

void wv_start_reading(wv_write_reader *reader, wv_profile *profile) {
    hand_to_readers(profile);
    reader->profile = profile;
    reader->next = profile->writes.readers;
    profile->writes.readers = reader;
    wv_write_log_review(profile);
}

void wv_catch_up_reading(const wv_write_reader *reader) {
    if (reader->profile != NULL) {
        hand_to_readers(reader->profile);
    }
}

void wv_stop_reading(wv_write_reader *reader) {
    wv_profile *profile = reader->profile;
    if (profile == NULL) {
        return;
    }
    hand_to_readers(profile);
    wv_write_reader **place = &profile->writes.readers;
    while (*place != reader) {
        place = &(*place)->next;
    }
    *place = reader->next;
    reader->profile = NULL;
    wv_write_log_review(profile);
}
