// The controller's commands. Each phase ends at `due`, and decides on the next.
#include "devices/disk/controller.h"

enum {
    // Commands, by their top bits. Those below READ_SECTOR move the head.
    SEEK = 0x10,
    STEP = 0x20,
    STEP_IN = 0x40,
    STEP_OUT = 0x60,
    READ_SECTOR = 0x80,
    WRITE_SECTOR = 0xA0,
    READ_ADDRESS = 0xC0,
    FORCE_INTERRUPT = 0xD0,
    READ_TRACK = 0xE0,
    WRITE_TRACK = 0xF0,

    // Their flags.
    STEP_RATE = 0x03,
    VERIFY = 0x04,
    LOAD_HEAD = 0x08,
    UPDATE_TRACK = 0x10,
    COMPARE_SIDE = 0x02, // on the WD1793, with the next
    WANTED_SIDE = 0x08,
    SETTLE = 0x04,
    MULTIPLE = 0x10,
    AT_INDEX = 0x04,
    AT_ONCE = 0x08,

    // The status. The second name of a bit is its meaning after the head has moved.
    BUSY = 0x01,
    DRQ = 0x02,
    INDEX = 0x02,
    LOST_DATA = 0x04,
    TRACK_ZERO = 0x04,
    NOT_FOUND = 0x10,
    HEAD_LOADED = 0x20,
    PROTECTED = 0x40,

    LAST_TRACK = 83,  // where the drive's head stops
    SETTLE_MS = 30,   // both chips run at 1 MHz
    SEARCH_TURNS = 5, // before an ID is given up
    INDEX_BYTES = 125,
    BYTES_A_SECOND = 5 * WV_TRACK_BYTES,
    WRITE_REQUEST = WV_ID_BYTES + 2, // bytes from an ID to asking for the first of a write
};

enum { IDLE, STEPPING, SETTLING, SEARCHING, FIRST_BYTE, PASSING, ENDING, AWAITING_INDEX };

static bool moves_head(const wv_fdc *fdc) {
    return fdc->now.command < READ_SECTOR || (fdc->now.command & 0xF0) == FORCE_INTERRUPT;
}

// For those that do not move the head.
static unsigned kind_of(const wv_fdc *fdc) {
    return fdc->now.command & (fdc->now.command < READ_ADDRESS ? 0xE0U : 0xF0U);
}

static bool is_writing(const wv_fdc *fdc) {
    return kind_of(fdc) == WRITE_SECTOR || kind_of(fdc) == WRITE_TRACK;
}

static bool has_disk(const wv_fdc *fdc) {
    return fdc->is_selected && fdc->disk.tracks > 0;
}

// The disk has been turning since the machine was made. These count the bytes that have gone by.
static uint64_t bytes_at(const wv_fdc *fdc, uint64_t ticks) {
    uint64_t rate = fdc->ticks_per_second;
    return ticks / rate * BYTES_A_SECOND + ticks % rate * BYTES_A_SECOND / rate;
}

static void wait_bytes(wv_fdc *fdc, uint8_t phase, uint64_t count) {
    uint64_t rate = fdc->ticks_per_second;
    uint64_t bytes = bytes_at(fdc, fdc->now.due) + count;
    fdc->now.phase = phase;
    fdc->now.due = bytes / BYTES_A_SECOND * rate +
                   (bytes % BYTES_A_SECOND * rate + BYTES_A_SECOND - 1) / BYTES_A_SECOND;
}

static void wait_milliseconds(wv_fdc *fdc, uint8_t phase, unsigned count) {
    wait_bytes(fdc, phase, (uint64_t)count * BYTES_A_SECOND / 1000);
}

// From 1 to a whole turn.
static unsigned bytes_until(const wv_fdc *fdc, unsigned offset) {
    unsigned now = (unsigned)(bytes_at(fdc, fdc->now.due) % WV_TRACK_BYTES);
    return (offset + WV_TRACK_BYTES - now - 1) % WV_TRACK_BYTES + 1;
}

