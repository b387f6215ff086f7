// What passes under the head: a double-density track, made up from a disk's sectors.
#include "devices/disk/controller.h"

enum {
    FIRST_ID = 48,
    USUAL_SECTORS = 18,
    GAP_BYTE = 0x4E,
    SYNC_BYTE = 0xA1, // three come before each mark, after zeros
    SYNC_BYTES = 3,
    ZERO_BYTES = 8,
    SIZE_CODE = 1, // 256 bytes
};

unsigned wv_head_side(const wv_fdc *fdc) {
    return fdc->is_dragon ? fdc->now.command >= 0x80 && (fdc->now.command & 0x02) : fdc->side;
}

unsigned wv_track_sectors(const wv_fdc *fdc) {
    bool is_there = fdc->is_selected && !fdc->is_single_density &&
                    fdc->now.head < fdc->disk.tracks && wv_head_side(fdc) < fdc->disk.sides;
    return is_there ? fdc->disk.sectors : 0;
}

// Disk BASIC puts a track's sectors five slots apart, and DragonDOS two, so that the next has not
// gone by when it is asked for.
uint8_t wv_slot_sector(const wv_fdc *fdc, unsigned slot) {
    if (fdc->disk.sectors != USUAL_SECTORS) {
        return (uint8_t)(slot + 1);
    }
    return (uint8_t)(1 + (fdc->is_dragon ? slot / 2 + slot % 2 * 9 : slot * 11 % USUAL_SECTORS));
}

static unsigned slot_size(const wv_fdc *fdc) {
    return (WV_TRACK_BYTES - 2 * FIRST_ID) / fdc->disk.sectors;
}

unsigned wv_slot_start(const wv_fdc *fdc, unsigned slot) {
    return FIRST_ID + slot * slot_size(fdc);
}

uint8_t *wv_sector_bytes(const wv_fdc *fdc, unsigned sector) {
    if (sector - 1 >= wv_track_sectors(fdc)) {
        return NULL;
    }
    size_t side = (size_t)fdc->now.head * fdc->disk.sides + wv_head_side(fdc);
    return fdc->sectors + (side * fdc->disk.sectors + sector - 1) * WV_SECTOR_SIZE;
}

static unsigned add_to_crc(unsigned crc, unsigned byte) {
    crc ^= byte << 8;
    for (int bit = 0; bit < 8; bit++) {
        crc = (crc << 1 ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xFFFF;
    }
    return crc;
}

// A byte of a mark, its field and its CRC, by its offset from the field's start.
static uint8_t field_byte(uint8_t mark, const uint8_t *field, int size, int offset) {
    if (offset < 0) {
        return offset == -1 ? mark : offset >= -1 - SYNC_BYTES ? SYNC_BYTE : 0;
    }
    if (offset < size) {
        return field[offset];
    }
    unsigned crc = 0xFFFF;
    for (int i = -1 - SYNC_BYTES; i < size; i++) {
        crc = add_to_crc(crc, field_byte(mark, field, size, i));
    }
    return (uint8_t)(offset == size ? crc >> 8 : crc);
}

uint8_t wv_track_byte(const wv_fdc *fdc, unsigned offset) {
    enum { LEAD = 1 + SYNC_BYTES + ZERO_BYTES };
    if (wv_track_sectors(fdc) == 0 || offset < FIRST_ID - LEAD) {
        return GAP_BYTE;
    }
    unsigned slot = (offset + LEAD - FIRST_ID) / slot_size(fdc);
    int from_id = (int)offset - (int)wv_slot_start(fdc, slot);
    int from_data = from_id - WV_ID_TO_DATA;
    if (slot >= wv_track_sectors(fdc)) {
        return GAP_BYTE;
    }
    uint8_t sector = wv_slot_sector(fdc, slot);
    if (from_id < WV_ID_BYTES) {
        const uint8_t id[] = {fdc->now.head, (uint8_t)wv_head_side(fdc), sector, SIZE_CODE};
        return field_byte(WV_ID_MARK, id, sizeof id, from_id);
    }
    return from_data >= -LEAD && from_data < WV_SECTOR_SIZE + 2
               ? field_byte(WV_DATA_MARK, wv_sector_bytes(fdc, sector), WV_SECTOR_SIZE, from_data)
               : GAP_BYTE;
}
