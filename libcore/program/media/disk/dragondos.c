// DragonDOS. Track 20 holds a map of free sectors and the directory, and track 16 a copy. An entry
// lists runs of sectors, numbered through both sides, and may go on in another entry.
#include "program/media/basic/basic.h"
#include "program/media/disk/disk.h"

#include <string.h>

enum {
    DIRECTORY_TRACK = 20,
    COPY_TRACK = 16,
    MAP_BYTES = 180, // in each of the first two sectors, with a 1 for a free sector
    SHAPE = 0xFC,    // in the first: tracks, sectors in a track, and the complements of both
    FIRST_ENTRY_SECTOR = 2,
    SECTOR_ENTRIES = 10,
    MAX_ENTRIES = 160,

    ENTRY_SIZE = 25,
    FLAGS = 0,
    NAME = 1,
    EXTENSION = 9,
    FIRST_RUN = 12,      // of 4
    FIRST_LATER_RUN = 1, // of 7, in an entry that continues another
    LINK = 24,           // the next entry, or else the bytes in the last sector, with 0 for 256
    RUN_SIZE = 3,        // the first sector, and the count

    CONTINUATION = 0x01,
    END_OF_DIRECTORY = 0x08,
    CONTINUED = 0x20,
    DELETED = 0x80,

    BASIC_TYPE = 1, // the second byte of a file's header
};

static size_t directory_start(unsigned sides) {
    return (size_t)DIRECTORY_TRACK * WV_TRACK_SECTORS * sides;
}

static size_t entry_offset(size_t index) {
    return (FIRST_ENTRY_SECTOR + index / SECTOR_ENTRIES) * WV_SECTOR_SIZE +
           index % SECTOR_ENTRIES * ENTRY_SIZE;
}

bool wv_has_dragondos(const wv_sectors *image) {
    size_t start = directory_start(image->sides);
    if (wv_sector_at(image, start + WV_TRACK_SECTORS - 1) == NULL) {
        return false;
    }
    const uint8_t *shape = wv_sector_at(image, start) + SHAPE;
    return shape[1] == WV_TRACK_SECTORS * image->sides && (shape[0] ^ shape[2]) == 0xFF &&
           (shape[1] ^ shape[3]) == 0xFF;
}

typedef struct chain {
    wv_media_builder *builder;
    const wv_sectors *image;
    size_t held; // a sector waits here until it is known not to be the last
    bool holds;
} chain;

static bool add_run(chain *file, const uint8_t *run) {
    for (size_t i = 0; i < run[2]; i++) {
        if (file->holds && !wv_add_sector(file->builder, file->image, file->held, WV_SECTOR_SIZE)) {
            return false;
        }
        file->held = wv_big_endian(run) + i;
        file->holds = true;
    }
    if (file->builder->file.size > file->image->bytes.size) {
        wv_media_damage(file->builder,
                        "its entries in track 20 list more sectors than the disk has");
        return false;
    }
    return true;
}

static void read_chain(chain *file, const uint8_t *directory, size_t index) {
    bool seen[MAX_ENTRIES] = {false};
    for (size_t first_run = FIRST_RUN;; first_run = FIRST_LATER_RUN) {
        const uint8_t *entry = directory + entry_offset(index);
        seen[index] = true;
        for (size_t run = first_run; run + RUN_SIZE <= LINK; run += RUN_SIZE) {
            if (!add_run(file, entry + run)) {
                return;
            }
        }
        size_t link = entry[LINK];
        if ((entry[FLAGS] & CONTINUED) == 0) {
            if (file->holds) {
                wv_add_sector(file->builder, file->image, file->held, link ? link : WV_SECTOR_SIZE);
            }
            return;
        }
        if (link >= MAX_ENTRIES || seen[link] ||
            (directory[entry_offset(link)] & (CONTINUATION | DELETED)) != CONTINUATION) {
            wv_media_damage(file->builder,
                            "its chain %s at directory entry %zu, in track 20, sector %zu",
                            link < MAX_ENTRIES && seen[link] ? "loops" : "is broken", index,
                            entry_offset(index) / WV_SECTOR_SIZE + 1);
            return;
        }
        index = link;
    }
}

static wv_file_kind kind_of(const wv_media_builder *builder, const uint8_t *entry) {
    wv_bytes file = wv_media_bytes_read(builder);
    if (wv_looks_like_dragondos(file)) {
        return file.data[1] == BASIC_TYPE ? WV_FILE_BASIC : WV_FILE_CODE;
    }
    bool is_lost = file.size == 0 && builder->file.damage[0] != '\0';
    if (memcmp(entry + EXTENSION, "BAS", 3) == 0 && (is_lost || wv_is_basic_text(file))) {
        return WV_FILE_BASIC;
    }
    return is_lost && memcmp(entry + EXTENSION, "BIN", 3) == 0 ? WV_FILE_CODE : WV_FILE_DATA;
}

