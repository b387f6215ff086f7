// The CoCo's Disk BASIC. Track 17 holds the directory, and a table that chains each file's
// granules, which are half a track each. Only the first side is used.
#include "program/media/basic/basic.h"
#include "program/media/disk/disk.h"

#include <string.h>

enum {
    DIRECTORY_TRACK = 17,
    TABLE_SECTOR = 1, // these count from 0
    FIRST_ENTRY_SECTOR = 2,
    MAX_ENTRIES = 128, // Disk BASIC itself uses 72

    GRANULE_SECTORS = 9,
    GRANULE_SIZE = GRANULE_SECTORS * WV_SECTOR_SIZE,
    GRANULES = 68,
    LAST_GRANULE = 0xC0, // plus the number of its sectors in use
    FREE_GRANULE = 0xFF,

    ENTRY_SIZE = 32,
    EXTENSION = 8,
    FILE_TYPE = 11,
    ASCII_FLAG = 12,
    FIRST_GRANULE = 13,
    LAST_SECTOR_BYTES = 14,
    DELETED = 0x00,
    NEVER_USED = 0xFF,

    BASIC_TYPE = 0,
    DATA_TYPE = 1,
    CODE_TYPE = 2,
    TEXT_TYPE = 3,
};

static size_t directory_start(unsigned sides) {
    return (size_t)DIRECTORY_TRACK * WV_TRACK_SECTORS * sides;
}

static size_t granule_start(unsigned granule, unsigned sides) {
    size_t track = granule / 2 + (granule / 2 >= DIRECTORY_TRACK);
    return track * WV_TRACK_SECTORS * sides + granule % 2 * GRANULE_SECTORS;
}

// NULL past the last.
static const uint8_t *entry_at(const wv_sectors *image, size_t index) {
    size_t offset = index * ENTRY_SIZE;
    size_t first = directory_start(image->sides) + FIRST_ENTRY_SECTOR;
    const uint8_t *sector = wv_sector_at(image, first + offset / WV_SECTOR_SIZE);
    const uint8_t *entry = sector != NULL ? sector + offset % WV_SECTOR_SIZE : NULL;
    return index < MAX_ENTRIES && entry != NULL && entry[0] != NEVER_USED ? entry : NULL;
}

static bool is_last(unsigned link) {
    return link >= LAST_GRANULE && link <= LAST_GRANULE + GRANULE_SECTORS;
}

// The directory has no signature, so this goes by how much of it makes sense.
bool wv_has_rsdos(const wv_sectors *image) {
    enum { MOST_ODD_LINKS = 4, LONGEST_DISK = 158 };
    size_t start = directory_start(image->sides);
    if (wv_sector_at(image, start + FIRST_ENTRY_SECTOR) == NULL) {
        return false;
    }
    const uint8_t *table = wv_sector_at(image, start + TABLE_SECTOR);
    bool is_target[LAST_GRANULE] = {false};
    unsigned odd = 0;
    for (size_t i = 0; i < GRANULES; i++) {
        if (table[i] < LONGEST_DISK) {
            odd += is_target[table[i]];
            is_target[table[i]] = true;
        } else {
            odd += table[i] != FREE_GRANULE && !is_last(table[i]);
        }
    }
    int sense = 0;
    const uint8_t *entry;
    for (size_t i = 0; i < WV_SECTOR_SIZE / ENTRY_SIZE && (entry = entry_at(image, i)); i++) {
        bool is_sound = entry[FILE_TYPE] <= TEXT_TYPE && entry[1] != 0 &&
                        wv_big_endian(entry + LAST_SECTOR_BYTES) <= WV_SECTOR_SIZE;
        sense += is_sound ? 1 : entry[0] == DELETED ? 0 : -1;
    }
    // A disk may have its granules reserved in any way, but an empty one has nothing else to show.
    bool is_whole = image->bytes.size % WV_TRACK_SIZE == 0;
    return sense >= 3 || (odd <= MOST_ODD_LINKS && (sense > 0 || (sense == 0 && is_whole)));
}

static void read_chain(wv_media_builder *builder, const wv_sectors *image, const uint8_t *entry) {
    const uint8_t *table = wv_sector_at(image, directory_start(image->sides) + TABLE_SECTOR);
    unsigned granules = 2 * (builder->media.disk.tracks - 1U);
    unsigned last_bytes = wv_big_endian(entry + LAST_SECTOR_BYTES);
    if (last_bytes > WV_SECTOR_SIZE) {
        wv_media_damage(builder, "its directory entry gives its last sector %u bytes", last_bytes);
        return;
    }
    bool seen[LAST_GRANULE] = {false};
    for (unsigned granule = entry[FIRST_GRANULE];; granule = table[granule]) {
        const char *fault = granule >= granules || granule >= LAST_GRANULE ? "leaves the disk"
                            : seen[granule]                                ? "loops"
                            : table[granule] == FREE_GRANULE               ? "is marked free"
                                                                           : NULL;
        if (fault != NULL) {
            wv_media_damage(builder, "its chain %s at granule %u, in track 17, sector 2", fault,
                            granule);
            return;
        }
        seen[granule] = true;
        bool ends = is_last(table[granule]);
        size_t count = ends ? (size_t)table[granule] - LAST_GRANULE : GRANULE_SECTORS;
        for (size_t i = 0; i < count; i++) {
            size_t size = ends && i + 1 == count ? last_bytes : WV_SECTOR_SIZE;
            if (!wv_add_sector(builder, image, granule_start(granule, image->sides) + i, size)) {
                return;
            }
        }
        if (ends) {
            return;
        }
    }
}

