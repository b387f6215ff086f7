// The two disk systems. Each can tell its own directory, read its files, and make a new disk.
#ifndef WV_PROGRAM_DISK_H
#define WV_PROGRAM_DISK_H

#include "program/media/media.h"

enum {
    WV_TRACK_SECTORS = 18,
    WV_TRACK_SIZE = WV_TRACK_SECTORS * WV_SECTOR_SIZE,
    WV_BLANK_BYTE = 0xFF,
};

// The sectors that an image holds, which may be fewer than its disk has.
typedef struct wv_sectors {
    wv_bytes bytes;
    unsigned sides;
} wv_sectors;

// By the count of sectors before it, or NULL past the end of the image.
static inline const uint8_t *wv_sector_at(const wv_sectors *image, size_t index) {
    return index < image->bytes.size / WV_SECTOR_SIZE ? image->bytes.data + index * WV_SECTOR_SIZE
                                                      : NULL;
}

// Adds the start of a sector to the file being read, or says that the image is too short for it.
bool wv_add_sector(wv_media_builder *builder, const wv_sectors *image, size_t index, size_t size);

// Lists a boot track, if the sector at `first` starts with "OS".
void wv_add_boot_track(wv_media_builder *builder, const wv_sectors *image, size_t first,
                       size_t count);

// A file for a new disk.
typedef struct wv_new_file {
    char name[WV_NAME_LENGTH + 1], extension[WV_EXTENSION_LENGTH + 1];
    wv_file_kind kind;
    wv_bytes bytes;
} wv_new_file;

enum { WV_RSDOS_TRACKS = 35, WV_DRAGONDOS_TRACKS = 40 };

// `disk` is one side of that many tracks, all WV_BLANK_BYTE.
bool wv_has_rsdos(const wv_sectors *image);
void wv_read_rsdos_files(wv_media_builder *builder, const wv_sectors *image);
wv_status wv_write_rsdos(uint8_t *disk, const wv_new_file *files, size_t count, wv_error *error);

bool wv_has_dragondos(const wv_sectors *image);
void wv_read_dragondos_files(wv_media_builder *builder, const wv_sectors *image);
wv_status wv_write_dragondos(uint8_t *disk, const wv_new_file *files, size_t count,
                             wv_error *error);

#endif