void wv_read_dragondos_files(wv_media_builder *builder, const wv_sectors *image) {
    const uint8_t *directory = wv_sector_at(image, directory_start(image->sides));
    for (size_t i = 0; i < MAX_ENTRIES; i++) {
        const uint8_t *entry = directory + entry_offset(i);
        if (entry[FLAGS] & END_OF_DIRECTORY) {
            break;
        }
        if ((entry[FLAGS] & (DELETED | CONTINUATION)) == 0) {
            wv_media_begin_file(builder, entry + NAME, entry + EXTENSION);
            read_chain(&(chain){.builder = builder, .image = image}, directory, i);
            builder->file.kind = kind_of(builder, entry);
            wv_media_end_file(builder);
        }
    }
    size_t sectors = (size_t)directory[SHAPE] * directory[SHAPE + 1];
    for (size_t i = 0; i < sectors && i / 8 < (size_t)2 * MAP_BYTES; i++) {
        uint8_t bits = directory[i / 8 / MAP_BYTES * WV_SECTOR_SIZE + i / 8 % MAP_BYTES];
        builder->media.free_bytes += bits >> i % 8 & 1 ? WV_SECTOR_SIZE : 0;
    }
}

enum { NEW_DISK_SECTORS = WV_DRAGONDOS_TRACKS * WV_TRACK_SECTORS };

static bool is_reserved(size_t sector) {
    return sector / WV_TRACK_SECTORS == DIRECTORY_TRACK || sector / WV_TRACK_SECTORS == COPY_TRACK;
}

// Files lie in order from `*next`, so even one that fills the disk needs only four runs.
static bool write_sectors(uint8_t *disk, size_t *next, uint8_t *entry, wv_bytes file) {
    uint8_t *run = entry + FIRST_RUN;
    for (size_t done = 0; done < file.size; done += WV_SECTOR_SIZE, ++*next) {
        while (is_reserved(*next)) {
            ++*next;
        }
        if (*next == NEW_DISK_SECTORS) {
            return false;
        }
        if (run[2] > 0 && (run[2] == UINT8_MAX || (size_t)wv_big_endian(run) + run[2] != *next)) {
            run += RUN_SIZE;
        }
        if (run[2]++ == 0) {
            wv_put_word(run, *next);
        }
        size_t size = file.size - done < WV_SECTOR_SIZE ? file.size - done : WV_SECTOR_SIZE;
        memcpy(disk + *next * WV_SECTOR_SIZE, file.data + done, size);
    }
    entry[LINK] = (uint8_t)file.size;
    return true;
}

wv_status wv_write_dragondos(uint8_t *disk, const wv_new_file *files, size_t count,
                             wv_error *error) {
    uint8_t *directory = disk + directory_start(1) * WV_SECTOR_SIZE;
    memset(directory, 0, WV_TRACK_SIZE);
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t *entry = directory + entry_offset(i);
        if (i == MAX_ENTRIES || !write_sectors(disk, &next, entry, files[i].bytes)) {
            return wv_fail(error, WV_ERROR_LIMIT, 0,
                           "the disk has no room for %s.%s: it holds %d files and %d bytes",
                           files[i].name, files[i].extension, MAX_ENTRIES,
                           (WV_DRAGONDOS_TRACKS - 2) * WV_TRACK_SIZE);
        }
        memcpy(entry + NAME, files[i].name, strlen(files[i].name));
        memcpy(entry + EXTENSION, files[i].extension, strlen(files[i].extension));
    }
    for (size_t i = count; i < MAX_ENTRIES; i++) {
        directory[entry_offset(i)] = DELETED | END_OF_DIRECTORY | CONTINUATION;
    }
    for (; next < NEW_DISK_SECTORS; next++) {
        directory[next / 8] |= (uint8_t)(!is_reserved(next) << next % 8);
    }
    const uint8_t shape[] = {WV_DRAGONDOS_TRACKS, WV_TRACK_SECTORS, 0xFF - WV_DRAGONDOS_TRACKS,
                             0xFF - WV_TRACK_SECTORS};
    memcpy(directory + SHAPE, shape, sizeof shape);
    memcpy(disk + (size_t)COPY_TRACK * WV_TRACK_SIZE, directory, WV_TRACK_SIZE);
    return WV_OK;
}