static void finish(wv_fdc *fdc, uint8_t errors) {
    wv_fdc_state *now = &fdc->now;
    now->status = (uint8_t)((now->status | errors) & ~BUSY);
    now->phase = IDLE;
    now->due = WV_NEVER;
    now->intrq = true;
}

static void give_up_search(wv_fdc *fdc) {
    fdc->now.count = NOT_FOUND;
    wait_bytes(fdc, ENDING, bytes_until(fdc, 0) + (SEARCH_TURNS - 1) * WV_TRACK_BYTES);
}

static bool is_wanted(const wv_fdc *fdc, unsigned slot) {
    const wv_fdc_state *now = &fdc->now;
    if (moves_head(fdc) || kind_of(fdc) == READ_ADDRESS) {
        return !moves_head(fdc) || now->track == now->head;
    }
    bool is_wrong_side = !fdc->is_dragon && (now->command & COMPARE_SIDE) &&
                         !(now->command & WANTED_SIDE) != !fdc->side;
    return now->track == now->head && now->sector == wv_slot_sector(fdc, slot) && !is_wrong_side;
}

// With no disk there is no index pulse to count, so the chip waits until it is interrupted.
static void search(wv_fdc *fdc) {
    wv_fdc_state *now = &fdc->now;
    now->count = 0;
    if (!has_disk(fdc)) {
        wait_bytes(fdc, SETTLING, WV_TRACK_BYTES);
        return;
    }
    if (now->command >= READ_TRACK) {
        now->format[0] = 0;
        now->drq = is_writing(fdc);
        wait_bytes(fdc, FIRST_BYTE, bytes_until(fdc, 0));
        return;
    }
    unsigned nearest = UINT16_MAX;
    for (unsigned slot = 0; slot < wv_track_sectors(fdc); slot++) {
        unsigned distance = bytes_until(fdc, wv_slot_start(fdc, slot));
        if (is_wanted(fdc, slot) && distance < nearest) {
            nearest = distance;
            now->slot = (uint8_t)slot;
        }
    }
    if (nearest == UINT16_MAX) {
        give_up_search(fdc);
    } else if (moves_head(fdc)) {
        wait_bytes(fdc, ENDING, nearest + WV_ID_BYTES);
    } else if (kind_of(fdc) == READ_ADDRESS) {
        wait_bytes(fdc, PASSING, nearest + 1);
    } else {
        wait_bytes(fdc, SEARCHING, nearest + WRITE_REQUEST);
    }
}

static void end_stepping(wv_fdc *fdc) {
    if (fdc->now.command & VERIFY) {
        fdc->now.status |= HEAD_LOADED;
        wait_milliseconds(fdc, SETTLING, SETTLE_MS);
    } else {
        finish(fdc, 0);
    }
}

static void step(wv_fdc *fdc) {
    static const uint8_t rates[] = {6, 12, 20, 30};
    wv_fdc_state *now = &fdc->now;
    bool is_home = fdc->is_selected && now->head == 0;
    if (now->command < STEP) {
        if (now->track == now->data) {
            bool is_lost = now->command < SEEK && !is_home;
            is_lost ? finish(fdc, NOT_FOUND) : end_stepping(fdc);
            return;
        }
        now->steps_out = now->data < now->track;
    } else if (now->count++ > 0) {
        end_stepping(fdc);
        return;
    } else if (now->command >= STEP_IN) {
        now->steps_out = now->command >= STEP_OUT;
    }
    if (now->steps_out && is_home) {
        now->track = 0;
        end_stepping(fdc);
        return;
    }
    int change = now->steps_out ? -1 : 1;
    if (now->command < STEP || (now->command & UPDATE_TRACK)) {
        now->track = (uint8_t)(now->track + change);
    }
    if (fdc->is_selected && now->head + change <= LAST_TRACK) {
        now->head = (uint8_t)(now->head + change);
    }
    wait_milliseconds(fdc, STEPPING, rates[now->command & STEP_RATE]);
}