// Tools that copy files to an image often give them all one type, so the content counts for more.
static wv_file_kind kind_of(const wv_media_builder *builder, const uint8_t *entry) {
    wv_bytes file = wv_media_bytes_read(builder);
    bool is_lost = file.size == 0 && builder->file.damage[0] != '\0';
    if ((entry[FILE_TYPE] == CODE_TYPE || memcmp(entry + EXTENSION, "BIN", 3) == 0) &&
        (is_lost || wv_looks_like_decb(file))) {
        return WV_FILE_CODE;
    }
    if ((entry[FILE_TYPE] == BASIC_TYPE || memcmp(entry + EXTENSION, "BAS", 3) == 0) &&
        (is_lost || wv_looks_like_basic(file))) {
        return WV_FILE_BASIC;
    }
    return WV_FILE_DATA;
}

// Some authors draw a picture in the directory, with entries that have no file and cannot be typed.
static bool is_decoration(const wv_media_file *file) {
    bool has_graphics = file->name[0] == '\0' || file->name[0] == '.';
    for (const char *at = file->name; *at != '\0'; at++) {
        has_graphics |= (uint8_t)*at >= 0x80;
    }
    return has_graphics && file->size == 0;
}

void wv_read_rsdos_files(wv_media_builder *builder, const wv_sectors *image) {
    const uint8_t *entry;
    for (size_t i = 0; (entry = entry_at(image, i)) != NULL; i++) {
        if (entry[0] != DELETED) {
            wv_media_begin_file(builder, entry, entry + EXTENSION);
            read_chain(builder, image, entry);
            builder->file.kind = kind_of(builder, entry);
            if (!is_decoration(&builder->file)) {
                wv_media_end_file(builder);
            }
        }
    }
    const uint8_t *table = wv_sector_at(image, directory_start(image->sides) + TABLE_SECTOR);
    for (size_t i = 0; i < GRANULES; i++) {
        builder->media.free_bytes += table[i] == FREE_GRANULE ? GRANULE_SIZE : 0;
    }
}

wv_status wv_write_rsdos(uint8_t *disk, const wv_new_file *files, size_t count, wv_error *error) {
    static const uint8_t types[] = {
        [WV_FILE_DATA] = DATA_TYPE, [WV_FILE_BASIC] = BASIC_TYPE, [WV_FILE_CODE] = CODE_TYPE};
    uint8_t *table = disk + (directory_start(1) + TABLE_SECTOR) * WV_SECTOR_SIZE;
    uint8_t *entry = disk + (directory_start(1) + FIRST_ENTRY_SECTOR) * WV_SECTOR_SIZE;
    memset(table + GRANULES, 0, WV_SECTOR_SIZE - GRANULES);
    unsigned granule = 0;
    for (const wv_new_file *file = files; file < files + count; file++, entry += ENTRY_SIZE) {
        wv_bytes rest = file->bytes;
        if (granule == GRANULES || rest.size > (size_t)(GRANULES - granule) * GRANULE_SIZE) {
            return wv_fail(error, WV_ERROR_LIMIT, 0,
                           "the disk has no room for %s.%s: it holds %d granules of %d bytes, and "
                           "a file takes at least one",
                           file->name, file->extension, GRANULES, GRANULE_SIZE);
        }
        memset(entry, 0, ENTRY_SIZE);
        memset(entry, ' ', FILE_TYPE);
        memcpy(entry, file->name, strlen(file->name));
        memcpy(entry + EXTENSION, file->extension, strlen(file->extension));
        entry[FILE_TYPE] = types[file->kind];
        entry[ASCII_FLAG] = file->kind == WV_FILE_DATA ? 0xFF : 0; // as OPEN makes them
        entry[FIRST_GRANULE] = (uint8_t)granule;
        wv_put_word(entry + LAST_SECTOR_BYTES,
                    rest.size > 0 ? (rest.size - 1) % WV_SECTOR_SIZE + 1 : 0);
        do {
            size_t size = rest.size < GRANULE_SIZE ? rest.size : GRANULE_SIZE;
            size_t sectors = size > 0 ? (size - 1) / WV_SECTOR_SIZE + 1 : 1;
            memcpy(disk + granule_start(granule, 1) * WV_SECTOR_SIZE, rest.data, size);
            rest = (wv_bytes){rest.data + size, rest.size - size};
            table[granule] = (uint8_t)(rest.size > 0 ? granule + 1 : LAST_GRANULE + sectors);
            granule++;
        } while (rest.size > 0);
    }
    return WV_OK;
}
