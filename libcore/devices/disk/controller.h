// Western Digital's WD1793 and WD2797 floppy disk controllers, with one drive, after their data
// sheets. A disk is its sectors alone, laid out on each track as the disk system formats it.
#ifndef WV_DEVICES_CONTROLLER_H
#define WV_DEVICES_CONTROLLER_H

#include <wyvern/device.h>
#include <wyvern/media.h>

enum { WV_FDC_COMMAND, WV_FDC_TRACK, WV_FDC_SECTOR, WV_FDC_DATA };

// All that a snapshot keeps: bytes, and then wider numbers.
typedef struct wv_fdc_state {
    uint8_t command, status, track, sector, data; // the registers
    uint8_t phase;
    uint8_t head;       // the track that it is over
    uint8_t steps_out;  // the last direction
    uint8_t drq, intrq; // the output pins
    uint8_t is_written;
    uint8_t slot;      // of the sector being passed, from the index hole
    uint8_t format[2]; // while a track is written: the last mark, and the last sector's number
    uint16_t count, since_mark; // bytes
    uint64_t due;               // when wv_fdc_advance is next to be called, or WV_NEVER
} wv_fdc_state;

typedef struct wv_fdc {
    wv_fdc_state now;
    wv_disk disk;
    uint8_t *sectors; // disk.bytes

    // Set by the cartridge around the chip.
    uint64_t ticks_per_second;
    bool is_dragon;   // a WD2797, which chooses the side itself; or else a WD1793
    bool is_selected; // the one drive
    bool is_single_density;
    uint8_t side;
} wv_fdc;

void wv_fdc_reset(wv_fdc *fdc);
uint8_t wv_fdc_peek(const wv_fdc *fdc, unsigned reg, uint64_t ticks);
uint8_t wv_fdc_read(wv_fdc *fdc, unsigned reg, uint64_t ticks);
void wv_fdc_write(wv_fdc *fdc, unsigned reg, uint8_t value, uint64_t ticks);
void wv_fdc_advance(wv_fdc *fdc);
bool wv_fdc_is_busy(const wv_fdc *fdc);

// Tracks, in track.c. A byte takes 32 microseconds, and a turn 200 milliseconds.

enum {
    WV_TRACK_BYTES = 6250,
    WV_ID_BYTES = 6, // track, side, sector, size and a CRC
    WV_ID_TO_DATA = 44,

    WV_ID_MARK = 0xFE,
    WV_DATA_MARK = 0xFB,
};

// The sectors under the head: 0 if there is no track there that can be read.
unsigned wv_track_sectors(const wv_fdc *fdc);
unsigned wv_head_side(const wv_fdc *fdc);

// A slot's sector number, and where its ID starts, in bytes from the index hole.
uint8_t wv_slot_sector(const wv_fdc *fdc, unsigned slot);
unsigned wv_slot_start(const wv_fdc *fdc, unsigned slot);

// NULL if the track has no such sector.
uint8_t *wv_sector_bytes(const wv_fdc *fdc, unsigned sector);

uint8_t wv_track_byte(const wv_fdc *fdc, unsigned offset);

#endif