static void store(wv_fdc *fdc, unsigned sector, unsigned offset, uint8_t byte) {
    uint8_t *bytes = wv_sector_bytes(fdc, sector);
    if (bytes != NULL && offset < WV_SECTOR_SIZE) {
        bytes[offset] = byte;
        fdc->now.is_written = true;
    }
}

// Formatting fills the sectors that the disk already has, and cannot give it others.
static void format_byte(wv_fdc *fdc, uint8_t byte) {
    enum { WRITE_CRC = 0xF7, SECTOR_FIELD = 2 };
    wv_fdc_state *now = &fdc->now;
    if (byte == WRITE_CRC) {
        now->format[0] = 0;
    } else if (now->format[0] == WV_DATA_MARK) {
        store(fdc, now->format[1], now->since_mark++, byte);
    } else if (now->format[0] == WV_ID_MARK) {
        now->format[1] = now->since_mark++ == SECTOR_FIELD ? byte : now->format[1];
    } else {
        now->format[0] = byte;
        now->since_mark = 0;
    }
}

static void pass_byte(wv_fdc *fdc) {
    wv_fdc_state *now = &fdc->now;
    unsigned kind = kind_of(fdc);
    unsigned size = kind >= READ_TRACK     ? WV_TRACK_BYTES
                    : kind == READ_ADDRESS ? WV_ID_BYTES
                                           : WV_SECTOR_SIZE;
    bool is_late = now->drq;
    now->status |= is_late ? LOST_DATA : 0;
    if (kind == WRITE_TRACK) {
        format_byte(fdc, is_late ? 0 : now->data);
    } else if (kind == WRITE_SECTOR) {
        store(fdc, now->sector, now->count, is_late ? 0 : now->data);
    } else if (kind == READ_SECTOR) {
        const uint8_t *bytes = wv_sector_bytes(fdc, now->sector);
        now->data = bytes != NULL ? bytes[now->count % WV_SECTOR_SIZE] : 0;
    } else {
        bool is_id = kind == READ_ADDRESS && wv_track_sectors(fdc) > 0;
        now->data = wv_track_byte(fdc, now->count + (is_id ? wv_slot_start(fdc, now->slot) : 0));
    }
    bool is_last = ++now->count >= size;
    now->drq = !is_last || !is_writing(fdc);
    if (!is_last) {
        wait_bytes(fdc, PASSING, 1);
        return;
    }
    now->count = 0;
    now->sector = kind == READ_ADDRESS ? now->head : now->sector;
    bool goes_on = kind < READ_ADDRESS && (now->command & MULTIPLE);
    now->sector = (uint8_t)(now->sector + goes_on);
    wait_bytes(fdc, goes_on ? SETTLING : ENDING, 2); // the CRC
}

void wv_fdc_advance(wv_fdc *fdc) {
    wv_fdc_state *now = &fdc->now;
    switch (now->phase) {
    case STEPPING:
        step(fdc);
        break;
    case SETTLING:
        if (is_writing(fdc) && has_disk(fdc) && fdc->disk.is_protected) {
            finish(fdc, PROTECTED);
        } else {
            search(fdc);
        }
        break;
    case SEARCHING: // it has found the sector's ID
        now->drq = is_writing(fdc);
        wait_bytes(fdc, FIRST_BYTE, WV_ID_TO_DATA - WRITE_REQUEST + !is_writing(fdc));
        break;
    case FIRST_BYTE:
        if (is_writing(fdc) && now->drq) {
            now->drq = false;
            finish(fdc, LOST_DATA);
        } else {
            pass_byte(fdc);
        }
        break;
    case PASSING:
        pass_byte(fdc);
        break;
    case ENDING:
        finish(fdc, (uint8_t)now->count);
        break;
    case AWAITING_INDEX:
        now->intrq |= has_disk(fdc);
        wait_bytes(fdc, AWAITING_INDEX, bytes_until(fdc, 0));
        break;
    default:
        now->due = WV_NEVER;
        break;
    }
}

