// The CPU's writes, which the meter logs with no call, for those who read them in batches: the tear
// finder, and the debugger for each byte's last writer.
#ifndef WV_PROFILE_WRITE_LOG_H
#define WV_PROFILE_WRITE_LOG_H

#include "target/meter.h"

#include <wyvern/profile.h>

enum {
    WV_LOG_BLOCK = 0x1000,   // the least that the SAM maps
    WV_NOT_IN_RAM = 0x10000, // and above, up to
    WV_LOGGED_PLACES = WV_NOT_IN_RAM + 2 * WV_LOG_BLOCK,
};

// Where the CPU's addresses lead.
typedef struct wv_ram_map {
    uint32_t blocks[0x10000 / WV_LOG_BLOCK];
    uint32_t io_start;
} wv_ram_map;

// An address in a machine's RAM, or else WV_NOT_IN_RAM or more. The CPU alone has its own address.
WV_INLINE uint32_t wv_place_of(const wv_ram_map *map, uint32_t address) {
    return address >= map->io_start ? WV_NOT_IN_RAM
                                    : map->blocks[address / WV_LOG_BLOCK] + address % WV_LOG_BLOCK;
}

typedef struct wv_write_reader {
    void *context;
    void (*read)(void *context, const wv_logged_write *first, const wv_logged_write *end,
                 const wv_ram_map *map);
    wv_profile *profile; // that it reads from; NULL before and after, or if that has been destroyed
    struct wv_write_reader *next;
} wv_write_reader;

typedef struct wv_write_log {
    wv_logged_write *items, *unread;
    wv_ram_map map;
    wv_write_reader *readers;
} wv_write_log;

// Makes room for the log, once. False if memory ran out.
bool wv_write_log_open(wv_profile *profile);
void wv_write_log_free(wv_write_log *log);

// Starts or stops logging, now that the readers or the tear finder have changed.
void wv_write_log_review(wv_profile *profile);

// For a write that the meter did not log itself, or another event of the tear finder's.
void wv_write_log_add(wv_profile *profile, wv_logged_write write);

// Hands everything to the readers and the tear finder, and empties the log.
void wv_write_log_flush(wv_profile *profile);

void wv_write_log_remapped(wv_profile *profile);

// The log must be open. A reader gets what is logged from then on, at the latest when it catches up
// or stops. Those two do nothing if it is not reading.
void wv_start_reading(wv_write_reader *reader, wv_profile *profile);
void wv_catch_up_reading(const wv_write_reader *reader);
void wv_stop_reading(wv_write_reader *reader);

#endif