bool wv_fdc_is_busy(const wv_fdc *fdc) {
    return fdc->now.status & BUSY;
}

// An interrupted command leaves its status. Otherwise that is as after moving the head.
static void force_interrupt(wv_fdc *fdc, uint8_t command, uint64_t ticks) {
    wv_fdc_state *now = &fdc->now;
    if (!wv_fdc_is_busy(fdc)) {
        now->command = command;
        now->status = 0;
    }
    now->status &= (uint8_t)~BUSY;
    now->drq = false;
    now->intrq = (command & AT_ONCE) != 0;
    now->phase = IDLE;
    now->due = command & AT_INDEX ? ticks : WV_NEVER;
    if (command & AT_INDEX) {
        wait_bytes(fdc, AWAITING_INDEX, bytes_until(fdc, 0));
    }
}

static void begin(wv_fdc *fdc, uint8_t command, uint64_t ticks) {
    wv_fdc_state *now = &fdc->now;
    now->command = command;
    now->status = BUSY;
    now->drq = now->intrq = false;
    now->count = 0;
    now->due = ticks;
    if (!moves_head(fdc)) {
        command &SETTLE ? wait_milliseconds(fdc, SETTLING, SETTLE_MS)
                        : wait_bytes(fdc, SETTLING, 2);
        return;
    }
    now->status |= command & LOAD_HEAD ? HEAD_LOADED : 0;
    if (command < SEEK) { // a restore is a seek from as far out as can be
        now->track = UINT8_MAX;
        now->data = 0;
    }
    wait_bytes(fdc, STEPPING, 4);
}

void wv_fdc_write(wv_fdc *fdc, unsigned reg, uint8_t value, uint64_t ticks) {
    wv_fdc_state *now = &fdc->now;
    if (reg == WV_FDC_DATA) {
        now->data = value;
        now->drq = false;
    } else if (reg != WV_FDC_COMMAND) {
        *(reg == WV_FDC_TRACK ? &now->track : &now->sector) = value;
    } else if ((value & 0xF0) == FORCE_INTERRUPT) {
        force_interrupt(fdc, value, ticks);
    } else if (!wv_fdc_is_busy(fdc)) {
        begin(fdc, value, ticks);
    }
}

// Both cartridges tie the READY pin high, so the top bit is never set.
static uint8_t status_at(const wv_fdc *fdc, uint64_t ticks) {
    const wv_fdc_state *now = &fdc->now;
    if (!moves_head(fdc)) {
        return now->status | (now->drq ? DRQ : 0);
    }
    bool is_at_hole = has_disk(fdc) && bytes_at(fdc, ticks) % WV_TRACK_BYTES < INDEX_BYTES;
    return (uint8_t)(now->status | (is_at_hole ? INDEX : 0) |
                     (fdc->is_selected && now->head == 0 ? TRACK_ZERO : 0) |
                     (has_disk(fdc) && fdc->disk.is_protected ? PROTECTED : 0));
}

uint8_t wv_fdc_peek(const wv_fdc *fdc, unsigned reg, uint64_t ticks) {
    const wv_fdc_state *now = &fdc->now;
    return reg == WV_FDC_COMMAND  ? status_at(fdc, ticks)
           : reg == WV_FDC_TRACK  ? now->track
           : reg == WV_FDC_SECTOR ? now->sector
                                  : now->data;
}

uint8_t wv_fdc_read(wv_fdc *fdc, unsigned reg, uint64_t ticks) {
    uint8_t value = wv_fdc_peek(fdc, reg, ticks);
    fdc->now.intrq = fdc->now.intrq && reg != WV_FDC_COMMAND;
    fdc->now.drq = fdc->now.drq && reg != WV_FDC_DATA;
    return value;
}

void wv_fdc_reset(wv_fdc *fdc) {
    fdc->now = (wv_fdc_state){
        .sector = 1, .head = fdc->now.head, .is_written = fdc->now.is_written, .due = WV_NEVER};
}
